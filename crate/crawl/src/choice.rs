//! Ranks the pages that have been heard of and not yet read.

use crate::clues::{Clue, Mention, keep_best, rarities};
use crate::names::aside_words;
use crate::scope::{Scope, page_key};
use rustc_hash::{FxHashMap, FxHashSet};
use smartfetch_document::pace::Pace;
use smartfetch_document::query::fusion::Fusion;
use smartfetch_document::query::{Query, Scores};
use url::Url;

const MAX_MENTIONS: usize = 12;

/// For a `Pace`: a page apart from its terms, and each of those.
const PAGE_WORK: usize = 2000;
const TERM_WORK: usize = 200;

/// What is left of a page's worth if it is release notes or the like, and if it is outside the first
/// page's folder or has a query string.
const ASIDE_STANDING: f32 = 0.5;
const AWAY_STANDING: f32 = 0.6;

/// Among all the words of a site, a synonym is more often a coincidence than on one page.
const SYNONYM_SHARE: f32 = 0.8;

/// For terms that stand together in one mention, beside 1 for those of all mentions.
const BEST_MENTION_WEIGHT: f32 = 0.7;

const REFERRER_POWER: f32 = 0.05;

/// These order the pages of which nothing matches.
const REFERRER_WORTH: f32 = 0.01;
const SHALLOWNESS_WORTH: f32 = 0.01;

/// What the standing and the score of a page do to those of its passages.
const STANDING_POWER: f32 = 0.5;
const PAGE_SCORE_WEIGHT: f32 = 0.5;

struct Candidate {
    clue: Clue,
    /// How many files have listed it.
    referrers: u32,
    /// What its address alone says of its worth, from 0 to 1.
    standing: f32,
}

/// The pages of a site that we know of.
pub struct Candidates<'a> {
    query: &'a Query,
    scope: Scope,
    /// The folder of the first page, which a redirect may have put below the scope's.
    home: Scope,
    all: Vec<Candidate>,
    by_key: FxHashMap<String, usize>,
    taken: FxHashSet<String>,
}

impl<'a> Candidates<'a> {
    pub fn new(query: &'a Query, scope: Scope, first_page: &Url) -> Self {
        let (by_key, taken) = Default::default();
        Self { query, scope, home: Scope::around(first_page), all: Vec::new(), by_key, taken }
    }

    /// Whether any page is not yet taken.
    pub fn has_more(&self) -> bool {
        self.by_key.keys().any(|key| !self.taken.contains(key))
    }

    pub fn has_index_page(&self) -> bool {
        self.all.iter().any(|candidate| candidate.clue.listing_promise == 1.0)
    }

    /// Returns whether this is the first time.
    pub fn take(&mut self, url: &Url) -> bool {
        self.taken.insert(page_key(url))
    }

    pub async fn add(&mut self, clues: Vec<Clue>, pace: &Pace<'_>) {
        for clue in clues {
            pace.spend(work(&clue)).await;
            if self.scope.holds(&clue.url) {
                self.add_one(clue);
            }
        }
    }

    fn add_one(&mut self, clue: Clue) {
        let index = *self.by_key.entry(page_key(&clue.url)).or_insert(self.all.len());
        let Some(Candidate { clue: known, referrers, .. }) = self.all.get_mut(index) else {
            let standing = self.standing(&clue.url);
            return self.all.push(Candidate { clue, referrers: 1, standing });
        };
        *referrers += 1;
        known.listing_promise = known.listing_promise.max(clue.listing_promise);
        known.overall.merge(&clue.overall);
        for mention in clue.mentions {
            if !known.mentions.contains(&mention) {
                known.mentions.push(mention);
            }
        }
    }

    /// Release notes and the like count for less, unless the query names them.
    fn standing(&self, url: &Url) -> f32 {
        let is_asked_for = |word: &str| {
            let mut is_found = false;
            self.query.find(word, &mut |term, _| is_found |= self.query.is_own(term));
            is_found
        };
        let is_aside = aside_words(&self.scope.rest(url)).any(|word| !is_asked_for(word));
        let is_away = !self.home.holds(url) || url.query().is_some();
        (if is_aside { ASIDE_STANDING } else { 1.0 }) * if is_away { AWAY_STANDING } else { 1.0 }
    }

    /// Every page with a score from 0 to 1, in the order of `all`.
    pub async fn scores(&mut self, pace: &Pace<'_>) -> Vec<f32> {
        let query = self.query;
        let mut rarities = rarities(query, self.all.iter().map(|it| &it.clue));
        for (term, rarity) in rarities.iter_mut().enumerate() {
            *rarity *= if query.is_own(term) { 1.0 } else { SYNONYM_SHARE };
        }
        let score = |mention: &Mention| {
            let worths: Vec<_> =
                mention.0.iter().map(|&(term, it)| (term, it * rarities[term])).collect();
            query.score(&worths)
        };
        let (mut fusion, mut all) = (Fusion::default(), Vec::<Scores>::new());
        for Candidate { clue, referrers, standing } in &mut self.all {
            pace.spend(work(clue)).await;
            keep_best(&mut clue.mentions, MAX_MENTIONS, &|term| rarities[term], query);
            let mut best = Scores::default();
            for scores in clue.mentions.iter().map(score) {
                best.iter_mut().zip(scores).for_each(|(best, it)| *best = best.max(it));
            }
            let weight = *standing * (*referrers as f32).powf(REFERRER_POWER);
            let overall = score(&clue.overall);
            let scores =
                std::array::from_fn(|it| weight * (best[it] * BEST_MENTION_WEIGHT + overall[it]));
            fusion.note(&scores);
            all.push(scores);
        }
        all.iter().map(|scores| fusion.fuse(scores)).collect()
    }

    /// What the passages of a page that was read are multiplied by, given the [`Self::scores`].
    pub fn weight(&self, url: &Url, scores: &[f32]) -> f32 {
        let score = self.by_key.get(&page_key(url)).map_or(0.0, |&index| scores[index]);
        self.standing(url).powf(STANDING_POWER) * (1.0 + PAGE_SCORE_WEIGHT * score)
    }

    /// The best pages that are not yet taken, best first. `curiosity` is what a page that lists
    /// others is worth, beside 1 for the best match.
    pub async fn best(&mut self, count: usize, curiosity: f32, pace: &Pace<'_>) -> Vec<Url> {
        let scores = self.scores(pace).await;
        let worth = |(index, (candidate, score)): (usize, (&Candidate, f32))| {
            let Candidate { clue, standing, referrers } = candidate;
            let depth = clue.url.path().matches('/').count() as f32;
            (
                score
                    + standing
                        * (curiosity * clue.listing_promise
                            + REFERRER_WORTH * (*referrers as f32).ln()
                            + SHALLOWNESS_WORTH / depth),
                index,
            )
        };
        let mut ranked: Vec<(f32, usize)> =
            self.all.iter().zip(scores).enumerate().map(worth).collect();
        let order = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let enough = count + self.taken.len();
        if ranked.len() > enough {
            ranked.select_nth_unstable_by(enough, order);
            ranked.truncate(enough);
        }
        ranked.sort_unstable_by(order);
        let urls = ranked.into_iter().map(|(_, index)| &self.all[index].clue.url);
        urls.filter(|url| !self.taken.contains(&page_key(url))).take(count).cloned().collect()
    }
}

fn work(clue: &Clue) -> usize {
    let terms = clue.mentions.iter().chain([&clue.overall]).map(|mention| mention.0.len());
    PAGE_WORK + TERM_WORK * terms.sum::<usize>()
}
