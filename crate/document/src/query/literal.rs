//! Finds exact text as a reader sees it. Markup that falls inside the text, such as an escape, a
//! code span's backtick or the target of a link, does not hide it, and neither does a line break.

use super::words::{link_target_bytes, opens_link_target};
use crate::pace::Pace;
use crate::text::{collapse_whitespace, lowered, push_html_escaped};
use crate::{Document, Format};
use memchr::{memchr, memchr2, memrchr3};
use std::ops::Range;

/// The longest text that can be looked for.
pub const MAX_LITERAL_BYTES: usize = 500;

/// A link's target or a tag is looked through only if it is shorter than this.
const MAX_MARKUP_BYTES: usize = 1000;

/// The text is searched in chunks of this size, with a chance to pause after each.
const CHUNK_BYTES: usize = 64 << 10;

/// For a `Pace`: comparing one character.
const STEP_WORK: usize = 16;

/// Text to look for.
pub struct Literal {
    /// With single spaces, and in lower case unless case matters.
    characters: Vec<char>,
    matches_case: bool,
    /// The first byte of its first character, in each case that may match.
    first_bytes: [u8; 2],
}

impl Literal {
    /// For documents in this format.
    pub fn new(text: &str, matches_case: bool, format: Format) -> Self {
        let mut written = String::new();
        match format {
            Format::Html => push_html_escaped(&mut written, &collapse_whitespace(text)),
            Format::Markdown | Format::Text => written = collapse_whitespace(text),
        }
        let characters: Vec<char> =
            if matches_case { written.chars().collect() } else { lowered(&written).collect() };
        let first = characters.first().copied().unwrap_or_default();
        let capital =
            if matches_case { first } else { first.to_uppercase().next().unwrap_or(first) };
        let first_bytes = [first, capital].map(|c| c.encode_utf8(&mut [0; 4]).as_bytes()[0]);
        Self { characters, matches_case, first_bytes }
    }

    /// The first occurrence in this range of the document.
    pub async fn find(
        &self,
        document: Document<'_>,
        range: Range<usize>,
        pace: &Pace<'_>,
    ) -> Option<Range<usize>> {
        let document = Document { text: &document.text[..range.end], ..document };
        let ([small, capital], mut from) = (self.first_bytes, range.start);
        while from < range.end && !self.characters.is_empty() {
            let chunk = &document.text.as_bytes()[from..range.end.min(from + CHUNK_BYTES)];
            let Some(skipped) = memchr2(small, capital, chunk) else {
                from += chunk.len();
                pace.spend(chunk.len() / 4).await;
                continue;
            };
            let start = from + skipped;
            let (is_match, end) = self.compare(document, start);
            pace.spend(skipped / 4 + STEP_WORK * (1 + end - start)).await;
            if is_match {
                return Some(start..end);
            }
            from = start + 1;
        }
        None
    }

    /// Whether the literal starts at this offset, and how far the comparison went.
    fn compare(&self, document: Document, start: usize) -> (bool, usize) {
        let (mut at, mut matched) = (start, 0);
        while let Some(&wanted) = self.characters.get(matched) {
            let rest = &document.text[at..];
            let next = if self.matches_case { rest.chars().next() } else { lowered(rest).next() };
            let Some(next) = next else { return (false, at) };
            let width = rest.ceil_char_boundary(1);
            let follows_space = matched > 0 && self.characters[matched - 1] == ' ';
            if next == wanted || (wanted == ' ' && next.is_whitespace()) {
                (at, matched) = (at + width, matched + 1);
            } else if follows_space && next.is_whitespace() && at - start < MAX_MARKUP_BYTES {
                at += width;
            } else if matched > 0
                && at - start < 4 * MAX_MARKUP_BYTES
                && let Some(bytes) = markup_at(document, at)
            {
                at += bytes;
            } else {
                return (false, at);
            }
        }
        (true, at)
    }
}

/// The length of the markup that starts at this offset, if a reader would not see it.
fn markup_at(Document { text, structure, format }: Document, at: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let ahead = &bytes[at..bytes.len().min(at + MAX_MARKUP_BYTES)];
    // The star of `a*b` is no emphasis.
    let is_in_word = || {
        bytes[at - 1].is_ascii_alphanumeric() && ahead.get(1).is_some_and(u8::is_ascii_alphanumeric)
    };
    let length = match (format, ahead) {
        (Format::Html, [b'<', ..]) => return memchr(b'>', ahead).map(|end| end + 1),
        (Format::Html | Format::Text, _) => return None,
        (_, [b'\\', escaped, ..]) if escaped.is_ascii_punctuation() => 1,
        (_, [b']', ..]) if opens_link_target(ahead) => {
            let length = link_target_bytes(ahead);
            length + usize::from(*ahead.get(length)? == b')')
        }
        (_, [b'*', ..]) if is_in_word() => return None,
        (_, [b'*' | b'`' | b'[' | b']', ..]) => 1,
        _ => return None,
    };
    let is_code = structure.frame_around(at).is_some_and(|frame| frame.is_code);
    (!is_code && !structure.is_json() && !structure.is_source()).then_some(length)
}

/// Whether this offset is in the target of a Markdown link, which a reader of the page never sees.
pub fn is_in_link_target(text: &str, at: usize) -> bool {
    let from = at.saturating_sub(MAX_MARKUP_BYTES);
    let bytes = text.as_bytes();
    memrchr3(b']', b' ', b'\n', &bytes[from..at]).is_some_and(|found| {
        let target = &bytes[from + found..bytes.len().min(at + 8)];
        opens_link_target(target) && from + found + link_target_bytes(target) > at
    })
}
