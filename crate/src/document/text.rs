//! Measures and cleans plain text.

use std::borrow::Cow;

/// Keeps a page's title or heading from filling the frontmatter.
const MAX_LINE_BYTES: usize = 300;

/// Chinese and Japanese have no spaces, so each of their characters counts as a word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ff9d}' | '\u{20000}'..='\u{323af}')
}

/// Counts the runs between spaces that hold a letter or digit. A word may span several pieces.
#[derive(Default)]
pub struct WordCounter {
    in_word: bool,
}

impl WordCounter {
    /// The number of words that start in `piece`.
    pub fn feed(&mut self, piece: &str) -> u32 {
        let mut count = 0;
        for c in piece.chars() {
            let (is_letter, is_gap) = if c.is_ascii() {
                (c.is_ascii_alphanumeric(), c <= ' ')
            } else if is_unspaced(c) {
                count += 1;
                (false, true)
            } else {
                (c.is_alphanumeric(), c.is_whitespace())
            };
            count += u32::from(is_letter & !self.in_word);
            self.in_word = (self.in_word | is_letter) & !is_gap;
        }
        count
    }
}

pub fn count_words(text: &str) -> u32 {
    WordCounter::default().feed(text)
}

/// Removes control characters, which can drive a terminal. Tabs and line ends stay.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    let is_control = |byte: u8, next: u8| {
        let is_white_space = (byte == b'\n') | (byte == b'\t') | (byte == b'\r');
        ((byte < 0x20) & !is_white_space) | (byte == 0x7f) | ((byte == 0xc2) & (next < 0xa0))
    };
    // Folding without an early exit lets the scan use SIMD.
    let bytes = text.as_bytes();
    let Some(&last) = bytes.last() else { return text.into() };
    let pairs = bytes.iter().zip(&bytes[1..]);
    if pairs.fold(u8::from(is_control(last, 0)), |found, (&byte, &next)| {
        found | u8::from(is_control(byte, next))
    }) == 0
    {
        return text.into();
    }
    // In UTF-8 that a site encoded twice, what looks like a C1 control is part of a character.
    let mut continuations = 0u8;
    let is_wanted = |&c: &char| {
        let continues = continuations > 0 && ('\u{80}'..='\u{bf}').contains(&c);
        continuations = match c {
            '\u{c2}'..='\u{f4}' => (c as u8).leading_ones() as u8 - 1,
            _ if continues => continuations - 1,
            _ => 0,
        };
        continues || !c.is_control() || matches!(c, '\t' | '\n' | '\r')
    };
    text.chars().filter(is_wanted).collect::<String>().into()
}

pub fn collapse_whitespace(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed += word;
    }
    collapsed
}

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
