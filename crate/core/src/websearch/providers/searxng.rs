//! A SearXNG instance of the user's own. <https://docs.searxng.org/dev/search_api.html>

use super::provider::{Cause, Inquiry, ProviderRequest, Reading, Refusal, SearchProvider, in_json};
use crate::websearch::results::SearchResult;
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::text::listed;

const MAX_LISTED_ENGINES: usize = 5;

/// The provider `searxng`.
pub struct Searxng;

impl SearchProvider for Searxng {
    const NAME: &'static str = "SearXNG";
    const ENDPOINT: Option<&'static str> = None;

    fn request(inquiry: Inquiry) -> ProviderRequest {
        let mut url = inquiry.endpoint.clone();
        // People also give the address of the search page itself, even with a query.
        let base = inquiry.endpoint.path().trim_end_matches('/').trim_end_matches("/search");
        url.set_path(&format!("{base}/search"));
        let is_ours = |name: &str| ["q", "format", "time_range"].contains(&name);
        let query = inquiry.with_site_operators(&without_commands(&inquiry.search.query));
        (url.query_pairs_mut().clear())
            .extend_pairs(inquiry.endpoint.query_pairs().filter(|(name, _)| !is_ours(name)))
            .extend_pairs([("q", &*query), ("format", "json")])
            .extend_pairs(inquiry.search.recency.map(|recency| ("time_range", recency.name())));
        ProviderRequest::get(url)
    }

    fn results(body: &[u8], _has_ended: bool) -> Option<Reading> {
        in_json(body, |reply| {
            let (results, failed) =
                (reply["results"].as_array()?, reply["unresponsive_engines"].items());
            if results.is_empty() && !failed.is_empty() {
                let engines = failed
                    .iter()
                    .map(|engine| format!("{}: {}", engine[0].text(), engine[1].text()));
                let cause = "its engines failed, so wait or enable others in its settings.yml";
                return Some(Err(Refusal::new(
                    Cause::Explained(cause.into()),
                    &listed(engines, MAX_LISTED_ENGINES),
                )));
            }
            Some(Ok(results.iter().map(result).collect()))
        })
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        let explained = |words: &str| Refusal::new(Cause::Explained(words.into()), "");
        match status {
            401 => explained(
                "it wants credentials, so give them for its origin in the option webfetch.headers",
            ),
            403 => explained(
                "its JSON output is off, so add json to search.formats in its settings.yml",
            ),
            404 => explained(
                "it is not at this address, so check the option websearch.endpoints.searxng",
            ),
            429 => explained(
                "its limiter refused the request, so set server.limiter to false or add this machine to pass_ip",
            ),
            _ => Refusal::new(Cause::Unknown, body["error"].text()),
        }
    }
}

fn result(result: &Value) -> SearchResult {
    let [title, url, published, snippet] =
        ["title", "url", "publishedDate", "content"].map(|key| result[key].text());
    SearchResult::new(title, url, published, snippet)
}

/// SearXNG reads a word that starts with `:`, `!` or `<` as a language, an engine or a timeout, and
/// drops it from the query. In quotes, CSS's `:has` and Kotlin's `!!` are searched for.
fn without_commands(query: &str) -> String {
    let word = |word: &str| {
        if word.starts_with([':', '!', '<']) { format!("\"{word}\"") } else { word.to_owned() }
    };
    query.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}
