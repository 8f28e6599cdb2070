//! Writes the runs of text that pdf.js finds as pages, headings, paragraphs and code.

mod bookmarks;
mod lines;

use lines::Line;
use serde::Deserialize;
use smartfetch_document::Format;
use smartfetch_document::structure::{Frame, Structure, StructureBuilder};
use smartfetch_document::text::{count_words, fenced, push_html_escaped};
use ts_rs::TS;

/// The shim stops extracting at this many.
pub const MAX_CHARACTERS: usize = 10_000_000;
pub const TEXT_LIMIT: &str = "10 million characters in a PDF";

pub const NO_TEXT: &str = "it has no text, and may be a scan";

#[derive(Default, Deserialize, TS)]
pub struct Extraction {
    pub title: String,
    pub pages: Vec<Vec<Run>>,
    pub bookmarks: Vec<Bookmark>,
    /// The numbers of the pages that pdf.js failed on. They are empty in `pages`.
    pub damaged_pages: Vec<usize>,
    pub was_cut: bool,
    /// The name of the error, if the file could not be opened.
    pub error: String,
}

/// Text, left, baseline, width, font size, whether the font is monospaced, and whether a line ends.
/// Lengths are in points, from the top left of the page as it is shown.
#[derive(Deserialize, TS)]
pub struct Run(String, f32, f32, f32, f32, bool, bool);

#[derive(Deserialize, TS)]
pub struct Bookmark {
    title: String,
    /// Both count from 0.
    depth: usize,
    page: usize,
    top: f32,
}

impl Extraction {
    pub fn parse(json: &[u8]) -> Self {
        let parsed = str::from_utf8(json).ok().and_then(|json| serde_json::from_str(json).ok());
        parsed.unwrap_or_else(|| Self { error: "unreadable".into(), ..Self::default() })
    }

    pub fn failure(&self) -> Option<&'static str> {
        let is_blank = self.pages.iter().flatten().all(|run| run.0.trim().is_empty());
        match self.error.as_str() {
            "PasswordException" => Some("it is encrypted, and needs a password"),
            "" if !is_blank => None,
            "" if self.damaged_pages.is_empty() => Some(NO_TEXT),
            _ => Some("it is damaged, or not a valid PDF"),
        }
    }
}

pub struct Written {
    pub text: String,
    pub structure: Structure,
    pub word_count: u32,
}

/// The anchor of a page, as RFC 8118 spells it.
pub fn page_anchor(number: usize) -> String {
    format!("page={number}")
}

pub fn write(extraction: &Extraction, format: Format) -> Written {
    let mut writer =
        Writer { format, text: String::new(), builder: StructureBuilder::default(), word_count: 0 };
    let mut marks: Vec<Vec<&Bookmark>> = vec![Vec::new(); extraction.pages.len()];
    for bookmark in extraction.bookmarks.iter().filter(|it| it.page < extraction.pages.len()) {
        marks[bookmark.page].push(bookmark);
    }
    for (index, (runs, marks)) in extraction.pages.iter().zip(marks).enumerate() {
        let mut lines = lines::of(runs);
        let remark = match lines.is_empty() {
            true if extraction.damaged_pages.contains(&(index + 1)) => ": damaged, and not read",
            true => ": no text",
            false => "",
        };
        let start = writer.text.len();
        writer.put(&format!("[Page {}{remark}]", index + 1));
        bookmarks::place(&marks, &mut lines);
        lines.chunk_by(|_, next| !next.starts_block).for_each(|block| writer.block(block));
        writer.builder.anchor(start..writer.text.len(), &page_anchor(index + 1));
    }
    Written {
        structure: writer.builder.finish(writer.text.len()),
        text: writer.text,
        word_count: writer.word_count,
    }
}

struct Writer {
    format: Format,
    text: String,
    builder: StructureBuilder,
    word_count: u32,
}

impl Writer {
    fn block(&mut self, lines: &[Line]) {
        let (start, is_markdown) = (self.text.len(), self.format == Format::Markdown);
        self.word_count += lines.iter().map(|line| count_words(&line.text)).sum::<u32>();
        if let Some(level) = lines[0].heading_level {
            self.builder.heading(start, level, &lines[0].text);
            let marks = if is_markdown { &"###### "[usize::from(6 - level)..] } else { "" };
            self.put(&format!("{marks}{}", lines[0].text));
        } else if is_markdown && lines.iter().all(|line| line.is_code) {
            let block = fenced(&lines::as_code(lines), "");
            let fence_bytes = block.find('\n').unwrap_or(0);
            let body = start + fence_bytes + 1..start + block.len() - fence_bytes;
            self.builder.frame(Frame {
                range: start..start + block.len() + 1,
                body,
                is_code: true,
            });
            self.put(&block);
        } else {
            self.put(&lines::as_prose(lines));
        }
    }

    fn put(&mut self, block: &str) {
        match self.format {
            Format::Html => push_html_escaped(&mut self.text, block),
            Format::Markdown | Format::Text => self.text += block,
        }
        self.text += "\n\n";
    }
}
