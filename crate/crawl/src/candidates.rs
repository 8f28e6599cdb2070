//! The pages of a site that have been heard of, and how likely each is to answer the query.

use crate::editions::languages::fit;
use crate::editions::{self, Copies, Preference};
use crate::focus::Focus;
use crate::listing::entries::{Label, LabelKind, Listing};
use crate::listing::lister::MAX_PAGES;
use crate::relevance::{Scorer, Terms, pages_with};
use crate::scope::{page_key, path_of};
use rustc_hash::FxHashMap;
use smartfetch_document::llms::page_path;
use smartfetch_document::pace::Pace;
use smartfetch_document::query::fusion::Fusion;
use smartfetch_document::query::{Query, Scores};
use smartfetch_document::text::{shorten, single_line};
use url::Url;

/// A page is scored by this many of its best entries. Until then it keeps up to twice the second number.
const MAX_ENTRIES: usize = 12;
const MAX_GATHERED_ENTRIES: usize = 100;
const MAX_TITLE_BYTES: usize = 80;

/// For a `Pace`: a page or a label apart from its terms, each term, and each byte of a label.
const PAGE_WORK: usize = 2000;
const TERM_WORK: usize = 200;
const BYTE_WORK: usize = 4;

/// How much the words of its path say of a page, beside 1 for its title.
const FILE_NAME_STRENGTH: f32 = 0.9;
const FOLDER_STRENGTH: f32 = 0.5;

/// What terms count for if they stand together in one entry, beside 1 for those of all entries.
const BEST_ENTRY_WEIGHT: f32 = 0.7;

const REFERRER_POWER: f32 = 0.05;

/// These order the pages of which nothing matches.
const REFERRER_WORTH: f32 = 0.01;
const SHALLOWNESS_WORTH: f32 = 0.01;

/// Some sites repeat a page for each platform. Each further page with the same name and the same
/// entries is worth this share of the one before.
const REPEAT_SHARE: f32 = 0.6;

/// What the prior and the score of a page do to the scores of its passages.
const PRIOR_POWER: f32 = 0.5;
const PAGE_SCORE_WEIGHT: f32 = 0.5;

/// A page that has been heard of.
#[derive(Default)]
pub struct Candidate {
    /// With its query string.
    pub path: String,
    pub title: Option<String>,
    /// The tag that an `hreflang` attribute gives it.
    pub language: Option<String>,
    /// Whether it is outside the root, or a copy of a page in another version or language.
    pub is_excluded: bool,
    /// Whether it has been fetched, or cannot be.
    pub is_taken: bool,
    /// Whether it turned out not to exist.
    pub is_missing: bool,
    /// How well it matches the query, from 0 to 1, as of the last [`Candidates::rank`].
    pub score: f32,
    /// The terms of each link, heading or entry about it that has any.
    entries: Vec<Terms>,
    /// The terms of all of those.
    overall: Terms,
    hub_score: f32,
    /// How many files have listed it.
    referrers: u32,
    /// What its path alone says of its worth, from 0 to 1.
    prior: f32,
}

/// All the pages that have been heard of.
pub struct Candidates<'a, 'p> {
    query: &'a Query,
    pace: &'a Pace<'p>,
    pub focus: Focus,
    all: Vec<Candidate>,
    by_key: FxHashMap<String, usize>,
    /// The paths that have no page, though a list may still name them.
    missing: Vec<String>,
    /// Whether a page was turned away, since there were too many.
    pub is_full: bool,
    /// The editions that were kept, as of the last [`Self::rank`].
    pub copies: Copies,
}

impl<'a, 'p> Candidates<'a, 'p> {
    pub fn new(query: &'a Query, pace: &'a Pace<'p>, focus: Focus) -> Self {
        let (all, by_key, missing, copies) = Default::default();
        Self { query, pace, focus, all, by_key, missing, is_full: false, copies }
    }

    /// Returns the pages that are not excluded.
    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        self.all.iter().filter(|candidate| !candidate.is_excluded)
    }

    pub fn get(&self, url: &Url) -> Option<&Candidate> {
        let number = self.by_key.get(&page_key(path_of(url)))?;
        self.focus.scope.shares_origin(url).then(|| &self.all[*number])
    }

    /// Whether a page is known that lists all the others.
    pub fn has_index_page(&self) -> bool {
        self.iter().any(|candidate| candidate.hub_score == 1.0)
    }

    /// Marks a page as fetched, and returns whether this is the first time.
    pub fn take(&mut self, url: &Url) -> bool {
        let number = self.number(path_of(url));
        number.is_none_or(|number| !std::mem::replace(&mut self.all[number].is_taken, true))
    }

    /// Undoes [`Self::take`] for a page whose turn never came.
    pub fn put_back(&mut self, url: &Url) {
        if let Some(number) = self.number(path_of(url)) {
            self.all[number].is_taken = false;
        }
    }

    /// Notes that a URL has no page. Another form of it, such as one without `.md`, may have one.
    pub fn note_missing(&mut self, url: &Url) {
        let known = self.by_key.get(&page_key(path_of(url))).map(|&number| &mut self.all[number]);
        if let Some(page) = known.filter(|page| page.path == path_of(url)) {
            (page.is_taken, page.is_missing) = (true, true);
        }
        self.missing.push(path_of(url).into());
    }

    /// Notes a page that no list names, and that is worth reading for its links.
    pub fn add_hub(&mut self, url: &Url) {
        if let Some(number) = self.number(path_of(url)) {
            self.all[number].hub_score = 1.0;
        }
    }

    /// Takes in what a file says, and returns how many of its pages are under the root.
    pub async fn add(&mut self, listing: &Listing) -> usize {
        let mut numbers = Vec::with_capacity(listing.paths.len());
        for (path, &hub_score) in listing.paths.iter().zip(&listing.hub_scores) {
            self.pace.spend(PAGE_WORK).await;
            let number = self.focus.scope.holds_path(path).then(|| self.number(path)).flatten();
            if let Some(candidate) = number.map(|number| &mut self.all[number]) {
                candidate.referrers += 1;
                candidate.hub_score = candidate.hub_score.max(hub_score);
            }
            numbers.push(number);
        }
        let number_of = |page: u32| numbers.get(page as usize).copied().flatten();
        for (page, language) in &listing.languages {
            if let Some(number) = number_of(*page) {
                self.all[number].language = Some(language.clone());
            }
        }
        let (mut entry, mut labels) =
            (Terms::default(), listing.labels.iter().enumerate().peekable());
        while let Some((place, &Label { page, kind, .. })) = labels.next() {
            let (Some(number), text) = (number_of(page), listing.texts.get(place)) else {
                continue;
            };
            self.pace.spend(TERM_WORK + BYTE_WORK * text.len()).await;
            entry.add(self.query, kind, text);
            if kind == LabelKind::Title {
                let title = || shorten(&single_line(text), MAX_TITLE_BYTES);
                self.all[number].title.get_or_insert_with(title);
            }
            if labels.peek().is_none_or(|(_, next)| !next.continues) {
                self.pace.spend(TERM_WORK * entry.len()).await;
                self.all[number].add_entry(std::mem::take(&mut entry), self.query);
            }
        }
        for (term, word) in self.query.spellings().filter(|_| !listing.postings.is_empty()) {
            for (page, strength) in pages_with(&listing.postings, word) {
                self.pace.spend(TERM_WORK).await;
                if let Some(number) = number_of(page) {
                    self.all[number].overall.raise(term, strength);
                }
            }
        }
        numbers.iter().flatten().count()
    }

    fn number(&mut self, path: &str) -> Option<usize> {
        let key = page_key(path);
        if let Some(&known) = self.by_key.get(&key) {
            return Some(known);
        }
        if self.all.len() == MAX_PAGES {
            self.is_full = true;
            return None;
        }
        let below = self.focus.scope.rest(&key);
        let (folders, name) = below.rsplit_once('/').unwrap_or(("", &below));
        let mut terms = Terms::default();
        terms.add(self.query, LabelKind::Name(FOLDER_STRENGTH), folders);
        terms.add(self.query, LabelKind::Name(FILE_NAME_STRENGTH), name);
        let (is_missing, prior) =
            (self.missing.iter().any(|known| known == path), self.focus.prior(self.query, path));
        let mut candidate = Candidate {
            path: path.into(),
            prior,
            is_missing,
            is_taken: is_missing,
            ..Candidate::default()
        };
        candidate.add_entry(terms, self.query);
        self.by_key.insert(key, self.all.len());
        self.all.push(candidate);
        Some(self.all.len() - 1)
    }

    /// Decides which pages are excluded, and scores the others.
    pub async fn rank(&mut self) {
        self.exclude_copies().await;
        let scorer =
            Scorer::new(self.query, self.iter().map(|page| &page.overall), self.iter().count());
        let (mut fusion, mut matching) = (Fusion::default(), Vec::new());
        for page in self.all.iter_mut().filter(|page| !page.is_excluded && page.overall.len() > 0) {
            let term_count: usize =
                page.entries.iter().chain([&page.overall]).map(Terms::len).sum();
            self.pace.spend(PAGE_WORK + TERM_WORK * term_count).await;
            let scores = page.scores(&scorer);
            fusion.note(&scores);
            matching.push((page, scores));
        }
        matching.into_iter().for_each(|(page, scores)| page.score = fusion.fuse(&scores));
    }

    async fn exclude_copies(&mut self) {
        let Focus { scope, home, languages } = &self.focus;
        let is_translation = |page: &&Candidate| {
            let is_other = |tag: &String| languages.iter().all(|wanted| fit(tag, wanted) == 0);
            page.language.as_ref().is_some_and(is_other)
        };
        let paths: Vec<&str> = self.all.iter().map(|page| page_path(&page.path)).collect();
        let translations = self.all.iter().filter(is_translation).map(|page| page_path(&page.path));
        let translations: Vec<&str> = translations.collect();
        let (is_front, home) = (scope.is_front_page(home), page_path(home.path()));
        let preference = Preference { home, is_front, languages, translations: &translations };
        let mut copies = editions::copies(&paths, &preference, self.pace).await;
        // A site that has none of the wanted languages is read in the ones that it has.
        let has_wanted =
            self.all.iter().any(|page| page.language.is_some() && !is_translation(&page));
        for (page, is_copy) in self.all.iter_mut().zip(std::mem::take(&mut copies.is_copy)) {
            let is_copy = is_copy || (has_wanted && is_translation(&&*page));
            page.is_excluded =
                !scope.holds_path(&page.path) || (is_copy && page_path(&page.path) != home);
        }
        self.copies = copies;
    }

    /// Returns what the scores of a page's passages are multiplied by.
    pub fn weight(&self, url: &Url) -> f32 {
        let (prior, score) = self.get(url).map_or((1.0, 0.0), |page| (page.prior, page.score));
        prior.powf(PRIOR_POWER) * (1.0 + PAGE_SCORE_WEIGHT * score)
    }

    /// Returns the best pages that are not yet taken, best first. `hub_worth` is what a page that
    /// lists others is worth, beside 1 for the best match.
    pub fn best(&self, count: usize, hub_worth: f32) -> Vec<Url> {
        let worth = |page: &Candidate| {
            let depth = page.path.matches('/').count() as f32;
            let referrers = REFERRER_WORTH * (page.referrers.max(1) as f32).ln();
            page.score
                + page.prior * (hub_worth * page.hub_score + referrers + SHALLOWNESS_WORTH / depth)
        };
        let mut ranked: Vec<_> =
            self.iter().enumerate().map(|(place, page)| (worth(page), place, page)).collect();
        let order =
            |a: &(f32, usize, _), b: &(f32, usize, _)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        let enough = count + ranked.iter().filter(|(.., page)| page.is_taken).count();
        if ranked.len() > enough {
            ranked.select_nth_unstable_by(enough, order);
            ranked.truncate(enough);
        }
        ranked.sort_unstable_by(order);
        let mut repeats = FxHashMap::<_, i32>::default();
        for (worth, _, page) in ranked.iter_mut().filter(|(.., page)| page.title.is_some()) {
            let earlier = repeats.entry((page.name(), &page.title)).or_default();
            *worth *= REPEAT_SHARE.powi(*earlier);
            *earlier += 1;
        }
        ranked.sort_unstable_by(order);
        let unread = ranked.into_iter().filter(|(.., page)| !page.is_taken);
        unread.take(count).map(|(.., page)| self.focus.scope.at(&page.path)).collect()
    }
}

impl Candidate {
    /// Returns the last name in its path, without an ending such as `.html`.
    pub fn name(&self) -> &str {
        page_path(&self.path).rsplit('/').next().unwrap_or("")
    }

    fn add_entry(&mut self, entry: Terms, query: &Query) {
        self.overall.merge(&entry);
        if entry.len() > 0 && !self.entries.contains(&entry) {
            self.entries.push(entry);
        }
        if self.entries.len() == 2 * MAX_GATHERED_ENTRIES {
            // Which terms are rare is not known before all pages are.
            Scorer::new(query, [].into_iter(), 1)
                .keep_best(&mut self.entries, MAX_GATHERED_ENTRIES);
        }
    }

    fn scores(&mut self, scorer: &Scorer) -> Scores {
        scorer.keep_best(&mut self.entries, MAX_ENTRIES);
        let mut best = Scores::default();
        for scores in self.entries.iter().map(|entry| scorer.score(entry)) {
            best.iter_mut().zip(scores).for_each(|(best, score)| *best = best.max(score));
        }
        let weight = self.prior * (self.referrers.max(1) as f32).powf(REFERRER_POWER);
        let overall = scorer.score(&self.overall);
        std::array::from_fn(|wording| {
            weight * (best[wording] * BEST_ENTRY_WEIGHT + overall[wording])
        })
    }
}
