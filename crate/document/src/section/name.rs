//! The ways in which a name can match a section.

use crate::option::{is_option, options};
use crate::source::EXTENSION_PREFIX;
use crate::source::config::{REPEAT_MARK, key_path};
use crate::structure::{Section, Structure, Syntax, slug};
use crate::text::{is_alphanumeric, is_unspaced, lowered};

/// What stands between the titles of a path.
pub const PATH_SEPARATOR: &str = " > ";

/// A longer name is cut, since no title or anchor is as long, even as a path.
const MAX_NAME_BYTES: usize = 2000;

/// How many of a section's parents a path may skip.
const MAX_PATH_REACH: usize = 8;

/// How well a name matches, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The name is one of the options that the section describes.
    Option,
    /// The name is the heading or its anchor, letter for letter.
    Exact,
    /// The name is the number that starts the heading.
    Number,
    /// They differ only in case.
    OtherCase,
    /// They have the same letters and digits.
    OtherPunctuation,
    /// The name is the version that the heading is about, with or without a `v`.
    Version,
    /// The name is the anchor's last part, as `retain` is of `method.retain`.
    LastPart,
    /// The name is `Class.member`, and the heading names the member under one that names the class.
    Member,
    /// The name is whole words of the heading.
    Words,
}

impl Likeness {
    /// From the best down to this one.
    pub(super) fn and_better(self) -> impl Iterator<Item = Self> {
        use Likeness::*;
        let all =
            [Option, Exact, Number, OtherCase, OtherPunctuation, Version, LastPart, Member, Words];
        all.into_iter().take_while(move |&likeness| likeness <= self)
    }
}

/// A name in each of the forms that are compared.
pub struct Spellings {
    /// The name as it was given.
    pub exact: String,
    lowered: String,
    letters: String,
}

impl Spellings {
    /// Prepares a name for many comparisons.
    pub fn of(name: &str) -> Self {
        let exact = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
        Self { lowered: lowered(&exact).collect(), letters: letters(&exact).collect(), exact }
    }

    /// Whether a title or an anchor is this name, in this way.
    pub fn matches(&self, text: &str, likeness: Likeness) -> bool {
        match likeness {
            Likeness::Option | Likeness::Number | Likeness::Version | Likeness::Member => false,
            Likeness::Exact => text == self.exact,
            Likeness::OtherCase => lowered(text).eq(self.lowered.chars()),
            Likeness::OtherPunctuation => {
                !self.letters.is_empty() && letters(text).eq(self.letters.chars())
            }
            Likeness::LastPart => {
                let name = self.exact.trim_end_matches("()");
                let member = name.rsplit("::").next().unwrap_or(name);
                text.strip_suffix(member).is_some_and(|owner| owner.ends_with('.'))
            }
            Likeness::Words => has_words(&lowered(text).collect::<String>(), &self.lowered),
        }
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    lowered(text).filter(|&c| is_alphanumeric(c))
}

fn has_words(text: &str, words: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_digit = |c: char| c.is_ascii_digit();
    words.len() <= text.len()
        && text.match_indices(words).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + words.len()..]);
            // 3.1 is no word of 4.3.1 or of 3.1.2.
            let is_in_number = words.starts_with(is_digit)
                && (before.strip_suffix('.').is_some_and(|rest| rest.ends_with(is_digit))
                    || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit)));
            let is_apart = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
            (is_apart && !is_in_number) || words.starts_with(is_unspaced)
        })
}

/// What was asked for, read once for all the sections that it is compared with.
pub struct SectionName {
    /// All of it.
    pub whole: Spellings,
    /// The last two titles of a path.
    path: Option<(Spellings, Spellings)>,
    option: Option<String>,
    number: Option<String>,
    version: Option<String>,
    /// The class, in lower case, and its member.
    member: Option<(String, String)>,
}

impl SectionName {
    /// Reads a name for a document with this structure.
    pub fn new(name: &str, structure: &Structure) -> Self {
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        if let Syntax::Config = structure.syntax {
            let whole = Spellings::of(&key_path(name));
            return Self {
                whole,
                path: None,
                option: None,
                number: None,
                member: None,
                version: None,
            };
        }
        let symbol = structure.is_source().then(|| symbol(name)).flatten();
        let (name, separator) =
            symbol.as_deref().map_or((name, PATH_SEPARATOR), |symbol| (symbol, "."));
        let mut titles = name.rsplit(separator).map(Spellings::of);
        let (number, rest) = split_number(name);
        Self {
            whole: Spellings::of(name),
            path: titles.next().zip(titles.next()),
            option: options(name).next(),
            number: (!number.is_empty() && rest.is_empty()).then(|| number.to_owned()),
            version: version_in(name).filter(|version| name.ends_with(version)).map(str::to_owned),
            member: member_of_class(name),
        }
    }

    /// Whether any section could match in this way.
    pub fn may_match(&self, likeness: Likeness) -> bool {
        match likeness {
            Likeness::Option => self.option.is_some(),
            Likeness::Number => self.number.is_some(),
            Likeness::Version => self.version.is_some(),
            Likeness::Member => self.member.is_some(),
            // Without its dots, 1.11 is 11.1.
            Likeness::OtherPunctuation | Likeness::LastPart => {
                self.number.is_none() && !self.is_bare_version()
            }
            _ => true,
        }
    }

    fn is_bare_version(&self) -> bool {
        self.version.as_deref() == Some(self.whole.exact.trim_start_matches(['v', 'V']))
    }

    /// Whether this is a name of the section, in this way.
    pub fn names(&self, structure: &Structure, section: &Section, likeness: Likeness) -> bool {
        let Section { title, anchor, parent, .. } = section;
        let name = &self.whole;
        match (likeness, &self.option, &self.number) {
            (Likeness::Version, ..) => {
                // In `vite@7.1.0` or `Release 7.1.0`, the other word must be there too, or no word.
                let label = name.lowered.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
                let is_general = ["", "v", "version", "release"].contains(&label);
                return version_in(title) == self.version.as_deref()
                    && (is_general || title.to_lowercase().contains(label));
            }
            (Likeness::Member, ..) if let Some((class, member)) = &self.member => {
                let head = title.split(['(', '<', ':', '=']).next().unwrap_or("");
                let mut words = head.rsplit(|c: char| !c.is_alphanumeric() && !"_$".contains(c));
                let mut parents = structure.lineage(*parent).take(MAX_PATH_REACH);
                return words
                    .find(|word| !word.is_empty())
                    .is_some_and(|word| word.eq_ignore_ascii_case(member))
                    && parents.any(|index| {
                        has_words(&structure.sections[index].title.to_lowercase(), class)
                    });
            }
            (Likeness::Option, Some(option), _) => {
                return options(title).any(|named| named == *option);
            }
            (Likeness::Number, _, Some(number)) => {
                return split_number(title).0.eq_ignore_ascii_case(number);
            }
            // `-n` is not `-N`, nor `--force` `--force-with-lease`.
            (_, Some(option), _) if likeness > Likeness::Exact && is_option(title) => {
                return option.len() > 2 && slug(title) == name.exact;
            }
            _ => {}
        }
        let is_option_without_dashes = || {
            likeness == Likeness::LastPart
                && options(title).any(|named| named.trim_start_matches('-') == name.exact)
        };
        let is_repeated_key = || {
            matches!(structure.syntax, Syntax::Config)
                && anchor.rsplit_once(REPEAT_MARK).is_some_and(|(path, _)| path == name.exact)
        };
        let is_end_of_path = |(last, above): &(Spellings, Spellings)| {
            let mut parents = structure.lineage(*parent).take(MAX_PATH_REACH);
            likeness >= Likeness::OtherPunctuation
                && last.matches(title, likeness)
                && parents.any(|index| above.matches(&structure.sections[index].title, likeness))
        };
        name.matches(title, likeness)
            || (likeness != Likeness::Words && name.matches(anchor, likeness))
            || (structure.is_source() && anchor.strip_prefix(EXTENSION_PREFIX) == Some(&name.exact))
            || is_repeated_key()
            || is_option_without_dashes()
            || self.path.as_ref().is_some_and(is_end_of_path)
    }
}

/// The option that a name such as `--depth=1` stands for.
pub fn option_in(name: &str) -> Option<String> {
    options(&name[..name.floor_char_boundary(MAX_NAME_BYTES)]).next()
}

/// `Vec.retain` for `pub fn vec::Vec::retain()`. `None` for a name that is no identifier.
fn symbol(name: &str) -> Option<String> {
    if name.starts_with("impl ") || name.starts_with("impl<") || name.contains(PATH_SEPARATOR) {
        return None;
    }
    // A method of Go has its receiver first.
    let name = name
        .strip_prefix("func (")
        .and_then(|rest| rest.split_once(')'))
        .map_or(name, |split| split.1);
    let word = name.split('(').next()?.split_whitespace().next_back()?;
    let word =
        word.split_once('<').filter(|split| !split.0.is_empty()).map_or(word, |split| split.0);
    let word = word.replace("->", ".");
    let mut parts =
        word.rsplit([':', '.', '#']).filter(|part| !part.is_empty() && *part != "prototype");
    let last = parts.next()?.trim_start_matches(['*', '&']);
    Some(parts.next().map_or(last.to_owned(), |owner| format!("{owner}.{last}")))
}

/// `queue` and `setIn` for `Queue.setIn`, `lib.Queue#setIn` or `Queue::setIn()`.
fn member_of_class(name: &str) -> Option<(String, String)> {
    let path = symbol(name).filter(|_| !name.contains(' '))?;
    let (class, member) = path.split_once('.')?;
    class.starts_with(char::is_alphabetic).then(|| (class.to_lowercase(), member.to_owned()))
}

/// The first version number in a text: `7.1.0-rc.1` for `[v7.1.0-rc.1] - 2025-08-07`.
pub fn version_in(text: &str) -> Option<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !".-+".contains(c));
    words.map(|word| word.strip_prefix(['v', 'V']).unwrap_or(word).trim_end_matches('.')).find(
        |word| {
            let (major, rest) = word.split_once('.').unwrap_or_default();
            major.parse::<u32>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit())
        },
    )
}

/// `3.1` and `Title` for `Section 3.1. Title`. The number is empty if there is none.
fn split_number(text: &str) -> (&str, &str) {
    let labelled = ["section", "appendix", "chapter", "sec.", "§"].iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then(|| rest.trim_start_matches([' ', '-']))
    });
    let rest = labelled.unwrap_or(text);
    let (word, title) = rest.split_once(' ').unwrap_or((rest, ""));
    let number = word.trim_end_matches(['.', ':']);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter =
        |part: &str| matches!(part.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let mut parts = number.split('.');
    let may_be_letter = labelled.is_some() || word.contains('.');
    let is_number =
        parts.next().is_some_and(|first| is_digits(first) || may_be_letter && is_letter(first))
            && parts.all(is_digits);
    if is_number { (number, title) } else { ("", text) }
}
