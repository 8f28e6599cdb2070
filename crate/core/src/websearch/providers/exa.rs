//! Exa, through its hosted MCP server. <https://github.com/exa-labs/exa-mcp-server>

use super::mcp;
use super::provider::{Inquiry, ProviderRequest, Reading, Refusal, SearchProvider};
use crate::arguments::websearch::DomainFilter;
use serde_json::{Value, json};

/// The plain tool takes no filter, and this one is offered only when the URL names it.
const FILTERING_TOOL: &str = "web_search_advanced_exa";

/// That tool would otherwise send the whole text of each page.
const TEXT_CHARACTERS: usize = 2000;

/// The provider `exa`.
pub struct Exa;

impl SearchProvider for Exa {
    const NAME: &'static str = "Exa";
    const ENDPOINT: Option<&'static str> = Some("https://mcp.exa.ai/mcp");
    const IS_STREAMED: bool = true;

    fn request(inquiry: Inquiry) -> ProviderRequest {
        let (search, mut url) = (inquiry.search, inquiry.endpoint.clone());
        let mut arguments = json!({ "query": search.query, "numResults": search.count });
        let mut tool = "web_search_exa";
        if search.has_filter() || search.recency.is_some() {
            tool = FILTERING_TOOL;
            let pairs = url.query().unwrap_or("").split('&');
            let others = pairs.filter(|pair| !pair.is_empty() && !pair.starts_with("tools="));
            let query: String = others.flat_map(|pair| [pair, "&"]).collect();
            url.set_query(Some(&format!("{query}tools={tool}")));
            let domains = |filters: &[DomainFilter]| {
                (!filters.is_empty()).then(|| filters.iter().map(ToString::to_string).collect())
            };
            for (name, value) in [
                ("textMaxCharacters", Some(TEXT_CHARACTERS.into())),
                ("enableHighlights", Some(true.into())),
                ("includeDomains", domains(&search.included)),
                ("excludeDomains", domains(&search.excluded)),
                ("startPublishedDate", inquiry.earliest_day().map(Value::from)),
                ("type", search.is_fast.then(|| "fast".into())),
                ("maxAgeHours", search.wants_fresh_pages.then(|| 0.into())),
            ] {
                if let Some(value) = value {
                    arguments[name] = value;
                }
            }
        }
        let request = mcp::request(url, tool, arguments);
        match inquiry.key {
            Some(key) => request.header("x-api-key", key),
            None => request,
        }
    }

    fn results(body: &[u8], has_ended: bool) -> Option<Reading> {
        mcp::results(body, has_ended)
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        mcp::refusal(status, body)
    }
}
