//! The arguments of `websearch`.

use super::table::{ArgumentKind, ArgumentTable, unknown_names_note, validate};
use crate::error::Error;
use crate::http::target::Target;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::query::MAX_VARIANTS;
use smartfetch_http::patterns::{is_under_domain, matches_wildcards};
use std::fmt;
use url::Url;

/// What the model is told of the tool on every turn.
pub const DESCRIPTION: &str = "Search the web for titles, URLs and excerpts. To get an answer in one \
call, set `read` and send `query_variants`: a paraphrase and likely identifiers.";

/// The arguments, which give the schema and the validation.
pub const TABLE: &ArgumentTable = &[
    ("query", ArgumentKind::RequiredText, "What to find"),
    ("read", ArgumentKind::Flag { default: false }, "Quote the best live pages"),
    ("query_variants", ArgumentKind::Phrases { max: MAX_VARIANTS }, "Other wordings"),
    ("numResults", ArgumentKind::Count { default: Some(8) }, "At most 100"),
    ("includeDomains", ArgumentKind::Texts, "Domains or paths"),
    ("excludeDomains", ArgumentKind::Texts, "Domains or paths"),
    (
        "recency",
        ArgumentKind::OptionalChoice(&["day", "week", "month", "year"]),
        "Only newer pages",
    ),
    ("type", ArgumentKind::Choice(&["auto", "fast", "deep"]), "A hint"),
    ("livecrawl", ArgumentKind::Choice(&["fallback", "preferred"]), "preferred skips caches"),
    ("contextMaxCharacters", ArgumentKind::Count { default: None }, "Size limit"),
];

const MAX_RESULTS: u64 = 100;

/// The arguments of a `websearch` call, validated and with their defaults.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SearchArguments {
    /// What to find.
    pub query: String,
    /// Whether the best results' pages are read.
    pub reads_pages: bool,
    /// The query and then its variants, by which the pages' passages are ranked.
    pub wordings: Vec<String>,
    /// A sentence that names the arguments that were ignored.
    pub unknown_names_note: Option<String>,
    /// The most results to show.
    pub count: usize,
    /// If there are any, each result is under one of these.
    pub included: Vec<DomainFilter>,
    /// No result is under any of these.
    pub excluded: Vec<DomainFilter>,
    /// How old a page may be.
    pub recency: Option<Recency>,
    /// Whether the provider is asked to favour speed.
    pub is_fast: bool,
    /// Whether stored results are avoided, both ours and the provider's.
    pub wants_fresh_pages: bool,
    /// The most characters of all results together.
    pub max_characters: Option<usize>,
}

impl SearchArguments {
    /// Validates what the model typed.
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let valid = validate(TABLE, given)?;
        let domains = |name: &'static str| -> Result<Vec<DomainFilter>, Error> {
            let typed = valid[name]
                .items()
                .iter()
                .map(|item| item.text().trim())
                .filter(|item| !item.is_empty());
            let problem =
                || "each item must be a domain, such as docs.rs or github.com/owner".into();
            typed
                .map(|item| {
                    DomainFilter::parse(item)
                        .ok_or_else(|| Error::Argument { name, problem: problem() })
                })
                .collect()
        };
        let wordings = [&valid["query"]].into_iter().chain(valid["query_variants"].items());
        Ok(Self {
            reads_pages: valid["read"] == true,
            wordings: wordings.map(|wording| wording.text().to_owned()).collect(),
            unknown_names_note: unknown_names_note(TABLE, given),
            query: valid["query"].text().to_owned(),
            count: valid["numResults"].as_u64().expect("validated").min(MAX_RESULTS) as usize,
            included: domains("includeDomains")?,
            excluded: domains("excludeDomains")?,
            recency: serde_json::from_value(valid["recency"].clone()).expect("validated"),
            is_fast: valid["type"] == "fast",
            wants_fresh_pages: valid["livecrawl"] == "preferred",
            max_characters: valid["contextMaxCharacters"].as_u64().map(|most| most as usize),
        })
    }

    /// Whether any domain is included or excluded.
    pub fn has_filter(&self) -> bool {
        !self.included.is_empty() || !self.excluded.is_empty()
    }

    /// Whether the domain filters allow a result with this URL.
    pub fn admits(&self, url: &Url) -> bool {
        let is_under = |filters: &[DomainFilter]| filters.iter().any(|filter| filter.covers(url));
        (self.included.is_empty() || is_under(&self.included)) && !is_under(&self.excluded)
    }
}

/// A domain with its subdomains, or one folder of it. It is displayed as `github.com/owner`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DomainFilter {
    /// In lower case, without `www.`.
    pub host: String,
    /// Empty for the whole domain. Otherwise it starts with a slash and does not end in one.
    pub path: String,
}

impl DomainFilter {
    /// Models also type a URL, `site:` or `*.` before the name, or `/*` after it.
    fn parse(typed: &str) -> Option<Self> {
        let url = Target::parse(typed.trim_start_matches("site:").trim_start_matches(['*', '.']))
            .ok()?
            .url;
        let host = url.host_str()?.trim_start_matches("www.").trim_end_matches('.');
        let path = url.path().trim_end_matches("/**").trim_end_matches("/*").trim_end_matches('/');
        Some(Self { host: host.into(), path: path.into() })
    }

    /// Whether it names only a part of its domain.
    pub fn has_path(&self) -> bool {
        !self.path.is_empty()
    }

    /// A path covers whole segments, in any case, since code hosts ignore the case of names.
    fn covers(&self, url: &Url) -> bool {
        let (pattern, path) = (format!("{}/*", self.path), format!("{}/", url.path()));
        is_under_domain(url.host_str().unwrap_or(""), &self.host)
            && matches_wildcards(&pattern.to_ascii_lowercase(), &path.to_ascii_lowercase())
    }
}

impl fmt::Display for DomainFilter {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        write!(output, "{}{}", self.host, self.path)
    }
}

/// The span, up to now, in which a result was published or changed.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Recency {
    Day,
    Week,
    Month,
    Year,
}

impl Recency {
    /// Returns the argument's value, which is also what most providers call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
            Self::Year => "year",
        }
    }

    /// Returns its length, for a provider that takes a date.
    pub fn days(self) -> i64 {
        match self {
            Self::Day => 1,
            Self::Week => 7,
            Self::Month => 31,
            Self::Year => 365,
        }
    }
}
