//! The one place that decides what a body is, from its header, its name and its first bytes.
//! Signatures: <https://mimesniff.spec.whatwg.org/#matching-a-mime-type-pattern>

pub use crate::hint::SNIFF_BYTES;
pub use smartfetch_archive::GZIP_MAGIC;

use crate::declared::{Declared, declared};
use crate::hint::Hint;
use crate::kind::{BinaryKind, BodyKind, SourceKind};

/// Says what a body is. With no bytes, it says what the header alone claims.
pub fn classify(content_type: Option<&str>, path: &str, start: &[u8]) -> BodyKind {
    let hint = Hint::new(content_type, path, start);
    match (media_signature(&hint), hint.declared) {
        (Some(kind @ BodyKind::Picture { .. }), _) | (Some(kind), None | Some(Declared::Text)) => {
            return kind;
        }
        _ => {}
    }
    match (SourceKind::detect(&hint), hint.declared) {
        (Some(kind), _) if kind.traits().is_text => BodyKind::Source(kind),
        (Some(kind), _) => BodyKind::Document(kind),
        (None, Some(Declared::Binary(kind))) => BodyKind::Binary(kind),
        _ if content_type.is_some_and(|name| name.starts_with("video/")) => {
            BodyKind::Binary(BinaryKind::Video)
        }
        _ => BodyKind::Binary(BinaryKind::Binary),
    }
}

/// What a gzip file holds, if that is text or a format that is read gzipped.
pub fn classify_gunzipped(
    content_type: Option<&str>,
    path: &str,
    start: &[u8],
) -> Option<BodyKind> {
    let content_type = content_type.filter(|name| declared(name) == Some(Declared::Text));
    let is_text = !start.is_empty() && !Hint::new(None, path, start).is_binary;
    match classify(content_type, path.trim_end_matches(".gz"), start) {
        kind @ BodyKind::Source(_) if is_text => Some(kind),
        BodyKind::Document(kind) if kind.traits().reads_gzip => Some(BodyKind::Document(kind)),
        _ => None,
    }
}

/// Recognises the files that have no text to read.
fn media_signature(hint: &Hint) -> Option<BodyKind> {
    let at = |offset: usize, mark: &[u8]| hint.has_signature(offset, mark);
    let riff = |form: &[u8]| at(0, b"RIFF") && at(8, form);
    Some(if at(0, b"\x89PNG\r\n\x1a\n") {
        BodyKind::Picture { mime: "image/png" }
    } else if at(0, b"\xff\xd8\xff") {
        BodyKind::Picture { mime: "image/jpeg" }
    } else if at(0, b"GIF87a") || at(0, b"GIF89a") {
        BodyKind::Picture { mime: "image/gif" }
    } else if riff(b"WEBP") {
        BodyKind::Picture { mime: "image/webp" }
    } else if at(0, GZIP_MAGIC) {
        BodyKind::Binary(BinaryKind::Binary)
    } else if !hint.is_binary {
        return None;
    } else if at(4, b"ftypavif") || at(4, b"ftypheic") {
        BodyKind::Binary(BinaryKind::Image)
    } else if at(0, b"ID3")
        || at(0, b"OggS")
        || at(0, b"fLaC")
        || riff(b"WAVE")
        || at(4, b"ftypM4A")
    {
        BodyKind::Binary(BinaryKind::Audio)
    } else if at(4, b"ftyp") || at(0, b"\x1a\x45\xdf\xa3") || riff(b"AVI ") {
        BodyKind::Binary(BinaryKind::Video)
    } else {
        return None;
    })
}
