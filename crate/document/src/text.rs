//! Measures and cleans plain text.

use crate::terminal::without_escape_sequences;
use serde::{Deserialize, Deserializer, de};
use std::borrow::Cow;
use wide::u8x16;

/// Keeps a page's title or heading from filling the frontmatter.
const MAX_LINE_BYTES: usize = 300;

/// Reads a string of a job's output. The standard check of UTF-8 would hold up the host on megabytes
/// that are not ASCII.
pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let bytes = <&[u8]>::deserialize(input)?;
    simdutf8::basic::from_utf8(bytes).map(str::to_owned).map_err(de::Error::custom)
}

/// Whether a character is Chinese or Japanese. These have no spaces, so each counts as a word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ff9d}' | '\u{20000}'..='\u{323af}')
}

/// Letters that are their own lower case. Unicode's tables are a slow search, and most text that is
/// not ASCII needs none.
#[inline]
fn is_common_letter(c: char) -> bool {
    matches!(c, 'ß'..='ö' | 'ø'..='ÿ' | 'ά'..='ώ' | 'а'..='џ' | 'ぁ'..='ゖ' | 'ァ'..='ヺ'
        | '\u{4e00}'..='\u{9fff}' | '가'..='힣')
}

/// As `char::is_alphanumeric`, but quick for the common scripts.
#[inline]
pub fn is_alphanumeric(c: char) -> bool {
    is_common_letter(c) || c.is_alphanumeric()
}

/// The characters in lower case, one for each.
pub fn lowered(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        ..='\x7f' => c.to_ascii_lowercase(),
        _ if is_common_letter(c) => c,
        _ => c.to_lowercase().next().unwrap_or(c),
    })
}

/// Counts the runs between spaces that hold a letter or digit. A word may span several pieces.
#[derive(Default)]
pub struct WordCounter {
    in_word: bool,
}

impl WordCounter {
    /// The number of words that start in `piece`.
    #[inline]
    pub fn feed(&mut self, piece: &str) -> u32 {
        let (mut count, mut at) = (0, 0);
        while at < piece.len() {
            let chunk = piece.as_bytes()[at..].first_chunk().map(|&chunk| u8x16::from(chunk));
            if let Some(lanes) = chunk.filter(|lanes| lanes.to_bitmask() == 0) {
                count += self.feed_ascii(lanes);
                at += 16;
            } else {
                let end = piece.ceil_char_boundary(at + 16);
                count += piece[at..end].chars().map(|c| self.feed_character(c)).sum::<u32>();
                at = end;
            }
        }
        count
    }

    /// In the sum, a letter starts a carry and a gap ends it, so the carry into each bit is
    /// `in_word` before that byte.
    #[inline]
    fn feed_ascii(&mut self, lanes: u8x16) -> u32 {
        let letters = (in_range(lanes | u8x16::splat(0x20), b'a', b'z')
            | in_range(lanes, b'0', b'9'))
        .to_bitmask();
        let filled = in_range(lanes, b'!', 0x7f).to_bitmask();
        let carries = (filled + letters + u32::from(self.in_word)) ^ filled ^ letters;
        self.in_word = carries >> 16 == 1;
        (letters & !carries).count_ones()
    }

    #[inline]
    fn feed_character(&mut self, c: char) -> u32 {
        let (is_letter, is_gap) = match c {
            '\0'..='\x7f' => (c.is_ascii_alphanumeric(), c <= ' '),
            _ if is_unspaced(c) => {
                self.in_word = false;
                return 1;
            }
            _ => (is_alphanumeric(c), c.is_whitespace()),
        };
        let starts_word = is_letter & !self.in_word;
        self.in_word = (self.in_word | is_letter) & !is_gap;
        starts_word.into()
    }
}

/// The number of words in a text.
pub fn count_words(text: &str) -> u32 {
    WordCounter::default().feed(text)
}

/// Removes what can drive a terminal: control characters and escape sequences. Also removes what
/// can hide a message from people: Unicode's tag characters, and runs of variation selectors. Tabs
/// and line ends stay; a carriage return by itself is a line end.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    if !has_controls(text.as_bytes()) {
        return text.into();
    }
    let text = without_escape_sequences(text);
    let mut clean = String::with_capacity(text.len());
    // Where the variation selectors at the end of `clean` began. One alone picks a glyph, and stays.
    let mut selectors_start = None;
    for (at, c) in text.char_indices() {
        match c {
            '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => {
                match selectors_start {
                    Some(start) => clean.truncate(start),
                    None => {
                        selectors_start = Some(clean.len());
                        clean.push(c);
                    }
                }
                continue;
            }
            '\r' if text.as_bytes().get(at + 1) != Some(&b'\n') => clean.push('\n'),
            '\t' | '\n' | '\r' => clean.push(c),
            '\u{e0000}'..='\u{e007f}' => continue,
            _ if c.is_control() => continue,
            _ => clean.push(c),
        }
        selectors_start = None;
    }
    clean.into()
}

/// Whether [`without_controls`] may have something to remove. Every byte of a page passes through
/// here, so it first looks for a suspect in 64 bytes at a time.
#[inline]
fn has_controls(bytes: &[u8]) -> bool {
    let is_control = |at: usize| match bytes[at..] {
        [0xef, 0xb8, 0x80..=0x8f, 0xef, 0xb8, 0x80..=0x8f, ..] => true,
        [0xef, ..] | [0xc2, 0xa0..=0xff, ..] | [b'\r', b'\n', ..] => false,
        _ => true,
    };
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [b' '; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut index = 0;
    while index <= blocks.len() {
        index += blocks[index..].iter().take_while(|block| suspects(block) == 0).count();
        let mut found = suspects(blocks.get(index).unwrap_or(&last));
        while found != 0 {
            if is_control(64 * index + found.trailing_zeros() as usize) {
                return true;
            }
            found &= found - 1;
        }
        index += 1;
    }
    false
}

/// A bit for each byte that may start something that [`without_controls`] removes.
#[inline(always)]
fn suspects(block: &[u8; 64]) -> u64 {
    let quarters: [u8x16; 4] = wide::bytemuck::cast(*block);
    suspects_in(quarters[0])
        | suspects_in(quarters[1]) << 16
        | suspects_in(quarters[2]) << 32
        | suspects_in(quarters[3]) << 48
}

#[inline(always)]
fn suspects_in(lanes: u8x16) -> u64 {
    let is = |byte| lanes.simd_eq(u8x16::splat(byte));
    let controls = in_range(lanes, 0, 0x1f) & !(is(b'\t') | is(b'\n'));
    // 0xC2 leads the C1 controls, 0xEF the first variation selectors, and 0xF3 the others and tags.
    (controls | is(0x7f) | is(0xc2) | is(0xef) | is(0xf3)).to_bitmask().into()
}

#[inline]
fn in_range(lanes: u8x16, first: u8, last: u8) -> u8x16 {
    lanes.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(lanes)
}

/// The text with one space for each run of white space, and none at its ends.
pub fn collapse_whitespace(text: &str) -> String {
    // Most texts need no change inside, and telling so from their bytes is quick. The four bytes lead
    // the UTF-8 of every white space outside ASCII.
    let (text, mut previous) = (text.trim_ascii(), 0);
    let may_change = |byte| match (std::mem::replace(&mut previous, byte), byte) {
        (b' ', b' ') => true,
        _ => matches!(byte, ..b' ' | 0xc2 | 0xe1..=0xe3),
    };
    if !text.bytes().any(may_change) {
        return text.to_owned();
    }
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed += word;
    }
    collapsed
}

/// The text as one short line, without control characters.
pub fn single_line(text: &str) -> String {
    shorten(&without_controls(&collapse_whitespace(text)), MAX_LINE_BYTES)
}

/// Cuts to `max_bytes`, and shows the cut with an ellipsis.
pub fn shorten(text: &str, max_bytes: usize) -> String {
    if text.len() <= max_bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(max_bytes - '…'.len_utf8())])
}

/// Joins the first `most` items with commas and counts the rest, as in "a, b and 3 more".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => shown.join(", "),
        others => and_more(&shown.join(", "), others),
    }
}

/// A number with its noun, as in "1 page" and "2 pages".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Adds to a list how many items were left out of it.
pub fn and_more(shown: &str, others: usize) -> String {
    format!("{shown} and {others} more")
}

/// Appends a text with `&`, `<` and `>` escaped.
pub fn push_html_escaped(output: &mut String, text: &str) {
    for c in text.chars() {
        match c {
            '&' => *output += "&amp;",
            '<' => *output += "&lt;",
            '>' => *output += "&gt;",
            _ => output.push(c),
        }
    }
}
