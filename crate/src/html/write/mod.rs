//! Writes the selected nodes in a format. All formats write the same selection.

mod emphasis;
mod escape;
mod grid;
mod inline;
mod layout;
mod list;
mod markup;
mod phrasing;
mod structure;

use super::tree::ROOT;
use super::{Page, Selection};
use crate::arguments::Format;
use inline::Inline;
use layout::Layout;

/// Walks the tree for Markdown and for text, which differ only in the marks they write.
struct Writer<'a> {
    page: &'a Page,
    selection: &'a Selection,
    is_markdown: bool,
    layout: Layout,
    inline: Inline,
    place: Place,
    /// The target of a link around several blocks, which goes on their heading.
    card_link: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Flow,
    /// Everything goes on one line.
    Heading,
    /// Lines are allowed, block syntax is not.
    Cell,
}

pub fn write(page: &Page, selection: &Selection, format: Format) -> String {
    if format == Format::Html {
        return markup::write(page, selection);
    }
    let is_markdown = format == Format::Markdown;
    let mut writer = Writer {
        page,
        selection,
        is_markdown,
        layout: Layout::default(),
        inline: Inline::new(is_markdown),
        place: Place::Flow,
        card_link: None,
    };
    writer.paragraphs(ROOT);
    writer.layout.finish()
}
