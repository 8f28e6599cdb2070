//! Writes the selected nodes in a format. All formats write the same selection.

mod code_span;
mod grid;
mod growth;
mod layout;
mod link;
mod list;
mod markup;
mod notes;
mod phrasing;
mod placement;
mod spacing;
mod structure;

use crate::dom::tree::{NodeId, ROOT};
use crate::signals::next_page;
use crate::write::placement::Placement;
use crate::{Page, Selection};
use growth::GrowthLimit;
use layout::BlockLines;
use smartfetch_document::Format;
use smartfetch_document::structure::Frame;
use smartfetch_document::write::{Framed, Inline};

/// The words before the address of an article's next page.
const CONTINUES: &str = "Continues at";

/// Walks the tree for Markdown and for text, which differ only in the marks they write.
struct TextWriter<'a> {
    page: &'a Page,
    selection: &'a Selection,
    format: Format,
    growth: GrowthLimit,
    layout: BlockLines,
    inline: Inline,
    place: Place,
    /// The target of a link around several blocks. Markdown cannot link blocks, so it goes on their
    /// heading.
    card_link: Option<String>,
    /// Notes whose marks are in the paragraph that is being written.
    waiting_notes: Vec<NodeId>,
    placement: Placement,
    /// The last node whose content has been written.
    last_node: NodeId,
}

/// Where the writer is, which limits the syntax that it may use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Among ordinary blocks.
    Flow,
    /// In a heading, where everything goes on one line.
    Heading,
    /// In a table's cell, where there may be several lines but no block syntax.
    Cell,
}

pub fn write(page: &Page, selection: &Selection, format: Format) -> (String, Placement) {
    if format == Format::Html {
        return markup::write(page, selection);
    }
    let mut writer = TextWriter {
        page,
        selection,
        format,
        growth: GrowthLimit::new(page),
        layout: BlockLines::default(),
        inline: Inline::new(format),
        place: Place::Flow,
        card_link: None,
        waiting_notes: Vec::new(),
        placement: Placement::default(),
        last_node: ROOT,
    };
    writer.paragraphs(ROOT);
    if let Some(url) = continuation(page, selection) {
        let (open, close) = if writer.is_markdown() { ("<", ">") } else { ("", "") };
        writer.layout.block(&format!("{CONTINUES} {open}{url}{close}"));
    }
    (writer.layout.finish(), writer.placement)
}

/// The address of the page's next part, unless a link to it is in the selection.
fn continuation(page: &Page, selection: &Selection) -> Option<String> {
    let (link, url) = next_page::find(page)?;
    (!selection.keeps(link)).then(|| url.into())
}

impl TextWriter<'_> {
    fn is_markdown(&self) -> bool {
        self.format == Format::Markdown
    }

    /// Writes a finished block. Returns where it starts, unless it is empty or inside a table's
    /// cell.
    fn put(&mut self, block: &str) -> Option<usize> {
        let start = self.layout.block(block)?;
        if self.place == Place::Cell {
            return None;
        }
        self.placement.block(self.last_node, start);
        Some(start)
    }

    /// Writes the code block or table `id`, and records where its body is.
    fn put_framed(&mut self, id: NodeId, block: Framed) {
        let Framed { text, opening_lines, closing_lines, is_code } = block;
        self.last_node = self.page.tree.end(id) - 1;
        let Some(start) = self.put(&text) else { return };
        let written = &self.layout.written()[start..];
        let opening: usize = written.split_inclusive('\n').take(opening_lines).map(str::len).sum();
        let closing: usize = written.rsplit('\n').take(closing_lines).map(str::len).sum();
        let end = start + written.len();
        self.placement.frame(Frame {
            range: start..end,
            body: start + opening..end - closing,
            is_code,
        });
    }
}
