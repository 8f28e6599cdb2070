//! Tells a hyphen that splits a word from one that belongs to it, by how the document spells its
//! words elsewhere.

use rustc_hash::{FxHashSet, FxHasher};
use std::hash::Hasher;

const HYPHENS: [char; 2] = ['-', '\u{2010}'];
const SOFT_HYPHEN: char = '\u{ad}';
const MAX_WORDS: usize = 400_000;
const MAX_WORD_BYTES: usize = 100;
const MIN_BROKEN_WORD_BYTES: usize = 8;

/// English compounds that start or end with these are rarely written as one word.
const FIRST_PARTS: &str = "all cross first four full half high ill left long low non off open read real right second self short side single so third three two user well zero";
const LAST_PARTS: &str = "aware based bit bound defined dependent driven free friendly in independent known level only oriented party purpose readable related safe sensitive side source specific term time up";

/// What goes between the end of a line and the start of the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    Space,
    Close,
    WithoutHyphen,
}

/// The words and two-word compounds that a document has whole.
#[derive(Default)]
pub struct Vocabulary {
    hashes: FxHashSet<u64>,
}

impl Vocabulary {
    /// Learns the words of a page. `texts` are in the order of drawing.
    pub fn add<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        let mut follows_hyphen = false;
        for text in texts {
            let words = text.split(|c: char| !c.is_alphabetic() && !HYPHENS.contains(&c));
            for word in words
                .skip(follows_hyphen.into())
                .filter(|word| word.len() > 1 && !word.ends_with(HYPHENS))
            {
                let mut before = None;
                for part in word.split(HYPHENS) {
                    if self.hashes.len() < MAX_WORDS {
                        self.hashes.insert(hash(&[part]));
                        self.hashes
                            .extend(before.replace(part).map(|first| hash(&[first, "-", part])));
                    }
                }
            }
            follows_hyphen = text.ends_with(HYPHENS);
        }
    }

    /// Whether a narrow cell has broken a word with no hyphen. Two short words could make a third by
    /// chance, so the word must be long, or part of a name.
    pub fn is_broken_word(&self, word: &str, next: &str) -> bool {
        let first = word.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let last = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_name = word.contains('_') || next[last.len()..].starts_with('_');
        let has_one_case =
            first.ends_with(char::is_uppercase) == last.starts_with(char::is_uppercase);
        !first.is_empty()
            && !last.is_empty()
            && has_one_case
            && (is_name || first.len() + last.len() >= MIN_BROKEN_WORD_BYTES)
            && self.hashes.contains(&hash(&[first, last]))
    }

    /// Decides how `word`, which ends a line, joins `next`, the text of the line after it.
    pub fn joint(&self, word: &str, next: &str, is_code: bool) -> Joint {
        if word.ends_with(SOFT_HYPHEN) {
            return Joint::WithoutHyphen;
        }
        let Some(start) =
            word.strip_suffix(HYPHENS).filter(|start| start.ends_with(char::is_alphanumeric))
        else {
            let is_dash = word
                .strip_suffix(['–', '—'])
                .is_some_and(|start| start.ends_with(char::is_alphanumeric));
            return if is_dash { Joint::Close } else { Joint::Space };
        };
        let first = start.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let last = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        if first.is_empty() || last.is_empty() || word.len() > MAX_WORD_BYTES {
            return Joint::Close;
        }
        let has = |parts: &[&str]| self.hashes.contains(&hash(parts));
        if has(&[first, "-", last]) {
            return Joint::Close;
        } else if has(&[first, last]) {
            return Joint::WithoutHyphen;
        } else if matches!(last, "and" | "or" | "und" | "oder")
            && next[last.len()..].starts_with(' ')
        {
            return Joint::Space;
        }
        let is_in =
            |list: &str, part: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(part));
        let is_capitals = |part: &str| part.len() > 1 && !part.contains(char::is_lowercase);
        // Typesetters do not split a word that has a hyphen already.
        let is_compound = is_code
            || start.contains(HYPHENS)
            || next[last.len()..].starts_with(HYPHENS)
            || first.chars().count() == 1
            || is_capitals(first) != is_capitals(last)
            || (last.starts_with(char::is_uppercase) && !is_capitals(last))
            || is_in(FIRST_PARTS, first)
            || (first.len() > 3 && is_in(LAST_PARTS, last))
            || (first.len() > 3 && last.len() > 3 && has(&[first]) && has(&[last]));
        if is_compound { Joint::Close } else { Joint::WithoutHyphen }
    }
}

fn hash(parts: &[&str]) -> u64 {
    let mut hasher = FxHasher::default();
    for c in parts.iter().flat_map(|part| part.chars()) {
        hasher.write_u32(
            if c.is_ascii() {
                c.to_ascii_lowercase()
            } else {
                c.to_lowercase().next().unwrap_or(c)
            }
            .into(),
        );
    }
    hasher.finish()
}
