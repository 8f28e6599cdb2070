//! Scores counted passages with BM25, and puts them in order.

use super::count::{BYTE_WORK, Count, Counted, Search};
use super::fusion::Fusion;
use super::passages::Passage;
use super::terms::{Scores, rarity};
use super::{exact, gist};
use crate::pace::Pace;
use rustc_hash::FxHashSet;

/// Only this many matches are sorted, which is more than any result shows. Weaker ones keep their
/// order in the document.
const MAX_SORTED: usize = 2000;

/// The gist is worked out for this many hits, which is more than a first page shows.
const MAX_GISTS: usize = 24;

/// For a `Pace`: scoring one term of a passage, and each other pass over a passage.
const TERM_WORK: usize = 300;
const PASS_WORK: usize = 100;

/// BM25's `k1` and `b`.
const SATURATION: f32 = 1.8;
const LENGTH_PENALTY: f32 = 0.5;

/// What one occurrence counts for in each place, where one in the text counts 1. The figure for a
/// title is for one of three words.
const TITLE_COUNT: f32 = 3.5;
const LEAD_COUNT: f32 = 3.0;
const ANCHOR_COUNT: f32 = 1.0;
const PARENT_TITLE_COUNT: f32 = 0.2;
const SOURCE_NAME_COUNT: f32 = 1.0;

/// A later passage of a section is less often the answer than its first.
const CONTINUATION_WEIGHT: f32 = 0.85;

/// A question in general words is often answered by what the document says of itself.
const INTRODUCTION_WEIGHT: f32 = 1.4;

/// A list of links, such as a table of contents, only names the answer. So does a bare heading.
const LINK_LIST_WEIGHT: f32 = 0.6;
const BARE_HEADING_WEIGHT: f32 = 0.5;

/// A list of links has at least this many, and this many for each word.
const MIN_LIST_LINKS: u32 = 4;
const MIN_LIST_LINK_SHARE: f32 = 0.12;

/// A shorter passage, such as "Returns nothing", means something else under each heading.
const MIN_DUPLICATE_WORDS: u32 = 12;

/// A passage of one of the sources, which are numbered in the order that they were read.
#[derive(Clone)]
pub struct Hit {
    /// The index of its source.
    pub source: usize,
    /// Where it is in that source.
    pub passage: Passage,
    /// Its score as a share of the best passage's, from 0 to 1.
    pub share: f32,
    /// Where the part that bears on the query ends. The rest of the passage can wait for a later
    /// page. It is worked out for the best hits only, and is the passage's end for the others.
    pub gist_end: usize,
}

/// The outcome of a search.
pub struct Ranking {
    /// Matches first, the best of them first. The rest follow in document order.
    pub hits: Vec<Hit>,
    /// How many of the hits match.
    pub matches: usize,
    /// If the first hit has the query word for word, how many hits are about as good.
    pub exact: Option<usize>,
}

impl Search<'_> {
    /// Ranks the passages of all the sources that were read.
    pub async fn rank(&self, pace: &Pace<'_>) -> Ranking {
        let scores = self.fused_scores(pace).await;
        let (mut matches, rest): (Vec<usize>, Vec<usize>) =
            (0..scores.len()).partition(|&index| scores[index] > 0.0);
        let by_score = |a: &usize, b: &usize| scores[*b].total_cmp(&scores[*a]).then(a.cmp(b));
        let mut weak = Vec::new();
        if matches.len() > MAX_SORTED {
            let last = *matches.clone().select_nth_unstable_by(MAX_SORTED, by_score).1;
            (matches, weak) = matches.iter().partition(|index| by_score(index, &last).is_lt());
            pace.spend(scores.len() * PASS_WORK).await;
        }
        matches.sort_unstable_by(by_score);
        let mut seen = FxHashSet::default();
        matches.retain(|&index| {
            let Counted { words, fingerprint, .. } = self.passages[index];
            words < MIN_DUPLICATE_WORDS || seen.insert(fingerprint)
        });
        let exact = exact::bring_forward(self, &mut matches, &scores);
        pace.spend(scores.len() * PASS_WORK).await;
        let best_score = matches.first().map_or(1.0, |&index| scores[index]);
        let hit = |&index: &usize| {
            let Counted { source, passage, .. } = &self.passages[index];
            let (share, gist_end) = (scores[index] / best_score, passage.range.end);
            Hit { source: *source, passage: passage.clone(), share, gist_end }
        };
        let mut hits: Vec<Hit> = matches.iter().chain(&weak).chain(&rest).map(hit).collect();
        for hit in hits.iter_mut().take(matches.len().min(MAX_GISTS)) {
            hit.gist_end = gist::end(self, hit.source, &hit.passage);
            pace.spend(hit.passage.range.len() * BYTE_WORK).await;
        }
        Ranking { hits, matches: matches.len() + weak.len(), exact }
    }

    /// The score of each passage. All are 0 if only synonyms and parents' headings match.
    async fn fused_scores(&self, pace: &Pace<'_>) -> Vec<f32> {
        let rarities: Vec<f32> =
            self.spread.iter().map(|&spread| rarity(spread, self.passages.len())).collect();
        let is_match = |count: &Count| {
            (count.is_in_text() || count.title > 0) && self.query.is_own(count.term)
        };
        let (mut fusion, mut has_match) = (Fusion::default(), false);
        let mut all = Vec::with_capacity(self.passages.len());
        for counted in &self.passages {
            has_match = has_match || counted.counts.iter().any(is_match);
            let scores = self.score(counted, &rarities);
            fusion.note(&scores);
            all.push(scores);
            pace.spend(PASS_WORK + counted.counts.len() * TERM_WORK).await;
        }
        let mut fused = Vec::with_capacity(all.len());
        for scores in &all {
            fused.push(if has_match { fusion.fuse(scores) } else { 0.0 });
            pace.spend(PASS_WORK).await;
        }
        fused
    }

    fn score(&self, counted: &Counted, rarities: &[f32]) -> Scores {
        if counted.counts.is_empty() {
            return Scores::default();
        }
        let source = &self.sources[counted.source];
        let mean_words = (self.words as f32 / self.passages.len() as f32).max(1.0);
        let length = 1.0 + LENGTH_PENALTY * (counted.words as f32 / mean_words - 1.0);
        // A word says more of a short title than of a long one.
        let title = TITLE_COUNT * (4.0 / (counted.title_words as f32 + 1.0)).sqrt();
        let frequency = |count: &Count| {
            let as_name = (title * f32::from(count.title.min(1)))
                .max(ANCHOR_COUNT * f32::from(count.anchor.min(1)));
            let sum = f32::from(count.text)
                + LEAD_COUNT * f32::from(count.lead)
                + PARENT_TITLE_COUNT * f32::from(count.parents);
            (count.term, (sum + as_name) / length)
        };
        let mut worths: Vec<(usize, f32)> = counted.counts.iter().map(frequency).collect();
        for &term in &source.name_terms {
            match worths.iter_mut().find(|(known, _)| *known == term) {
                Some((_, sum)) => *sum += SOURCE_NAME_COUNT,
                None => worths.push((term, SOURCE_NAME_COUNT)),
            }
        }
        for (term, sum) in &mut worths {
            *sum = rarities[*term] * *sum / (*sum + SATURATION);
        }
        let weight = source.weight * counted.weight(self.query.is_sentence);
        self.query.score(&worths).map(|score| score * weight)
    }
}

impl Counted {
    /// How likely a passage of this shape is to answer anything.
    fn weight(&self, is_question: bool) -> f32 {
        let is_link_list = self.links >= MIN_LIST_LINKS
            && self.links as f32 > MIN_LIST_LINK_SHARE * self.words as f32;
        let is_bare_heading = self.passage.opens_section && self.words <= self.title_words;
        let factors = [
            (!self.passage.opens_section, CONTINUATION_WEIGHT),
            (is_question && self.is_introduction, INTRODUCTION_WEIGHT),
            (is_link_list, LINK_LIST_WEIGHT),
            (is_bare_heading, BARE_HEADING_WEIGHT),
        ];
        factors.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).product()
    }
}
