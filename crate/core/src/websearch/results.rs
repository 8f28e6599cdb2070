//! A search's results, in one shape for every provider.

use crate::arguments::websearch::SearchArguments;
use serde::{Deserialize, Serialize};
use smartfetch_document::marks::defuse;
use smartfetch_document::text::{shorten, single_line, without_controls};
use smartfetch_http::date;
use url::Url;

/// No output has room for more of one result.
const MAX_SNIPPET_BYTES: usize = 64 << 10;

/// A page that a provider found. None of its text has control characters or passes for a notice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchResult {
    /// One line, which may be empty.
    pub title: String,
    /// An `http` or `https` URL. It is missing only where a provider answered in free text.
    pub url: Option<Url>,
    /// The day on which the page was published or changed, as `2026-01-31`.
    pub published: Option<String>,
    /// The provider's excerpts of its own copy of the page.
    pub snippet: String,
}

impl SearchResult {
    /// Cleans what a provider says of a page. Any of the four may be empty.
    pub fn new(title: &str, url: &str, published: &str, snippet: &str) -> Self {
        let defused = |mut text: String| {
            defuse(&mut text);
            text
        };
        Self {
            title: defused(single_line(title)),
            url: Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https")),
            published: date::day_in(published),
            snippet: defused(shorten(without_controls(snippet).trim(), MAX_SNIPPET_BYTES)),
        }
    }
}

/// The results that a search's arguments allow, best first.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Listing {
    /// At most as many as were asked for.
    pub results: Vec<SearchResult>,
    /// How many the domain filters removed.
    pub filtered_out: usize,
}

impl Listing {
    /// Applies the domain filters, which not every provider obeys, and the count.
    pub fn of(mut results: Vec<SearchResult>, search: &SearchArguments) -> Self {
        results.retain(|result| {
            result.url.is_some() || !result.title.is_empty() || !result.snippet.is_empty()
        });
        let found = results.len();
        results.retain(|result| {
            result.url.as_ref().map_or(!search.has_filter(), |url| search.admits(url))
        });
        let filtered_out = found - results.len();
        results.truncate(search.count);
        Self { results, filtered_out }
    }
}

/// The outcome of a search that some provider answered.
pub struct Found {
    /// The name of the provider.
    pub source: String,
    /// What it found.
    pub listing: Listing,
    /// Why each provider before this one gave nothing.
    pub failures: Vec<String>,
    /// Sentences about the arguments that this provider could not honour.
    pub notes: Vec<String>,
}
