//! Writes lines as running text, with their code, scripts and links.

pub mod direction;
mod escape;
pub mod hyphens;
mod span;

pub use escape::Place;

use crate::line::Line;
use crate::piece::Script;
use escape::Escaper;
use hyphens::{Joint, Vocabulary};
use smartfetch_document::Format;
use smartfetch_document::text::{is_unspaced, longest_backtick_run};
use span::{Span, Style};

/// In font sizes. What is further apart than this does not read as one phrase.
pub const WIDE_GAP: f32 = 2.0;

/// Lines that are being joined.
#[derive(Default)]
pub struct Phrase<'a> {
    spans: Vec<Span<'a>>,
}

impl<'a> Phrase<'a> {
    /// Lines that each go on from the one before.
    pub fn wrapped(lines: &[Line<'a>], vocabulary: &Vocabulary) -> Self {
        let mut phrase = Self::default();
        lines.iter().for_each(|line| phrase.wrap(line, vocabulary));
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
                    .is_some_and(|it| it.trim_end_matches('.').contains(['/', '.'])));
        let is_cjk = |c: char| {
            is_unspaced(c) || matches!(c, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ff65}')
        };
        let joint = if is_one_link
            || is_path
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
        spans.into_iter().for_each(|it| span::push(&mut self.spans, it));
    }

    /// Takes a list's marker off the start.
    pub fn remove_first_word(&mut self, bytes: usize) {
        let Some(first) = self.spans.first_mut() else { return };
        first.text = first.text.get(bytes..).unwrap_or("").trim_start().to_owned();
        if first.text.is_empty() {
            self.spans.remove(0);
            self.spans.iter_mut().take(1).for_each(|it| it.separator = "");
        }
    }

    pub fn plain(&self) -> String {
        self.spans.iter().flat_map(|it| [it.separator, &it.text]).collect()
    }

    pub fn write(&self, format: Format, place: Place) -> String {
        let is_markdown = format == Format::Markdown;
        let has_code = self.spans.iter().any(|it| it.style.is_code);
        let escaper = Escaper::new(&self.plain(), has_code, place);
        let mut text = String::new();
        for linked in self.spans.chunk_by(|a, b| a.style.link == b.style.link) {
            text += linked[0].separator;
            let label = || {
                linked
                    .iter()
                    .enumerate()
                    .flat_map(|(at, it)| [if at > 0 { it.separator } else { "" }, &it.text])
                    .collect::<String>()
            };
            let url = linked[0].style.link.filter(|_| place != Place::Heading);
            let is_spelled = url.is_some_and(|url| spells(&label(), url));
            if is_markdown && url.is_some() && !is_spelled {
                text += if text.ends_with('!') { " [" } else { "[" };
            }
            for (at, Span { separator, text: words, style }) in linked.iter().enumerate() {
                text += if at > 0 { separator } else { "" };
                let (open, close) = marks(style.script, words, is_markdown);
                text += open;
                if !is_markdown {
                    text += words;
                } else if style.is_code && !is_spelled && place != Place::Heading {
                    push_code(&mut text, words, place);
                } else {
                    escaper.push(&mut text, words, url.is_some() && !is_spelled);
                }
                text += close;
            }
            match url {
                Some(url) if !is_spelled && is_markdown => {
                    text += &format!("]({})", escape::destination(url))
                }
                Some(url) if !is_spelled => text += &format!(" ({})", escape::destination(url)),
                _ => {}
            }
        }
        if is_markdown { escape::line_starts(text, place) } else { text }
    }
}

/// Whether the text shows the whole address, so that a link would only repeat it.
fn spells(label: &str, url: &str) -> bool {
    label.contains(url.strip_prefix("mailto:").unwrap_or(url).trim_end_matches('/'))
}

fn marks(script: Script, text: &str, is_markdown: bool) -> (&'static str, &'static str) {
    let is_one_word = text.chars().all(char::is_alphanumeric);
    match script {
        Script::Level => ("", ""),
        Script::Raised if is_markdown => ("<sup>", "</sup>"),
        Script::Lowered if is_markdown => ("<sub>", "</sub>"),
        Script::Raised if is_one_word => ("^", ""),
        Script::Lowered if is_one_word => ("_", ""),
        Script::Raised => ("^(", ")"),
        Script::Lowered => ("_(", ")"),
    }
}

fn push_code(text: &mut String, code: &str, place: Place) {
    let fence = "`".repeat(longest_backtick_run(code) + 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    let code = if place == Place::Cell { code.replace('|', "\\|") } else { code.to_owned() };
    text.extend([&fence, padding, &code, padding, &fence]);
}

/// The words of these lines in their reading order, with no marks.
pub fn plain(lines: &[Line]) -> String {
    Phrase::wrapped(lines, &Vocabulary::default()).plain()
}

/// Text that comes from no line.
pub fn escaped(text: &str, format: Format, place: Place) -> String {
    let span = Span { separator: "", text: text.into(), style: Style::default() };
    Phrase { spans: vec![span] }.write(format, place)
}

pub fn bare_link(url: &str, format: Format) -> String {
    let url = escape::destination(url);
    if format == Format::Markdown && url.contains(':') {
        format!("<{url}>")
    } else {
        escaped(&url, format, Place::Paragraph)
    }
}
