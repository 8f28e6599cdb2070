//! What a site's reader is given, and what it returns.

use super::request::{Endpoint, ReaderPart, ReaderRequest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_html::Page;
use smartfetch_http::fragment::anchor_of;
use smartfetch_http::links::{in_header, is_last, is_next};
use url::Url;

/// Reads one kind of site. A value of the type travels with a request and is handed back with the
/// reply, so it says which reply this is, and holds whatever earlier ones taught.
pub trait SiteReader: Serialize + DeserializeOwned {
    /// Names the reader in its requests. No two readers have the same name.
    const NAME: &'static str;

    /// The limits that the requests of all calls together keep to, for each origin.
    const RATE_LIMITS: &'static [RateLimit] = &[];

    /// Returns the first request, if the reader knows this URL by its shape.
    fn for_url(_url: &Url) -> Option<ReaderRequest> {
        None
    }

    /// Whether `for_page` may know the page at this URL, which must then be read as HTML.
    fn needs_html(_url: &Url) -> bool {
        false
    }

    /// Returns the first request, if the reader knows this downloaded page by its markup.
    fn for_page(_page: &DownloadedPage) -> Option<ReaderRequest> {
        None
    }

    /// Says what kind of reply this value's request gets.
    fn endpoint(&self) -> Endpoint;

    /// Returns the anchor that the fragment of `asked` names in the document. Where the fragment
    /// chooses the document, this also changes the `first` request.
    fn apply_fragment(self, _first: &mut ReaderRequest, asked: &Url) -> Option<String> {
        anchor_of(asked)
    }

    /// Reads the reply. It is not called for an endpoint whose reply is always the document.
    fn read(self, _reply: &ReaderReply) -> Result<Interpretation, ReaderError> {
        Ok(Interpretation::AsItIs)
    }

    /// Makes a request whose reply this value will read.
    fn at(self, url: impl Into<String>) -> ReaderRequest {
        ReaderRequest {
            url: url.into(),
            endpoint: self.endpoint(),
            is_known_host: false,
            subject: "a part of it".into(),
            resume_url: None,
            note: None,
            fallback: None,
            expected_urls: Vec::new(),
            reader: Self::NAME.into(),
            state: postcard::to_allocvec(&self).expect("a reader is plain data"),
        }
    }
}

/// A limit on the number of requests in any span of time of a given length.
#[derive(Clone, Copy)]
pub struct RateLimit {
    /// The most requests in one span.
    pub requests: usize,
    /// The length of the span.
    pub span_ms: f64,
}

/// A downloaded page, in which a reader looks for signs of its site.
pub struct DownloadedPage<'a> {
    /// The page's address, after any redirects.
    pub url: &'a Url,
    /// The parsed page.
    pub page: &'a Page,
    /// Its HTML, with the scripts that the parsed page lacks.
    pub source: &'a str,
    /// The response's `Link` header, which may be empty.
    pub link_header: &'a str,
    /// Whether it has so little content that any other form would be better.
    pub is_stub: bool,
    /// Whether it has tabs whose content only a script would fill in.
    pub lacks_tabs: bool,
}

/// The answer to a [`ReaderRequest`].
pub struct ReaderReply<'a> {
    /// The reply's address, after any redirects.
    pub url: &'a Url,
    /// The body.
    pub text: &'a str,
    /// The response's `Link` header, which may be empty.
    pub link_header: &'a str,
}

impl ReaderReply<'_> {
    /// Parses the body as JSON.
    pub fn json(&self) -> Result<Value, ReaderError> {
        serde_json::from_str(self.text).map_err(|_| ReaderError::Unexpected)
    }

    /// Returns the next page of a list, from the `Link` header.
    pub fn next_url(&self) -> Option<Url> {
        self.url.join(in_header(self.link_header, is_next)?).ok()
    }

    /// Returns up to `most` of the pages after this one. Where the header numbers the last page,
    /// all of them are returned, so that they can be read at the same time.
    pub fn later_pages(&self, most: usize) -> Vec<LaterPage> {
        let Some(next) = self.next_url() else { return Vec::new() };
        let number = |url: &Url| query_value(url, "page")?.parse::<u32>().ok();
        let last = in_header(self.link_header, is_last).and_then(|url| self.url.join(url).ok());
        let mut urls = match (number(&next), last.as_ref().and_then(number)) {
            (Some(first), Some(last)) if first < last => {
                (first..=last).take(most).map(|number| with_page(&next, number)).collect()
            }
            _ => vec![next],
        };
        urls.truncate(most);
        let count = urls.len();
        (1..).zip(urls).map(|(place, url)| LaterPage { url, leads_on: place == count }).collect()
    }
}

/// A page of a list.
pub struct LaterPage {
    /// The page's address.
    pub url: Url,
    /// Whether its reply is the one that asks for the pages after it. Of several pages that are
    /// asked for together, only the last does.
    pub leads_on: bool,
}

fn with_page(url: &Url, number: u32) -> Url {
    let mut numbered = url.clone();
    let others = url.query_pairs().filter(|(key, _)| key != "page");
    let page = &number.to_string();
    numbered.query_pairs_mut().clear().extend_pairs(others).append_pair("page", page);
    numbered
}

/// What a reader made of one reply.
#[derive(Debug, Serialize, Deserialize)]
pub enum Interpretation {
    /// The reply adds this to the document.
    Part(Box<ReaderPart>),
    /// The reply held a whole API specification, which is the document.
    Spec(String),
    /// The reply is the document.
    AsItIs,
}

impl Interpretation {
    /// Wraps a part.
    pub(crate) fn of_part(part: ReaderPart) -> Self {
        Self::Part(part.into())
    }
}

/// Why a reply is of no use.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum ReaderError {
    /// The reply does not have the shape that the API documents.
    #[error("its reply was not the expected JSON")]
    Unexpected,
    /// The API answered with an empty list, as it does for a deleted post.
    #[error("it has no such post")]
    NoSuchPost,
    /// A viewer's settings do not say which specification it shows.
    #[error("its settings name no specification")]
    NoSpec,
}

/// The half of a reader that works on URLs, and so may run on the host's thread.
pub struct Router {
    /// See [`SiteReader::NAME`].
    pub name: &'static str,
    /// See [`SiteReader::RATE_LIMITS`].
    pub rate_limits: &'static [RateLimit],
    /// See [`SiteReader::for_url`].
    pub for_url: fn(&Url) -> Option<ReaderRequest>,
    /// See [`SiteReader::needs_html`].
    pub needs_html: fn(&Url) -> bool,
    /// See [`SiteReader::apply_fragment`].
    pub apply_fragment: fn(&mut ReaderRequest, &Url) -> Option<String>,
}

impl Router {
    /// Takes that half of `R`.
    pub const fn of<R: SiteReader>() -> Self {
        Self {
            name: R::NAME,
            rate_limits: R::RATE_LIMITS,
            for_url: R::for_url,
            needs_html: R::needs_html,
            apply_fragment: |first, asked| state::<R>(first).apply_fragment(first, asked),
        }
    }
}

/// The half of a reader that works on fetched bytes, and so runs only in a worker.
pub struct Parser {
    /// See [`SiteReader::for_page`].
    pub for_page: fn(&DownloadedPage) -> Option<ReaderRequest>,
    /// See [`SiteReader::read`].
    pub read: fn(&ReaderRequest, &ReaderReply) -> Result<Interpretation, ReaderError>,
}

impl Parser {
    /// Takes that half of `R`.
    pub const fn of<R: SiteReader>() -> Self {
        Self { for_page: R::for_page, read: |request, reply| state::<R>(request).read(reply) }
    }
}

fn state<R: SiteReader>(request: &ReaderRequest) -> R {
    postcard::from_bytes(&request.state).expect("the reader wrote its own state")
}

/// Returns a URL's host without `www.`, and the segments of its path that are not empty.
pub fn host_and_segments(url: &Url) -> (&str, Vec<&str>) {
    let host = url.domain().unwrap_or("").trim_start_matches("www.");
    (host, url.path().split('/').filter(|segment| !segment.is_empty()).collect())
}

/// Returns the decoded value of a parameter in a URL's query.
pub fn query_value(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
