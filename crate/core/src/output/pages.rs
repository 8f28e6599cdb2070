//! One page of a document or of a part of it.

use super::builder::{OutputLayout, Paged};
use super::{notice, outline};
use crate::error::Error;
use smartfetch_document::outline::Outline;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::{Cutter, Size};
use smartfetch_document::{Document, json};
use std::ops::Range;

const MAX_OUTLINE_BYTES: usize = 3000;
const MAX_PLACE_BYTES: usize = 400;

/// A part of a document, cut into pages.
pub struct Pages<'a> {
    cutter: Cutter<'a>,
    outline: Outline<'a>,
    /// The room that the first page leaves for the outline.
    outline_room: Size,
    /// The room that each page of JSON leaves for saying where it began.
    place_bytes: usize,
    /// The text of each page.
    pub ranges: Vec<Range<usize>>,
}

impl<'a> Pages<'a> {
    /// Cuts a range of a document into pages that fit the layout.
    pub async fn cut(
        layout: &OutputLayout,
        document: Document<'a>,
        range: Range<usize>,
        outline: Outline<'a>,
        pace: &Pace<'_>,
    ) -> Self {
        let mut cutter = Cutter { document, room: layout.room };
        let (mut outline_room, mut place_bytes) = (Size::default(), 0);
        if cutter.cut(range.clone(), Size::default()) < range.end {
            cutter.room = layout.page_room();
            if document.structure.is_json() {
                place_bytes = MAX_PLACE_BYTES.min(cutter.room.bytes / 6);
                cutter.room = cutter.room - Size { bytes: place_bytes + 2, line_ends: 2 };
            }
            if outline.line_count() > 1 {
                outline_room = (cutter.room / 6).at_most(MAX_OUTLINE_BYTES);
            }
        }
        let ranges = cutter.pages(range, outline_room, pace).await;
        Self { cutter, outline, outline_room, place_bytes, ranges }
    }

    /// The page that was asked for.
    pub fn render(&self, layout: OutputLayout) -> Result<Paged, Error> {
        let (count, format) = (self.ranges.len(), layout.format());
        let index = layout.page_index(count)?;
        let range = self.ranges[index].clone();
        let mut body = layout.wrapped(self.cutter.excerpt(range.clone()));
        if index == 0 && count > 1 {
            body += &outline::after_content(&self.outline, &self.ranges, self.outline_room, format);
        }
        if index > 0
            && let Some(place) = self.place_in_json(range)
        {
            body.extend(["\n\n", &notice::line(&place, format, self.place_bytes)]);
        }
        Ok(Paged { output: layout.finish(&body, count), page_count: count })
    }

    /// A later page has none of the keys above its first values.
    fn place_in_json(&self, page: Range<usize>) -> Option<String> {
        let structure = self.cutter.document.structure;
        if !structure.is_json() {
            return None;
        }
        let first = json::next_value(structure, page)?.1?;
        Some(format!("This page began in {}", json::path(structure, first)))
    }
}
