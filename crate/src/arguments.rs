//! The arguments of `webfetch`. One table gives their schema, defaults and validation, because
//! OpenCode hands a plugin whatever the model typed.

use crate::error::Error;
use crate::policy::target::Target;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

pub const DESCRIPTION: &str = "Read a URL. Returns the page's main content as Markdown with exact \
code and tables, after YAML frontmatter whose quality_signals warn of thin or walled pages. Text \
and JSON come back as they are, images are attached, other files are described. If content seems \
missing, retry with extract_main=false.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Markdown,
    Text,
    Html,
}

#[derive(Debug)]
pub struct Arguments {
    pub target: Target,
    pub format: Format,
    pub timeout_seconds: f64,
    pub extract_main: bool,
    pub include_metadata: bool,
    pub save_binary: bool,
    pub refresh: bool,
}

enum Kind {
    RequiredText,
    /// The first choice is the default.
    Choice(&'static [&'static str]),
    Seconds {
        default: u32,
        max: u32,
    },
    Flag {
        default: bool,
    },
}

/// Name, kind and description. The descriptions reach the model on every turn: keep them short.
const TABLE: [(&str, Kind, &str); 7] = [
    ("url", Kind::RequiredText, "An http or https URL"),
    ("format", Kind::Choice(&["markdown", "text", "html"]), "Output format"),
    ("timeout", Kind::Seconds { default: 30, max: 120 }, "Seconds, at most 120"),
    ("extract_main", Kind::Flag { default: true }, "False gives the whole page"),
    ("include_metadata", Kind::Flag { default: true }, "Start with YAML frontmatter"),
    ("save_binary", Kind::Flag { default: false }, "Write a binary file to disk"),
    ("refresh", Kind::Flag { default: false }, "Bypass the cache"),
];

impl Kind {
    fn schema(&self) -> Value {
        let mut schema = match self {
            Self::RequiredText => json!({ "type": "string" }),
            Self::Choice(all) => json!({ "type": "string", "enum": all }),
            Self::Seconds { .. } => json!({ "type": "number" }),
            Self::Flag { .. } => json!({ "type": "boolean" }),
        };
        if let Some(default) = self.default() {
            schema["default"] = default;
        }
        schema
    }

    fn default(&self) -> Option<Value> {
        match *self {
            Self::RequiredText => None,
            Self::Choice(all) => Some(all[0].into()),
            Self::Seconds { default, .. } => Some(default.into()),
            Self::Flag { default } => Some(default.into()),
        }
    }

    fn allowed(&self) -> String {
        match self {
            Self::RequiredText => "it is required, and must be an http or https URL string".into(),
            Self::Choice(all) => format!("it must be one of {}", all.join(", ")),
            Self::Seconds { max, .. } => {
                format!("it must be a number of seconds above 0 (more than {max} counts as {max})")
            }
            Self::Flag { .. } => "it must be true or false".into(),
        }
    }

    /// The value in its proper JSON type, or `None` if it is not allowed.
    fn read(&self, given: &Value) -> Option<Value> {
        let text = match given {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_ascii_lowercase(),
            other => other.to_string(),
        };
        if text.is_empty() {
            return self.default();
        }
        match self {
            Self::RequiredText => given.is_string().then(|| given.clone()),
            Self::Choice(all) => all.contains(&text.as_str()).then(|| text.into()),
            Self::Seconds { max, .. } => {
                let seconds: f64 = text.parse().ok().filter(|&seconds| seconds > 0.0)?;
                Some(seconds.min(f64::from(*max)).into())
            }
            Self::Flag { .. } => text.parse::<bool>().ok().map(Value::from),
        }
    }
}

pub fn schema() -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for (name, kind, description) in &TABLE {
        let mut property = kind.schema();
        property["description"] = (*description).into();
        if property.get("default").is_none() {
            required.push(name);
        }
        properties.insert((*name).into(), property);
    }
    json!({ "type": "object", "properties": properties, "required": required })
}

impl Arguments {
    /// Names outside the table are ignored: models carry them over from other fetch tools.
    pub fn parse(given: &Value) -> Result<Self, Error> {
        let mut valid = Value::Null;
        for (name, kind, _) in &TABLE {
            let invalid = || Error::Argument { name, problem: kind.allowed() };
            valid[name] = kind.read(&given[name]).ok_or_else(invalid)?;
        }
        let target = Target::parse(valid["url"].as_str().expect("validated"))
            .map_err(|problem| Error::Argument { name: "url", problem: problem.to_string() })?;
        Ok(Self {
            target,
            format: Format::deserialize(&valid["format"]).expect("validated"),
            timeout_seconds: valid["timeout"].as_f64().expect("validated"),
            extract_main: valid["extract_main"] == true,
            include_metadata: valid["include_metadata"] == true,
            save_binary: valid["save_binary"] == true,
            refresh: valid["refresh"] == true,
        })
    }
}
