//! The sort of body that a `Content-Type` header claims, short of its format.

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

/// The sort of file that a body is, if it has no text to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BinaryKind {
    /// A picture.
    Image,
    /// A sound.
    Audio,
    /// A film.
    Video,
    /// Anything else.
    Binary,
}

/// What a header claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    /// Text of any format.
    Text,
    /// A file of this sort.
    Binary(BinaryKind),
}

/// What the header claims, or `None` where its type is generic or unknown.
pub fn declared(content_type: &str) -> Option<Declared> {
    let mime: Mime = content_type.parse().ok()?;
    let subtype = mime.subtype.strip_prefix("x-").unwrap_or(&mime.subtype);
    let is_structured_text = ["+json", "+xml", "+yaml"].iter().any(|end| subtype.ends_with(end));
    Some(match (mime.type_.as_str(), subtype) {
        ("text", _) => Declared::Text,
        _ if is_structured_text => Declared::Text,
        ("application", _) if TEXT_APPLICATIONS.contains(&subtype) => Declared::Text,
        // Servers give this type to TypeScript files, for their `.ts`.
        ("video", "mp2t") => return None,
        ("image", _) => Declared::Binary(BinaryKind::Image),
        ("audio", _) => Declared::Binary(BinaryKind::Audio),
        ("video", _) => Declared::Binary(BinaryKind::Video),
        ("font", _) => Declared::Binary(BinaryKind::Binary),
        ("application", _) if BINARY_APPLICATIONS.contains(&subtype) => {
            Declared::Binary(BinaryKind::Binary)
        }
        _ => return None,
    })
}
