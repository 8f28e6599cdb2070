//! Writes file formats that a model reads badly as Markdown.

use super::job::ConvertJob;
use super::json_node::JsonNode;
use super::{notebook, openapi, yaml};
use crate::kind::MAX_TEXT_BYTES;
use smartfetch_readers::lfs::is_pointer;
use std::borrow::Cow;

const UNREADABLE: &str = "This looks like an API specification or a notebook, but is not valid JSON \
or YAML within the limits, so it is shown as it is, with no sections.";

const TOO_LARGE: &str =
    "This looks like an API specification of over 32 MiB, so its start is shown as it is.";

const LFS_POINTER: &str = "This is a Git LFS pointer, and not the file that it stands for. Fetch \
the file's page in its repository, or its download link.";

/// What became of a text that may be an OpenAPI document or a notebook.
pub enum Rewrite {
    Markdown(String),
    /// It stays as it is, with this sentence for the model.
    Remark(&'static str),
    OtherFormat,
}

pub fn rewrite(text: &str, job: &ConvertJob) -> Rewrite {
    if is_pointer(text) {
        return Rewrite::Remark(LFS_POINTER);
    }
    let is_json = text.trim_start().starts_with('{');
    let has_key = |key: &str| match is_json {
        true => text.contains(&format!("\"{key}\"")),
        false => has_top_yaml_key(text, key),
    };
    if !(has_key("openapi") || has_key("swagger") || (is_json && has_key("nbformat"))) {
        return Rewrite::OtherFormat;
    }
    if job.was_cut && text.len() > MAX_TEXT_BYTES {
        return Rewrite::Remark(TOO_LARGE);
    }
    let json = if is_json { Some(Cow::from(text)) } else { yaml::to_json(text).map(Cow::from) };
    let Some(document) = json.as_deref().and_then(JsonNode::parse) else {
        return Rewrite::Remark(UNREADABLE);
    };
    let markdown = if openapi::is_spec(&document) {
        openapi::write(&document)
    } else if notebook::is_notebook(&document) {
        document.value().map(|notebook| notebook::write(&notebook, &job.url))
    } else {
        return Rewrite::OtherFormat;
    };
    markdown.map_or(Rewrite::Remark(UNREADABLE), Rewrite::Markdown)
}

fn has_top_yaml_key(text: &str, key: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), key).any(|at| {
        let before = text[..at].trim_end_matches(['"', '\'']);
        (before.is_empty() || before.ends_with('\n'))
            && text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
    })
}
