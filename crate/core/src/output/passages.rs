//! The answer to a question: a short first page with the passages that are about as good as the
//! best, and the weaker ones on later pages.

use super::absence;
use super::builder::{OutputBuilder, Paged};
use super::corpus::Corpus;
use super::excerpts::{EXCERPT_WORK, ExcerptWriter, Piece, Rooms};
use super::matches::Matches;
use super::notice::quoted;
use super::outline::sample;
use crate::error::Error;
use smartfetch_document::Format;
use smartfetch_document::outline::Outline;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::Size;
use smartfetch_document::query::{Hit, Passage, deprecation};

const MAX_PAGES: usize = 10;

/// Pages that match and have no passage on the first page are named, up to this many.
const MAX_OTHER_PAGES: usize = 3;

/// The size of a whole result that says that a name is absent, and of a passage in it.
const ABSENT_RESULT_BYTES: usize = 1950;
const ABSENT_PASSAGE_BYTES: usize = 800;

/// The size of the outline that stands in for passages when none matches.
const OUTLINE_BYTES: usize = 2000;

/// Where the first page ends. The figures come from the questions in docs/benchmarks.md.
#[derive(Clone, Copy)]
struct Cutoff {
    /// A passage with a smaller share of the best one's score is left for later pages.
    min_share: f32,
    /// Until the page is this long, weaker passages are taken too. They cost little, and a word
    /// that the answer lacks can put it far below the best score.
    min_bytes: usize,
    max_bytes: usize,
    /// The limit for several pages. A large manual has many good passages, which agreeing wordings
    /// make worth reading. For one wording most of them are chance matches.
    max_bytes_of_pages: usize,
}

impl Cutoff {
    /// Several wordings that agree are seldom wrong.
    const WITH_VARIANTS: Self =
        Self { min_share: 0.55, min_bytes: 1200, max_bytes: 4400, max_bytes_of_pages: 5600 };
    const ALONE: Self =
        Self { min_share: 0.4, min_bytes: 3700, max_bytes: 5800, max_bytes_of_pages: 4400 };
}

/// The passages that answer a question, which is the first of `wordings`. If the question has a name
/// that the corpus lacks, the result says so first and is short. If nothing matches, it says that.
pub async fn answer(
    mut builder: OutputBuilder,
    corpus: &Corpus<'_>,
    wordings: &[String],
    pace: &Pace<'_>,
) -> Result<Paged, Error> {
    builder.repeats_call = true;
    let absence = absence::note(corpus, &wordings[0], pace).await;
    let mut found = builder.clone();
    match &absence {
        Some(note) => found.notes.insert(
            0,
            format!("{note} {} The passages below only share words with the query.", corpus.advice),
        ),
        None => found.notes.push("The best passages, best first.".into()),
    }
    if let Some(paged) = render(found, corpus, wordings, absence.is_some(), pace).await? {
        return Ok(paged);
    }
    let room = (builder.limit / 4).at_most(if absence.is_some() {
        OUTLINE_BYTES / 3
    } else {
        OUTLINE_BYTES
    });
    let outline = match &corpus.documents[..] {
        [only] => sample(
            &Outline::of(only.source.document.structure, only.source.range.clone()),
            &[],
            room,
            Format::Text,
        ),
        _ => String::new(),
    };
    let title = if outline.is_empty() { "" } else { " Outline:\n" };
    let extent = if absence.is_some() { String::new() } else { format!(" in {}", corpus.extent) };
    builder.notes.splice(..0, absence);
    Ok(builder.single_page(&format!(
        "No passage matches {}{extent}. Try other words in `query_variants`. {}{title}{outline}",
        quoted(&wordings[0]),
        corpus.advice
    )))
}

/// The passages that bear on a task, or `None` if there are none. A task's names may be its own, as
/// in "list them as `name_and_type`", so none is called absent.
pub async fn for_task(
    mut builder: OutputBuilder,
    corpus: &Corpus<'_>,
    wordings: &[String],
    pace: &Pace<'_>,
) -> Result<Option<Paged>, Error> {
    builder
        .notes
        .push("The best passages, best first. For all the text, leave out `prompt`.".into());
    // The next page is asked for with a query, so that no model is tried again.
    builder.paging_arguments["query"] = wordings[0].as_str().into();
    render(builder, corpus, wordings, false, pace).await
}

async fn render(
    builder: OutputBuilder,
    corpus: &Corpus<'_>,
    wordings: &[String],
    lacks_name: bool,
    pace: &Pace<'_>,
) -> Result<Option<Paged>, Error> {
    let layout = builder.layout();
    let rooms = Rooms::of(&layout);
    let usual = if wordings.len() > 1 { Cutoff::WITH_VARIANTS } else { Cutoff::ALONE };
    let (mut room, asked_bytes) = (rooms.excerpt, layout.view().max_bytes);
    let cutoff = match asked_bytes {
        _ if lacks_name => {
            let max_bytes = ABSENT_RESULT_BYTES.saturating_sub(layout.bytes_around_page());
            room = room.at_most(max_bytes.saturating_sub(300).clamp(300, ABSENT_PASSAGE_BYTES));
            Cutoff { max_bytes, ..usual }
        }
        Some(bytes) => Cutoff { min_bytes: bytes, max_bytes: bytes, ..usual },
        None if corpus.documents.len() > 1 => {
            Cutoff { max_bytes: usual.max_bytes_of_pages, ..usual }
        }
        None => usual,
    };
    let matches = Matches::rank(corpus, wordings, room, pace).await;
    if matches.best().is_empty() {
        return Ok(None);
    }
    let writer = ExcerptWriter {
        layout: &layout,
        corpus,
        rooms,
        cutters: &matches.cutters,
        joins_over_gaps: false,
    };
    let exact = matches.ranking.exact.filter(|_| asked_bytes.is_none());
    let (first, rest) = first_page(&writer, matches.best(), exact, cutoff, pace).await;
    let (later, unshown) = match layout.view().has_pages {
        true => later_pages(&writer, rest, pace).await,
        false => (Vec::new(), 0),
    };
    let page_count = 1 + later.len();
    let index = layout.page_index(page_count)?;
    let mut body = writer.write(if index == 0 { &first } else { &later[index - 1] }, pace).await;
    let ending = match index {
        0 if !lacks_name => other_pages(&matches, &first),
        _ if index + 1 == page_count && unshown > 0 => {
            Some(format!("{unshown} weaker passages are not shown."))
        }
        _ => None,
    };
    let ending = ending.map(|note| layout.notice(&note, usize::MAX));
    body.extend(ending.filter(|line| rooms.ending.fits(line)));
    Ok(Some(Paged { output: layout.finish(body.trim_end(), page_count), page_count }))
}

/// The pieces of the first page, and those that are left, best first. Only the first `exact` hits
/// may be on it, if that is given.
async fn first_page(
    writer: &ExcerptWriter<'_>,
    hits: &[Hit],
    exact: Option<usize>,
    cutoff: Cutoff,
    pace: &Pace<'_>,
) -> (Vec<Piece>, Vec<Piece>) {
    let (mut first, mut rest, mut used) = (Vec::new(), Vec::new(), Size::default());
    let room = writer.rooms.page.at_most(cutoff.max_bytes);
    // After a few passages that did not fit, those that still would are scraps.
    let mut misfits_left = 3;
    for (place, hit) in hits.iter().enumerate() {
        let whole = Piece { source: hit.source, passage: hit.passage.clone(), is_shortened: false };
        let is_good = hit.share >= cutoff.min_share || used.bytes < cutoff.min_bytes;
        if misfits_left == 0 || !exact.map_or(is_good, |count| place < count) {
            rest.push(whole);
            continue;
        }
        let (start, end) = (hit.passage.range.start, hit.passage.range.end);
        // The best passage and exact ones are always whole.
        let cut = if place == 0 || exact.is_some() { end } else { hit.gist_end };
        let passage = Passage { range: start..cut, ..hit.passage.clone() };
        let gist = Piece { source: hit.source, passage, is_shortened: cut < end };
        let size = writer.size(&gist, &first);
        pace.spend(EXCERPT_WORK + size.bytes).await;
        if place > 0 && !room.holds(used + size) {
            misfits_left -= 1;
            rest.push(whole);
            continue;
        }
        if cut < end {
            let structure = writer.cutters[hit.source].document.structure;
            rest.push(Piece { passage: Passage::at(structure, cut..end), ..whole });
        }
        used = used + size;
        first.push(gist);
    }
    let (source, document) = (first[0].source, writer.cutters[first[0].source].document);
    let is_shown = |at: usize| {
        first.iter().any(|piece| piece.source == source && piece.passage.range.contains(&at))
    };
    if let Some(range) =
        deprecation(document, &first[0].passage).filter(|range| !is_shown(range.start))
    {
        let piece =
            Piece { source, passage: Passage::at(document.structure, range), is_shortened: false };
        // It is worth passing the cutoff for, unless the result must stay short.
        let room = if cutoff.max_bytes <= ABSENT_RESULT_BYTES { room } else { writer.rooms.page };
        if room.holds(used + writer.size(&piece, &first)) {
            first.insert(1, piece);
        }
    }
    (first, rest)
}

/// Puts each piece on the first page that has room for it. Also returns how many found none.
async fn later_pages(
    writer: &ExcerptWriter<'_>,
    pieces: Vec<Piece>,
    pace: &Pace<'_>,
) -> (Vec<Vec<Piece>>, usize) {
    let (mut pages, mut left): (Vec<(Vec<Piece>, Size)>, usize) = (Vec::new(), pieces.len());
    for piece in pieces {
        let size = writer.size(&piece, &[]);
        pace.spend(EXCERPT_WORK + size.bytes).await;
        let index = pages.iter().position(|(_, room)| room.holds(size)).unwrap_or(pages.len());
        if index + 1 == MAX_PAGES {
            break;
        } else if index == pages.len() {
            pages.push((Vec::new(), writer.rooms.page));
        }
        let (chosen, room) = &mut pages[index];
        chosen.push(piece);
        (*room, left) = (*room - size, left - 1);
    }
    (pages.into_iter().map(|(pieces, _)| pieces).collect(), left)
}

/// A sentence that names the best pages that no label of the first page does.
fn other_pages(matches: &Matches, shown: &[Piece]) -> Option<String> {
    let documents = &matches.corpus.documents;
    let cited: Vec<_> = shown.iter().filter_map(|piece| documents[piece.source].page()).collect();
    let others = matches.best_pages().into_iter().filter(|page| !cited.contains(page));
    let urls: Vec<String> = others.take(MAX_OTHER_PAGES).map(|(url, _)| url.into()).collect();
    (!urls.is_empty()).then(|| format!("Weaker matches: {}", urls.join(" ")))
}
