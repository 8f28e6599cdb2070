//! What a site's reader is given, and what it returns.

use crate::http::payload::links::{in_header, is_next};
use crate::http::target::anchor_of;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_html::Page;
use std::borrow::Cow;
use url::Url;

/// Reads one kind of site. A value of the type travels with a request and is handed back with the
/// reply, so it says which reply this is, and holds whatever earlier ones taught.
pub trait SiteReader: Serialize + DeserializeOwned {
    /// No two readers have the same.
    const NAME: &'static str;

    /// The first request, for a URL that is known by its shape.
    fn for_url(_url: &Url) -> Option<SiteRequest> {
        None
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

    /// Called for an endpoint that is not a document by itself.
    fn read(self, _reply: &SiteReply) -> Result<SiteReading, SiteError> {
        Err(SiteError::Unexpected)
    }

    /// A request whose reply this value will read.
    fn at(self, url: impl Into<String>) -> SiteRequest {
        SiteRequest {
            url: url.into(),
            endpoint: self.endpoint(),
            reader: Self::NAME.into(),
            state: postcard::to_allocvec(&self).expect("a reader is plain data"),
        }
    }
}

/// A downloaded page, in which a reader looks for signs of its site.
pub struct SitePage<'a> {
    pub url: &'a Url,
    pub page: &'a Page,
    pub source: &'a str,
    pub link_header: &'a str,
    /// Whether it has so little content that any other form would be better.
    pub is_stub: bool,
}

/// A request that a reader wants made.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SiteRequest {
    pub url: String,
    pub endpoint: Endpoint,
    pub(super) reader: Cow<'static, str>,
    state: Vec<u8>,
}

/// What a reply is expected to be.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Endpoint {
    /// These three are documents by themselves.
    RawFile,
    MarkdownSource,
    Spec,
    /// A script or JSON that leads to an API's specification.
    SpecSettings,
    Api {
        accept: Cow<'static, str>,
    },
}

const ACCEPT_JSON: &str = "application/json, */*;q=0.8";

impl Endpoint {
    pub const JSON_API: Self = Self::Api { accept: Cow::Borrowed(ACCEPT_JSON) };

    pub fn is_document(&self) -> bool {
        matches!(self, Self::RawFile | Self::MarkdownSource | Self::Spec)
    }

    pub fn accept(&self) -> &str {
        match self {
            Self::RawFile | Self::SpecSettings => "*/*",
            Self::MarkdownSource => "text/markdown, */*;q=0.8",
            Self::Spec => ACCEPT_JSON,
            Self::Api { accept } => accept,
        }
    }

    /// For a notice.
    pub fn name(&self) -> &'static str {
        match self {
            Self::RawFile => "raw file",
            Self::MarkdownSource => "Markdown source",
            Self::Spec | Self::SpecSettings => "API specification",
            Self::Api { .. } => "API",
        }
    }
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
}

/// What a reader made of one reply.
#[derive(Debug, Serialize, Deserialize)]
pub enum SiteReading {
    Part(SitePart),
    /// The reply held a whole API specification, which is the document.
    Spec(String),
}

/// What one reply adds to a document in Markdown.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SitePart {
    /// Goes before the `text` of all replies.
    pub opening: String,
    pub text: String,
    /// They may be made at the same time. Their parts follow this one, in this order.
    pub requests: Vec<SiteRequest>,
}

impl SitePart {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn of_request(request: SiteRequest) -> Self {
        Self { requests: vec![request], ..Self::default() }
    }
}

/// Why a reply is of no use.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum SiteError {
    #[error("its reply was not the expected JSON")]
    Unexpected,
    #[error("rate limit reached")]
    RateLimited,
    #[error("it has no such post")]
    NoSuchPost,
    #[error("its settings name no specification")]
    NoSpec,
}

/// A reader without its type, for the list of them.
pub struct ListedReader {
    pub name: &'static str,
    pub for_url: fn(&Url) -> Option<SiteRequest>,
    pub for_page: fn(&SitePage) -> Option<SiteRequest>,
    pub apply_fragment: fn(&mut SiteRequest, &Url) -> Option<String>,
    pub read: fn(&SiteRequest, &SiteReply) -> Result<SiteReading, SiteError>,
}

impl ListedReader {
    pub const fn of<R: SiteReader>() -> Self {
        Self {
            name: R::NAME,
            for_url: R::for_url,
            for_page: R::for_page,
            apply_fragment: |first, asked| state::<R>(first).apply_fragment(first, asked),
            read: |request, reply| state::<R>(request).read(reply),
        }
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
