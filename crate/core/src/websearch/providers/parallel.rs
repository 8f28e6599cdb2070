//! Parallel, through its hosted MCP server. <https://docs.parallel.ai/integrations/mcp/search-mcp>

use super::mcp;
use super::provider::{Inquiry, ProviderRequest, Reading, Refusal, SearchProvider};
use serde_json::{Value, json};

/// The provider `parallel`.
pub struct Parallel;

impl SearchProvider for Parallel {
    const NAME: &'static str = "Parallel";
    const ENDPOINT: Option<&'static str> = Some("https://search.parallel.ai/mcp");
    const HAS_RECENCY: bool = false;
    const IS_STREAMED: bool = true;

    /// Its tool takes no filter, so the included domains are named in the objective.
    fn request(Inquiry { search, endpoint, key, .. }: Inquiry) -> ProviderRequest {
        let mut objective = search.query.clone();
        if !search.included.is_empty() {
            let sites: Vec<String> = search.included.iter().map(ToString::to_string).collect();
            objective += &format!(" (from {})", sites.join(" or "));
        }
        let arguments = json!({ "objective": objective, "search_queries": [search.query] });
        mcp::request(endpoint, "web_search", arguments).bearer(key)
    }

    fn results(body: &[u8], has_ended: bool) -> Option<Reading> {
        mcp::results(body, has_ended)
    }

    fn refusal(status: u16, body: &Value) -> Refusal {
        mcp::refusal(status, body)
    }
}
