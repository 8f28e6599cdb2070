//! What a search provider is given, and what it returns.

use crate::arguments::websearch::SearchArguments;
use crate::http::head::Head;
use crate::websearch::results::SearchResult;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

/// What a provider's whole answer holds.
pub type Reading = Result<Vec<SearchResult>, Refusal>;

/// A search service. It does no I/O: it writes a request, and reads the reply.
pub trait SearchProvider {
    /// The name that the model reads.
    const NAME: &'static str;
    /// The address, unless the user has to give one.
    const ENDPOINT: Option<&'static str>;
    /// Whether it answers only a request with a key.
    const NEEDS_KEY: bool = false;
    /// Whether it can keep to recent pages.
    const HAS_RECENCY: bool = true;
    /// The most results of one request, if it has a limit below ours.
    const MAX_RESULTS: Option<usize> = None;
    /// Whether its reply may be a stream of events that stays open after the answer.
    const IS_STREAMED: bool = false;

    /// Writes the request for a search.
    fn request(inquiry: Inquiry) -> ProviderRequest;

    /// Reads a reply with a status of success. It returns `None` while the answer may still come.
    fn results(body: &[u8], has_ended: bool) -> Option<Reading>;

    /// Reads a reply with any other status. `body` is null if it is not JSON.
    fn refusal(status: u16, body: &Value) -> Refusal;

    /// Returns how long a refusal's headers ask us to wait.
    fn wait_ms(head: &Head, now_ms: f64) -> Option<f64> {
        head.wait_ms(now_ms)
    }
}

/// What a request is written from.
pub struct Inquiry<'a> {
    /// What to find.
    pub search: &'a SearchArguments,
    /// The provider's address, or the one that the user configured for it.
    pub endpoint: Url,
    /// This provider's own key, if the user has one.
    pub key: Option<&'a str>,
    /// The time of the search, from which `recency` counts back.
    pub now_ms: f64,
}

impl Inquiry<'_> {
    /// Returns the first day that `recency` allows, as `2026-01-31`.
    pub fn earliest_day(&self) -> Option<String> {
        smartfetch_http::date::day(
            (self.now_ms / 1000.0) as i64 - self.search.recency?.days() * 86_400,
        )
    }

    /// Returns how many results to ask for, of at most `most`. A filter that the provider cannot
    /// apply may remove some, so then it is all that it gives.
    pub fn count(&self, most: usize) -> usize {
        let has_path = self
            .search
            .included
            .iter()
            .chain(&self.search.excluded)
            .any(|filter| filter.has_path());
        if has_path { most } else { self.search.count.min(most) }
    }

    /// Returns the excluded domains that have no path. The others are removed only by us, since a
    /// provider that ignores the path would exclude the whole site.
    pub fn excluded_hosts(&self) -> Vec<&str> {
        let whole = self.search.excluded.iter().filter(|filter| !filter.has_path());
        whole.map(|filter| filter.host.as_str()).collect()
    }

    /// Returns `query` with a `site:` operator for each included domain.
    pub fn with_site_operators(&self, query: &str) -> String {
        let sites: Vec<_> =
            self.search.included.iter().map(|filter| format!("site:{filter}")).collect();
        match &sites[..] {
            [] => query.to_owned(),
            [site] => format!("{query} {site}"),
            _ => format!("{query} ({})", sites.join(" OR ")),
        }
    }
}

/// A request to a provider.
pub struct ProviderRequest {
    /// Where it goes. It never holds a key.
    pub url: Url,
    /// The names are in lower case.
    pub headers: Vec<(String, String)>,
    /// The JSON of a POST, or nothing for a GET.
    pub body: Option<String>,
}

impl ProviderRequest {
    /// Makes a GET that accepts JSON.
    pub fn get(url: Url) -> Self {
        Self { url, headers: Vec::new(), body: None }.header("accept", "application/json")
    }

    /// Makes a POST that sends and accepts JSON.
    pub fn post(url: Url, body: &Value) -> Self {
        Self { body: Some(body.to_string()), ..Self::get(url) }
            .header("content-type", "application/json")
    }

    /// Sets a header, in place of any of that name.
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.retain(|(other, _)| other != name);
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Sends the key, if there is one, as a bearer token.
    pub fn bearer(self, key: Option<&str>) -> Self {
        match key {
            Some(key) => self.header("authorization", &format!("Bearer {key}")),
            None => self,
        }
    }
}

/// Why a provider gave no results.
#[derive(Serialize, Deserialize)]
pub struct Refusal {
    /// What went wrong, which decides the cure that we name.
    pub cause: Cause,
    /// The provider's own words, which may be none.
    pub message: String,
    /// How long its body asks us to wait.
    pub wait_seconds: Option<f64>,
}

/// The kinds of failure that have different cures.
#[derive(Serialize, Deserialize)]
pub enum Cause {
    /// The key is missing or wrong.
    Key,
    /// Too many requests were made.
    RateLimit,
    /// The account's credit or plan is used up.
    Credit,
    /// A failure of one provider's own, with our words for its cause and cure.
    Explained(String),
    /// Only the status and the provider's message tell what it was.
    Unknown,
}

impl Refusal {
    /// Makes a refusal that asks for no wait.
    pub fn new(cause: Cause, message: &str) -> Self {
        Self { cause, message: message.into(), wait_seconds: None }
    }

    /// Makes a refusal whose status has its usual meaning.
    pub fn of_status(status: u16, message: &str) -> Self {
        let cause = match status {
            401 => Cause::Key,
            402 => Cause::Credit,
            429 => Cause::RateLimit,
            _ => Cause::Unknown,
        };
        Self::new(cause, message)
    }

    /// Makes the refusal for a successful reply that is not what the provider documents.
    pub fn unreadable() -> Self {
        Self::new(Cause::Explained("its reply held no results, so check its address".into()), "")
    }
}

/// Reads a reply that is one JSON value. `read` returns `None` if that has another shape.
pub fn in_json(body: &[u8], read: impl FnOnce(&Value) -> Option<Reading>) -> Option<Reading> {
    let reply = serde_json::from_slice(body).unwrap_or_default();
    Some(read(&reply).unwrap_or_else(|| Err(Refusal::unreadable())))
}

/// Returns the text of a title or snippet that has HTML's escapes, and bold marks on the query's words.
pub fn without_markup(html: &str) -> String {
    let tags = ["<strong>", "</strong>", "<b>", "</b>"];
    let text = tags.iter().fold(html.to_owned(), |text, tag| text.replace(tag, ""));
    htmlize::unescape_attribute(text).into_owned()
}

/// The half of a provider that writes requests, and so may run on the host's thread.
pub struct Client {
    /// See [`SearchProvider::NAME`].
    pub name: &'static str,
    /// See [`SearchProvider::ENDPOINT`].
    pub endpoint: Option<&'static str>,
    /// See [`SearchProvider::NEEDS_KEY`].
    pub needs_key: bool,
    /// See [`SearchProvider::HAS_RECENCY`].
    pub has_recency: bool,
    /// See [`SearchProvider::MAX_RESULTS`].
    pub max_results: Option<usize>,
    /// See [`SearchProvider::IS_STREAMED`].
    pub is_streamed: bool,
    /// See [`SearchProvider::request`].
    pub request: fn(Inquiry) -> ProviderRequest,
    /// See [`SearchProvider::wait_ms`].
    pub wait_ms: fn(&Head, f64) -> Option<f64>,
}

impl Client {
    /// Takes that half of `P`.
    pub fn of<P: SearchProvider>() -> Self {
        Self {
            name: P::NAME,
            endpoint: P::ENDPOINT,
            needs_key: P::NEEDS_KEY,
            has_recency: P::HAS_RECENCY,
            max_results: P::MAX_RESULTS,
            is_streamed: P::IS_STREAMED,
            request: P::request,
            wait_ms: P::wait_ms,
        }
    }
}

/// The half of a provider that reads replies, and so runs only in a worker.
pub struct Parser {
    /// See [`SearchProvider::results`].
    pub results: fn(&[u8], bool) -> Option<Reading>,
    /// See [`SearchProvider::refusal`].
    pub refusal: fn(u16, &Value) -> Refusal,
}

impl Parser {
    /// Takes that half of `P`.
    pub fn of<P: SearchProvider>() -> Self {
        Self { results: P::results, refusal: P::refusal }
    }
}
