//! What a site's reader is given, and what it returns.

use super::request::{Endpoint, SitePart, SiteRequest};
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
    /// No two readers have the same.
    const NAME: &'static str;

    /// All calls together keep to these, for each origin.
    const RATE_LIMITS: &'static [RateLimit] = &[];

    /// The first request, for a URL that is known by its shape.
    fn for_url(_url: &Url) -> Option<SiteRequest> {
        None
    }

    /// Whether `for_page` may know the page at this URL, which must then be read as HTML.
    fn needs_html(_url: &Url) -> bool {
        false
    }

    /// The first request, for a page that has been downloaded.
    fn for_page(_page: &SitePage) -> Option<SiteRequest> {
        None
    }

    /// What the reply to this value's request is.
    fn endpoint(&self) -> Endpoint;

    /// The anchor that the fragment of `asked` names in the document. Where the fragment chooses the
    /// document, this also changes the `first` request.
    fn apply_fragment(self, _first: &mut SiteRequest, asked: &Url) -> Option<String> {
        anchor_of(asked)
    }

    /// Called unless the endpoint settles that the reply is the document.
    fn read(self, _reply: &SiteReply) -> Result<SiteReading, SiteError> {
        Ok(SiteReading::AsItIs)
    }

    /// A request whose reply this value will read.
    fn at(self, url: impl Into<String>) -> SiteRequest {
        SiteRequest {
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

/// At most so many requests in any span of this length.
#[derive(Clone, Copy)]
pub struct RateLimit {
    pub requests: usize,
    pub span_ms: f64,
}

/// A downloaded page, in which a reader looks for signs of its site.
pub struct SitePage<'a> {
    pub url: &'a Url,
    pub page: &'a Page,
    pub source: &'a str,
    pub link_header: &'a str,
    /// Whether it has so little content that any other form would be better.
    pub is_stub: bool,
    /// Whether it has tabs whose content only a script would fill in.
    pub lacks_tabs: bool,
}

/// The answer to a [`SiteRequest`].
pub struct SiteReply<'a> {
    pub url: &'a Url,
    pub text: &'a str,
    pub link_header: &'a str,
}

impl SiteReply<'_> {
    pub fn json(&self) -> Result<Value, SiteError> {
        serde_json::from_str(self.text).map_err(|_| SiteError::Unexpected)
    }

    /// The next page of a list, from the `Link` header.
    pub fn next_url(&self) -> Option<Url> {
        self.url.join(in_header(self.link_header, is_next)?).ok()
    }

    /// Up to `most` of the pages after this one. Where the header numbers the last, that is all of
    /// them, so that they can be read together.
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
    pub url: Url,
    /// Whether the pages after it are still to be asked for.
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
pub enum SiteReading {
    Part(Box<SitePart>),
    /// The reply held a whole API specification, which is the document.
    Spec(String),
    /// The reply is the document.
    AsItIs,
}

impl SiteReading {
    pub(crate) fn of_part(part: SitePart) -> Self {
        Self::Part(part.into())
    }
}

/// Why a reply is of no use.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SiteError {
    #[error("its reply was not the expected JSON")]
    Unexpected,
    #[error("it has no such post")]
    NoSuchPost,
    #[error("its settings name no specification")]
    NoSpec,
}

/// The half of a reader that works on URLs, and so may run on the host's thread.
pub struct Route {
    pub name: &'static str,
    pub rate_limits: &'static [RateLimit],
    pub for_url: fn(&Url) -> Option<SiteRequest>,
    pub needs_html: fn(&Url) -> bool,
    pub apply_fragment: fn(&mut SiteRequest, &Url) -> Option<String>,
}

impl Route {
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
    pub for_page: fn(&SitePage) -> Option<SiteRequest>,
    pub read: fn(&SiteRequest, &SiteReply) -> Result<SiteReading, SiteError>,
}

impl Parser {
    pub const fn of<R: SiteReader>() -> Self {
        Self { for_page: R::for_page, read: |request, reply| state::<R>(request).read(reply) }
    }
}

fn state<R: SiteReader>(request: &SiteRequest) -> R {
    postcard::from_bytes(&request.state).expect("the reader wrote its own state")
}

/// A URL's host without `www.`, and the segments of its path that are not empty.
pub fn host_and_segments(url: &Url) -> (&str, Vec<&str>) {
    let host = url.domain().unwrap_or("").trim_start_matches("www.");
    (host, url.path().split('/').filter(|segment| !segment.is_empty()).collect())
}

/// The decoded value of a parameter in a URL's query.
pub fn query_value(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
