//! Parses, checks and merges the sources of options.

use super::shape;
use super::validate::{Environment, Validator};
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Value, json};
use ts_rs::TS;

/// The JSONC of one source of options.
#[derive(Deserialize, TS)]
pub struct Layer {
    pub source: String,
    #[ts(type = "Uint8Array")]
    pub bytes: ByteBuf,
    /// Whether it came with a repository, and not from the user.
    pub is_project: bool,
}

/// What the shim has to know about the options.
#[derive(Serialize, TS)]
pub struct Settings {
    pub webfetch: bool,
    pub websearch: bool,
    /// What was skipped, and why. No value is quoted, since it may be a secret.
    pub problems: Vec<String>,
}

/// An object in which every value is valid, and what was left out of it.
pub fn merged(layers: &[Layer], environment: Environment) -> (Value, Vec<String>) {
    let (mut merged, mut problems) = (json!({}), Vec::new());
    for &Layer { ref source, ref bytes, is_project } in layers {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        match parse_to_serde_value::<Value>(&text, &ParseOptions::default()) {
            Ok(given) => {
                let mut validator =
                    Validator { source, is_project, environment, problems: &mut problems };
                merge(&mut merged, validator.clean(&shape::ROOT, &given, ""));
            }
            Err(error) => {
                problems.push(format!("{source} was skipped: it is not valid JSON. {error}"))
            }
        }
    }
    (merged, problems)
}

/// Objects are merged key by key. Any other value replaces the earlier one, unless it is `null`.
fn merge(earlier: &mut Value, later: Value) {
    match later {
        Value::Null => {}
        Value::Object(entries) => {
            if !earlier.is_object() {
                *earlier = json!({});
            }
            for (key, value) in entries.into_iter().filter(|(_, value)| !value.is_null()) {
                merge(&mut earlier[key], value);
            }
        }
        other => *earlier = other,
    }
}
