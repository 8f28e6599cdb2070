//! The arguments of `webfetch`.

use super::table::{ArgumentKind, ArgumentTable, unknown_names_note, validate};
use crate::error::Error;
use crate::http::target::Target;
use serde::Deserialize;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::query::MAX_VARIANTS;
use smartfetch_document::query::literal::MAX_LITERAL_BYTES;

/// What the model is told of the tool. With the schema it is sent on every turn, so the two stay
/// under 750 tokens.
pub const DESCRIPTION: &str = "Read a URL as Markdown with exact code and tables: a web page, PDF, \
Office file, archive, source file, JSON, GitHub issue or diff, forum thread or API spec. GET only. \
Long results come in pages; any cut or failure is stated. Cheapest: `query` plus `query_variants` \
gives the best passages verbatim, and says if a name is absent. `find` counts exact text, \
`outline` lists the parts, `section` (or a #fragment) reads one. Unsure of the page? Give any URL \
of the docs and scope=site, with `query`, `find` or `outline`.";

/// Follows the description on a host that can prompt a model.
pub const PROMPT_HINT: &str = "`prompt` has a small model answer instead.";

/// The arguments of `webfetch`.
pub const TABLE: &ArgumentTable = &[
    ("url", ArgumentKind::RequiredText, "An http(s) URL"),
    ("format", ArgumentKind::Choice(&["markdown", "text", "html"]), "Output format"),
    ("timeout", ArgumentKind::Seconds { default: 30, max: 120 }, "Seconds, at most 120"),
    ("prompt", ArgumentKind::Text, "A task for a small model"),
    ("extract_main", ArgumentKind::Flag { default: true }, "False keeps navigation too"),
    (
        "prefer_llms_txt",
        ArgumentKind::Choice(&["auto", "always", "never"]),
        "Read the site's llms.txt",
    ),
    ("include_metadata", ArgumentKind::Flag { default: true }, "YAML frontmatter"),
    ("save_binary", ArgumentKind::Flag { default: false }, "Save a binary to disk"),
    (
        "section",
        ArgumentKind::Text,
        "A heading, anchor, symbol, --option, JSON Pointer or archive member; A..B reads a range, such as of versions",
    ),
    ("outline", ArgumentKind::Flag { default: false }, "List headings, symbols, keys or pages"),
    ("query", ArgumentKind::Text, "A question or keywords"),
    (
        "query_variants",
        ArgumentKind::Phrases { max: MAX_VARIANTS },
        "A paraphrase in the docs' terms, and likely identifiers",
    ),
    ("find", ArgumentKind::Text, "Exact text; case matters if it has a capital"),
    ("scope", ArgumentKind::Choice(&["page", "site"]), "site searches all the docs around the URL"),
    ("max_tokens", ArgumentKind::Count { default: None }, "About how long the result may be"),
    ("links", ArgumentKind::Flag { default: true }, "False drops link URLs"),
    ("page", ArgumentKind::Count { default: Some(1) }, "Page of the result"),
    ("render", ArgumentKind::Choice(&["auto", "always", "never"]), "Run scripts in a browser"),
    ("refresh", ArgumentKind::Flag { default: false }, "Bypass the cache"),
];

/// `max_tokens` is turned into bytes at this rate, since the core has no tokenizer.
pub(crate) const BYTES_PER_TOKEN: usize = 4;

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
    /// The URL to read.
    #[serde(rename = "url")]
    pub target: Target,
    /// The format to write.
    pub format: Format,
    /// The time that the whole call may take.
    #[serde(rename = "timeout")]
    pub timeout_seconds: f64,
    /// A task for the secondary model.
    pub prompt: Option<String>,
    /// Whether a page's navigation and other furniture are left out.
    pub extract_main: bool,
    /// When the site's llms.txt is read instead.
    pub prefer_llms_txt: LlmsPreference,
    /// Whether the result starts with frontmatter.
    pub include_metadata: bool,
    /// Whether a binary file is written to disk.
    pub save_binary: bool,
    /// The name of the part to show.
    pub section: Option<String>,
    /// Whether the parts are listed in place of the text.
    pub outline: bool,
    /// The question that passages are ranked for.
    pub query: Option<String>,
    query_variants: Option<Vec<String>>,
    /// Text whose every occurrence is wanted.
    pub find: Option<String>,
    /// Whether the page or its whole site is searched.
    pub scope: QueryScope,
    max_tokens: Option<usize>,
    /// Whether links and images keep their targets.
    pub links: bool,
    /// The page of the result, or `None` unless it was given.
    pub page: Option<usize>,
    /// When a browser runs the page's scripts.
    pub render: RenderPreference,
    /// Whether the cache is bypassed.
    pub refresh: bool,
    /// The fewest arguments that ask for the same result again.
    pub paging_arguments: Value,
    /// A sentence that names the arguments that the tool does not have, if any were given.
    pub unknown_names_note: Option<String>,
}

impl Arguments {
    /// Validates what the model typed.
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let mut valid = validate(TABLE, given)?;
        let target = Target::parse(valid["url"].as_str().expect("it is required"))
            .map_err(|problem| Error::Argument { name: "url", problem: problem.to_string() })?;
        valid["url"] = target.typed.as_str().into();
        if valid["query"].is_null() && valid["prompt"].is_null() {
            // Variants of no query are still a question.
            valid["query"] = valid["query_variants"][0].clone();
            let has_task = ["query", "find"].iter().any(|name| !valid[name].is_null())
                || valid["outline"] == true;
            if !has_task && valid["scope"] == "site" {
                let problem = "a site needs `find`, `outline`, `query` or `prompt`".into();
                return Err(Error::Argument { name: "scope", problem });
            }
        }
        if valid["find"].as_str().is_some_and(|text| text.len() > MAX_LITERAL_BYTES) {
            let problem =
                format!("it must be at most {MAX_LITERAL_BYTES} bytes; look for a part of it");
            return Err(Error::Argument { name: "find", problem });
        }
        let mut paging_arguments = Value::Null;
        for (name, kind, _) in TABLE {
            if !INCIDENTAL.contains(name) && valid[name] != kind.default() {
                paging_arguments[name] = valid[name].clone();
            }
        }
        valid["paging_arguments"] = paging_arguments;
        valid["unknown_names_note"] = unknown_names_note(TABLE, given).into();
        if (ArgumentKind::Count { default: None }).is_unset(&given["page"]) {
            valid["page"] = Value::Null;
        }
        Ok(serde_json::from_value(valid).expect("each value was validated"))
    }

    /// The arguments of the command when it reads a file. No tool takes such a URL, so they are
    /// validated with an address of the web in its place.
    pub fn for_file(given: &Value, url: &url::Url) -> Result<Self, Error> {
        let mut given = given.clone();
        given["url"] = "https://file.invalid/".into();
        let arguments = Self { target: Target::exact(url), ..Self::parse(&given)? };
        let name = match (arguments.scope, arguments.render) {
            (QueryScope::Site, _) => "scope",
            (_, RenderPreference::Always) => "render",
            _ => return Ok(arguments),
        };
        Err(Error::Argument { name, problem: "that needs a URL, and this is a file".into() })
    }

    /// The question and then its variants. The question is the query, or else the prompt, or else
    /// the text to find. It is empty if the call has none of them.
    pub fn wordings(&self) -> Vec<String> {
        let question = self.query.as_ref().or(self.prompt.as_ref()).or(self.find.as_ref());
        let variants = self.query_variants.iter().flatten().cloned();
        std::iter::once(question.cloned().unwrap_or_default()).chain(variants).collect()
    }

    /// The size that `max_tokens` asks for, if it was given.
    pub fn max_bytes(&self) -> Option<usize> {
        self.max_tokens.map(|tokens| tokens.saturating_mul(BYTES_PER_TOKEN))
    }

    /// Whether the document is searched or outlined, so that its text is not shown in order.
    pub fn is_searched(&self) -> bool {
        self.query.is_some() || self.find.is_some() || self.outline
    }

    /// Whether the call is after some of the document's text, and not all of it.
    pub fn is_narrowed(&self) -> bool {
        [&self.section, &self.query, &self.find, &self.prompt].iter().any(|text| text.is_some())
    }
}
