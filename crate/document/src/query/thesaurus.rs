//! English words that a question and a manual use differently.

use super::words::stem;

const STOP_WORDS: &str = "a about an and any are as at be been by can could did do does for from \
had has have how i if in into is it its me my of on or our please should so some than that the \
their them then there these they this to use using was we were what when where whether which who \
why will with would you your s t get give go instead just make need only out own someone something \
still up very want way";

/// The words of each line can stand for one another in technical writing.
const SYNONYMS: &str = include_str!("synonyms.txt");

/// Whether a word in lower case is too common to look for.
pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.split(' ').any(|known| known == word)
}

/// The words that can stand for this stem.
pub fn synonyms(of: &str) -> impl Iterator<Item = &'static str> {
    let is_it = move |word: &str| word.get(..2) == of.get(..2) && stem(word) == of;
    let groups = SYNONYMS.lines().filter(move |group| group.split(' ').any(is_it));
    groups.flat_map(|group| group.split(' '))
}
