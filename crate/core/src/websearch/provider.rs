//! The search services, each an MCP server that takes one `tools/call` with no `initialize`.

pub mod reply;
pub(crate) mod results;

use crate::arguments::websearch::SearchArguments;
use crate::options::Environment;
use crate::policy::secrets::Secrets;
use serde_json::json;
use url::Url;

/// Exa's plain tool takes no filter, and this one is offered only when the URL names it.
const EXA_FILTERING_TOOL: &str = "web_search_advanced_exa";

/// That tool would otherwise send the whole text of each page.
const EXA_TEXT_CHARACTERS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provider {
    Exa,
    Parallel,
}

use Provider::{Exa, Parallel};

impl Provider {
    pub fn named(id: &str) -> Option<Self> {
        [Exa, Parallel].into_iter().find(|provider| provider.id() == id)
    }

    pub fn id(self) -> &'static str {
        match self {
            Exa => "exa",
            Parallel => "parallel",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Exa => "Exa",
            Parallel => "Parallel",
        }
    }

    fn key(self, environment: Environment) -> Option<String> {
        let key = environment(if self == Exa { "EXA_API_KEY" } else { "PARALLEL_API_KEY" })?;
        Some(key.trim().to_owned()).filter(|key| !key.is_empty())
    }

    pub fn url(self, configured: Option<&str>, arguments: &SearchArguments) -> Url {
        let usual =
            if self == Exa { "https://mcp.exa.ai/mcp" } else { "https://search.parallel.ai/mcp" };
        let mut url = Url::parse(configured.unwrap_or(usual)).expect("options are validated");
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

    pub fn headers(self, environment: Environment) -> Vec<(String, String)> {
        let usual = [
            ("content-type", "application/json"),
            ("accept", "application/json, text/event-stream"),
        ];
        let key = self.key(environment).map(|key| match self {
            Exa => ("x-api-key".into(), key),
            Parallel => ("authorization".into(), format!("Bearer {key}")),
        });
        usual.into_iter().map(|(name, value)| (name.into(), value.into())).chain(key).collect()
    }

    pub fn request(self, search: &SearchArguments) -> String {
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

/// Our option wins over OpenCode's variables. A provider that is named is the only one asked.
pub(crate) fn order(configured: Vec<Provider>, environment: Environment) -> Vec<Provider> {
    let is_on = |name| {
        environment(name).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    };
    if !configured.is_empty() {
        configured
    } else if let Some(named) =
        environment("OPENCODE_WEBSEARCH_PROVIDER").as_deref().and_then(Provider::named)
    {
        vec![named]
    } else if is_on("OPENCODE_ENABLE_PARALLEL") || is_on("OPENCODE_EXPERIMENTAL_PARALLEL") {
        vec![Parallel, Exa]
    } else {
        vec![Exa, Parallel]
    }
}

pub(crate) fn secrets(environment: Environment) -> Secrets {
    let mut secrets = Secrets::default();
    [Exa, Parallel]
        .iter()
        .filter_map(|provider| provider.key(environment))
        .for_each(|key| secrets.add(&key));
    secrets
}
