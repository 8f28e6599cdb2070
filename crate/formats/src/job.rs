//! What a conversion is told.

use crate::kind::SourceKind;
use serde::{Deserialize, Serialize};
use smartfetch_document::Format;
use url::Url;

/// Turns a body into a document.
#[derive(Debug, Serialize, Deserialize)]
pub struct ConvertJob {
    pub url: Url,
    pub rendition: Rendition,
    pub was_cut: bool,
    pub content_type: Option<String>,
    pub link_header: String,
}

/// One of the ways to read a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rendition {
    pub kind: SourceKind,
    pub format: Format,
    pub extent: Extent,
}

/// How much of a body is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Main,
    Whole,
    /// Unaltered: HTML with its scripts, Markdown with its relative links, a notebook as JSON.
    Source,
}

impl ConvertJob {
    /// For a whole body that came with no headers.
    pub fn new(url: &Url, rendition: Rendition) -> Self {
        let (url, link_header) = (url.clone(), String::new());
        Self { url, rendition, was_cut: false, content_type: None, link_header }
    }
}
