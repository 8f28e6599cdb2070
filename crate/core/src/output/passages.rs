//! One page of the passages that a query found.

use super::builder::OutputLayout;
use super::notice;
use crate::error::Error;
use smartfetch_document::paging::Size;
use smartfetch_document::query::{Passage, Ranking};
use smartfetch_document::{Document, outline};

const PAGE_BYTES: usize = 8000;
const MAX_PAGES: usize = 10;
const MAX_LABEL_BYTES: usize = 500;

/// Line ends around a label, and a `<pre>`.
const SEPARATORS: Size = Size { bytes: 15, line_ends: 3 };

/// How a page's room is shared between labels and passages.
#[derive(Clone, Copy)]
pub struct Rooms {
    page: Size,
    label_bytes: usize,
    pub passage: Size,
}

impl Rooms {
    pub fn of(layout: &OutputLayout) -> Self {
        let page = layout.page_room().at_most(PAGE_BYTES);
        let label_bytes = (page.bytes / 3).min(MAX_LABEL_BYTES);
        Self {
            page,
            label_bytes,
            passage: page - SEPARATORS - Size { bytes: label_bytes, line_ends: 0 },
        }
    }
}

/// Where a passage is: under its headings, on its page of a PDF, or else at its offset's line.
fn place(document: Document, passage: &Passage, line: impl Fn(usize) -> usize) -> String {
    let (anchors, start) = (&document.structure.anchors, passage.range.start);
    let before = anchors[..anchors.partition_point(|anchor| anchor.range.start <= start)].last();
    let pdf_page = before.filter(|anchor| anchor.name.starts_with("page="));
    let path = if passage.opens_section { outline::path_above } else { outline::path };
    match (passage.section.map(|section| path(document.structure, section)), pdf_page) {
        (Some(path), Some(page)) => format!("{path}, #{}", page.name),
        (Some(path), None) => path,
        (None, Some(page)) => format!("#{}", page.name),
        (None, None) => format!("From line {}", line(start)),
    }
}

/// The output, and how many pages there are.
pub fn render(layout: OutputLayout, ranking: &Ranking) -> Result<(String, usize), Error> {
    let (rooms, document) = (Rooms::of(&layout), ranking.cutter.document);
    let format = layout.format();
    let written = |passage: &Passage, line: &dyn Fn(usize) -> usize| {
        let label = notice::line(&place(document, passage, line), format, rooms.label_bytes);
        let text = ranking.cutter.excerpt(passage.range.clone());
        format!(
            "{label}\n{}\n\n",
            layout.wrapped(text.trim_start_matches('\n').trim_end().to_owned())
        )
    };
    let mut pages: Vec<(Vec<&Passage>, Size)> = Vec::new();
    for passage in &ranking.passages[..ranking.matches] {
        // No line's number is wider than its offset.
        let size = Size::of(&written(passage, &|offset| offset + 1));
        let index = pages.iter().position(|(_, room)| room.holds(size)).unwrap_or(pages.len());
        if index == MAX_PAGES {
            break;
        } else if index == pages.len() {
            pages.push((Vec::new(), rooms.page));
        }
        let (chosen, room) = &mut pages[index];
        chosen.push(passage);
        *room = *room - size;
    }
    let line = |offset| Size::of(&document.text[..offset]).line_ends + 1;
    let body: String =
        pages[layout.page_index(pages.len())?].0.iter().map(|it| written(it, &line)).collect();
    Ok((layout.finish(body.trim_end(), pages.len()), pages.len()))
}
