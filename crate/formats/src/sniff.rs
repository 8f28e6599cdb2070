//! Decides what a body is from its header and its first bytes.
//! Signatures: <https://mimesniff.spec.whatwg.org/#matching-a-mime-type-pattern>

use crate::declared::declared_kind;
use crate::kind::{BinaryKind, BodyKind, SourceKind};
use encoding_rs::{Encoding, UTF_8};
use smartfetch_http::media_type::{essence, is_markdown_path};

pub const SNIFF_BYTES: usize = 2048;
pub const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b, 8];

const DOCUMENT_OPENINGS: &[&str] = &["<!doctype html", "<html", "<head", "<body"];

/// Markdown and source files also open with these, so they count only where no type was sent.
const FRAGMENT_OPENINGS: &[&str] =
    &["<title", "<meta", "<main", "<article", "<div", "<table", "<h1", "<p"];

pub fn classify(content_type: Option<&str>, path: &str, start: &[u8]) -> BodyKind {
    let start = &start[..start.len().min(SNIFF_BYTES)];
    let declared = content_type.and_then(declared_kind);
    let is_plain = || content_type.and_then(essence).is_some_and(|name| name == "text/plain");
    match (signature(start), declared) {
        // A text may start with the letters of a signature, but then it has no binary bytes.
        (Some(kind), Some(BodyKind::Source(_))) if looks_binary(start) => kind,
        (Some(kind @ BodyKind::Picture { .. }), Some(BodyKind::Binary(_))) | (Some(kind), None) => {
            kind
        }
        (_, Some(_)) if is_plain() => text_kind(path, start, false),
        (_, Some(kind)) => kind,
        _ if !looks_binary(start) => text_kind(path, start, content_type.is_none()),
        _ if content_type.is_some_and(|name| name.starts_with("video/")) => {
            BodyKind::Binary(BinaryKind::Video)
        }
        _ => BodyKind::Binary(BinaryKind::Binary),
    }
}

/// The kind of text that a gzip file holds, if it holds one.
pub fn classify_gunzipped(
    content_type: Option<&str>,
    path: &str,
    start: &[u8],
) -> Option<SourceKind> {
    let names_text = |name: &&str| matches!(declared_kind(name), Some(BodyKind::Source(_)));
    let start = &start[..start.len().min(SNIFF_BYTES)];
    match classify(content_type.filter(names_text), path.trim_end_matches(".gz"), start) {
        BodyKind::Source(kind) if !start.is_empty() && !looks_binary(start) => Some(kind),
        _ => None,
    }
}

fn signature(start: &[u8]) -> Option<BodyKind> {
    let at = |offset: usize, mark: &[u8]| start.get(offset..offset + mark.len()) == Some(mark);
    let riff = |form: &[u8]| at(0, b"RIFF") && at(8, form);
    Some(if at(0, b"\x89PNG\r\n\x1a\n") {
        BodyKind::Picture { mime: "image/png" }
    } else if at(0, b"\xff\xd8\xff") {
        BodyKind::Picture { mime: "image/jpeg" }
    } else if at(0, b"GIF87a") || at(0, b"GIF89a") {
        BodyKind::Picture { mime: "image/gif" }
    } else if riff(b"WEBP") {
        BodyKind::Picture { mime: "image/webp" }
    } else if at(0, b"%PDF-") {
        BodyKind::Binary(BinaryKind::Pdf)
    } else if at(0, GZIP_MAGIC) {
        BodyKind::Binary(BinaryKind::Binary)
    } else if !looks_binary(start) {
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

/// A tenth of random bytes are control codes. A log may hold a stray one, but never a NUL.
fn looks_binary(start: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x1a | 0x1c..=0x1f);
    let controls = start.iter().filter(is_control).count();
    Encoding::for_bom(start).is_none() && (start.contains(&0) || controls > 1 + start.len() / 50)
}

fn text_kind(path: &str, start: &[u8], fragments_count: bool) -> BodyKind {
    let text = UTF_8.decode(start).0.to_ascii_lowercase();
    let markup = skip_prologue(&text);
    let opens_with = |openings: &[&str]| {
        let mut rests = openings.iter().filter_map(|opening| markup.strip_prefix(opening));
        rests.any(|rest| rest.starts_with(|c: char| c == '>' || c.is_ascii_whitespace()))
    };
    BodyKind::Source(if opens_with(DOCUMENT_OPENINGS) {
        SourceKind::Html
    } else if is_markdown_path(path) {
        SourceKind::Markdown
    } else if fragments_count && opens_with(FRAGMENT_OPENINGS) {
        SourceKind::Html
    } else {
        SourceKind::Text
    })
}

fn skip_prologue(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let skipped = [("<!--", "-->"), ("<?xml", "?>")]
            .iter()
            .find_map(|(open, close)| text.strip_prefix(open)?.split_once(close));
        match skipped {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}
