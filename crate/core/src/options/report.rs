//! Says what was left out of the options, and decides when that is too dangerous to go on.
//!
//! A rule is an option that forbids requests. Skipping one would allow what the user meant to
//! forbid, so then every call fails instead.

use serde_json::Value;
use smartfetch_document::text::{shorten, single_line, without_controls};

const RULES: [&str; 3] = ["allow_urls", "deny_urls", "private_addresses"];

/// An unknown key with one of these in it is probably a misspelled rule.
const RULE_NAME_PARTS: [&str; 6] = ["deny", "block", "urls", "allowurl", "allowlist", "privat"];

/// A repository's file must not be able to flood the log.
const MAX_PROBLEMS_PER_LAYER: usize = 20;
const MAX_PATH_BYTES: usize = 200;

/// The problems of all layers. None quotes a value, since it may be a secret.
#[derive(Default)]
pub struct Report {
    /// A sentence for each thing that was left out.
    pub problems: Vec<String>,
    /// The first problem that lost a rule of the user's.
    pub lost_rule: Option<String>,
    source: String,
    is_trusted: bool,
    problems_in_layer: usize,
}

impl Report {
    /// Starts on the next layer. An untrusted one cannot stop the tools, since the user's rules
    /// hold without it.
    pub fn begin(&mut self, source: &str, is_trusted: bool) {
        (self.source, self.is_trusted, self.problems_in_layer) = (source.into(), is_trusted, 0);
    }

    /// Notes that the value at `path` was left out, or the whole layer if that is empty.
    pub fn skip(&mut self, path: &str, reason: &str, may_be_rule: bool) {
        let source = &self.source;
        let place = match path {
            "" => source.clone(),
            _ => format!("{source}: {}", shorten(path, MAX_PATH_BYTES)),
        };
        let is_fatal = may_be_rule && self.is_trusted;
        let outcome = if is_fatal { "cannot be read" } else { "was skipped" };
        let problem = single_line(&without_controls(&format!("{place} {outcome}: {reason}")));
        if is_fatal {
            self.lost_rule.get_or_insert_with(|| problem.clone());
        }
        self.problems_in_layer += 1;
        if self.problems_in_layer <= MAX_PROBLEMS_PER_LAYER {
            self.problems.push(problem);
        } else if self.problems_in_layer == MAX_PROBLEMS_PER_LAYER + 1 {
            self.problems.push(format!("{source} has more problems, which are not listed"));
        }
    }
}

/// Names a key as reports do, such as `webfetch.model`. What stands before an `@` may be a
/// password, and is left out.
pub fn key_path(parent: &str, key: &str) -> String {
    let key = key.rsplit('@').next().unwrap_or(key);
    if parent.is_empty() { key.to_owned() } else { format!("{parent}.{key}") }
}

/// Whether `key` is a rule, or its `value` has one at any depth.
pub fn holds_rule(key: &str, value: &Value) -> bool {
    RULES.contains(&key)
        || match value {
            Value::Object(entries) => entries.iter().any(|(key, value)| holds_rule(key, value)),
            Value::Array(items) => items.iter().any(|item| holds_rule("", item)),
            _ => false,
        }
}

/// Whether a key that names no option was probably meant for a rule.
pub fn resembles_rule(key: &str) -> bool {
    let letters = key.to_ascii_lowercase().replace(['_', '-', ' '], "");
    RULE_NAME_PARTS.iter().any(|part| letters.contains(part))
}
