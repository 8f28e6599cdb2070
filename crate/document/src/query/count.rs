//! Counts a query's terms in each passage and in the headings above it.

use super::passages::{Passage, Passages};
use super::terms::Query;
use super::words::{link_target_bytes, opens_link_target};
use crate::Document;
use crate::pace::Pace;
use crate::paging::{Cutter, Size};
use rustc_hash::FxHasher;
use std::hash::Hasher;
use std::ops::Range;

/// A section says what it is about in this many words after its heading.
const LEAD_WORDS: u32 = 30;

/// A document says what it is about in the passages that start within this many bytes.
const INTRODUCTION_BYTES: usize = 1200;

/// The words of this many headings above a section count for its passages.
const PARENTS: usize = 3;

/// The work of counting a byte in the slowest script, for a `Pace`.
pub(super) const BYTE_WORK: usize = 24;
/// The work of counting a passage, apart from its bytes.
const PASSAGE_WORK: usize = 2000;

/// A document, or a part of one, to search.
pub struct Source<'a> {
    /// The whole document.
    pub document: Document<'a>,
    /// The part of its text that is searched.
    pub range: Range<usize>,
    /// What tells it from the other sources, such as its title and file name.
    pub name: String,
    /// Multiplies the scores of its passages.
    pub weight: f32,
}

/// The passages of the sources that have been read so far, counted and ready to rank.
pub struct Search<'a> {
    pub(super) query: &'a Query,
    pub(super) passages: Vec<Counted>,
    pub(super) sources: Vec<CountedSource<'a>>,
    /// For each term, how many passages have it.
    pub(super) spread: Vec<u32>,
    pub(super) words: usize,
}

/// What a source adds to each of its passages.
pub(super) struct CountedSource<'a> {
    pub document: Document<'a>,
    /// The query's terms that are in its title or file name.
    pub name_terms: Vec<usize>,
    pub weight: f32,
}

/// A passage, and what it has of the query.
pub(super) struct Counted {
    /// The index of its source.
    pub source: usize,
    pub passage: Passage,
    /// How many words it has.
    pub words: u32,
    /// How many words its section's heading has.
    pub title_words: u32,
    /// How many links it has.
    pub links: u32,
    /// Whether it is at the start of its source.
    pub is_introduction: bool,
    /// Equal for passages that differ only in where their links lead.
    pub fingerprint: u64,
    /// One for each term of the query that it has.
    pub counts: Vec<Count>,
}

/// How often one term is in each part of a passage.
#[derive(Default)]
pub(super) struct Count {
    pub term: usize,
    /// In its text, but for the lead.
    pub text: u16,
    /// In the first words after its heading.
    pub lead: u16,
    /// In its section's heading.
    pub title: u16,
    /// In its section's anchor.
    pub anchor: u16,
    /// In the headings above that.
    pub parents: u16,
}

impl Count {
    /// Whether the passage itself has the term, and not just a heading above it.
    pub fn is_in_text(&self) -> bool {
        self.text + self.lead > 0
    }
}

impl<'a> Search<'a> {
    /// A search that has read nothing yet.
    pub fn new(query: &'a Query) -> Self {
        let spread = vec![0; query.term_count()];
        Self { query, passages: Vec::new(), sources: Vec::new(), spread, words: 0 }
    }

    /// Cuts a source into passages that are no larger than `room`, and counts them.
    /// Returns the cutter whose excerpts of them fit.
    pub async fn read<'d: 'a>(
        &mut self,
        source: &Source<'d>,
        room: Size,
        pace: &Pace<'_>,
    ) -> Cutter<'d> {
        let passages = Passages::new(source.document, source.range.clone(), room);
        let cutter = passages.cutter();
        for passage in passages {
            let bytes = self.add(source, passage);
            pace.spend(PASSAGE_WORK + bytes * BYTE_WORK).await;
        }
        let mut name_terms = Vec::new();
        self.query.find(&source.name, &mut |term, _| name_terms.push(term));
        name_terms.sort_unstable();
        name_terms.dedup();
        self.sources.push(CountedSource {
            document: source.document,
            name_terms,
            weight: source.weight,
        });
        cutter
    }

    /// Counts one passage, and returns how many bytes that read.
    fn add(&mut self, source: &Source, passage: Passage) -> usize {
        let Document { text, structure, .. } = source.document;
        let (query, text) = (self.query, &text[passage.range.clone()]);
        let (heading, body) = match passage.opens_section {
            true => text.split_once('\n').unwrap_or((text, "")),
            false => ("", text),
        };
        let mut counts = Vec::new();
        let mut words = query.find(heading, &mut |term, _| count_of(&mut counts, term).text += 1);
        words += query.find(body, &mut |term, place| match count_of(&mut counts, term) {
            count if passage.opens_section && place <= LEAD_WORDS => count.lead += 1,
            count => count.text = count.text.saturating_add(1),
        });
        counts.iter().for_each(|count| self.spread[count.term] += 1);
        self.words += words as usize;
        let mut lineage =
            structure.lineage(passage.section).map(|index| &structure.sections[index]);
        let (mut title_words, mut bytes) = (0, text.len());
        if let Some(section) = lineage.next() {
            bytes += section.title.len() + section.anchor.len();
            title_words =
                query.find(&section.title, &mut |term, _| count_of(&mut counts, term).title += 1);
            query.find(&section.anchor, &mut |term, _| count_of(&mut counts, term).anchor += 1);
        }
        let (mut links, mut fingerprint) = (0, 0);
        if !counts.is_empty() {
            for parent in lineage.take(PARENTS) {
                bytes += parent.title.len();
                query.find(&parent.title, &mut |term, _| match count_of(&mut counts, term) {
                    // A value's whole path is its name.
                    count if structure.is_json() => count.title += 1,
                    count => count.parents += 1,
                });
            }
            (links, fingerprint) = links_and_fingerprint(text.trim_ascii().as_bytes());
        }
        let is_introduction = passage.range.start < source.range.start + INTRODUCTION_BYTES
            && !structure.is_json()
            && !structure.is_source();
        self.passages.push(Counted {
            source: self.sources.len(),
            passage,
            words,
            title_words,
            links,
            is_introduction,
            fingerprint,
            counts,
        });
        bytes
    }
}

fn count_of(counts: &mut Vec<Count>, term: usize) -> &mut Count {
    let known = counts.iter().position(|count| count.term == term);
    let index = known.unwrap_or_else(|| {
        counts.push(Count { term, ..Count::default() });
        counts.len() - 1
    });
    &mut counts[index]
}

fn links_and_fingerprint(text: &[u8]) -> (u32, u64) {
    let (mut links, mut hasher, mut hashed) = (0, FxHasher::default(), 0);
    for at in memchr::memchr_iter(b']', text) {
        if at >= hashed && opens_link_target(&text[at..]) {
            links += 1;
            hasher.write(&text[hashed..at]);
            hashed = at + link_target_bytes(&text[at..]);
        }
    }
    hasher.write(&text[hashed..]);
    (links, hasher.finish())
}
