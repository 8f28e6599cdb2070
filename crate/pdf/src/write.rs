//! Writes the blocks, and says which pages lack some of their text.

use crate::block::{Block, Content, Heading};
use crate::extraction::{Extraction, PageFault, PdfLimit, PdfPage};
use smartfetch_document::Format;
use smartfetch_document::structure::{Frame, Structure, StructureBuilder};
use smartfetch_document::text::{count_words, fenced, push_html_escaped, without_controls};

const MAX_LISTED_PAGES: usize = 10;

/// A PDF as a document.
pub struct Written {
    pub text: String,
    pub structure: Structure,
    pub word_count: u32,
    /// The name of the limit that left the later pages unread.
    pub cut_at: Option<&'static str>,
    /// Whether a page is damaged or too complex, and so not whole.
    pub has_partial_pages: bool,
    /// Sentences for the model on what is missing.
    pub remark: Option<String>,
}

/// The anchor of a page, as RFC 8118 spells it.
pub fn page_anchor(number: usize) -> String {
    format!("page={number}")
}

pub fn write(extraction: &Extraction, pages: Vec<Vec<Block>>, format: Format) -> Written {
    let mut writer =
        Writer { format, text: String::new(), builder: StructureBuilder::default(), word_count: 0 };
    for (index, (page, blocks)) in extraction.pages.iter().zip(pages).enumerate() {
        let remark = match (page.fault, page.runs.is_empty() && page.fields.is_empty()) {
            (Some(PageFault::Damaged), true) => ": damaged, and not read",
            (Some(PageFault::Damaged), false) => ": damaged, and read only in part",
            (Some(PageFault::TooComplex), true) => ": too complex, and not read",
            (Some(PageFault::TooComplex), false) => ": too complex, and read only in part",
            (None, true) => ": no text",
            (None, false) => "",
        };
        let start = writer.text.len();
        writer.put(&format!("[Page {}{remark}]", index + 1));
        let mut follows_item = false;
        for Block { content, .. } in blocks {
            let is_item = matches!(&content, Content::Paragraph(it) if it.list_depth > 0);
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
        cut_at: extraction.cut.map(|limit| match limit {
            PdfLimit::Characters => "10 million characters in a PDF",
            PdfLimit::Work => "the memory and work that a PDF may take",
        }),
        has_partial_pages: extraction.pages.iter().any(|page| page.fault.is_some()),
        remark: remark(&extraction.pages),
    }
}

fn remark(pages: &[PdfPage]) -> Option<String> {
    let sentence = |is_affected: fn(&PdfPage) -> bool, before: &str, after: &str| {
        let numbers: Vec<usize> =
            (1..=pages.len()).filter(|it| is_affected(&pages[it - 1])).collect();
        let listed: Vec<String> =
            numbers.iter().take(MAX_LISTED_PAGES).map(usize::to_string).collect();
        let more = match numbers.len() - listed.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let noun = if numbers.len() == 1 { "page" } else { "pages" };
        (!numbers.is_empty()).then(|| format!("{before} {noun} {}{more}{after}", listed.join(", ")))
    };
    let sentences = [
        sentence(
            |it| it.fault == Some(PageFault::Damaged),
            "The PDF is damaged, and text may be missing from",
            ".",
        ),
        sentence(
            |it| it.fault == Some(PageFault::TooComplex),
            "Text may be missing from",
            ", which exceeded the limit on memory or work.",
        ),
        sentence(
            PdfPage::has_unknown_text,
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
        let (start, is_markdown) = (self.text.len(), self.format == Format::Markdown);
        match content {
            Content::Paragraph(paragraph) => self.put(&paragraph.text),
            Content::Heading(Heading { title, level, .. }) => {
                self.builder.heading(start, level, &title.plain);
                let marks = if is_markdown { &"###### "[usize::from(6 - level)..] } else { "" };
                self.put(&format!("{marks}{}", title.text));
            }
            Content::Preformatted(code) if is_markdown => {
                let block = fenced(&without_controls(&code), "");
                let fence_bytes = block.find('\n').unwrap_or(0);
                let body = start + fence_bytes + 1..start + block.len() - fence_bytes;
                self.builder.frame(Frame {
                    range: start..start + block.len() + 1,
                    body,
                    is_code: true,
                });
                self.put(&block);
            }
            Content::Preformatted(code) => self.put(&code),
            Content::Table(rows) if is_markdown => {
                let row = |cells: &Vec<String>| format!("| {} |\n", cells.join(" | "));
                let head = row(&rows[0]) + &row(&vec!["---".into(); rows[0].len()]);
                let table = head.clone() + &rows[1..].iter().map(row).collect::<String>();
                let end = start + table.len();
                self.builder.frame(Frame {
                    range: start..end,
                    body: start + head.len()..end,
                    is_code: false,
                });
                self.put(table.trim_end());
            }
            Content::Table(rows) => {
                let lines: Vec<String> = rows.iter().map(|cells| cells.join("\t")).collect();
                self.put(&lines.join("\n"));
            }
        }
        self.word_count += count_words(&self.text[start..]);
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
