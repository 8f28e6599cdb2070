//! Scores what a site's lists say about its pages against a query.

use crate::listing::entries::{LabelKind, Postings};
use rustc_hash::FxHashMap;
use smartfetch_document::query::words::stem;
use smartfetch_document::query::{Query, Scores, rarity};

/// How much a word of running text says of a page at most, beside 1 for a word of its title.
const TEXT_STRENGTH: f32 = 0.8;

/// A word says more of a short name than of a long one.
const NAME_LENGTH_POWER: f32 = 0.3;

/// A word that every page has still tells a page with it in the title from the others.
const MIN_IDF: f32 = 0.3;

/// Among all the words of a site, a synonym is more often a coincidence than on one page.
const SYNONYM_SHARE: f32 = 0.8;

/// No stemmer takes more than this off a word.
const MAX_ENDING_BYTES: usize = 7;

/// The query's terms that a text has, each with a strength from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Terms(Vec<(usize, f32)>);

impl Terms {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Gives a term this strength, unless it has a greater one.
    pub fn raise(&mut self, term: usize, strength: f32) {
        match self.0.iter_mut().find(|(known, _)| *known == term) {
            Some((_, known)) => *known = known.max(strength),
            None => self.0.push((term, strength)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(term, strength)| self.raise(term, strength));
    }

    /// Adds the terms of a text. Running text is weighed as by BM25.
    pub fn add(&mut self, query: &Query, kind: LabelKind, text: &str) {
        let mut counts: FxHashMap<usize, f32> = FxHashMap::default();
        let words = query.find(text, &mut |term, _| *counts.entry(term).or_default() += 1.0) as f32;
        let shortness = || (4.0 / (words + 3.0)).powf(NAME_LENGTH_POWER);
        for (term, count) in counts {
            let strength = match kind {
                LabelKind::Title => shortness(),
                LabelKind::Name(strength) => strength * shortness(),
                LabelKind::Text => TEXT_STRENGTH * count / (count + 0.6 + words / 200.0),
            };
            self.raise(term, strength);
        }
    }
}

/// Scores terms by how few pages have them.
pub struct Scorer<'a> {
    query: &'a Query,
    idfs: Vec<f32>,
}

impl<'a> Scorer<'a> {
    /// `pages` are the terms of those of `page_count` pages that have any.
    pub fn new<'t>(
        query: &'a Query,
        pages: impl Iterator<Item = &'t Terms>,
        page_count: usize,
    ) -> Self {
        let mut spreads = vec![0; query.term_count()];
        pages.flat_map(|terms| &terms.0).for_each(|&(term, _)| spreads[term] += 1);
        let idf = |(term, spread): (usize, u32)| {
            let share = if query.is_own(term) { 1.0 } else { SYNONYM_SHARE };
            share * (rarity(spread, page_count.max(spread as usize)) + MIN_IDF)
        };
        Self { query, idfs: spreads.into_iter().enumerate().map(idf).collect() }
    }

    /// Returns a score for each wording of the query.
    pub fn score(&self, terms: &Terms) -> Scores {
        let worth = |&(term, strength): &(usize, f32)| (term, strength * self.idfs[term]);
        self.query.score(&terms.0.iter().map(worth).collect::<Vec<_>>())
    }

    /// Keeps the `count` that score best for all wordings together.
    pub fn keep_best(&self, entries: &mut Vec<Terms>, count: usize) {
        if entries.len() > count {
            let thousandths =
                |terms: &Terms| (1000.0 * self.score(terms).iter().sum::<f32>()) as u32;
            entries.sort_by_cached_key(|terms| std::cmp::Reverse(thousandths(terms)));
            entries.truncate(count);
        }
    }
}

/// Returns the pages that have a word, with its strength in each. An index's stems may be by another
/// stemmer than ours, or of another language, so after our own stem the word's longest start that is
/// there is taken.
pub fn pages_with<'a>(
    postings: &'a Postings,
    word: &str,
) -> impl Iterator<Item = (u32, f32)> + use<'a> {
    let (own, word) = (stem(word), word.to_lowercase());
    let shortest = word.len().saturating_sub(MAX_ENDING_BYTES).max(word.len().div_ceil(2)).max(3);
    let starts = (shortest.min(word.len())..=word.len()).rev().filter_map(|end| word.get(..end));
    let pages = [own.as_str()].into_iter().chain(starts).find_map(|stem| postings.pages(stem));
    pages.into_iter().flatten()
}
