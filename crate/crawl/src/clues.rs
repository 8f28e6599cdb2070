//! Gathers what one file says about other pages, as far as it bears on the query.

use crate::names;
use crate::scope::{MAX_URL_BYTES, Scope, page_key};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smartfetch_document::query::{Query, rarity};
use url::Url;

/// Of a longer list only the most promising pages leave the worker.
const MAX_PAGES: usize = 1500;
const MAX_MENTIONS: usize = 6;

/// Mentions of a page are thinned out whenever there are this many.
const MAX_GATHERED_MENTIONS: usize = 200;

/// How much each says of a page, beside 1 for its title.
const FILE_NAME_STRENGTH: f32 = 0.9;
const FOLDER_STRENGTH: f32 = 0.5;
const TEXT_STRENGTH: f32 = 0.8;

const NAME_LENGTH_POWER: f32 = 0.3;

/// A word that every page has still tells a page with it in the title from the others.
const MIN_RARITY: f32 = 0.3;

/// The terms that one link, heading or entry has, each with a strength from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mention(pub Vec<(usize, f32)>);

impl Mention {
    pub fn raise(&mut self, term: usize, strength: f32) {
        match self.0.iter_mut().find(|(known, _)| *known == term) {
            Some((_, known)) => *known = known.max(strength),
            None => self.0.push((term, strength)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(term, strength)| self.raise(term, strength));
    }

    /// Adds a title or another short text. A word says more of a short one than of a long one.
    pub fn name(mut self, query: &Query, text: &str, strength: f32) -> Self {
        let mut terms = Vec::new();
        let words = query.find(text, &mut |term, _| terms.push(term));
        let strength = strength * (4.0 / (words as f32 + 3.0)).powf(NAME_LENGTH_POWER);
        terms.into_iter().for_each(|term| self.raise(term, strength));
        self
    }

    /// Adds running text, by BM25.
    pub fn text(mut self, query: &Query, text: &str) -> Self {
        let mut counts: FxHashMap<usize, f32> = FxHashMap::default();
        let words = query.find(text, &mut |term, _| *counts.entry(term).or_default() += 1.0);
        for (term, count) in counts {
            self.raise(term, TEXT_STRENGTH * count / (count + 0.6 + words as f32 / 200.0));
        }
        self
    }
}

/// What is known of a page that has not been read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Clue {
    pub url: Url,
    /// The best few.
    pub mentions: Vec<Mention>,
    /// The strongest of each term, in any mention.
    pub overall: Mention,
    /// From 0 to 1: how likely it is to list other pages.
    pub listing_promise: f32,
}

/// Takes the entries of an index or the links of a page, and makes a clue for each page.
pub struct Clues<'a> {
    pub query: &'a Query,
    scope: &'a Scope,
    base: Url,
    all: Vec<Clue>,
    by_key: FxHashMap<String, usize>,
    by_reference: FxHashMap<String, Option<usize>>,
}

impl<'a> Clues<'a> {
    pub fn new(query: &'a Query, scope: &'a Scope, base: Url) -> Self {
        let (by_key, by_reference) = Default::default();
        Self { query, scope, base, all: Vec::new(), by_key, by_reference }
    }

    /// The number of the page that a reference leads to. `None` if we would not read it.
    pub fn page(&mut self, reference: &str) -> Option<usize> {
        let reference = reference.split('#').next().filter(|it| it.len() <= MAX_URL_BYTES)?;
        if let Some(&known) = self.by_reference.get(reference) {
            return known;
        }
        let is_wanted = |url: &Url| {
            self.scope.holds(url) && url.as_str().len() <= MAX_URL_BYTES && names::is_page(url)
        };
        let page = self.base.join(reference).ok().filter(is_wanted).map(|url| self.number(url));
        self.by_reference.insert(reference.to_owned(), page);
        page
    }

    fn number(&mut self, url: Url) -> usize {
        *self.by_key.entry(page_key(&url)).or_insert_with(|| {
            let path = self.scope.rest(&url);
            let (folders, name) =
                path.trim_end_matches('/').rsplit_once('/').unwrap_or(("", &path));
            let name = name.trim_end_matches(".html").trim_end_matches(".md");
            let overall = Mention::default().name(self.query, folders, FOLDER_STRENGTH).name(
                self.query,
                name,
                FILE_NAME_STRENGTH,
            );
            let (mentions, listing_promise) =
                (vec![overall.clone()], names::listing_promise(&url, ""));
            self.all.push(Clue { url, mentions, overall, listing_promise });
            self.all.len() - 1
        })
    }

    pub fn mention(&mut self, page: usize, mention: Mention) {
        let clue = &mut self.all[page];
        clue.overall.merge(&mention);
        if !mention.0.is_empty() && !clue.mentions.contains(&mention) {
            clue.mentions.push(mention);
        }
        if clue.mentions.len() == MAX_GATHERED_MENTIONS {
            keep_best(&mut clue.mentions, MAX_GATHERED_MENTIONS / 2, &|_| 1.0, self.query);
        }
    }

    /// For an index that says which words a page has, but not where.
    pub fn word(&mut self, page: usize, term: usize, strength: f32) {
        self.all[page].overall.raise(term, strength);
    }

    pub fn link_text(&mut self, page: usize, text: &str) {
        let clue = &mut self.all[page];
        clue.listing_promise = clue.listing_promise.max(names::listing_promise(&clue.url, text));
    }

    pub fn finish(self) -> Vec<Clue> {
        let Self { query, mut all, .. } = self;
        let rarities = rarities(query, all.iter());
        for clue in &mut all {
            keep_best(&mut clue.mentions, MAX_MENTIONS, &|term| rarities[term], query);
        }
        if all.len() > MAX_PAGES {
            all.sort_by_cached_key(|clue| {
                let worth = worth(&clue.overall, &|term| rarities[term], query);
                std::cmp::Reverse((clue.listing_promise == 1.0, worth))
            });
            all.truncate(MAX_PAGES);
        }
        all
    }
}

pub fn rarities<'a>(query: &Query, clues: impl ExactSizeIterator<Item = &'a Clue>) -> Vec<f32> {
    let (mut spread, total) = (vec![0; query.term_count()], clues.len());
    clues.flat_map(|clue| &clue.overall.0).for_each(|&(term, _)| spread[term] += 1);
    spread.into_iter().map(|spread| rarity(spread, total) + MIN_RARITY).collect()
}

pub fn keep_best(
    mentions: &mut Vec<Mention>,
    count: usize,
    rarity: &dyn Fn(usize) -> f32,
    query: &Query,
) {
    if mentions.len() > count {
        mentions.sort_by_cached_key(|mention| std::cmp::Reverse(worth(mention, rarity, query)));
        mentions.truncate(count);
    }
}

/// To all wordings together, in thousandths.
fn worth(mention: &Mention, rarity: &dyn Fn(usize) -> f32, query: &Query) -> u32 {
    let worths: Vec<_> = mention.0.iter().map(|&(term, it)| (term, it * rarity(term))).collect();
    (1000.0 * query.score(&worths).iter().sum::<f32>()) as u32
}
