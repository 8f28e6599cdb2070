//! Adds to a 404 the pages that the URL was most likely meant for.

use super::budget::{Budget, Stop};
use super::web::{Purpose, SiteWeb};
use crate::error::Error;
use crate::fetch::Fetcher;
use smartfetch_formats::kind::SourceKind;
use std::rc::Rc;

/// A wrong URL may cost six further requests, and one of them may have asked for the page as HTML.
const MAX_REQUESTS: usize = 5;

/// The result has to be written within 3 seconds of the 404.
const TIMEOUT_MS: f64 = 2700.0;

/// Returns the error, with the site's pages that have like names if it is a 404 of a web page. An
/// API's 404 is an answer in itself, and costs no further request.
pub async fn with_suggestions(fetcher: &Fetcher<'_>, mut error: Error) -> Error {
    let Error::Status { status: 404, details, page: Some(page), .. } = &mut error else {
        return error;
    };
    if page.kind != SourceKind::Html {
        return error;
    }
    let (fetcher, budget) = (&fetcher.within(TIMEOUT_MS), Rc::new(Budget::new(MAX_REQUESTS)));
    let web = SiteWeb { fetcher, purpose: Purpose::Mend, referrer: &page.url, budget };
    let pages = smartfetch_crawl::mend(&web, &page.url, &fetcher.host.pace()).await;
    if web.budget.stopped() == Some(Stop::Refusal) {
        return Error::Refused { is_personal: true };
    }
    if !pages.is_empty() {
        details.push_str("\n\nThe site has these pages with like names, best first:");
        details.extend(pages.iter().flat_map(|url| ["\n", url.as_str()]));
    }
    error
}
