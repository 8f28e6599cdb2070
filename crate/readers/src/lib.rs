//! Sites with a machine-readable form. A new one is a file with a [`SiteReader`], and a line in
//! the list below. Readers are pure: a URL, a page or a reply goes in, and requests and Markdown come out.

mod api_docs;
mod discourse;
mod docsify;
mod github;
mod gitlab;
pub mod lfs;
pub mod quota;
mod reader;
mod request;
mod stack_exchange;
mod twin;
mod write;

pub use reader::{RateLimit, SiteError, SitePage, SiteReading};
pub use request::{Endpoint, Fallback, MAX_REQUESTS, SitePart, SiteRequest};
pub use write::markdown_of;

use reader::{Parser, Route, SiteReply};
use serde::{Deserialize, Serialize};
use url::Url;

/// Makes two lists of one. The host's module uses only the routes, so it links no parser.
macro_rules! readers {
    ($($reader:ty,)*) => {
        const ROUTES: &[Route] = &[$(Route::of::<$reader>(),)*];
        const PARSERS: &[Parser] = &[$(Parser::of::<$reader>(),)*];
    };
}

// The first reader that knows a URL or a page reads it.
readers![
    github::contents::Contents,
    github::threads::Threads,
    github::changes::Changes,
    github::releases::Releases,
    stack_exchange::StackExchange,
    gitlab::Gitlab,
    discourse::Discourse,
    twin::MarkdownTwin,
    docsify::Docsify,
    api_docs::ApiDocs,
];

/// The first request for a URL that is known by its shape.
pub fn for_url(url: &Url) -> Option<SiteRequest> {
    ROUTES.iter().find_map(|route| (route.for_url)(url))
}

/// The first request for a page whose content is better read elsewhere.
pub fn for_page(page: &SitePage) -> Option<SiteRequest> {
    PARSERS.iter().find_map(|parser| (parser.for_page)(page))
}

/// Whether a reader may know the page at this URL by its HTML, and so read more of it than the
/// site's own Markdown has.
pub fn needs_html(url: &Url) -> bool {
    ROUTES.iter().any(|route| (route.needs_html)(url))
}

pub fn rate_limits(request: &SiteRequest) -> &'static [RateLimit] {
    ROUTES[place_of(request)].rate_limits
}

fn place_of(request: &SiteRequest) -> usize {
    ROUTES.iter().position(|route| route.name == request.reader).expect("the reader is listed")
}

/// Fits a first request to the fragment that was asked for, and finds the anchor that this names.
#[derive(Serialize, Deserialize)]
pub struct FragmentJob {
    pub first: SiteRequest,
    pub asked: Url,
}

impl FragmentJob {
    /// Returns the fitted request and the anchor.
    pub fn apply(mut self) -> (SiteRequest, Option<String>) {
        let anchor = (ROUTES[place_of(&self.first)].apply_fragment)(&mut self.first, &self.asked);
        (self.first, anchor)
    }
}

/// Hands a reply to the reader that asked for it.
#[derive(Serialize, Deserialize)]
pub struct ReadReplyJob {
    pub request: SiteRequest,
    /// After any redirects.
    pub url: Url,
    pub link_header: String,
    /// Whether the reply has an error's status.
    pub is_refusal: bool,
}

impl ReadReplyJob {
    /// Returns what the reader made of the reply, and how many seconds the site asks us to wait.
    pub fn read(self, body: &[u8]) -> (Result<SiteReading, SiteError>, Option<u32>) {
        let text = &encoding_rs::UTF_8.decode(body).0;
        let reply = SiteReply { url: &self.url, text, link_header: &self.link_header };
        let parser = &PARSERS[place_of(&self.request)];
        ((parser.read)(&self.request, &reply), quota::backoff_seconds(&reply, self.is_refusal))
    }
}
