//! Readers, each of which reads one kind of site from its API or its source files. A new one is a
//! file with a `SiteReader`, and a line in the list below.
//!
//! Readers do no I/O: a URL, a page or a reply goes in, and requests and Markdown come out.

#![warn(missing_docs)]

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

pub use reader::{DownloadedPage, Interpretation, RateLimit, ReaderError};
pub use request::{Endpoint, Fallback, MAX_REQUESTS, ReaderPart, ReaderRequest};
pub use write::markdown_of;

use reader::{Parser, ReaderReply, Router};
use serde::{Deserialize, Serialize};
use url::Url;

/// Makes two lists of one. The host's module uses only the routers, so it links no parser.
macro_rules! readers {
    ($($reader:ty,)*) => {
        const ROUTERS: &[Router] = &[$(Router::of::<$reader>(),)*];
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

/// Returns the first request of the reader that knows this URL by its shape, if one does.
pub fn for_url(url: &Url) -> Option<ReaderRequest> {
    ROUTERS.iter().find_map(|router| (router.for_url)(url))
}

/// Returns the first request of the reader that knows where this page's content is better read.
pub fn for_page(page: &DownloadedPage) -> Option<ReaderRequest> {
    PARSERS.iter().find_map(|parser| (parser.for_page)(page))
}

/// Whether a reader may know the page at this URL by its HTML, and so read more of it than the
/// site's own Markdown has.
pub fn needs_html(url: &Url) -> bool {
    ROUTERS.iter().any(|router| (router.needs_html)(url))
}

/// Returns the limits that the reader of this request keeps to.
pub fn rate_limits(request: &ReaderRequest) -> &'static [RateLimit] {
    ROUTERS[place_of(request)].rate_limits
}

fn place_of(request: &ReaderRequest) -> usize {
    ROUTERS.iter().position(|router| router.name == request.reader).expect("the reader is listed")
}

/// Fits a first request to the fragment that was asked for, and finds the anchor that this names.
#[derive(Serialize, Deserialize)]
pub struct FragmentJob {
    /// The reader's first request.
    pub first: ReaderRequest,
    /// The URL that the call was given, with its fragment.
    pub asked: Url,
}

impl FragmentJob {
    /// Returns the fitted request and the anchor.
    pub fn apply(mut self) -> (ReaderRequest, Option<String>) {
        let anchor = (ROUTERS[place_of(&self.first)].apply_fragment)(&mut self.first, &self.asked);
        (self.first, anchor)
    }
}

/// Hands a reply to the reader that asked for it.
#[derive(Serialize, Deserialize)]
pub struct ReadReplyJob {
    /// The request that the reply answers.
    pub request: ReaderRequest,
    /// The reply's address, after any redirects.
    pub url: Url,
    /// The reply's `Link` header, which may be empty.
    pub link_header: String,
    /// Whether the reply has an error's status.
    pub is_refusal: bool,
}

impl ReadReplyJob {
    /// Returns what the reader made of the reply, and how many seconds the site asks us to wait.
    pub fn read(self, body: &[u8]) -> (Result<Interpretation, ReaderError>, Option<u32>) {
        let text = &encoding_rs::UTF_8.decode(body).0;
        let reply = ReaderReply { url: &self.url, text, link_header: &self.link_header };
        let parser = &PARSERS[place_of(&self.request)];
        ((parser.read)(&self.request, &reply), quota::backoff_seconds(&reply, self.is_refusal))
    }
}
