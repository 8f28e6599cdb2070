//! Links and images. <https://spec.commonmark.org/0.31.2/#links>

use super::{Context, Inline, Wrapper, escaped, literal};
use crate::Format;
use std::borrow::Cow;

/// Parsers need only follow parentheses in an address to a small depth.
const MAX_PARENTHESES: u8 = 8;

/// Writes `[label](url)`, or in text `label (url)`. With no label it is a [`bare_link`].
pub fn link(label: &str, url: &str, format: Format) -> String {
    let mut inline = Inline::new(format);
    inline.open(Wrapper::Link(url.to_owned()));
    inline.text(label);
    inline.close();
    match inline.take(Context::Phrase) {
        written if written.is_empty() => bare_link(url, format),
        written if format == Format::Markdown => written,
        label => format!("{label} ({})", destination(url)),
    }
}

/// Writes a link whose label is a [`literal`] name, such as a file's.
pub fn literal_link(name: &str, url: &str, format: Format) -> String {
    match literal(name, format) {
        label if format == Format::Markdown && !label.is_empty() => {
            format!("[{label}]({})", destination(url))
        }
        label => link(&label, url, format),
    }
}

/// Writes an address that is its own label.
pub fn bare_link(url: &str, format: Format) -> String {
    let url = destination(url);
    if format == Format::Markdown && url.contains(':') {
        format!("<{url}>")
    } else {
        escaped(&url, Context::Phrase, format)
    }
}

/// Writes a Markdown image. Its description must be on one line.
pub fn image(description: &str, url: &str) -> String {
    let mut written = String::from("![");
    for c in description.chars() {
        if matches!(c, '[' | ']' | '\\' | '`' | '<') {
            written.push('\\');
        }
        written.push(c);
    }
    written.extend(["](", &destination(url), ")"]);
    written
}

/// Percent-encodes what would end an address early in Markdown. Balanced parentheses, as in
/// Wikipedia's addresses, stay.
#[inline]
pub fn destination(url: &str) -> Cow<'_, str> {
    let ends_address = |byte| matches!(byte, 0..=b' ' | b'\\' | b'`' | b'<' | b'>');
    if !url.bytes().any(|byte| ends_address(byte) || matches!(byte, b'(' | b')')) {
        return url.into();
    }
    let depth = url.bytes().try_fold(0u8, |depth, byte| match byte {
        b'(' => Some(depth + 1).filter(|&depth| depth < MAX_PARENTHESES),
        b')' => depth.checked_sub(1),
        _ => Some(depth),
    });
    let mut encoded = String::with_capacity(url.len());
    for c in url.chars() {
        if u8::try_from(c).is_ok_and(ends_address) || (matches!(c, '(' | ')') && depth != Some(0)) {
            encoded += &format!("%{:02X}", u32::from(c));
        } else {
            encoded.push(c);
        }
    }
    encoded.into()
}
