//! Writes file formats that a model reads badly as Markdown.

use super::{notebook, openapi, yaml};

pub const UNREADABLE: &str = "This looks like an API specification or a notebook, but is not valid JSON \
or YAML within the limits, so it is shown as it is, with no sections.";

/// What became of a text that may be an OpenAPI document or a notebook.
pub enum Rewrite {
    Markdown(String),
    /// It looks like one, and could not be parsed.
    Unreadable,
    OtherFormat,
}

pub fn rewrite(text: &str) -> Rewrite {
    let is_json = text.trim_start().starts_with('{');
    let has_key = |key: &str| match is_json {
        true => text.contains(&format!("\"{key}\"")),
        false => text.lines().any(|line| {
            let rest = line.trim_start_matches(['"', '\'']).strip_prefix(key);
            rest.is_some_and(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
        }),
    };
    if !(has_key("openapi") || has_key("swagger") || (is_json && has_key("nbformat"))) {
        return Rewrite::OtherFormat;
    }
    let document = if is_json { serde_json::from_str(text).ok() } else { yaml::parse(text) };
    let Some(document) = document else { return Rewrite::Unreadable };
    let markdown = notebook::write(&document).or_else(|| openapi::write(&document, text.len()));
    markdown.map_or(Rewrite::OtherFormat, Rewrite::Markdown)
}
