//! The answer to `find`: how often some exact text occurs, and the line of each occurrence.

use super::absence;
use super::builder::{OutputBuilder, Paged};
use super::corpus::Corpus;
use super::excerpts::{EXCERPT_WORK, ExcerptWriter, Piece, Rooms};
use super::notice::quoted;
use crate::error::Error;
use smartfetch_document::Document;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::{Cutter, Size};
use smartfetch_document::query::Passage;
use smartfetch_document::query::literal::{Literal, is_in_link_target};
use smartfetch_document::text::counted;
use std::ops::Range;

/// Later occurrences are counted and not shown.
const MAX_SHOWN: usize = 2000;

/// The count stops here.
const MAX_COUNTED: usize = 100_000;

/// Of a longer line, only this much around the occurrence is shown.
const MAX_PLACE_BYTES: usize = 400;

/// The size of a page, unless `max_tokens` sets it.
const PAGE_BYTES: usize = 4000;

/// For a `Pace`: telling whether an occurrence is in a link's target.
const OCCURRENCE_WORK: usize = 300;

/// The occurrences of a text in a corpus.
#[derive(Default)]
struct Occurrences {
    /// The first of them: the index of a document, and a range of its text.
    shown: Vec<(usize, Range<usize>)>,
    count: usize,
    document_count: usize,
    last_document: Option<usize>,
}

impl Occurrences {
    /// Those in the targets of links count only if there is no other, since a link's target often
    /// repeats its text.
    async fn of(corpus: &Corpus<'_>, text: &str, matches_case: bool, pace: &Pace<'_>) -> Self {
        let (mut visible, mut in_targets) = (Self::default(), Self::default());
        for (index, source) in corpus.sources().into_iter().enumerate() {
            let (document, mut rest) = (source.document, source.range.clone());
            let literal = Literal::new(text, matches_case, document.format);
            while visible.count < MAX_COUNTED
                && let Some(found) = literal.find(document, rest.clone(), pace).await
            {
                rest.start = found.end;
                let is_hidden = is_in_link_target(document.text, found.start);
                if is_hidden { &mut in_targets } else { &mut visible }.add(index, found);
                pace.spend(OCCURRENCE_WORK).await;
            }
        }
        if visible.count > 0 { visible } else { in_targets }
    }

    fn add(&mut self, document: usize, range: Range<usize>) {
        self.count += 1;
        self.document_count += usize::from(self.last_document.replace(document) != Some(document));
        if self.shown.len() < MAX_SHOWN {
            self.shown.push((document, range));
        }
    }
}

/// The count of `text` in the corpus, and its places in the order of the documents. Case matters only
/// if the text has a capital.
pub async fn answer(
    mut builder: OutputBuilder,
    corpus: &Corpus<'_>,
    text: &str,
    pace: &Pace<'_>,
) -> Result<Paged, Error> {
    let matches_case = text.contains(char::is_uppercase);
    let found = Occurrences::of(corpus, text, matches_case, pace).await;
    if found.count == 0 {
        builder.notes.insert(0, not_found(corpus, text, matches_case, pace).await);
        return Ok(builder.single_page(""));
    }
    builder.notes.insert(0, count_note(corpus, text, &found));
    builder.repeats_call = true;
    let layout = builder.layout();
    let rooms = Rooms::of(&layout);
    let page_room = rooms.page.at_most(layout.view().max_bytes.unwrap_or(PAGE_BYTES));
    let cutter = |document| Cutter { document, room: rooms.excerpt };
    let cutters: Vec<Cutter> =
        corpus.sources().iter().map(|source| cutter(source.document)).collect();
    let writer =
        ExcerptWriter { layout: &layout, corpus, rooms, cutters: &cutters, joins_over_gaps: true };
    let (mut pages, mut left): (Vec<Vec<Piece>>, Size) = (Vec::new(), Size::default());
    let mut shown_up_to = (0, 0);
    for (source, occurrence) in found.shown {
        if (source, occurrence.end) <= shown_up_to {
            continue;
        }
        let document = cutters[source].document;
        let mut bounds = corpus.documents[source].source.range.clone();
        if shown_up_to.0 == source {
            bounds.start = bounds.start.max(shown_up_to.1.min(occurrence.start));
        }
        // A fence or a header may take half of an excerpt's room.
        let range = place(
            document,
            occurrence.clone(),
            bounds,
            (rooms.excerpt / 2).at_most(MAX_PLACE_BYTES),
        );
        shown_up_to = (source, range.end);
        let section = document.structure.section_at(occurrence.start);
        let start = Passage::at(document.structure, range);
        let passage = Passage {
            section,
            opens_section: start.opens_section && start.section == section,
            ..start
        };
        let piece = Piece { source, passage, is_shortened: false };
        let mut size = writer.size(&piece, pages.last().map_or(&[], |page| page));
        if pages.is_empty() || !left.holds(size) {
            pages.push(Vec::new());
            (left, size) = (page_room, writer.size(&piece, &[]));
        }
        left = left - size;
        pages.last_mut().expect("a page was just added").push(piece);
        pace.spend(EXCERPT_WORK + size.bytes).await;
    }
    let page_count = pages.len();
    let body = writer.write(&pages[layout.page_index(page_count)?], pace).await;
    Ok(Paged { output: layout.finish(body.trim_end(), page_count), page_count })
}

fn count_note(corpus: &Corpus, text: &str, found: &Occurrences) -> String {
    let at_least = if found.count == MAX_COUNTED { "at least " } else { "" };
    let spread = match corpus.documents.len() {
        1 => String::new(),
        _ => format!(", in {} of them", found.document_count),
    };
    let cut = match found.count > found.shown.len() {
        true => format!(" Only the first {MAX_SHOWN} are shown."),
        false => String::new(),
    };
    let times = counted(found.count, "time");
    format!("{} occurs {at_least}{times} in {}{spread}.{cut}", quoted(text), corpus.extent)
}

async fn not_found(corpus: &Corpus<'_>, text: &str, matches_case: bool, pace: &Pace<'_>) -> String {
    let in_any_case =
        if matches_case { Occurrences::of(corpus, text, false, pace).await.count } else { 0 };
    let hint = match in_any_case {
        0 => format!("{} {}", absence::nearest(corpus, &[text], pace).await, corpus.advice),
        count => {
            format!(" In other cases it occurs {}: give it in lower case.", counted(count, "time"))
        }
    };
    format!("{} does not occur (0 times) in {}.{hint}", quoted(text), corpus.extent)
}

/// The lines of an occurrence, or as much of them around it as fits `room`, within `bounds`.
fn place(
    document: Document,
    found: Range<usize>,
    bounds: Range<usize>,
    room: Size,
) -> Range<usize> {
    let Document { text, structure, .. } = document;
    let from = text.ceil_char_boundary(found.start.saturating_sub(room.bytes).max(bounds.start));
    let to = text.floor_char_boundary((found.end + room.bytes).min(bounds.end));
    let mut start = text[from..found.start].rfind('\n').map_or(from, |at| from + at + 1);
    let mut end = text[found.end..to].find('\n').map_or(to, |at| found.end + at + 1);
    if !room.fits(&text[start..end]) {
        let spare = room.bytes.saturating_sub(found.len());
        let before = (spare / 2).max(spare.saturating_sub(end - found.end));
        let earliest = text.ceil_char_boundary(found.start.saturating_sub(before));
        if earliest > start {
            start = text[earliest..found.start].find(' ').map_or(earliest, |at| earliest + at + 1);
        }
        let latest =
            (start + room.reach(&text[start..end])).max(text.ceil_char_boundary(start + 1));
        if latest < end {
            let after = found.end.min(latest);
            end = text[after..latest].rfind(' ').map_or(latest, |at| after + at);
        }
    }
    // A cutter repeats a fence or a header only at a cut inside the body, so a place at either end
    // of the body takes its own.
    if let Some(frame) = structure.frame_from(start).filter(|frame| frame.range.start < end) {
        if start <= frame.body.start && frame.body.start - frame.range.start <= room.bytes / 2 {
            start = start.min(frame.range.start);
        }
        if end >= frame.body.end && frame.range.end - frame.body.end <= room.bytes / 2 {
            end = end.max(frame.range.end);
        } else if frame.is_code && end <= frame.body.start {
            // An opening fence by itself would take in all that follows it.
            end = text.ceil_char_boundary(
                (frame.body.start + 1).max(start + room.reach(&text[start..frame.body.end]) / 2),
            );
            end = if end >= frame.body.end { frame.range.end } else { end };
        }
    }
    start..end
}
