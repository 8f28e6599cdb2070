//! The search services, each an MCP server that takes one `tools/call` with no `initialize`.

use crate::arguments::websearch::SearchArguments;
use crate::options::Provider::{self, Exa, Parallel};
use serde_json::json;
use url::Url;

/// Exa's plain tool takes no filter, and this one is offered only when the URL names it.
const EXA_FILTERING_TOOL: &str = "web_search_advanced_exa";

/// That tool would otherwise send the whole text of each page.
const EXA_TEXT_CHARACTERS: usize = 2000;

impl Provider {
    pub(super) fn name(self) -> &'static str {
        match self {
            Exa => "Exa",
            Parallel => "Parallel",
        }
    }

    pub(super) fn url(self, configured: Option<&Url>, arguments: &SearchArguments) -> Url {
        let usual =
            if self == Exa { "https://mcp.exa.ai/mcp" } else { "https://search.parallel.ai/mcp" };
        let mut url =
            configured.cloned().unwrap_or_else(|| Url::parse(usual).expect("it is a URL"));
        if self == Exa && arguments.has_filter() {
            let others = url
                .query()
                .unwrap_or("")
                .split('&')
                .filter(|it| !it.is_empty() && !it.starts_with("tools="));
            let query: String = others.flat_map(|pair| [pair, "&"]).collect();
            url.set_query(Some(&format!("{query}tools={EXA_FILTERING_TOOL}")));
        }
        url
    }

    pub(super) fn headers(self, key: Option<&String>) -> Vec<(String, String)> {
        let usual = [
            ("content-type", "application/json"),
            ("accept", "application/json, text/event-stream"),
        ];
        let key = key.map(|key| match self {
            Exa => ("x-api-key".into(), key.clone()),
            Parallel => ("authorization".into(), format!("Bearer {key}")),
        });
        usual.into_iter().map(|(name, value)| (name.into(), value.into())).chain(key).collect()
    }

    pub(super) fn request(self, search: &SearchArguments) -> String {
        let mut arguments = json!({ "query": search.query, "numResults": search.count });
        let mut tool = "web_search_exa";
        if self == Parallel {
            let sites = search.included.join(" or ");
            let objective = if sites.is_empty() {
                search.query.clone()
            } else {
                format!("{} (from {sites})", search.query)
            };
            (tool, arguments) =
                ("web_search", json!({ "objective": objective, "search_queries": [search.query] }));
        } else if search.has_filter() {
            tool = EXA_FILTERING_TOOL;
            arguments["textMaxCharacters"] = EXA_TEXT_CHARACTERS.into();
            arguments["enableHighlights"] = true.into();
            for (name, value, is_wanted) in [
                ("includeDomains", search.included.clone().into(), !search.included.is_empty()),
                ("excludeDomains", search.excluded.clone().into(), !search.excluded.is_empty()),
                ("type", "fast".into(), search.is_fast),
                ("maxAgeHours", 0.into(), search.wants_fresh_pages),
            ] {
                if is_wanted {
                    arguments[name] = value;
                }
            }
        }
        format!(
            r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{tool}","arguments":{arguments}}}}}"#
        )
    }
}
