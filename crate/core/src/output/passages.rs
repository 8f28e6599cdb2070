//! One page of the passages that a query found.

use super::builder::OutputLayout;
use super::matches::Matches;
use super::notice;
use crate::error::Error;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::Size;
use smartfetch_document::query::Hit;
use smartfetch_document::{Format, lines};

const PAGE_BYTES: usize = 8000;
const MAX_PAGES: usize = 10;
const MAX_LABEL_BYTES: usize = 500;

/// For a `Pace`: writing a passage, apart from its bytes.
const PASSAGE_WORK: usize = 10_000;

/// Line ends around a label, and a `<pre>`.
const SEPARATORS: Size = Size { bytes: 15, line_ends: 3 };

const WEAKER: &str = "These match exactly. Weaker matches start on page 2.";

/// How a page's room is shared between labels, passages, and what follows them.
#[derive(Clone, Copy)]
pub struct Rooms {
    page: Size,
    label_bytes: usize,
    pub passage: Size,
    ending: Size,
}

impl Rooms {
    pub fn of(layout: &OutputLayout) -> Self {
        let ending = layout.page_room() / 6;
        let page = (layout.page_room() - ending).at_most(PAGE_BYTES);
        let label_bytes = (page.bytes / 3).min(MAX_LABEL_BYTES);
        let passage = page - SEPARATORS - Size { bytes: label_bytes, line_ends: 0 };
        Self { page, label_bytes, passage, ending }
    }
}

/// The output, and how many pages there are.
pub async fn render(
    layout: OutputLayout<'_>,
    matches: &Matches<'_>,
    pace: &Pace<'_>,
) -> Result<(String, usize), Error> {
    let (rooms, format) = (Rooms::of(&layout), layout.format());
    let written = |hit: &Hit, line: Option<usize>| {
        let label = notice::line(&matches.label(hit, line), format, rooms.label_bytes);
        let text = matches.excerpt(hit);
        let text = text.trim_start_matches('\n').trim_end();
        match format == Format::Html && !matches.searched[hit.source].is_markup {
            true => format!("{label}\n<pre>{text}</pre>\n\n"),
            false => format!("{label}\n{text}\n\n"),
        }
    };
    let mut pages: Vec<(Vec<&Hit>, Size)> = Vec::new();
    let mut holds_back = false;
    for (place, hit) in matches.best().iter().enumerate() {
        // No line's number is wider than its offset.
        let widest = matches.is_placed_by_line(hit).then_some(hit.passage.range.start + 1);
        let size = Size::of(&written(hit, widest));
        pace.spend(PASSAGE_WORK + size.bytes).await;
        let is_weaker = matches.ranking.exact.is_some_and(|count| place >= count);
        holds_back |= is_weaker && pages.len() == 1;
        let mut open = pages.iter().enumerate().skip(usize::from(is_weaker));
        let index = open.find(|(_, (_, room))| room.holds(size)).map_or(pages.len(), |it| it.0);
        if index == MAX_PAGES {
            break;
        } else if index == pages.len() {
            pages.push((Vec::new(), rooms.page));
        }
        let (chosen, room) = &mut pages[index];
        chosen.push(hit);
        *room = *room - size;
    }
    let (index, mut body) = (layout.page_index(pages.len())?, String::new());
    for hit in &pages[index].0 {
        let text = matches.searched[hit.source].cutter.document.text;
        body += &match matches.is_placed_by_line(hit) {
            true => written(hit, Some(lines::number_at(text, hit.passage.range.start, pace).await)),
            false => written(hit, None),
        };
    }
    if index == 0 {
        let notes = holds_back.then(|| WEAKER.to_owned()).into_iter().chain(matches.best_pages());
        let mut room = rooms.ending;
        for line in notes.map(|note| notice::line(&note, format, usize::MAX) + "\n") {
            if room.fits(&line) {
                room = room - Size::of(&line);
                body += &line;
            }
        }
    }
    Ok((layout.finish(body.trim_end(), pages.len()), pages.len()))
}
