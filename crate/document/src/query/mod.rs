//! Ranks a document's passages for a query, with BM25 over their text and their headings.
//!
//! There is no index. One pass counts the query's own terms, which is quick enough for the longest
//! document and costs nothing for the many that are never searched.

mod passages;
mod terms;
mod thesaurus;
pub mod words;

pub use passages::Passage;

use super::Document;
use super::paging::{Cutter, Size};
use passages::Passages;
use std::ops::Range;
use terms::Terms;

/// BM25's `k1` and `b`.
const SATURATION: f32 = 1.6;
const LENGTH_PENALTY: f32 = 0.7;

/// What one occurrence counts for, beside 1 in the text.
const TITLE_COUNT: f32 = 3.5;
const PARENT_TITLE_COUNT: f32 = 0.4;
const LEAD_COUNT: f32 = 4.0;

/// A section says what it is about in this many words after its heading.
const LEAD_WORDS: u32 = 30;

/// What a concept's other spellings add to the one that scores best.
const SECOND_SPELLING_SHARE: f32 = 0.25;

/// A later passage of a section is less often the answer than its first.
const CONTINUATION_WEIGHT: f32 = 0.8;

/// Scanned between two chances for the host to run.
const STRIDE_BYTES: usize = 1 << 20;

/// Even a short passage takes as long as this much text, for its headings.
const PASSAGE_COST_BYTES: usize = 200;

pub struct Search<'a> {
    document: Document<'a>,
    terms: Terms,
    unread: Passages<'a>,
    read: Vec<Counted>,
    /// For each term, how many passages have it.
    spread: Vec<u32>,
}

struct Counted {
    passage: Passage,
    words: u32,
    /// Terms by index, with how often the passage and its headings have them.
    counts: Vec<(usize, f32)>,
    /// Whether it has one of the query's own words, and not just a synonym or a parent's heading.
    is_match: bool,
}

pub struct Ranking<'a> {
    /// Matches first, the best of them first. The rest follow in document order.
    pub passages: Vec<Passage>,
    pub matches: usize,
    pub cutter: Cutter<'a>,
}

impl<'a> Search<'a> {
    /// No passage will be larger than `room`.
    pub fn new(document: Document<'a>, range: Range<usize>, query: &str, room: Size) -> Self {
        let terms = Terms::of(query);
        let (spread, unread) = (vec![0; terms.all.len()], Passages::new(document, range, room));
        Self { document, terms, unread, read: Vec::new(), spread }
    }

    /// Reads on for a few milliseconds, and returns whether anything is left.
    pub fn advance(&mut self) -> bool {
        let mut bytes = 0;
        while bytes < STRIDE_BYTES {
            let Some(passage) = self.unread.next() else { return false };
            bytes += passage.range.len() + PASSAGE_COST_BYTES;
            let counted = self.count(passage);
            self.read.push(counted);
        }
        true
    }

    fn count(&mut self, passage: Passage) -> Counted {
        let Document { text, structure, .. } = self.document;
        let text = &text[passage.range.clone()];
        let mut counts: Vec<(usize, f32)> = Vec::new();
        let add = |counts: &mut Vec<(usize, f32)>, term, count| match counts
            .iter_mut()
            .find(|(known, _)| *known == term)
        {
            Some((_, sum)) => *sum += count,
            None => counts.push((term, count)),
        };
        let section = passage.section.map(|index| &structure.sections[index]);
        let (heading, text) = match passage.opens_section {
            true => text.split_once('\n').unwrap_or((text, "")),
            false => ("", text),
        };
        let mut words = self.terms.find(heading, &mut |term, _| add(&mut counts, term, 1.0));
        words += self.terms.find(text, &mut |term, place| {
            let is_in_lead = passage.opens_section && place <= LEAD_WORDS;
            add(&mut counts, term, if is_in_lead { LEAD_COUNT } else { 1.0 })
        });
        counts.iter().for_each(|&(term, _)| self.spread[term] += 1);
        if let Some(section) = section {
            self.terms.find(&section.title, &mut |term, _| add(&mut counts, term, TITLE_COUNT));
        }
        let is_match = counts.iter().any(|&(term, _)| !self.terms.all[term].is_synonym);
        if !counts.is_empty() {
            for parent in structure.lineage(passage.section).skip(1).take(3) {
                let title = &structure.sections[parent].title;
                self.terms.find(title, &mut |term, _| add(&mut counts, term, PARENT_TITLE_COUNT));
            }
        }
        Counted { passage, words, counts, is_match }
    }

    pub fn finish(self) -> Ranking<'a> {
        let total = self.read.len() as f32;
        let mean_words = self.read.iter().map(|it| it.words as f32).sum::<f32>() / total;
        let rarity =
            |&spread: &u32| (1.0 + (total - spread as f32 + 0.5) / (spread as f32 + 0.5)).ln();
        let rarities: Vec<f32> = self.spread.iter().map(rarity).collect();
        let has_match = self.read.iter().any(|counted| counted.is_match);
        let mut by_concept = vec![0f32; self.terms.concepts];
        let mut score = |counted: &Counted| {
            let length = 1.0 + LENGTH_PENALTY * (counted.words as f32 / mean_words.max(1.0) - 1.0);
            let mut sum = 0.0;
            by_concept.fill(0.0);
            for &(index, count) in &counted.counts {
                let term = &self.terms.all[index];
                let score = term.weight * rarities[index] * count / (count + SATURATION * length);
                by_concept[term.concept] = by_concept[term.concept].max(score);
                sum += score;
            }
            let best: f32 = by_concept.iter().sum();
            let weight = if counted.passage.opens_section { 1.0 } else { CONTINUATION_WEIGHT };
            if has_match { weight * (best + SECOND_SPELLING_SHARE * (sum - best)) } else { 0.0 }
        };
        let mut scored: Vec<(f32, &Passage)> =
            self.read.iter().map(|counted| (score(counted), &counted.passage)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ranking {
            matches: scored.partition_point(|&(score, _)| score > 0.0),
            passages: scored.into_iter().map(|(_, passage)| passage.clone()).collect(),
            cutter: self.unread.cutter(),
        }
    }
}
