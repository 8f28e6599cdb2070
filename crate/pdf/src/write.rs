//! Writes the blocks, and says which pages lack some of their text.

use crate::block::{Content, Heading, PageBlock};
use crate::extraction::{PageFault, PdfLimit};
use crate::page::Page;
use smartfetch_document::Format;
use smartfetch_document::structure::{Structure, StructureBuilder};
use smartfetch_document::text::{count_words, listed, push_html_escaped, without_controls};
use smartfetch_document::write::{Framed, code_block, heading_marker, table};

const MAX_LISTED_PAGES: usize = 10;

/// A PDF as a document.
pub struct Written {
    /// All its pages, in the format that was asked for.
    pub text: String,
    /// Where its sections, pages, tables and listings are in the text.
    pub structure: Structure,
    /// The number of words, without the marks of the pages.
    pub word_count: u32,
    /// The name of the limit that left the later pages unread.
    pub cut_at: Option<&'static str>,
    /// Whether text may be missing from some page.
    pub has_partial_pages: bool,
    /// Sentences for the model on what is missing.
    pub remark: Option<String>,
}

/// The anchor of a page, as RFC 8118 spells it.
pub fn page_anchor(number: usize) -> String {
    format!("page={number}")
}

pub fn write(
    pages: &[Page],
    blocks: Vec<Vec<PageBlock>>,
    cut: Option<PdfLimit>,
    format: Format,
) -> Written {
    let mut writer =
        Writer { format, text: String::new(), builder: StructureBuilder::default(), word_count: 0 };
    for (index, (page, blocks)) in pages.iter().zip(blocks).enumerate() {
        let start = writer.text.len();
        writer.put(&page_mark(index + 1, page));
        let mut follows_item = false;
        for PageBlock { content, .. } in blocks {
            let is_item =
                matches!(&content, Content::Paragraph(paragraph) if paragraph.list_depth > 0);
            if is_item && follows_item {
                writer.text.pop();
            }
            writer.block(content);
            follows_item = is_item;
        }
        writer.builder.anchor(start..writer.text.len(), &page_anchor(index + 1));
    }
    Written {
        structure: writer.builder.finish(writer.text.len()),
        text: writer.text,
        word_count: writer.word_count,
        cut_at: cut.map(|limit| match limit {
            PdfLimit::Characters => "10 million characters in a PDF",
            PdfLimit::Work => "the memory and work that a PDF may take",
        }),
        has_partial_pages: pages.iter().any(|page| page.fault.is_some()),
        remark: remark(pages),
    }
}

fn page_mark(number: usize, page: &Page) -> String {
    let cause = match page.fault {
        Some(PageFault::Damaged) => "damaged",
        Some(PageFault::TooComplex) => "too complex",
        Some(PageFault::Unexpected) => "not understood",
        None if page.has_text() => return format!("[Page {number}]"),
        None => return format!("[Page {number}: no text]"),
    };
    format!(
        "[Page {number}: {cause}, and {}]",
        if page.has_text() { "read only in part" } else { "not read" }
    )
}

fn remark(pages: &[Page]) -> Option<String> {
    let sentence = |is_affected: fn(&Page) -> bool, before: &str, after: &str| {
        let numbers: Vec<usize> =
            (1..=pages.len()).filter(|number| is_affected(&pages[number - 1])).collect();
        let noun = if numbers.len() == 1 { "page" } else { "pages" };
        (!numbers.is_empty())
            .then(|| format!("{before} {noun} {}{after}", listed(&numbers, MAX_LISTED_PAGES)))
    };
    let sentences = [
        sentence(
            |page| page.fault == Some(PageFault::Damaged),
            "The PDF is damaged, and text may be missing from",
            ".",
        ),
        sentence(
            |page| page.fault == Some(PageFault::TooComplex),
            "Text may be missing from",
            ", which exceeded the limit on memory or work.",
        ),
        sentence(
            |page| page.fault == Some(PageFault::Unexpected),
            "Text may be missing from",
            ", where the PDF reader failed. The file may be sound.",
        ),
        sentence(
            |page| page.has_unknown_text(),
            "On",
            ", \u{fffd} stands for text that is missing because its font has no character map.",
        ),
    ];
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

struct Writer {
    format: Format,
    text: String,
    builder: StructureBuilder,
    word_count: u32,
}

impl Writer {
    fn block(&mut self, content: Content) {
        let (start, format) = (self.text.len(), self.format);
        match content {
            Content::Paragraph(paragraph) if format == Format::Markdown => {
                // A line of the page's own text must not pass for the mark of a page.
                self.put(&format!("\n{}", paragraph.text).replace("\n[Page ", "\n\\[Page ")[1..]);
            }
            Content::Paragraph(paragraph) => self.put(&paragraph.text),
            Content::Heading(Heading { title, level, .. }) => {
                self.builder.heading(start, level, &title.plain);
                self.put(&[heading_marker(level, format), &title.text].concat());
            }
            Content::Preformatted(code) => self.put_framed(code_block(&code, "", format)),
            Content::Table(cells) => self.put_framed(table(&cells.rows, cells.has_header, format)),
        }
        self.word_count += count_words(&self.text[start..]);
    }

    fn put_framed(&mut self, mut framed: Framed) {
        framed.text = without_controls(&framed.text).into_owned();
        if self.format == Format::Markdown {
            self.builder.frame(framed.frame(self.text.len()));
        }
        self.put(&framed.text);
    }

    fn put(&mut self, block: &str) {
        let block = without_controls(block);
        match self.format {
            Format::Html => push_html_escaped(&mut self.text, &block),
            Format::Markdown | Format::Text => self.text += &block,
        }
        self.text += "\n\n";
    }
}
