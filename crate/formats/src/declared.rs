//! The kind of body that a `Content-Type` header claims.

use crate::kind::{BinaryKind, BodyKind, SourceKind};
use data_url::mime::Mime;

const TEXT_APPLICATIONS: &[&str] = &[
    "json",
    "ndjson",
    "jsonl",
    "xml",
    "javascript",
    "ecmascript",
    "typescript",
    "yaml",
    "toml",
    "sql",
    "graphql",
    "sh",
];

const BINARY_APPLICATIONS: &[&str] = &["zip", "gzip", "tar", "wasm", "msword", "7z-compressed"];

/// The kind that the header states, or `None` where it is generic or unknown.
pub fn declared_kind(content_type: &str) -> Option<BodyKind> {
    let mime: Mime = content_type.parse().ok()?;
    let subtype = mime.subtype.strip_prefix("x-").unwrap_or(&mime.subtype);
    let is_structured_text = ["+json", "+xml", "+yaml"].iter().any(|end| subtype.ends_with(end));
    Some(match (mime.type_.as_str(), subtype) {
        ("text", "html") | ("application", "xhtml+xml") => BodyKind::Source(SourceKind::Html),
        ("text", "markdown") => BodyKind::Source(SourceKind::Markdown),
        ("text", _) => BodyKind::Source(SourceKind::Text),
        _ if is_structured_text => BodyKind::Source(SourceKind::Text),
        ("application", _) if TEXT_APPLICATIONS.contains(&subtype) => {
            BodyKind::Source(SourceKind::Text)
        }
        // Servers give this type to TypeScript files, for their `.ts`.
        ("video", "mp2t") => return None,
        ("image", _) => BodyKind::Binary(BinaryKind::Image),
        ("audio", _) => BodyKind::Binary(BinaryKind::Audio),
        ("video", _) => BodyKind::Binary(BinaryKind::Video),
        ("application", "pdf") => BodyKind::Binary(BinaryKind::Pdf),
        ("font", _) => BodyKind::Binary(BinaryKind::Binary),
        ("application", _) if BINARY_APPLICATIONS.contains(&subtype) => {
            BodyKind::Binary(BinaryKind::Binary)
        }
        _ => return None,
    })
}
