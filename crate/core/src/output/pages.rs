//! One page of a document or of a part of it.

use super::builder::OutputLayout;
use super::outline;
use crate::error::Error;
use smartfetch_document::Document;
use smartfetch_document::paging::{Cutter, Size};
use std::ops::Range;

const MAX_OUTLINE_BYTES: usize = 3000;

/// The output, and how many pages there are.
pub fn render(
    layout: OutputLayout,
    document: Document,
    range: Range<usize>,
) -> Result<(String, usize), Error> {
    let mut cutter = Cutter { document, room: layout.room };
    let mut outline_room = Size::default();
    if cutter.cut(range.clone(), Size::default()) < range.end {
        cutter.room = layout.page_room();
        if document.structure.sections_in(range.clone()).len() > 1 {
            outline_room = (cutter.room / 6).at_most(MAX_OUTLINE_BYTES);
        }
    }
    let pages = cutter.pages(range.clone(), outline_room);
    let index = layout.page_index(pages.len())?;
    let mut body = layout.wrapped(cutter.excerpt(pages[index].clone()));
    if index == 0 && pages.len() > 1 {
        let chosen = document.structure.sections_in(range);
        body += &outline::after_content(document, chosen, &pages, outline_room);
    }
    Ok((layout.finish(&body, pages.len()), pages.len()))
}
