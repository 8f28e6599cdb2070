//! A safe name for a download.

use super::Payload;
use crate::http::head::header_text;
use encoding_rs::{Encoding, UTF_8};
use percent_encoding::percent_decode_str;
use smartfetch_document::text::without_controls;
use smartfetch_formats::kind::BodyKind;
use smartfetch_http::media_type::{essence, parameter};
use std::fmt;
use url::Url;

/// Leaves room for an extension and a number within the usual limit of 255 bytes.
const MAX_STEM_BYTES: usize = 180;
const MAX_EXTENSION_BYTES: usize = 16;

/// A name that is safe on every file system.
pub struct Filename {
    pub stem: String,
    /// With its dot, or empty.
    pub extension: String,
}

impl fmt::Display for Filename {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.stem, self.extension)
    }
}

impl Filename {
    pub fn of(payload: &Payload, url: &Url) -> Self {
        let in_archive = payload.origin.as_ref().map(|origin| origin.unpacked_path().to_owned());
        let offered =
            in_archive.or_else(|| from_disposition(payload.content_disposition.as_ref()?));
        let in_url = percent_decode_str(url.path()).decode_utf8_lossy().into_owned();
        let mut names = offered.iter().chain([&in_url]).map(|name| clean(name));
        let name = names.find(|name| !name.is_empty()).unwrap_or_else(|| "download".into());
        let (stem, extension) = match name.rfind('.') {
            Some(dot) if name.len() - dot <= MAX_EXTENSION_BYTES => {
                (&name[..dot], name[dot..].to_owned())
            }
            _ => (name.as_str(), usual_extension(payload)),
        };
        let guard = if is_reserved_on_windows(stem) { "_" } else { "" };
        let stem = format!("{guard}{}", &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)]);
        Self { stem, extension }
    }
}

/// <https://www.rfc-editor.org/rfc/rfc6266#section-4.3>. The parameters have a media type's syntax.
fn from_disposition(header: &str) -> Option<String> {
    let as_media_type = format!("x/x;{header}");
    let extended = parameter(&as_media_type, "filename*").and_then(|value| {
        let [charset, _language, name] = value.splitn(3, '\'').collect::<Vec<_>>()[..] else {
            return None;
        };
        let encoding = Encoding::for_label(charset.as_bytes()).unwrap_or(UTF_8);
        Some(encoding.decode(&percent_decode_str(name).collect::<Vec<u8>>()).0.into_owned())
    });
    // A backslash in a name is far more often a Windows path than an escape.
    let plain = || parameter(&as_media_type.replace("\\\"", "_").replace('\\', "/"), "filename");
    extended.or_else(|| plain().map(|name| header_text(&name)))
}

fn clean(name: &str) -> String {
    let is_direction_mark = |c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name = without_controls(name);
    let base = name.rsplit(['/', '\\']).next().unwrap_or("");
    let printable = base.chars().filter(|&c| !c.is_control() && !is_direction_mark(c));
    let portable: String =
        printable.map(|c| if "<>:\"|?*".contains(c) { '_' } else { c }).collect();
    // A leading dot hides a file, and a leading dash makes its name an option.
    portable.trim_start_matches(['.', ' ', '-']).trim_end_matches(['.', ' ']).to_owned()
}

/// <https://learn.microsoft.com/windows/win32/fileio/naming-a-file#naming-conventions>
fn is_reserved_on_windows(stem: &str) -> bool {
    let device = stem.split('.').next().unwrap_or("").trim_end().to_ascii_uppercase();
    let port = device.strip_prefix("COM").or_else(|| device.strip_prefix("LPT"));
    matches!(device.as_str(), "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.is_some_and(|n| n.chars().count() == 1 && n.chars().all(char::is_numeric))
}

fn usual_extension(payload: &Payload) -> String {
    let media_type = match payload.kind {
        BodyKind::Picture { mime } => Some(mime.to_owned()),
        BodyKind::Document(kind) if let Some(mime) = kind.traits().media_type => Some(mime.into()),
        _ => payload.content_type.as_deref().and_then(essence),
    };
    let extension = match media_type.as_deref().and_then(|name| name.split_once('/')) {
        Some(("image", "jpeg")) => "jpg",
        Some(("audio", "mpeg")) => "mp3",
        Some((_, "gzip")) => "gz",
        Some((_, name)) if name.len() <= 4 && name.bytes().all(|b| b.is_ascii_alphanumeric()) => {
            name
        }
        _ => "bin",
    };
    format!(".{extension}")
}
