//! Says what a rendering lacks and why: what stayed closed, and what failed.
//!
//! Labels and paths are the page's own words, so each is quoted and cut short.

use super::network::{FailedRequest, Traffic};
use super::policy;
use crate::http::secrets::Secrets;
use crate::output::notice::quoted;
use crate::runtime::page_effect::PageGaps;
use smartfetch_document::text::{and_more, listed};
use url::Url;

const MAX_LISTED_REQUESTS: usize = 5;
const MAX_LISTED_ORIGINS: usize = 3;

const UNSCROLLED: &str = "Parts that the page draws on scrolling were not all read, so a list or \
later sections may be incomplete.";

const FETCH_IT: &str = " For the server's message, fetch a URL that has status 500.";

/// Writes the notes about one page.
pub struct Report<'a> {
    /// The URL of the page.
    pub page: &'a Url,
    /// These are masked before a text is cut, which could leave half of one.
    pub secrets: Secrets,
}

impl Report<'_> {
    /// The notes on what exploring did not bring out.
    pub fn gaps(&self, gaps: &PageGaps) -> Vec<String> {
        let labels = listed(gaps.closed_labels.iter().map(|label| self.quoted(label)), usize::MAX);
        let closed = (gaps.closed_count > 0).then(|| {
            let which = match gaps.closed_count.saturating_sub(gaps.closed_labels.len()) {
                0 => labels,
                others if labels.is_empty() => format!("{others} with no label"),
                others => and_more(&labels, others),
            };
            format!("Some tabs or sections stayed closed, so their content is missing: {which}.")
        });
        closed.into_iter().chain(gaps.lacks_scrolled_parts.then(|| UNSCROLLED.into())).collect()
    }

    /// The note on the failed requests, each by its path if `is_detailed`, and else by its origin.
    pub fn failures(&self, traffic: &Traffic, is_detailed: bool) -> Option<String> {
        let mut failures: Vec<&FailedRequest> = traffic.failures.iter().collect();
        failures.retain(|failure| !policy::is_live_reload(failure.url.as_str()));
        failures.sort_by_key(|failure| {
            (!failure.lacked_headers, failure.url.origin() != self.page.origin())
        });
        // A development server answers for a file that does not compile with the compiler's words.
        let has_message =
            |failure: &&FailedRequest| failure.method == "GET" && failure.status == Some(500);
        let advice = if is_detailed && failures.iter().any(has_message) { FETCH_IT } else { "" };
        let described = failures.into_iter().map(|failure| {
            let FailedRequest { method, url, reason, lacked_headers, .. } = failure;
            let (path, origin) =
                (self.quoted(&self.path_of(url)), url.origin().ascii_serialization());
            match (lacked_headers, is_detailed) {
                (true, _) => {
                    format!("{method} {path} ({reason}; no POST gets the configured headers)")
                }
                (false, true) => format!("{method} {path} ({reason})"),
                (false, false) => format!("{origin} ({reason})"),
            }
        });
        let list = distinct_list(
            described,
            if is_detailed { MAX_LISTED_REQUESTS } else { MAX_LISTED_ORIGINS },
        )?;
        Some(format!(
            "Some of the page's requests failed, so parts may be missing: {list}.{advice}"
        ))
    }

    /// A URL without its query, which may hold a key, and without the page's own origin.
    pub fn path_of(&self, url: &Url) -> String {
        if url.origin() == self.page.origin() {
            url.path().into()
        } else {
            format!("{}{}", url.origin().ascii_serialization(), url.path())
        }
    }

    /// Some of the page's words, for use inside a note.
    pub fn quoted(&self, text: &str) -> String {
        quoted(&self.secrets.masked(text.into()))
    }
}

/// The first few different items, and how many others there are. `None` if there is no item.
pub fn distinct_list(items: impl IntoIterator<Item = String>, max_count: usize) -> Option<String> {
    let mut distinct: Vec<String> = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    (!distinct.is_empty()).then(|| listed(distinct, max_count))
}
