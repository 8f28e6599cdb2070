//! The facts that a format is recognised by: a body's stated type, its name and its first bytes.

use crate::declared::{Declared, declared};
use encoding_rs::{Encoding, UTF_8};
use smartfetch_http::media_type::essence;

/// How much of a body's start is looked at.
pub const SNIFF_BYTES: usize = 2048;

/// Why a body is taken for a format. The format with the strongest reason wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Nothing speaks against it.
    Possible,
    /// It starts as this format does, and as some others may.
    Likely,
    /// Its file name says so.
    Name,
    /// It starts as a whole document of this format does.
    Opening,
    /// The server says so.
    Declared,
    /// Its first bytes prove it, whatever the server says.
    Signature,
}

/// What is known of a body before the rest of it is read.
pub struct Hint<'a> {
    /// The `Content-Type` without its parameters, in lower case.
    pub media_type: Option<String>,
    /// Whether any `Content-Type` was sent, even an invalid one.
    pub has_type: bool,
    /// The sort of body that the type claims.
    pub declared: Option<Declared>,
    /// The path of its URL, or its name in an archive.
    pub path: &'a str,
    /// Its first bytes.
    pub start: &'a [u8],
    /// Whether those bytes cannot be text.
    pub is_binary: bool,
}

impl<'a> Hint<'a> {
    /// Only the first [`SNIFF_BYTES`] of `body` count.
    pub fn new(content_type: Option<&str>, path: &'a str, body: &'a [u8]) -> Self {
        let start = &body[..body.len().min(SNIFF_BYTES)];
        Self {
            media_type: content_type.and_then(essence),
            has_type: content_type.is_some(),
            declared: content_type.and_then(declared),
            path,
            start,
            is_binary: looks_binary(start),
        }
    }

    /// Whether the server gave it one of these types.
    pub fn is_declared_as(&self, media_types: &[&str]) -> bool {
        self.media_type.as_deref().is_some_and(|name| media_types.contains(&name))
    }

    /// Whether its name has one of these endings, in any case.
    pub fn has_ending(&self, endings: &[&str]) -> bool {
        let path = self.path.to_ascii_lowercase();
        endings.iter().any(|ending| path.ends_with(ending))
    }

    /// Whether it is text whose type leaves open which format it is in.
    pub fn is_unlabelled_text(&self) -> bool {
        self.is_declared_as(&["text/plain"]) || (self.declared.is_none() && !self.is_binary)
    }

    /// Whether these bytes stand at this offset. A text may start with the letters of a signature,
    /// so they do not count in a body that is called text and has no binary bytes.
    pub fn has_signature(&self, offset: usize, signature: &[u8]) -> bool {
        self.start.get(offset..).is_some_and(|rest| rest.starts_with(signature))
            && (self.is_binary || self.declared != Some(Declared::Text))
    }

    /// Its start in lower case, after any white space, comments and XML declaration.
    pub fn markup(&self) -> String {
        let text = UTF_8.decode(self.start).0.to_ascii_lowercase();
        let mut rest = text.trim_start();
        while let Some((_, after)) = [("<!--", "-->"), ("<?xml", "?>")]
            .iter()
            .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
        {
            rest = after.trim_start();
        }
        rest.to_owned()
    }
}

/// Whether markup starts with one of these tags, each given without its end, as in `<html`.
pub fn opens_with(markup: &str, tags: &[&str]) -> bool {
    let mut rests = tags.iter().filter_map(|tag| markup.strip_prefix(tag));
    rests.any(|rest| rest.starts_with(|c: char| c == '>' || c.is_ascii_whitespace()))
}

/// A tenth of random bytes are control codes. A log may hold a stray one, but never a NUL.
fn looks_binary(start: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x1a | 0x1c..=0x1f);
    let controls = start.iter().filter(is_control).count();
    Encoding::for_bom(start).is_none() && (start.contains(&0) || controls > 1 + start.len() / 50)
}
