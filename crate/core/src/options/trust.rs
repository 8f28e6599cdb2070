//! What a repository's own config file may set before the user has trusted it.

use serde::Deserialize;
use serde_json::{Value, json};
use smartfetch_document::json::Lenient;
use ts_rs::TS;

/// The option that lists the folders whose files may set anything.
pub const TRUSTED_PROJECTS: &str = "trusted_projects";

/// The values of `webfetch.redirects`, from the strictest to the loosest.
const REDIRECTS_BY_STRICTNESS: [&str; 3] = ["same-origin", "same-site", "ask"];

/// Resolves `~` and symbolic links in a folder's path. It gives `None` if there is no such folder.
pub type RealPath = fn(&str) -> Option<String>;

/// Where a project's file was found. A symbolic link counts where it stands, so a repository gains
/// nothing by linking to a file that is trusted.
#[derive(Deserialize, TS)]
pub struct Project {
    /// The real path of the folder that the file configures.
    pub folder: String,
    /// The real path of the top of that folder's repository.
    pub repository: String,
    /// The path of the user's own file, which need not exist yet.
    pub users_file: String,
}

impl Project {
    /// Says how to trust the project, or returns `None` if the user's `options` already do.
    pub(super) fn trust_advice(&self, options: &Value, real_path: RealPath) -> Option<String> {
        let mut entries = options[TRUSTED_PROJECTS].as_array().cloned().unwrap_or_default();
        let mut folders = entries.iter().filter_map(|entry| real_path(entry.text()));
        if folders.any(|folder| folder == self.folder || folder == self.repository) {
            return None;
        }
        entries.push(self.repository.as_str().into());
        let line = format!("\"{TRUSTED_PROJECTS}\": {}", Value::from(entries));
        Some(format!("If you trust it, put this line in {}: {line}", self.users_file))
    }
}

/// What an untrusted project may do with an option.
#[derive(PartialEq, Eq)]
pub enum Access {
    /// It may set any value.
    Free,
    /// It may set a value that is no looser than the user's.
    Tighten,
    /// It may not set the option.
    Closed,
}

impl Access {
    /// Any option that is not listed here is closed, so that a new one starts out safe.
    pub fn of(path: &str) -> Self {
        match path {
            "$schema" | "webfetch" | "websearch" => Self::Free,
            "webfetch.model" | "webfetch.metadata" | "webfetch.max_output_bytes" => Self::Free,
            _ if path.split('.').next() == Some("agents") => Self::Free,
            // `take_url_rules` keeps these from replacing the user's.
            "webfetch.allow_urls" | "webfetch.deny_urls" => Self::Free,
            "webfetch.enabled" | "websearch.enabled" | "webfetch.browser" => Self::Tighten,
            "webfetch.private_addresses" | "webfetch.redirects" => Self::Tighten,
            _ => Self::Closed,
        }
    }
}

/// Whether `value` allows more than the `earlier` one, which is `null` for the default.
pub fn loosens(path: &str, value: &Value, earlier: &Value) -> bool {
    if path == "webfetch.redirects" {
        let rank = |policy: &Value| {
            let name = policy.as_str().unwrap_or("same-site");
            REDIRECTS_BY_STRICTNESS.iter().position(|&known| known == name)
        };
        return rank(value) > rank(earlier);
    }
    // The others are switches that are on by default.
    let is_unchanged = *value == true && (earlier.is_null() || *earlier == true);
    *value != false && !is_unchanged
}

/// Moves `allow_urls` and `deny_urls` out of a layer, to be applied beside the user's own.
pub fn take_url_rules(layer: &mut Value) -> Option<Value> {
    let webfetch = layer.get_mut("webfetch")?.as_object_mut()?;
    let (allowed, denied) = (webfetch.remove("allow_urls"), webfetch.remove("deny_urls"));
    Some(json!({ "allow_urls": allowed, "deny_urls": denied }))
}
