//! Writes lines as running text, with their code, scripts and links.

pub mod direction;
pub mod hyphens;
mod markup;
mod span;

use crate::line::Line;
use hyphens::{Joint, Vocabulary};
use smartfetch_document::Format;
use smartfetch_document::text::is_unspaced;
use smartfetch_document::write::Context;
use span::Span;

/// In font sizes. What is further apart than this does not read as one phrase.
pub const WIDE_GAP: f32 = 2.0;

/// Lines that are being joined.
#[derive(Default)]
pub struct Phrase<'a> {
    spans: Vec<Span<'a>>,
}

impl<'a> Phrase<'a> {
    /// Joins lines that each go on from the one before.
    pub fn wrapped(lines: &[Line<'a>], vocabulary: &Vocabulary) -> Self {
        let mut phrase = Self::default();
        lines.iter().for_each(|line| phrase.wrap(line, vocabulary));
        phrase
    }

    /// Joins the lines of a table's cell, which may be so narrow that it breaks words.
    pub fn of_cell(lines: &[Line<'a>], vocabulary: &Vocabulary) -> Self {
        let mut phrase = Self::wrapped(&lines[..lines.len().min(1)], vocabulary);
        for pair in lines.windows(2) {
            let above = pair[0].text();
            if !above.contains(' ') && vocabulary.is_broken_word(&above, pair[1].pieces[0].text) {
                phrase.append("", span::of(&pair[1]));
            } else {
                phrase.wrap(&pair[1], vocabulary);
            }
        }
        phrase
    }

    /// Adds a line after a break that the author made.
    pub fn break_line(&mut self, line: &Line<'a>) {
        self.append("\n", span::of(line));
    }

    /// Adds a line that was broken off for lack of room.
    pub fn wrap(&mut self, line: &Line<'a>, vocabulary: &Vocabulary) {
        let spans = span::of(line);
        let (Some(last), Some(next)) = (self.spans.last_mut(), spans.first()) else {
            return self.append("", spans);
        };
        let word = last.text.rsplit([' ', '\n']).next().unwrap_or("");
        let is_one_link = last.style.link.is_some_and(|url| {
            let start = &word[word.ceil_char_boundary(word.len().saturating_sub(12))..];
            next.style.link == Some(url)
                && url.contains(&format!("{start}{}", next.text.split(' ').next().unwrap_or("")))
        });
        let is_path = (word.contains("://") || last.style.is_code && next.style.is_code)
            && word.ends_with(['/', '_'])
            && word.len() > 1
            && (next.style.is_code
                || next
                    .text
                    .split(' ')
                    .next()
                    .is_some_and(|word| word.trim_end_matches('.').contains(['/', '.'])));
        let is_cjk = |c: char| {
            is_unspaced(c) || matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ff65}')
        };
        let joint = if is_one_link
            || is_path
            || is_split_name(word, &next.text)
            || (word.ends_with(is_cjk) && next.text.starts_with(is_cjk))
        {
            Joint::Close
        } else {
            vocabulary.joint(word, &next.text, last.style.is_code)
        };
        if joint == Joint::WithoutHyphen {
            last.text.pop();
        }
        self.append(if joint == Joint::Space { " " } else { "" }, spans);
    }

    fn append(&mut self, separator: &'static str, mut spans: Vec<Span<'a>>) {
        if let Some(first) = spans.first_mut() {
            first.separator = if self.spans.is_empty() { "" } else { separator };
        }
        spans.into_iter().for_each(|span| span::push(&mut self.spans, span));
    }

    /// Takes a list's marker off the start.
    pub fn remove_first_word(&mut self, bytes: usize) {
        let Some(first) = self.spans.first_mut() else { return };
        first.text = first.text.get(bytes..).unwrap_or("").trim_start().to_owned();
        if first.text.is_empty() {
            self.spans.remove(0);
            self.spans.iter_mut().take(1).for_each(|span| span.separator = "");
        }
    }

    pub fn plain(&self) -> String {
        self.spans.iter().flat_map(|span| [span.separator, &span.text]).collect()
    }

    pub fn write(&self, format: Format, context: Context) -> String {
        markup::write(&self.spans, format, context)
    }
}

/// Whether a name such as `TIMER2_CH3` was broken at an underscore, or a list of such names at a slash.
fn is_split_name(word: &str, next: &str) -> bool {
    let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
    let is_inside = |before: &str, after: &str, test: &dyn Fn(char) -> bool| {
        before.ends_with(test) && after.starts_with(test)
    };
    let breaks_at = |sign: char, test: &dyn Fn(char) -> bool| {
        word.strip_suffix(sign).is_some_and(|before| is_inside(before, next, test))
            || next.strip_prefix(sign).is_some_and(|after| is_inside(word, after, test))
    };
    // A lower-case word after a space may well start with an underscore, as `_exit` does.
    (word.ends_with('_') && breaks_at('_', &char::is_alphanumeric))
        || breaks_at('_', &is_capital)
        || breaks_at('/', &is_capital)
}

/// The words of these lines in their reading order, with no marks.
pub fn plain(lines: &[Line]) -> String {
    Phrase::wrapped(lines, &Vocabulary::default()).plain()
}
