//! What a body is.

use serde::{Deserialize, Serialize};

pub const MAX_TEXT_BYTES: usize = 10 << 20;

/// The name of a limit, as a notice gives it.
pub fn text_limit(bytes: usize) -> String {
    format!("{} MiB of text", bytes >> 20)
}

/// The format that a document came in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    Html,
    Markdown,
    Text,
    LlmsTxt,
    Pdf,
}

/// The sort of file that a body is, if it is not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BinaryKind {
    Image,
    Audio,
    Video,
    Pdf,
    Binary,
}

/// What a body turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyKind {
    Source(SourceKind),
    /// An image in a format that models read, proven by its magic bytes.
    Picture {
        mime: &'static str,
    },
    Binary(BinaryKind),
}
