//! Sites with a machine-readable form. A new one is a file with a [`SiteReader`], and a line in
//! [`READERS`]. Readers are pure: a URL, a page or a reply goes in, and requests and Markdown come out.

mod api_docs;
mod discourse;
mod docsify;
mod github;
mod gitlab;
mod reader;
mod request;
mod script;
mod stack_exchange;
mod thread;
mod twin;

pub use reader::{RateLimit, SiteError, SitePage, SiteReading};
pub use request::{Endpoint, Fallback, MAX_REQUESTS, SitePart, SiteRequest};
pub use thread::markdown_of;

use crate::runtime::job::Job;
use reader::{ListedReader, SiteReply};
use serde::{Deserialize, Serialize};
use url::Url;

/// The first that knows a URL or a page reads it.
const READERS: &[ListedReader] = &[
    ListedReader::of::<github::contents::Contents>(),
    ListedReader::of::<github::threads::Threads>(),
    ListedReader::of::<github::changes::Changes>(),
    ListedReader::of::<github::releases::Releases>(),
    ListedReader::of::<stack_exchange::StackExchange>(),
    ListedReader::of::<gitlab::Gitlab>(),
    ListedReader::of::<discourse::Discourse>(),
    ListedReader::of::<twin::MarkdownTwin>(),
    ListedReader::of::<docsify::Docsify>(),
    ListedReader::of::<api_docs::ApiDocs>(),
];

/// The first request for a URL that is known by its shape.
pub fn for_url(url: &Url) -> Option<SiteRequest> {
    READERS.iter().find_map(|reader| (reader.for_url)(url))
}

/// The first request for a page whose content is better read elsewhere.
pub fn for_page(page: &SitePage) -> Option<SiteRequest> {
    READERS.iter().find_map(|reader| (reader.for_page)(page))
}

pub fn rate_limits(request: &SiteRequest) -> &'static [RateLimit] {
    reader_of(request).rate_limits
}

fn reader_of(request: &SiteRequest) -> &'static ListedReader {
    READERS.iter().find(|reader| reader.name == request.reader).expect("the reader is listed")
}

/// Fits a first request to the fragment that was asked for, and finds the anchor that this names.
#[derive(Serialize, Deserialize)]
pub struct FragmentJob {
    pub first: SiteRequest,
    pub asked: Url,
}

impl Job for FragmentJob {
    const NAME: &'static str = "apply_site_fragment";
    type Output = (SiteRequest, Option<String>);

    fn run(mut self, _body: &[u8]) -> Self::Output {
        let anchor = (reader_of(&self.first).apply_fragment)(&mut self.first, &self.asked);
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
}

impl Job for ReadReplyJob {
    const NAME: &'static str = "read_site_reply";
    /// With the seconds to back off.
    type Output = (Result<SiteReading, SiteError>, Option<u32>);

    fn run(self, body: &[u8]) -> Self::Output {
        let text = &encoding_rs::UTF_8.decode(body).0;
        let reply = SiteReply { url: &self.url, text, link_header: &self.link_header };
        let reader = reader_of(&self.request);
        ((reader.read)(&self.request, &reply), (reader.backoff_seconds)(&reply))
    }
}
