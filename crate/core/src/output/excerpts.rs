//! Writes pieces of a corpus, each under a label that says where it is. Pieces of one page come
//! together and pieces of one section share a label, so that nothing is said twice.

use super::builder::OutputLayout;
use super::corpus::Corpus;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::{Cutter, Size};
use smartfetch_document::query::Passage;
use smartfetch_document::{Format, lines};
use std::ops::Range;

/// A page of excerpts is at most this long, unless `max_tokens` asks for more.
const PAGE_BYTES: usize = 8000;
const MAX_LABEL_BYTES: usize = 500;

/// Line ends around a label, and a `<pre>`.
const SEPARATORS: Size = Size { bytes: 15, line_ends: 3 };

/// For a `Pace`: writing an excerpt, apart from its bytes.
pub const EXCERPT_WORK: usize = 10_000;

/// How a page's room is shared between labels, excerpts, and a notice that follows them.
#[derive(Clone, Copy)]
pub struct Rooms {
    /// The room for all the labels and excerpts of a page.
    pub page: Size,
    label_bytes: usize,
    /// The room for one excerpt, beside its label.
    pub excerpt: Size,
    /// The room for a notice after the last excerpt.
    pub ending: Size,
}

impl Rooms {
    /// Shares out the room of a result's body.
    pub fn of(layout: &OutputLayout) -> Self {
        let ending = (layout.page_room() / 8).at_most(MAX_LABEL_BYTES);
        let page =
            (layout.page_room() - ending).at_most(layout.view().max_bytes.unwrap_or(PAGE_BYTES));
        let label_bytes = (page.bytes / 3).min(MAX_LABEL_BYTES);
        let excerpt = page - SEPARATORS - Size { bytes: label_bytes, line_ends: 0 };
        Self { page, label_bytes, excerpt, ending }
    }
}

/// A piece of one of a corpus's documents.
#[derive(Clone)]
pub struct Piece {
    /// The index of its document.
    pub source: usize,
    /// Where it is in that document.
    pub passage: Passage,
    /// Whether the end of its passage was left for a later page.
    pub is_shortened: bool,
}

/// Pieces that are written under one label.
struct Run {
    /// The first of them in the document, which the label describes.
    first: Piece,
    ranges: Vec<Range<usize>>,
}

/// Measures and writes the pieces of one result.
pub struct ExcerptWriter<'a> {
    /// The result that they go into.
    pub layout: &'a OutputLayout,
    /// The documents that they are from.
    pub corpus: &'a Corpus<'a>,
    /// How the page's room is shared.
    pub rooms: Rooms,
    /// For each document, the cutter that repeats the fences and headers that a piece splits.
    pub cutters: &'a [Cutter<'a>],
    /// Whether pieces of one section share a label even with text left out between them.
    pub joins_over_gaps: bool,
}

impl ExcerptWriter<'_> {
    /// The most room that a piece takes on a page that has these pieces already.
    pub fn size(&self, piece: &Piece, earlier: &[Piece]) -> Size {
        let (document, range) = (&self.corpus.documents[piece.source], &piece.passage.range);
        let text = Size::of(&self.cutters[piece.source].excerpt(range.clone())) + SEPARATORS;
        if self.joins_over_gaps && earlier.last().is_some_and(|last| self.shares_label(last, piece))
        {
            return text;
        }
        let is_page_named = earlier.iter().any(|other| other.source == piece.source);
        // No line's number is wider than its offset.
        let line = document.is_placed_by_line(&piece.passage).then_some(range.start + 1);
        // Any piece may turn out to be the first of its run, and so give the label that names the page.
        let is_first_of_run = earlier.iter().any(|other| self.shares_label(other, piece));
        text + Size::of(&self.label(piece, line, is_page_named && !is_first_of_run))
    }

    /// The pieces in their order, but for those that move up to an earlier one of their page.
    pub async fn write(&self, pieces: &[Piece], pace: &Pace<'_>) -> String {
        let (mut body, mut last_page) = (String::new(), None);
        for Run { first, ranges } in self.runs(pieces) {
            let (document, cutter) =
                (&self.corpus.documents[first.source], self.cutters[first.source]);
            let line = match document.is_placed_by_line(&first.passage) {
                true => Some(lines::number_at(cutter.document.text, ranges[0].start, pace).await),
                false => None,
            };
            let page = Some(first.source);
            let label = self.label(&first, line, page == last_page);
            last_page = page;
            let text = cutter.excerpts(&ranges);
            let text = text.trim_start_matches('\n').trim_end();
            body += &match self.layout.format() == Format::Html && !document.is_markup {
                true => format!("{label}\n<pre>{text}</pre>\n\n"),
                false => format!("{label}\n{text}\n\n"),
            };
            pace.spend(EXCERPT_WORK + text.len()).await;
        }
        body
    }

    fn runs(&self, pieces: &[Piece]) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for piece in pieces {
            let range = piece.passage.range.clone();
            let is_near = |run: &Run| {
                run.first.source == piece.source
                    && run.first.passage.section == piece.passage.section
            };
            let follows = |run: &Run| {
                let end = run.ranges.last().map_or(0, |last| last.end);
                end == range.start
                    || (self.joins_over_gaps
                        && end < range.start
                        && self.shares_label(&run.first, piece))
            };
            if let Some(run) = runs.iter_mut().rfind(|run| is_near(run) && follows(run)) {
                run.ranges.push(range);
                run.first.is_shortened = piece.is_shortened;
            } else if let Some(run) =
                runs.iter_mut().find(|run| is_near(run) && run.ranges[0].start == range.end)
            {
                run.ranges.insert(0, range);
                run.first.passage = piece.passage.clone();
            } else {
                let same_page = runs.iter().rposition(|run| run.first.source == piece.source);
                let run = Run { first: piece.clone(), ranges: vec![range] };
                runs.insert(same_page.map_or(runs.len(), |last| last + 1), run);
            }
        }
        runs
    }

    /// Whether the label of one piece is true of the other too.
    fn shares_label(&self, one: &Piece, other: &Piece) -> bool {
        let document = &self.corpus.documents[one.source];
        // Rows of one table share a label, so that they share its header.
        let table = document.source.document.structure.frame_from(one.passage.range.start);
        let is_same_table = table.is_some_and(|frame| {
            !frame.is_code && frame.range.contains(&other.passage.range.start)
        });
        one.source == other.source
            && one.passage.section == other.passage.section
            && (is_same_table || !document.is_placed_by_line(&other.passage))
            && document.pdf_page(&one.passage) == document.pdf_page(&other.passage)
    }

    fn label(&self, piece: &Piece, line: Option<usize>, is_page_named: bool) -> String {
        let mut label =
            self.corpus.documents[piece.source].label(&piece.passage, line, is_page_named);
        if piece.is_shortened {
            label += ", shortened";
        }
        self.layout.notice(&label, self.rooms.label_bytes)
    }
}
