//! A body on its way to being converted, and how it is wanted.

use crate::document::ConvertedDocument;
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};
use smartfetch_archive::Budget;
use smartfetch_document::Format;
use smartfetch_http::charset::{self, Decoded};
use std::cell::OnceCell;
use url::Url;

/// How much of a body is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    /// What a reader came for: a page without its navigation, or a notebook as Markdown.
    Main,
    /// All that can be read, such as a page with its navigation, or the texts in an archive.
    Whole,
    /// Unaltered: HTML with its scripts, Markdown with its relative links, a notebook as JSON.
    Source,
}

/// Converts a text file, given its path, its bytes and the format to write.
pub type Nested<'a> = &'a dyn Fn(&str, &[u8], Format) -> Option<ConvertedDocument>;

/// What a format is given to convert.
pub struct Input<'a> {
    /// The bytes as they were served.
    pub body: &'a [u8],
    /// Where they came from. Relative links are resolved against it.
    pub url: &'a Url,
    /// The response's `Content-Type` header.
    pub content_type: Option<&'a str>,
    /// The response's `Link` header.
    pub link_header: &'a str,
    /// Whether the body is only the start of a longer one.
    pub was_cut: bool,
    /// The format to write.
    pub format: Format,
    /// How much to keep.
    pub extent: Extent,
    /// How much may still be unpacked, by this format and by those that it hands files to.
    pub budget: Budget,
    /// Converts the text files that the body holds.
    pub nested: Nested<'a>,
    /// Several formats may look at one text, which is decoded only once.
    pub decoded: OnceCell<Decoded<'a>>,
}

impl<'a> Input<'a> {
    /// The encoding that a byte order mark or the header states.
    pub fn declared_encoding(&self) -> Option<&'static Encoding> {
        let marked = Encoding::for_bom(self.body).map(|(encoding, _)| encoding);
        marked.or_else(|| charset::from_content_type(self.content_type?))
    }

    /// The encoding of a text that is not HTML.
    pub fn encoding(&self) -> &'static Encoding {
        self.declared_encoding()
            .or_else(|| charset::from_xml_declaration(self.body))
            .unwrap_or(UTF_8)
    }

    /// The body as text.
    pub fn decoded(&self) -> &Decoded<'a> {
        self.decoded.get_or_init(|| charset::decode(self.body, self.encoding(), self.was_cut))
    }
}
