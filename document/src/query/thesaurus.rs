//! English words that a question and a manual use differently.

use super::words::stem;

const STOP_WORDS: &str = "a about an and any are as at be been by can could did do does for from \
had has have how i if in into is it its me my of on or our please should so some than that the \
their them then there these they this to use using was we were what when where whether which who \
why will with would you your s t";

/// Each group can stand for one another in technical writing.
const SYNONYMS: &str = "\
remove delete drop erase discard clear
add append insert push
create make build construct generate
get fetch retrieve obtain return read
find search locate lookup
check test verify validate
change modify alter update edit
replace substitute swap
join concatenate combine merge
split divide separate partition
start begin launch run execute
stop end terminate halt kill abort cancel
keep retain preserve
show display print output list
hide suppress omit quiet silent
skip ignore exclude
allow permit enable
prevent forbid disallow disable avoid
error exception failure fail
directory folder
argument parameter
option flag switch setting
function method
element item entry member
size length count number
maximum max largest biggest limit most
minimum min smallest least
first initial leading
last final trailing
order sort
reverse backward
copy clone duplicate
convert cast transform turn
save store write
undo revert restore reset
equal same identical
compare difference differ
whitespace space blank
string text
wait block sleep
parallel concurrent simultaneous
slow expensive
fast quick efficient
contain include hold
select choose pick
multiple several many
previous earlier preceding before
next following later after";

pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.split(' ').any(|known| known == word)
}

/// The stems of the words that can stand for this stem.
pub fn synonyms(of: &str) -> impl Iterator<Item = String> {
    let is_it = move |word: &str| word.get(..2) == of.get(..2) && stem(word) == of;
    let groups = SYNONYMS.lines().filter(move |group| group.split(' ').any(is_it));
    groups.flat_map(|group| group.split(' ')).map(stem)
}
