//! Builds one document of several pieces, such as a feed's entries or an archive's files.

use crate::document::ConvertedDocument;
use crate::input::Input;
use crate::structure;
use smartfetch_document::Format;
use smartfetch_document::structure::{DEFINITION_LEVEL, Frame, Structure, StructureBuilder};
use smartfetch_document::summary::Summary;
use smartfetch_document::text::count_words;
use smartfetch_html::{Page, Selection, parse};
use url::Url;

/// A document that is being put together.
#[derive(Default)]
pub struct Joined {
    /// The text so far.
    pub text: String,
    /// Its parts so far.
    pub structure: StructureBuilder,
}

impl Joined {
    /// Starts a new block, and returns its offset.
    pub fn next_block(&mut self) -> usize {
        while !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self.text.len()
    }

    /// Adds a piece, whose headings count as `deeper` levels lower than they did in it.
    pub fn push(&mut self, text: &str, parts: &Structure, deeper: u8) {
        let start = self.next_block();
        let moved = |range: &std::ops::Range<usize>| start + range.start..start + range.end;
        self.text += text;
        // The sections of JSON are runs of values, which mean nothing in another document.
        for section in parts.sections.iter().filter(|_| !parts.is_json()) {
            if section.level >= DEFINITION_LEVEL {
                self.structure.definition(moved(&section.range), &section.title);
            } else {
                let level = (section.level + deeper).min(DEFINITION_LEVEL - 1);
                self.structure.heading(start + section.range.start, level, &section.title);
            }
        }
        for Frame { range, body, is_code } in &parts.frames {
            self.structure.frame(Frame {
                range: moved(range),
                body: moved(body),
                is_code: *is_code,
            });
        }
    }

    /// Adds a piece of HTML. Since it is parsed alone, a tag that it leaves open harms no other.
    pub fn push_html(&mut self, html: &str, base: &Url, input: &Input) {
        let page = Page::new(parse(html), base.clone());
        let (text, parts) = page.write(&Selection::whole(&page), written_format(input));
        self.push(&text, &parts, 0);
    }

    /// The finished document.
    pub fn finish(self, input: &Input) -> ConvertedDocument {
        let structure = self.structure.finish(self.text.len());
        described(input, self.text, structure, None)
    }
}

/// The format to write a document in that is not a web page. As HTML it is shown inside `<pre>`.
pub fn written_format(input: &Input) -> Format {
    if input.format == Format::Html { Format::Markdown } else { input.format }
}

/// Makes a document of a text that is in the [`written_format`].
pub fn described(
    input: &Input,
    text: String,
    mut parts: Structure,
    title: Option<String>,
) -> ConvertedDocument {
    let (summary, word_count) = (Summary::new(title, &parts), count_words(&text));
    let content =
        if input.format == Format::Html { structure::escaped(&text, &mut parts) } else { text };
    ConvertedDocument::new(content, parts, summary, word_count)
}
