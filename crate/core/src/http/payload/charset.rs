//! Turns a body into text.

use super::media_type::parameter;
use encoding_rs::Encoding;
use std::borrow::Cow;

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
