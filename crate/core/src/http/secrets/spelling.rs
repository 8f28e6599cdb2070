//! Finds one secret in a text, however a page or a URL has written it.

use super::MIN_BYTES;
use std::ops::Range;

/// A page may put these between two letters, where they show nothing and conversion drops them.
const INVISIBLE: [&str; 5] = ["\u{ad}", "\u{200b}", "&shy;", "&#173;", "&#8203;"];
const MAX_TAG_BYTES: usize = 300;

/// A secret, and how freely it is matched.
pub struct Spelling<'a> {
    /// The secret.
    pub text: &'a str,
    /// A word does not match the start of a longer word.
    pub is_word: bool,
    /// A random value also matches as an anchor writes it: in another case, and with its
    /// punctuation dropped or turned into hyphens.
    pub is_random: bool,
}

impl Spelling<'_> {
    /// Overwrites each occurrence with `*`, but not the tags inside one, so that markup stays whole.
    pub fn mask(&self, bytes: &mut [u8], is_cut: bool) {
        let (first, mut at, mut pieces) = (self.text.as_bytes()[0], 0, Vec::new());
        let may_start = |byte: &u8| byte.eq_ignore_ascii_case(&first) || b"%\\&".contains(byte);
        while let Some(skipped) = bytes[at..].iter().position(may_start) {
            at += skipped;
            pieces.clear();
            if self.matches(&bytes[at..], is_cut, &mut pieces) {
                pieces.iter().for_each(|piece| bytes[at..][piece.clone()].fill(b'*'));
            }
            at += 1;
        }
    }

    /// Whether `text` starts with the secret. If so, `pieces` gets the places of its characters.
    fn matches(&self, text: &[u8], is_cut: bool, pieces: &mut Vec<Range<usize>>) -> bool {
        let ends_word = |end| !self.is_word || !text.get(end).is_some_and(u8::is_ascii_alphabetic);
        // A secret's own `%`, `&` or `\` may look like the start of an escape.
        if text.starts_with(self.text.as_bytes()) {
            pieces.push(0..self.text.len());
            return ends_word(self.text.len());
        }
        let mut end = 0;
        for c in self.text.chars() {
            let mut start = end;
            let length = loop {
                match (self.character_length(c, &text[start..]), gap_length(&text[start..])) {
                    (None, Some(gap)) if end > 0 => start += gap,
                    (length, _) => break length,
                }
            };
            let rest = &text[start..];
            match length {
                Some(length) => end = start + length,
                None if self.is_random && c.is_ascii_punctuation() && end > 0 => continue,
                // What is left before a cut may be half an escape.
                None if is_cut && rest.len() < "\\u0000".len() => {
                    pieces.push(start..text.len());
                    return end >= MIN_BYTES;
                }
                // A title or a URL that was shortened ends in an ellipsis.
                None => return end >= MIN_BYTES && rest.starts_with("…".as_bytes()),
            }
            pieces.push(start..end);
        }
        ends_word(end)
    }

    fn character_length(&self, c: char, text: &[u8]) -> Option<usize> {
        let is_anchors_form = |&byte: &u8| {
            char::from(byte).eq_ignore_ascii_case(&c) || (byte == b'-' && c.is_ascii_punctuation())
        };
        let is_loose_match =
            self.is_random && c.is_ascii() && text.first().is_some_and(is_anchors_form);
        escaped_length(c, text).or(is_loose_match.then_some(1))
    }
}

/// The length of the tag or invisible character that `text` starts with, if it starts with one.
fn gap_length(text: &[u8]) -> Option<usize> {
    if let [b'<', inside @ ..] = text {
        let end = inside.iter().take(MAX_TAG_BYTES).position(|byte| b"<>".contains(byte))?;
        return (inside[end] == b'>').then_some(end + "<>".len());
    }
    INVISIBLE.iter().find(|gap| text.starts_with(gap.as_bytes())).map(|gap| gap.len())
}

/// How many bytes at the start of `text` spell `c`, as a URL, JSON, Markdown or HTML may write it.
fn escaped_length(c: char, text: &[u8]) -> Option<usize> {
    let mut buffer = [0; 4];
    let plain = c.encode_utf8(&mut buffer).as_bytes();
    let hex = |at: usize, digits: usize| {
        u32::from_str_radix(str::from_utf8(text.get(at..at + digits)?).ok()?, 16).ok()
    };
    let is_byte_at = |(place, byte): (usize, &u8)| {
        text.get(3 * place) == Some(&b'%') && hex(3 * place + 1, 2) == Some((*byte).into())
    };
    let escaped = match text {
        [b'%', ..] if plain.iter().enumerate().all(is_byte_at) => Some(3 * plain.len()),
        [b'\\', b'u', ..] if hex(2, 4) == Some(c.into()) => Some(6),
        [b'\\', next, ..] if c.is_ascii_punctuation() && plain == [*next] => Some(2),
        [b'+', ..] if c == ' ' => Some(1),
        [b'&', ..] => {
            let end = text.iter().take(10).position(|&byte| byte == b';');
            end.map(|end| end + 1).filter(|&end| {
                *htmlize::unescape_bytes_in(&text[..end], htmlize::Context::General) == *plain
            })
        }
        _ => None,
    };
    escaped.or(text.starts_with(plain).then_some(plain.len()))
}
