//! Writes file formats that a model reads badly as Markdown.

mod notebook;
pub mod openapi;
pub mod pdf;
mod yaml;

/// `None` for a text that is neither an OpenAPI document nor a notebook, or is a damaged one.
pub fn rewrite(text: &str) -> Option<String> {
    let is_json = text.trim_start().starts_with('{');
    let has_key = |key: &str| match is_json {
        true => text.contains(&format!("\"{key}\"")),
        false => text.lines().any(|line| {
            line.trim_start_matches(['"', '\'']).starts_with(key) && line.contains(':')
        }),
    };
    if !(has_key("openapi") || has_key("swagger") || (is_json && has_key("nbformat"))) {
        return None;
    }
    let document = if is_json { serde_json::from_str(text).ok()? } else { yaml::parse(text)? };
    notebook::write(&document).or_else(|| openapi::write(&document, text.len()))
}
