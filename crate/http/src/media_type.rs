//! What a `Content-Type` header claims.

use super::{BinaryKind, BodyKind, SourceKind};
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

const MAX_REPEATS: usize = 16;

const BINARY_APPLICATIONS: &[&str] = &["zip", "gzip", "tar", "wasm", "msword", "7z-compressed"];

/// A repeated header comes as one list. Its last valid type counts, and keeps an earlier charset.
/// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
pub fn single(content_type: &str) -> Option<String> {
    let mut is_quoted = false;
    let values = content_type.split(|c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    });
    let is_type = |value: &&str| essence(value).is_some_and(|name| name != "*/*");
    let types: Vec<&str> = values.take(MAX_REPEATS).map(str::trim).filter(is_type).collect();
    let Some((last, earlier)) = types.split_last() else {
        return (!content_type.is_empty()).then(|| content_type.to_owned());
    };
    Some(match earlier.iter().rev().find_map(|value| parameter(value, "charset")) {
        Some(charset) if parameter(last, "charset").is_none() => {
            format!("{last}; charset={charset}")
        }
        _ => (*last).to_owned(),
    })
}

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

/// The type without its parameters, in lower case.
pub fn essence(content_type: &str) -> Option<String> {
    content_type.parse::<Mime>().ok().map(|mime| format!("{}/{}", mime.type_, mime.subtype))
}

pub fn parameter(content_type: &str, name: &str) -> Option<String> {
    content_type.parse::<Mime>().ok()?.get_parameter(name).map(str::to_owned)
}

fn extension(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

pub fn is_markdown_path(path: &str) -> bool {
    matches!(extension(path).as_str(), "md" | "mdx" | "markdown")
}

/// Whether a text is meant for people, so that `# ` starts a heading and not a comment.
pub fn is_prose(content_type: Option<&str>, path: &str) -> bool {
    let is_plain = content_type
        .and_then(essence)
        .is_none_or(|name| name == "text/plain" || name.ends_with("rst"));
    let is_script = ["Dockerfile", "Makefile", "CMakeLists.txt", "robots.txt"]
        .iter()
        .any(|it| path.ends_with(it));
    is_plain && !is_script && matches!(extension(path).as_str(), "" | "txt" | "text" | "rst")
}
