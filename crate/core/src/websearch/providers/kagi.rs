//! Kagi, in version 1 of its API. <https://github.com/kagisearch/kagi-openapi-python>

use super::provider::{
    Cause, Inquiry, ProviderRequest, Reading, Refusal, SearchProvider, in_json, without_markup,
};
use crate::websearch::results::SearchResult;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;

const MAX_LIMIT: usize = 1024;

/// The provider `kagi`.
pub struct Kagi;

impl SearchProvider for Kagi {
    const NAME: &'static str = "Kagi";
    const ENDPOINT: Option<&'static str> = Some("https://kagi.com/api/v1/search");
    const NEEDS_KEY: bool = true;

    fn request(inquiry: Inquiry) -> ProviderRequest {
        let search = inquiry.search;
        let mut body = json!({ "query": search.query, "limit": inquiry.count(MAX_LIMIT) });
        // A lens takes only whole domains.
        if search.included.iter().any(|filter| filter.has_path()) {
            body["query"] = inquiry.with_site_operators(&search.query).into();
        }
        if !search.included.is_empty() {
            body["lens"]["sites_included"] =
                search.included.iter().map(|filter| &*filter.host).collect();
        }
        if let hosts @ [_, ..] = &inquiry.excluded_hosts()[..] {
            body["lens"]["sites_excluded"] = hosts.into();
        }
        if let Some(day) = inquiry.earliest_day() {
            body["filters"]["after"] = day.into();
        }
        ProviderRequest::post(inquiry.endpoint, &body).bearer(inquiry.key)
    }

    fn results(body: &[u8], _has_ended: bool) -> Option<Reading> {
        in_json(body, |reply| {
            reply["data"]
                .is_object()
                .then(|| Ok(reply["data"]["search"].items().iter().map(result).collect()))
        })
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        let error = &body["error"][0];
        let message = error["message"].as_str().unwrap_or(error["code"].text());
        match status {
            403 => {
                let cause =
                    "the key may not be used from this address, so allow that at kagi.com/api";
                Refusal::new(Cause::Explained(cause.into()), message)
            }
            _ => Refusal::of_status(status, message),
        }
    }
}

fn result(result: &Value) -> SearchResult {
    let [title, snippet] = ["title", "snippet"].map(|key| without_markup(result[key].text()));
    SearchResult::new(&title, result["url"].text(), result["time"].text(), &snippet)
}
