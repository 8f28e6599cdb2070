//! Turns a body into text.

use super::media_type::parameter;
use encoding_rs::Encoding;
use std::borrow::Cow;

const MAX_DECLARATION_BYTES: usize = 1024;

/// A text, and whether any of its bytes were replaced.
pub struct Decoded<'a> {
    /// The decoded text.
    pub text: Cow<'a, str>,
    /// A sentence that says so, if bytes were replaced.
    pub warning: Option<String>,
}

/// Returns the encoding that a `Content-Type` header names.
pub fn from_content_type(content_type: &str) -> Option<&'static Encoding> {
    from_label(&parameter(content_type, "charset")?)
}

/// Returns the encoding with this name, ignoring stray quotes around it.
pub fn from_label(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.trim_matches(['\'', '"', ' ', ';']).as_bytes())
}

/// Returns the encoding that a body's XML declaration names.
/// <https://www.w3.org/TR/xml/#NT-EncodingDecl>
pub fn from_xml_declaration(body: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&body[..body.len().min(MAX_DECLARATION_BYTES)]);
    let (declaration, _) = start.trim_start().strip_prefix("<?xml")?.split_once('>')?;
    let value = declaration.split_once("encoding")?.1.trim_start().strip_prefix('=')?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    from_label(value.split(['"', '\'']).nth(1)?).map(Encoding::output_encoding)
}

/// Decodes a body. A byte order mark overrides `encoding`.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding, was_cut: bool) -> Decoded<'a> {
    let (mut text, used, mut replaced) = encoding.decode(bytes);
    // Our own cut through the last character is no fault of the page.
    if was_cut && text.ends_with(char::REPLACEMENT_CHARACTER) {
        text.to_mut().pop();
        replaced &= text.contains(char::REPLACEMENT_CHARACTER);
    }
    let warning =
        replaced.then(|| format!("Bytes that are not valid {} were replaced", used.name()));
    Decoded { text, warning }
}
