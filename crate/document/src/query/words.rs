//! Cuts text into the units that a query matches: word stems, the parts of identifiers, and pairs
//! of characters in scripts that have no spaces.

use crate::text::{is_alphanumeric, is_unspaced, lowered};
use rust_stemmers::{Algorithm, Stemmer};

/// A longer run of letters is no English word, and the stemmer copies it at each change.
pub(super) const MAX_STEMMED_BYTES: usize = 40;

/// Whether a character's script is matched by pairs of characters and not by words. Korean has
/// spaces, but joins particles to its words; Thai, Lao, Burmese and Khmer have none.
pub fn is_read_in_pairs(c: char) -> bool {
    is_unspaced(c)
        || matches!(c, 'ー' | '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{ac00}'..='\u{d7af}')
}

/// A kind of piece that a query can match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A run of letters and digits.
    Word,
    /// `use` or `Effect`, of `useEffect`.
    Hump,
    /// A character of an unspaced script, with the next one if there is one.
    Pair,
}

/// Calls `found` with each unit and its offset. Link targets are skipped.
pub fn for_each_unit(text: &str, mut found: impl FnMut(Unit, usize, &str)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        let start = at;
        if bytes[at].is_ascii() && !bytes[at].is_ascii_alphanumeric() {
            at += 1;
            if opens_link_target(&bytes[start..]) {
                at += link_target_bytes(&bytes[at..]);
            }
            continue;
        }
        let mut has_humps = false;
        while let Some(&byte) = bytes.get(at) {
            at += match byte {
                b'a'..=b'z' | b'0'..=b'9' => 1,
                b'A'..=b'Z' => {
                    has_humps |= at > start;
                    1
                }
                0x80..
                    if let Some(c) = text[at..]
                        .chars()
                        .next()
                        .filter(|&c| !is_read_in_pairs(c) && is_alphanumeric(c)) =>
                {
                    c.len_utf8()
                }
                _ => break,
            };
        }
        if at > start {
            found(Unit::Word, start, &text[start..at]);
            if has_humps {
                for_each_hump(&text[start..at], |offset, hump| {
                    found(Unit::Hump, start + offset, hump)
                });
            }
            continue;
        }
        let mut characters = text[at..].chars();
        let first = characters.next().expect("the loop stops at the end");
        at += first.len_utf8();
        if is_read_in_pairs(first) {
            let second = characters.next().filter(|&c| is_read_in_pairs(c));
            found(Unit::Pair, start, &text[start..at + second.map_or(0, char::len_utf8)]);
        }
    }
}

/// Whether these bytes start with the `](` of a link's target.
pub fn opens_link_target(bytes: &[u8]) -> bool {
    matches!(bytes, [b']', b'(', b'#', ..] | [b']', b'(', b'h', b't', b't', b'p', ..])
}

/// The length of a link's target. One that is never closed ends with its line or the text, so no
/// byte is searched twice.
pub fn link_target_bytes(bytes: &[u8]) -> usize {
    memchr::memchr3(b')', b' ', b'\n', bytes).unwrap_or(bytes.len())
}

/// `XMLHttpRequest` has the humps `XML`, `Http` and `Request`. `URLs` has none.
fn for_each_hump(word: &str, mut found: impl FnMut(usize, &str)) {
    let bytes = word.as_bytes();
    let mut start = 0;
    for at in 1..bytes.len() {
        let starts_lower_run = bytes.len() > at + 2 && bytes[at + 1].is_ascii_lowercase();
        if bytes[at].is_ascii_uppercase()
            && (!bytes[at - 1].is_ascii_uppercase() || starts_lower_run)
        {
            found(start, &word[start..at]);
            start = at;
        }
    }
    if start > 0 {
        found(start, &word[start..]);
    }
}

/// The stem of each unit of a text.
pub fn stems(text: &str) -> Vec<String> {
    let mut stems = Vec::new();
    for_each_unit(text, |_, _, word| stems.push(stem(word)));
    stems
}

/// The word's English Snowball stem, in lower case, which is also what published search indexes
/// hold. <https://snowballstem.org/algorithms/english/stemmer.html>
pub fn stem(word: &str) -> String {
    let word: String = lowered(word).collect();
    if word.len() > MAX_STEMMED_BYTES {
        return word;
    }
    Stemmer::create(Algorithm::English).stem(&word).into_owned()
}
