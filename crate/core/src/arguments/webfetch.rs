//! The arguments of `webfetch`.

use super::table::{ArgumentKind, ArgumentTable, validate};
use crate::error::Error;
use crate::http::target::Target;
use serde::Deserialize;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::query::MAX_VARIANTS;

pub const DESCRIPTION: &str = "Read a URL: a web page, PDF, source file, JSON, GitHub issue or \
diff, forum thread or API spec. Returns the main content as Markdown with exact code and tables. A \
long result comes in pages, and any cut or failure is stated. To spend few tokens on a long \
document: `outline` lists its parts, `section` (or a #fragment) reads one, and `query` gives the best \
passages word for word. With a query, send `query_variants`: a paraphrase in the docs' own terms, and \
the identifiers that you expect. If you know the site but not the page, give its docs URL and \
scope=site.";

/// Follows the description on a host that can prompt a model.
pub const PROMPT_HINT: &str = "`prompt` has a small model answer in place of the text.";

pub const TABLE: &ArgumentTable = &[
    ("url", ArgumentKind::RequiredText, "An http or https URL"),
    ("format", ArgumentKind::Choice(&["markdown", "text", "html"]), "Output format"),
    ("timeout", ArgumentKind::Seconds { default: 30, max: 120 }, "Seconds, at most 120"),
    ("prompt", ArgumentKind::Text, "A task for a small model that reads the page"),
    ("extract_main", ArgumentKind::Flag { default: true }, "False gives the whole page"),
    (
        "prefer_llms_txt",
        ArgumentKind::Choice(&["auto", "always", "never"]),
        "Read the site's llms.txt",
    ),
    ("include_metadata", ArgumentKind::Flag { default: true }, "Start with YAML frontmatter"),
    ("save_binary", ArgumentKind::Flag { default: false }, "Write a binary file to disk"),
    (
        "section",
        ArgumentKind::Text,
        "A heading, anchor, function or class name, --option, section number, or JSON Pointer or key",
    ),
    (
        "outline",
        ArgumentKind::Flag { default: false },
        "Only list the headings, definitions or JSON keys",
    ),
    ("query", ArgumentKind::Text, "A question or keywords, to get the best passages"),
    ("query_variants", ArgumentKind::Phrases { max: MAX_VARIANTS }, "Other wordings of the query"),
    ("scope", ArgumentKind::Choice(&["page", "site"]), "site searches all under the URL's folder"),
    ("page", ArgumentKind::Count { default: Some(1) }, "Which page of a long result"),
    ("render", ArgumentKind::Choice(&["auto", "always", "never"]), "Run scripts in a browser"),
    ("refresh", ArgumentKind::Flag { default: false }, "Bypass the cache"),
];

/// These change how a result is got, and not what its pages hold.
const INCIDENTAL: [&str; 5] = ["timeout", "prompt", "save_binary", "page", "refresh"];

/// When a site's llms.txt is read in place of its page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LlmsPreference {
    Auto,
    Always,
    Never,
}

/// When a browser runs the page's scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RenderPreference {
    Auto,
    Always,
    Never,
}

/// What a query or a prompt searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum QueryScope {
    Page,
    Site,
}

/// The arguments of a `webfetch` call, validated and with their defaults.
#[derive(Deserialize)]
pub(crate) struct Arguments {
    #[serde(rename = "url")]
    pub target: Target,
    pub format: Format,
    #[serde(rename = "timeout")]
    pub timeout_seconds: f64,
    pub prompt: Option<String>,
    pub extract_main: bool,
    pub prefer_llms_txt: LlmsPreference,
    pub include_metadata: bool,
    pub save_binary: bool,
    pub section: Option<String>,
    pub outline: bool,
    pub query: Option<String>,
    query_variants: Option<Vec<String>>,
    pub scope: QueryScope,
    /// `None` unless it was given.
    pub page: Option<usize>,
    pub render: RenderPreference,
    pub refresh: bool,
    /// The fewest arguments that ask for the same result again.
    pub paging_arguments: Value,
}

impl Arguments {
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let mut valid = validate(TABLE, given)?;
        let target = Target::parse(valid["url"].as_str().expect("it is required"))
            .map_err(|problem| Error::Argument { name: "url", problem: problem.to_string() })?;
        valid["url"] = target.typed.as_str().into();
        if valid["query"].is_null() && valid["prompt"].is_null() {
            // Variants of no query are still a question.
            valid["query"] = valid["query_variants"][0].clone();
            if valid["query"].is_null() && valid["scope"] == "site" {
                let problem = "a site is searched for a `query` or `prompt`, so give one".into();
                return Err(Error::Argument { name: "scope", problem });
            }
        }
        let mut paging_arguments = Value::Null;
        for (name, kind, _) in TABLE {
            if !INCIDENTAL.contains(name) && valid[name] != kind.default() {
                paging_arguments[name] = valid[name].clone();
            }
        }
        valid["paging_arguments"] = paging_arguments;
        if given["page"].is_null() {
            valid["page"] = Value::Null;
        }
        Ok(serde_json::from_value(valid).expect("each value was validated"))
    }

    /// The query, or else the prompt, and then its variants.
    pub fn wordings(&self) -> Vec<String> {
        let question = self.query.iter().chain(&self.prompt).take(1);
        question.chain(self.query_variants.iter().flatten()).cloned().collect()
    }

    /// Whether the call is after a part of the document.
    pub fn is_narrowed(&self) -> bool {
        self.section.is_some() || self.query.is_some() || self.prompt.is_some()
    }
}
