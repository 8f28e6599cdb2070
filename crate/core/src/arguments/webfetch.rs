//! The arguments of `webfetch`.

use super::table::{Kind, Table, validate};
use crate::error::Error;
use crate::json::Lenient;
use crate::policy::target::Target;
use serde_json::Value;
use smartfetch_document::Format;

pub const DESCRIPTION: &str = "Read a URL: a web page, PDF, source file, GitHub issue, forum thread \
or API spec. Returns the main content as Markdown with exact code and tables, after YAML \
frontmatter. A long document comes in pages, with an outline. To spend fewer tokens, use `section` \
(or a #fragment) when you know the heading, `query` to get the passages about a topic word for \
word, or `prompt` to have a small model answer from the page. If content seems missing, retry with \
extract_main=false.";

pub const TABLE: &Table = &[
    ("url", Kind::RequiredText, "An http or https URL"),
    ("format", Kind::Choice(&["markdown", "text", "html"]), "Output format"),
    ("timeout", Kind::Seconds { default: 30, max: 120 }, "Seconds, at most 120"),
    ("prompt", Kind::Text, "A task for a small model that reads the page"),
    ("extract_main", Kind::Flag { default: true }, "False gives the whole page"),
    ("prefer_llms_txt", Kind::Choice(&["auto", "always", "never"]), "Read the site's llms.txt"),
    ("include_metadata", Kind::Flag { default: true }, "Start with YAML frontmatter"),
    ("save_binary", Kind::Flag { default: false }, "Write a binary file to disk"),
    ("section", Kind::Text, "A heading's text or an anchor"),
    ("query", Kind::Text, "Keywords, to get the best passages"),
    ("page", Kind::Count { default: Some(1) }, "Which page of a long result"),
    ("refresh", Kind::Flag { default: false }, "Bypass the cache"),
];

/// These change how a result is got, and not what its pages hold.
const INCIDENTAL: [&str; 5] = ["timeout", "prompt", "save_binary", "page", "refresh"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LlmsPreference {
    Auto,
    Always,
    Never,
}

pub(crate) struct Arguments {
    pub target: Target,
    pub format: Format,
    pub timeout_seconds: f64,
    pub prompt: Option<String>,
    pub extract_main: bool,
    pub prefer_llms_txt: LlmsPreference,
    pub include_metadata: bool,
    pub save_binary: bool,
    pub section: Option<String>,
    pub query: Option<String>,
    pub page: Option<usize>,
    pub refresh: bool,
    /// The fewest arguments that ask for the same result again.
    pub essentials: Value,
}

impl Arguments {
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let mut valid = validate(TABLE, given)?;
        let target = Target::parse(valid["url"].text())
            .map_err(|problem| Error::Argument { name: "url", problem: problem.to_string() })?;
        valid["url"] = target.typed.as_str().into();
        let mut essentials = Value::Null;
        for (name, kind, _) in TABLE {
            if !INCIDENTAL.contains(name) && valid[name] != kind.default() {
                essentials[name] = valid[name].clone();
            }
        }
        let text = |name| valid[name].as_str().map(str::to_owned);
        Ok(Self {
            target,
            format: match valid["format"].text() {
                "text" => Format::Text,
                "html" => Format::Html,
                _ => Format::Markdown,
            },
            timeout_seconds: valid["timeout"].as_f64().expect("validated"),
            prompt: text("prompt"),
            extract_main: valid["extract_main"] == true,
            prefer_llms_txt: match valid["prefer_llms_txt"].text() {
                "always" => LlmsPreference::Always,
                "never" => LlmsPreference::Never,
                _ => LlmsPreference::Auto,
            },
            include_metadata: valid["include_metadata"] == true,
            save_binary: valid["save_binary"] == true,
            section: text("section"),
            query: text("query"),
            page: valid["page"].as_u64().filter(|_| !given["page"].is_null()).map(|it| it as usize),
            refresh: valid["refresh"] == true,
            essentials,
        })
    }

    /// Whether another form of the page, such as an API's, may stand in for it.
    pub fn takes_other_forms(&self) -> bool {
        self.extract_main && self.format != Format::Html
    }

    /// Whether the call is after a part of the document.
    pub fn is_narrowed(&self) -> bool {
        self.section.is_some() || self.query.is_some() || self.prompt.is_some()
    }
}
