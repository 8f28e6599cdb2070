//! The kinds of argument, and how each is read.

use crate::error::Error;
use serde_json::{Map, Value, json};
use smartfetch_document::json::Lenient;
use smartfetch_document::text::{listed, shorten};

const MAX_LISTED_NAMES: usize = 8;
const MAX_NAME_BYTES: usize = 40;

/// The name, kind and description of each argument. The descriptions reach the model on every turn,
/// so they are kept short.
pub type ArgumentTable = [(&'static str, ArgumentKind, &'static str)];

/// What an argument's value may be.
pub enum ArgumentKind {
    /// A string that must be given.
    RequiredText,
    /// A string.
    Text,
    /// A list of strings, or one string with commas between the items.
    Texts,
    /// A list of strings, or one string with an item on each line, since an item may have commas
    /// and spaces.
    Phrases {
        /// The most items.
        max: usize,
    },
    /// The first choice is the default.
    Choice(&'static [&'static str]),
    /// It has no default.
    OptionalChoice(&'static [&'static str]),
    /// A length of time.
    Seconds {
        /// Its value when it is not given.
        default: u32,
        /// A larger value counts as this.
        max: u32,
    },
    /// A whole number, from 1.
    Count {
        /// Its value when it is not given.
        default: Option<u32>,
    },
    /// True or false.
    Flag {
        /// Its value when it is not given.
        default: bool,
    },
}

impl ArgumentKind {
    fn schema(&self) -> Value {
        let mut schema = json!({});
        schema["type"] = Value::from(match self {
            Self::RequiredText | Self::Text | Self::Choice(_) | Self::OptionalChoice(_) => "string",
            Self::Texts | Self::Phrases { .. } => "array",
            Self::Seconds { .. } | Self::Count { .. } => "number",
            Self::Flag { .. } => "boolean",
        });
        match self {
            Self::Texts => schema["items"] = json!({ "type": "string" }),
            Self::Phrases { max } => {
                schema["items"] = json!({ "type": "string" });
                schema["maxItems"] = json!(max);
            }
            Self::Choice(all) | Self::OptionalChoice(all) => schema["enum"] = json!(all),
            _ => {}
        }
        if !self.default().is_null() {
            schema["default"] = self.default();
        }
        schema
    }

    /// The value of an argument that is not given.
    pub fn default(&self) -> Value {
        match *self {
            Self::RequiredText
            | Self::Text
            | Self::Texts
            | Self::Phrases { .. }
            | Self::OptionalChoice(_) => Value::Null,
            Self::Choice(all) => all[0].into(),
            Self::Seconds { default, .. } => default.into(),
            Self::Count { default } => default.into(),
            Self::Flag { default } => default.into(),
        }
    }

    fn allowed(&self) -> String {
        match self {
            Self::RequiredText => "it is required, and must be a string".into(),
            Self::Text => "it must be a string".into(),
            Self::Texts => "it must be a list of strings".into(),
            Self::Phrases { max } => format!("it must be a list of at most {max} strings"),
            Self::Choice(all) | Self::OptionalChoice(all) => {
                format!("it must be one of {}", all.join(", "))
            }
            Self::Seconds { max, .. } => {
                format!("it must be a number of seconds above 0 (more than {max} counts as {max})")
            }
            Self::Count { .. } => "it must be a whole number, 1 or more".into(),
            Self::Flag { .. } => "it must be true or false".into(),
        }
    }

    /// Whether a value asks for the default. Models that must fill in every argument send an empty
    /// string, `null` or 0.
    pub fn is_unset(&self, given: &Value) -> bool {
        let (text, is_number) =
            (given.shown(), matches!(self, Self::Seconds { .. } | Self::Count { .. }));
        text.trim().is_empty() || (is_number && number_in(&text) == Some(0.0))
    }

    /// The value in its proper JSON type, or `None` if it is not allowed.
    fn read(&self, given: &Value) -> Option<Value> {
        if given.is_null() || self.is_unset(given) {
            return (!matches!(self, Self::RequiredText)).then(|| self.default());
        }
        let shown = given.shown();
        let (text, word) = (shown.trim(), shown.trim().to_ascii_lowercase());
        let number = || number_in(text).filter(|&number| number > 0.0);
        match self {
            Self::RequiredText => given.is_string().then(|| text.into()),
            Self::Text => (given.is_string() || given.is_number()).then(|| text.into()),
            Self::Texts if given.is_string() => {
                let items =
                    text.split([',', ' ', '\n', '[', ']', '"']).filter(|item| !item.is_empty());
                Some(items.collect())
            }
            Self::Texts => given.as_array()?.iter().all(Value::is_string).then(|| given.clone()),
            Self::Phrases { max } => {
                let listed = serde_json::from_str::<Vec<String>>(text).ok();
                let lines = || given.is_string().then(|| text.lines().map(String::from).collect());
                let mut items = listed.or_else(lines)?;
                items.retain(|item| !item.trim().is_empty());
                (items.len() <= *max)
                    .then(|| if items.is_empty() { Value::Null } else { items.into() })
            }
            Self::Choice(all) | Self::OptionalChoice(all) => {
                all.contains(&word.as_str()).then(|| word.into())
            }
            Self::Seconds { max, .. } => Some(number()?.min(f64::from(*max)).into()),
            Self::Count { .. } => {
                number().filter(|number| number.fract() == 0.0).map(|number| (number as u32).into())
            }
            Self::Flag { .. } => word.parse::<bool>().ok().map(Value::from),
        }
    }
}

fn number_in(text: &str) -> Option<f64> {
    serde_json::from_str::<Value>(text).ok()?.as_f64()
}

/// The JSON Schema of a tool's arguments. It has only keywords that both Gemini and OpenAI accept:
/// `type`, `description`, `properties`, `required`, `enum`, `items`, `maxItems` and `default`.
/// It is not meant for OpenAI's strict mode, in which every argument is required.
pub fn schema(table: &ArgumentTable) -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for (name, kind, description) in table {
        let mut property = kind.schema();
        property["description"] = (*description).into();
        if matches!(kind, ArgumentKind::RequiredText) {
            required.push(name);
        }
        properties.insert((*name).into(), property);
    }
    json!({ "type": "object", "properties": properties, "required": required })
}

/// Each argument of the table, in its proper type or with its default. Other names are no error,
/// since models carry them over from other tools: see [`unknown_names_note`].
pub fn validate(table: &ArgumentTable, given: &Value) -> Result<Value, Error> {
    let mut valid = Map::with_capacity(table.len());
    for (name, kind, _) in table {
        let invalid = || Error::Argument { name, problem: kind.allowed() };
        valid.insert((*name).into(), kind.read(&given[name]).ok_or_else(invalid)?);
    }
    Ok(valid.into())
}

/// A sentence that names the arguments that were given a value and are not in the table. Without
/// it the model would believe that, say, its `headers` were sent.
pub fn unknown_names_note(table: &ArgumentTable, given: &Value) -> Option<String> {
    let is_unknown = |(name, value): &(&String, &Value)| {
        !value.shown().trim().is_empty() && table.iter().all(|(known, ..)| known != name)
    };
    let unknown = given.as_object()?.iter().filter(is_unknown);
    let names = unknown.map(|(name, _)| format!("`{}`", shorten(name, MAX_NAME_BYTES)));
    let names = listed(names, MAX_LISTED_NAMES);
    (!names.is_empty()).then(|| format!("Ignored, as this tool has no such argument: {names}."))
}
