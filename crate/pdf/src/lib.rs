//! Finds the structure of a PDF in the places of its glyphs, and writes it as a document.
//!
//! The shim opens the file and lists what each page draws, as an [`Extraction`]. Every decision is
//! made here, in this order:
//!
//! 1. `page` joins glyphs into runs of words, and tells the rules in the text from those of tables.
//! 2. `body` measures the usual text, and `margins` finds what is repeated from page to page.
//! 3. `layout` divides each page into tables, columns, code and prose. The result is checked
//!    against the page's `ledger` of drawn characters.
//! 4. `headings` gives the titles their levels, which depend on all pages.
//! 5. `write` joins the pages, and says which may lack text.

#![warn(missing_docs)]

mod block;
mod body;
mod bookmarks;
mod extraction;
mod font;
mod geometry;
mod headings;
mod inline;
mod layout;
mod ledger;
mod line;
mod lists;
mod margins;
mod page;
mod piece;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod write;

pub use extraction::{Extraction, MAX_CHARACTERS, PdfFailure};
pub use write::{Written, page_anchor};

use extraction::PdfLimit;
use page::Page;
use smartfetch_document::Format;

/// Writes the file as one document, with a mark at the start of each page.
pub fn write(extraction: &Extraction, format: Format) -> Written {
    let tags = tags::Tags::new(&extraction.elements);
    let (mut pages, mut ledgers) = Page::all(extraction);
    let contents = || pages.iter().map(|page| page.content(&tags));
    let body = body::BodyText::new(contents());
    let margins = margins::Margins::new(contents(), body.size);
    let document = layout::Document { body: &body, tags: &tags, format };
    let bookmarks = bookmarks::by_page(&extraction.bookmarks, pages.len());
    let lay_out = |(index, (mut content, ledger)): (usize, (_, &mut _))| {
        margins.remove(index, &mut content, ledger);
        layout::blocks_of(content, &bookmarks[index], &document, ledger)
    };
    let mut blocks: Vec<_> = contents().zip(&mut ledgers).enumerate().map(lay_out).collect();
    for ((page, ledger), blocks) in pages.iter_mut().zip(ledgers).zip(&blocks) {
        page.check(ledger, blocks.iter().flat_map(block::PageBlock::texts));
    }
    table::continued::repeat_headers(&mut blocks);
    headings::find(&mut blocks, &body, format);
    let cut =
        if pages.len() < extraction.pages.len() { Some(PdfLimit::Work) } else { extraction.cut };
    write::write(&pages, blocks, cut, format)
}
