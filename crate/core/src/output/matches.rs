//! The passages of a corpus, ranked for a question.

use super::corpus::Corpus;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::{Cutter, Size};
use smartfetch_document::query::{Hit, Query, Ranking, Search};
use smartfetch_document::text::shorten;
use url::Url;

const BEST_PAGES: usize = 5;
const MAX_TITLE_BYTES: usize = 80;

/// The best pages are those of at most this many of the best passages.
const MAX_CONSIDERED: usize = 300;

/// A ranking, with the documents that it is of.
pub struct Matches<'a> {
    /// What was searched.
    pub corpus: &'a Corpus<'a>,
    /// Its passages, best first.
    pub ranking: Ranking,
    /// For each document, the cutter whose excerpts of its passages fit.
    pub cutters: Vec<Cutter<'a>>,
}

impl<'a> Matches<'a> {
    /// Ranks for a question and its variants. No passage will be larger than `room`.
    pub async fn rank(
        corpus: &'a Corpus<'a>,
        wordings: &[String],
        room: Size,
        pace: &Pace<'_>,
    ) -> Self {
        let query = Query::new(wordings);
        let (mut search, mut cutters) = (Search::new(&query), Vec::new());
        for document in &corpus.documents {
            cutters.push(search.read(&document.source, room, pace).await);
        }
        Self { corpus, ranking: search.rank(pace).await, cutters }
    }

    /// The passages that match at all, best first.
    pub fn best(&self) -> &[Hit] {
        &self.ranking.hits[..self.ranking.matches]
    }

    /// The URL and title of each of the best pages, in the order of their best passages. It is
    /// empty for a corpus of one document.
    pub fn best_pages(&self) -> Vec<(Url, Option<&str>)> {
        let mut pages: Vec<(Url, Option<&str>)> = Vec::new();
        for hit in self.best().iter().take(MAX_CONSIDERED) {
            let page = self.corpus.documents[hit.source].page();
            pages.extend(page.filter(|(url, _)| pages.iter().all(|(known, _)| known != url)));
            if pages.len() == BEST_PAGES {
                break;
            }
        }
        pages
    }

    /// A sentence for each of the best pages, for a result that cites none of its own.
    pub fn best_page_notes(&self) -> Vec<String> {
        let note = |(place, (url, title)): (usize, (Url, Option<&str>))| {
            let title = shorten(title.unwrap_or(""), MAX_TITLE_BYTES);
            format!("Best page {}: {url} {title}", place + 1).trim_end().to_owned()
        };
        self.best_pages().into_iter().enumerate().map(note).collect()
    }
}
