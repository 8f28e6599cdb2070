//! Sites with a machine-readable form. A new one is a file with a [`SiteReader`], and a line in
//! [`READERS`]. Readers are pure: a URL, a page or a reply goes in, and requests and Markdown come out.

mod api_docs;
mod discourse;
mod docsify;
mod github;
mod gitlab;
mod reader;
mod script;
mod stack_exchange;
mod thread;
mod twin;

pub use reader::{Endpoint, SitePage, SitePart, SiteReading, SiteRequest};

use crate::runtime::job::Job;
use reader::{ListedReader, SiteError, SiteReply};
use serde::{Deserialize, Serialize};
use url::Url;

/// The first that knows a URL or a page reads it.
const READERS: &[ListedReader] = &[
    ListedReader::of::<github::Github>(),
    ListedReader::of::<stack_exchange::StackExchange>(),
    ListedReader::of::<gitlab::Gitlab>(),
    ListedReader::of::<discourse::Discourse>(),
    ListedReader::of::<twin::MarkdownTwin>(),
    ListedReader::of::<api_docs::ApiDocs>(),
    ListedReader::of::<docsify::Docsify>(),
];

/// The first request for a URL that is known by its shape.
pub fn for_url(url: &Url) -> Option<SiteRequest> {
    READERS.iter().find_map(|reader| (reader.for_url)(url))
}

/// The first request for a page whose content is better read elsewhere.
pub fn for_page(page: &SitePage) -> Option<SiteRequest> {
    READERS.iter().find_map(|reader| (reader.for_page)(page))
}

/// Fits a first request to the fragment that was asked for, and returns the anchor that this names.
pub fn apply_fragment(first: &mut SiteRequest, asked: &Url) -> Option<String> {
    (reader_of(first).apply_fragment)(first, asked)
}

fn reader_of(request: &SiteRequest) -> &'static ListedReader {
    READERS.iter().find(|reader| reader.name == request.reader).expect("the reader is listed")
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
    type Output = Result<SiteReading, SiteError>;

    fn run(self, body: &[u8]) -> Self::Output {
        let text = &encoding_rs::UTF_8.decode(body).0;
        let reply = SiteReply { url: &self.url, text, link_header: &self.link_header };
        (reader_of(&self.request).read)(&self.request, &reply)
    }
}
