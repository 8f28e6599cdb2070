//! The arguments of `websearch`.

use super::table::{ArgumentKind, ArgumentTable, validate};
use crate::error::Error;
use crate::http::target::Target;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;

pub const DESCRIPTION: &str = "Search the web. Returns titles, URLs and excerpts. Describe the page \
that you want to find, with the year for recent topics, then read a result with webfetch.";

pub const TABLE: &ArgumentTable = &[
    ("query", ArgumentKind::RequiredText, "What to find"),
    ("numResults", ArgumentKind::Count { default: Some(8) }, "How many results, at most 100"),
    ("includeDomains", ArgumentKind::Texts, "Only results from these domains"),
    ("excludeDomains", ArgumentKind::Texts, "No results from these domains"),
    ("type", ArgumentKind::Choice(&["auto", "fast", "deep"]), "A hint to the provider"),
    ("livecrawl", ArgumentKind::Choice(&["fallback", "preferred"]), "A hint to the provider"),
    (
        "contextMaxCharacters",
        ArgumentKind::Count { default: None },
        "Most characters of all results",
    ),
];

const MAX_RESULTS: u64 = 100;

/// The arguments of a `websearch` call, validated and with their defaults.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SearchArguments {
    pub query: String,
    pub count: usize,
    /// Host names, in lower case.
    pub included: Vec<String>,
    pub excluded: Vec<String>,
    pub is_fast: bool,
    pub wants_fresh_pages: bool,
    pub max_characters: Option<usize>,
}

impl SearchArguments {
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let valid = validate(TABLE, given)?;
        let domains = |name: &'static str| -> Result<Vec<String>, Error> {
            let typed =
                valid[name].items().iter().map(|it| it.text().trim()).filter(|it| !it.is_empty());
            let problem = || "each item must be a domain, such as docs.rs".into();
            typed
                .map(|it| domain(it).ok_or_else(|| Error::Argument { name, problem: problem() }))
                .collect()
        };
        Ok(Self {
            query: valid["query"].text().to_owned(),
            count: valid["numResults"].as_u64().expect("validated").min(MAX_RESULTS) as usize,
            included: domains("includeDomains")?,
            excluded: domains("excludeDomains")?,
            is_fast: valid["type"] == "fast",
            wants_fresh_pages: valid["livecrawl"] == "preferred",
            max_characters: valid["contextMaxCharacters"].as_u64().map(|it| it as usize),
        })
    }

    pub fn has_filter(&self) -> bool {
        !self.included.is_empty() || !self.excluded.is_empty()
    }
}

/// Models also type a URL, or `*.` before the name.
fn domain(typed: &str) -> Option<String> {
    let url = Target::parse(typed.trim_start_matches(['*', '.'])).ok()?.url;
    Some(url.host_str()?.trim_start_matches("www.").to_owned())
}
