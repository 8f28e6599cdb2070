//! Remembers which sites and pages are better asked for HTML than for Markdown.

use crate::http::head::Head;
use lru::LruCache;
use rustc_hash::FxBuildHasher;
use smartfetch_http::media_type::{essence, is_markdown_path};
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use url::{Origin, Url};

const MAX_ENTRIES: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// Cloudflare, and the plugins that copy it, put this on Markdown that they made from the HTML.
/// <https://developers.cloudflare.com/fundamentals/reference/markdown-for-agents/>
const CONVERSION_HEADER: &str = "x-markdown-tokens";

/// What an origin has shown of its Markdown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkdownSupport {
    /// It failed in the same way when asked for HTML, so its errors are not worth a second request.
    Absent,
    /// It has answered with Markdown, or has said that its answers depend on `Accept`.
    Offered,
    /// Its Markdown is an automatic conversion, or has been worse than the page.
    Poor,
}

/// What has been learned about the forms that sites serve.
pub struct Forms {
    origins: LruCache<Origin, MarkdownSupport>,
    /// Hashes of the pages that are read as HTML, although their origin's Markdown may be good.
    html_pages: LruCache<u64, ()>,
}

impl Default for Forms {
    fn default() -> Self {
        Self { origins: LruCache::sparse(MAX_ENTRIES), html_pages: LruCache::sparse(MAX_ENTRIES) }
    }
}

impl Forms {
    /// Returns what is known of the URL's origin.
    pub fn support(&mut self, url: &Url) -> Option<MarkdownSupport> {
        self.origins.get(&url.origin()).copied()
    }

    /// Replaces what is known of the URL's origin.
    pub fn learn(&mut self, url: &Url, support: MarkdownSupport) {
        self.origins.put(url.origin(), support);
    }

    /// Learns from the response to a request that asked `url` for Markdown.
    pub fn observe(&mut self, url: &Url, head: &Head) {
        // A file that is named as Markdown says nothing about the site's pages.
        if is_markdown_path(url.path()) || self.support(url) == Some(MarkdownSupport::Poor) {
            return;
        }
        let is_markdown = head
            .header("content-type")
            .and_then(essence)
            .is_some_and(|name| name == "text/markdown");
        let location = head.header("location").and_then(|location| url.join(location).ok());
        if is_markdown && head.header(CONVERSION_HEADER).is_some() {
            self.learn(url, MarkdownSupport::Poor);
        } else if is_markdown
            || head.list("vary").any(|name| name == "accept")
            || location.is_some_and(|to| is_markdown_path(to.path()))
        {
            self.learn(url, MarkdownSupport::Offered);
        }
    }

    /// Has this one page asked for HTML from now on.
    pub fn choose_html_for_page(&mut self, url: &Url) {
        self.html_pages.put(FxBuildHasher.hash_one(url), ());
    }

    /// Whether an earlier call found that this URL is better asked for HTML.
    pub fn prefers_html(&mut self, url: &Url) -> bool {
        self.support(url) == Some(MarkdownSupport::Poor)
            || self.html_pages.get(&FxBuildHasher.hash_one(url)).is_some()
    }
}
