//! Reads a generator's search index, file by file.

use super::Crawler;
use super::fetch::Presence;
use crate::indexes::{IndexRequest, Need, Reliability};
use crate::relevance::{Scorer, Terms, pages_with};
use crate::survey::{FileKind, Survey};
use crate::web::{Wanted, Web};
use rustc_hash::FxHashMap;
use smartfetch_document::query::fusion::Fusion;
use smartfetch_document::query::words::stem;
use std::rc::Rc;
use url::Url;

/// No index has a longer chain of files that lead to each other.
const MAX_STEPS: usize = 4;

/// Of an index that is fetched by query: the most files of postings, and the most pages that are
/// looked up. Each page costs one request to learn its URL, and another to read it.
const MAX_CHUNKS: usize = 5;
const MAX_RECORDS: usize = 6;

/// A site with no more pages than this is read whole, for less than such an index would cost.
const FEW_RECORDS: usize = 16;

/// For a `Pace`: one page that has one of the query's words.
const POSTING_WORK: usize = 400;

impl<W: Web> Crawler<'_, '_, W> {
    /// Reads the next index that a page has led to, if there is one.
    pub(super) async fn read_index(&mut self) {
        let Some(index) = self.indexes.pop() else { return };
        let is_stated = index.reliability == Reliability::Stated;
        let presence = if is_stated { Presence::Expected } else { Presence::Guessed };
        let (mut requests, mut page_count) = (index.requests, 0);
        for _ in 0..MAX_STEPS {
            let mut surveys = self.fetch_index_files(&requests, presence).await;
            let named = surveys.iter().flat_map(|survey| &survey.next);
            requests = named.filter(|request| request.need == Need::Always).cloned().collect();
            if let Some(manifest) = surveys.first().cloned() {
                surveys.extend(self.look_up(&manifest.next).await);
            }
            for survey in surveys {
                page_count += self.candidates.add(&survey.listing).await;
            }
        }
        if page_count > 0 {
            self.has_index = true;
            self.report.add_list(&index.name);
        }
    }

    async fn fetch_index_files<'r>(
        &mut self,
        requests: impl IntoIterator<Item = &'r IndexRequest>,
        presence: Presence,
    ) -> Vec<Rc<Survey>> {
        let wanted = requests.into_iter().filter_map(|request| {
            let mut urls = request.urls.iter().filter_map(|url| Url::parse(url).ok());
            let kind = FileKind::Index(request.step.clone());
            Some(Wanted { url: urls.next()?, joined: urls.collect(), kind })
        });
        let mut left = self.web.requests_left();
        let fits = |wanted: &Wanted| {
            left.checked_sub(wanted.urls().count()).map(|rest| left = rest).is_some()
        };
        let outcomes = self.fetch(wanted.filter(fits).collect(), presence).await;
        outcomes.into_iter().flatten().map(|file| file.survey).collect()
    }

    /// Fetches the postings of the query's words, and returns the records of the best pages.
    async fn look_up(&mut self, files: &[IndexRequest]) -> Vec<Rc<Survey>> {
        let page_count = files.iter().filter(|file| matches!(file.need, Need::Record(_))).count();
        if page_count <= FEW_RECORDS {
            return Vec::new();
        }
        let mut pages = FxHashMap::<u32, Terms>::default();
        for chunk in self.fetch_index_files(self.chunks(files), Presence::Expected).await {
            for (term, word) in self.query.spellings() {
                for (page, strength) in pages_with(&chunk.listing.postings, word) {
                    self.pace.spend(POSTING_WORK).await;
                    pages.entry(page).or_default().raise(term, strength);
                }
            }
        }
        let (scorer, mut fusion) =
            (Scorer::new(self.query, pages.values(), page_count), Fusion::default());
        let mut scored = Vec::new();
        for (&page, terms) in &pages {
            self.pace.spend(POSTING_WORK * terms.len()).await;
            let scores = scorer.score(terms);
            fusion.note(&scores);
            scored.push((page, scores));
        }
        let mut best: Vec<_> =
            scored.iter().map(|(page, scores)| (fusion.fuse(scores), *page)).collect();
        best.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let record =
            |&(_, page): &(f32, u32)| files.iter().find(|file| file.need == Need::Record(page));
        self.fetch_index_files(best.iter().take(MAX_RECORDS).filter_map(record), Presence::Expected)
            .await
    }

    /// Returns the files of postings that have the most of the query's own words.
    fn chunks<'r>(&self, files: &'r [IndexRequest]) -> Vec<&'r IndexRequest> {
        let mut counts = Vec::<(usize, usize)>::new();
        for (_, word) in self.query.spellings().filter(|&(term, _)| self.query.is_own(term)) {
            let stem = stem(word);
            let has_it =
                |file: &IndexRequest| matches!(&file.need, Need::StemsUpTo(last) if *last >= stem);
            let Some(place) = files.iter().position(has_it) else { continue };
            match counts.iter_mut().find(|(known, _)| *known == place) {
                Some((_, count)) => *count += 1,
                None => counts.push((place, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.into_iter().take(MAX_CHUNKS).map(|(place, _)| &files[place]).collect()
    }
}
