//! Tavily. <https://docs.tavily.com/documentation/api-reference/endpoint/search>

use super::provider::{Cause, Inquiry, ProviderRequest, Reading, Refusal, SearchProvider, in_json};
use crate::websearch::results::SearchResult;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;

const MAX_RESULTS: usize = 20;

/// The provider `tavily`.
pub struct Tavily;

impl SearchProvider for Tavily {
    const NAME: &'static str = "Tavily";
    const ENDPOINT: Option<&'static str> = Some("https://api.tavily.com/search");
    const MAX_RESULTS: Option<usize> = Some(MAX_RESULTS);

    fn request(inquiry: Inquiry) -> ProviderRequest {
        let search = inquiry.search;
        let mut body = json!({ "query": search.query, "max_results": inquiry.count(MAX_RESULTS) });
        if !search.included.is_empty() {
            body["include_domains"] = search.included.iter().map(ToString::to_string).collect();
        }
        if let hosts @ [_, ..] = &inquiry.excluded_hosts()[..] {
            body["exclude_domains"] = hosts.into();
        }
        if let Some(recency) = search.recency {
            body["time_range"] = recency.name().into();
        }
        if search.is_fast {
            body["search_depth"] = "fast".into();
        }
        let request = ProviderRequest::post(inquiry.endpoint, &body)
            .header("x-client-name", "opencode-smartfetch");
        match inquiry.key {
            None => request.header("x-tavily-access-mode", "keyless"),
            key => request.bearer(key),
        }
    }

    fn results(body: &[u8], _has_ended: bool) -> Option<Reading> {
        in_json(body, |reply| Some(Ok(reply["results"].as_array()?.iter().map(result).collect())))
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        // Only the limits of the mode without a key come in this shape, with several statuses.
        let keyless = &body["error"];
        if keyless["code"].is_string() {
            let wait_seconds = keyless["retry_after_seconds"].as_f64();
            return Refusal {
                wait_seconds,
                ..Refusal::new(Cause::RateLimit, keyless["message"].text())
            };
        }
        let message = body["detail"]["error"].text();
        match status {
            432 | 433 => Refusal::new(Cause::Credit, message),
            _ => Refusal::of_status(status, message),
        }
    }
}

fn result(result: &Value) -> SearchResult {
    let [title, url, published, snippet] =
        ["title", "url", "published_date", "content"].map(|key| result[key].text());
    SearchResult::new(title, url, published, snippet)
}
