//! A page that names its own Markdown form. <https://llmstxt.org/>

use super::reader::{DownloadedPage, SiteReader};
use super::request::{Endpoint, ReaderRequest};
use serde::{Deserialize, Serialize};
use smartfetch_html::metadata;
use smartfetch_http::links::{in_header, is_twin};

/// The reader of a page's Markdown twin.
#[derive(Serialize, Deserialize)]
pub struct MarkdownTwin;

impl SiteReader for MarkdownTwin {
    const NAME: &'static str = "markdown_twin";

    fn for_page(page: &DownloadedPage) -> Option<ReaderRequest> {
        if !(page.is_stub || page.lacks_tabs) {
            return None;
        }
        let in_header =
            || page.url.join(in_header(page.link_header, is_twin)?).ok().map(String::from);
        Some(Self.at(metadata::twin_url(page.page, is_twin).or_else(in_header)?))
    }

    fn endpoint(&self) -> Endpoint {
        Endpoint::MarkdownSource
    }
}
