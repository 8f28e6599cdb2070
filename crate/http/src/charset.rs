//! Turns a body into text.

use super::media_type::parameter;
use encoding_rs::Encoding;
use std::borrow::Cow;

const MAX_DECLARATION_BYTES: usize = 1024;

/// A text, and whether any of its bytes were replaced.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub warning: Option<String>,
}

pub fn from_content_type(content_type: &str) -> Option<&'static Encoding> {
    from_label(&parameter(content_type, "charset")?)
}

pub fn from_label(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.trim_matches(['\'', '"', ' ', ';']).as_bytes())
}

/// <https://www.w3.org/TR/xml/#NT-EncodingDecl>
pub fn from_xml_declaration(body: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&body[..body.len().min(MAX_DECLARATION_BYTES)]);
    let (declaration, _) = start.trim_start().strip_prefix("<?xml")?.split_once('>')?;
    let value = declaration.split_once("encoding")?.1.trim_start().strip_prefix('=')?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    from_label(value.split(['"', '\'']).nth(1)?).map(Encoding::output_encoding)
}

/// A byte order mark overrides `encoding`.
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
