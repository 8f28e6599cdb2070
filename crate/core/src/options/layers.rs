//! Parses, checks and merges the sources of options.

use super::jsonc;
use super::report::Report;
use super::shape;
use super::trust::{self, Project, RealPath};
use super::validate::{Environment, Validator};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use serde_json::{Value, json};
use ts_rs::TS;

/// One source of options.
#[derive(Deserialize, TS)]
pub struct Layer {
    /// What reports call it, such as a file's path.
    pub source: String,
    /// Its JSONC, or why that could not be read.
    #[ts(type = "{ Ok: Uint8Array } | { Err: string }")]
    pub content: Result<ByteBuf, String>,
    /// Who wrote it.
    pub author: Author,
}

/// Who wrote a layer, which decides what it may set.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    /// An adapter, for its own defaults.
    Adapter,
    /// The user, in the user's own file. Only this layer can trust a project.
    User,
    /// The program that loads the tools. It can run any code, so it may set any option.
    Program,
    /// Whoever wrote the repository that the user works in.
    Project(Project),
}

/// All layers in one. Every value in it is valid.
pub struct Merged {
    /// The options, but for the URL rules of untrusted projects.
    pub options: Value,
    /// The `allow_urls` and `deny_urls` of each untrusted project, which add to those in `options`.
    pub project_rules: Vec<Value>,
    /// What was left out.
    pub report: Report,
}

/// Merges each layer over those before it, as far as its author may set options.
pub fn merge_all(layers: &[Layer], environment: Environment, real_path: RealPath) -> Merged {
    let (mut options, mut project_rules, mut report) = (json!({}), Vec::new(), Report::default());
    for layer in layers {
        let trust_advice = match &layer.author {
            Author::Project(project) => project.trust_advice(&options, real_path),
            _ => None,
        };
        let is_trusted = trust_advice.is_none();
        report.begin(&layer.source, is_trusted);
        let parsed = layer.content.clone().and_then(|bytes| jsonc::parse(&bytes, &mut report));
        let given = match parsed {
            Ok(given @ (Value::Object(_) | Value::Null)) => given,
            Ok(_) if matches!(layer.author, Author::Program) => {
                report.skip("", "it must be an object", false);
                continue;
            }
            other => {
                report.skip("", &other.err().unwrap_or("it must be an object".into()), true);
                continue;
            }
        };
        let mut validator = Validator {
            environment,
            is_users_file: matches!(layer.author, Author::User),
            trust_advice: trust_advice.as_deref(),
            earlier: &options,
            report: &mut report,
        };
        let mut valid = validator.clean(&shape::ROOT, &given, "");
        if !is_trusted {
            project_rules.extend(trust::take_url_rules(&mut valid));
        }
        merge(&mut options, valid);
    }
    Merged { options, project_rules, report }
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
