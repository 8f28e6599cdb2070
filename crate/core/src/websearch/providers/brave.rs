//! Brave Search. <https://api-dashboard.search.brave.com/app/documentation/web-search>

use super::provider::{
    Cause, Inquiry, ProviderRequest, Reading, Refusal, SearchProvider, in_json, without_markup,
};
use crate::arguments::websearch::Recency;
use crate::http::head::Head;
use crate::websearch::results::SearchResult;
use serde_json::Value;
use smartfetch_document::json::Lenient;

const MAX_RESULTS: usize = 20;

/// The provider `brave`.
pub struct Brave;

impl SearchProvider for Brave {
    const NAME: &'static str = "Brave";
    const ENDPOINT: Option<&'static str> = Some("https://api.search.brave.com/res/v1/web/search");
    const NEEDS_KEY: bool = true;
    const MAX_RESULTS: Option<usize> = Some(MAX_RESULTS);

    fn request(inquiry: Inquiry) -> ProviderRequest {
        let freshness = inquiry.search.recency.map(|recency| match recency {
            Recency::Day => "pd",
            Recency::Week => "pw",
            Recency::Month => "pm",
            Recency::Year => "py",
        });
        let mut url = inquiry.endpoint.clone();
        (url.query_pairs_mut())
            .append_pair("q", &inquiry.search.query)
            .append_pair("count", &inquiry.count(MAX_RESULTS).to_string())
            // Its spelling check could change an identifier.
            .extend_pairs([
                ("result_filter", "web"),
                ("text_decorations", "false"),
                ("spellcheck", "false"),
            ])
            .extend_pairs(freshness.map(|freshness| ("freshness", freshness)))
            .extend_pairs(goggle(&inquiry).map(|goggle| ("goggles", goggle)));
        ProviderRequest::get(url).header("x-subscription-token", inquiry.key.unwrap_or(""))
    }

    fn results(body: &[u8], _has_ended: bool) -> Option<Reading> {
        // A search that finds nothing has no `web`.
        in_json(body, |reply| {
            let is_search = ["web", "query"].iter().any(|key| reply[key].is_object())
                || reply["type"] == "search";
            is_search.then(|| Ok(reply["web"]["results"].items().iter().map(result).collect()))
        })
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        let message = body["error"]["detail"].text();
        match body["error"]["code"].text() {
            "SUBSCRIPTION_TOKEN_INVALID" => Refusal::new(Cause::Key, message),
            "QUOTA_LIMITED" => Refusal::new(Cause::Credit, message),
            _ => Refusal::of_status(status, message),
        }
    }

    /// Each of these headers has a number for the second and one for the month. A limit of 0 is none.
    fn wait_ms(head: &Head, now_ms: f64) -> Option<f64> {
        let numbers =
            |name| head.list(name).filter_map(|number| number.parse().ok()).collect::<Vec<u32>>();
        let [limits, remaining, resets] =
            ["x-ratelimit-limit", "x-ratelimit-remaining", "x-ratelimit-reset"].map(numbers);
        let is_spent =
            |window: &usize| remaining.get(*window) == Some(&0) && limits.get(*window) != Some(&0);
        let seconds = (0..resets.len()).filter(is_spent).map(|window| resets[window]).max();
        seconds.map(|seconds| f64::from(seconds) * 1000.0).or_else(|| head.wait_ms(now_ms))
    }
}

/// Writes the domain filters as a goggle, which is Brave's language for ranking rules.
/// <https://github.com/brave/goggles-quickstart>
fn goggle(inquiry: &Inquiry) -> Option<String> {
    let included = &inquiry.search.included;
    let mut rules = Vec::from_iter((!included.is_empty()).then(|| "$discard".to_owned()));
    rules.extend(included.iter().map(|filter| format!("{}$site={}", filter.path, filter.host)));
    rules.extend(inquiry.excluded_hosts().iter().map(|host| format!("$discard,site={host}")));
    (!rules.is_empty()).then(|| rules.join("\n"))
}

fn result(result: &Value) -> SearchResult {
    let excerpts = [&result["description"]].into_iter().chain(result["extra_snippets"].items());
    let snippet = excerpts.map(Value::text).collect::<Vec<_>>().join("\n");
    let title = without_markup(result["title"].text());
    SearchResult::new(
        &title,
        result["url"].text(),
        result["page_age"].text(),
        &without_markup(&snippet),
    )
}
