//! Converts a body with its format, in either of the workers' modules.

use crate::document::{Converted, ConvertedDocument, Unreadable};
use crate::input::{Extent, Input};
use crate::kind::SourceKind;
use crate::text;
use serde::{Deserialize, Serialize};
use smartfetch_document::Format;
use smartfetch_document::marks::defuse;
use std::cell::OnceCell;
use std::hash::BuildHasher;
use url::Url;

/// Turns a body into a document.
#[derive(Debug, Serialize, Deserialize)]
pub struct ConvertJob {
    /// Where the body came from.
    pub url: Url,
    /// How to read it.
    pub rendition: Rendition,
    /// Whether the body is only the start of a longer one.
    pub was_cut: bool,
    /// The response's `Content-Type` header.
    pub content_type: Option<String>,
    /// The response's `Link` header.
    pub link_header: String,
}

/// One of the ways to read a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rendition {
    /// The format that it is in.
    pub kind: SourceKind,
    /// The format to write.
    pub format: Format,
    /// How much to keep.
    pub extent: Extent,
}

impl ConvertJob {
    /// For a whole body that came with no headers.
    pub fn new(url: &Url, rendition: Rendition) -> Self {
        let (url, link_header) = (url.clone(), String::new());
        Self { url, rendition, was_cut: false, content_type: None, link_header }
    }

    /// Converts a body in one of the formats of the `web` module.
    pub fn convert_web(&self, body: &[u8]) -> Converted {
        self.convert::<true>(body)
    }

    /// Converts a body in one of the formats of the `documents` module.
    pub fn convert_document(&self, body: &[u8]) -> Converted {
        self.convert::<false>(body)
    }

    fn convert<const IS_WEB: bool>(&self, body: &[u8]) -> Converted {
        let Rendition { kind: outer, format, extent } = self.rendition;
        let input = &Input {
            body,
            url: &self.url,
            content_type: self.content_type.as_deref(),
            link_header: &self.link_header,
            was_cut: self.was_cut,
            format,
            extent,
            decoded: OnceCell::new(),
        };
        let mut candidates = SourceKind::within(Some(outer)).chain([outer]);
        let outcome =
            candidates.find_map(|kind| Some((kind, kind.convert::<IS_WEB>(input).transpose()?)));
        match outcome {
            Some((kind, Ok(document))) => finished(kind, document),
            Some((_, Err(unreadable))) if !outer.traits().is_text => {
                Converted::Unreadable(unreadable)
            }
            // A text that its format could not or need not convert is still a text.
            Some((_, Err(Unreadable { reason, .. }))) => {
                let remark = Some(format!("This is shown as it is, since {reason}."));
                finished(SourceKind::Text, ConvertedDocument { remark, ..text::plain(input) })
            }
            None => finished(SourceKind::Text, text::plain(input)),
        }
    }
}

fn finished(kind: SourceKind, mut document: ConvertedDocument) -> Converted {
    defuse(&mut document.content);
    document.source_kind = Some(kind.traits().name.into());
    document.fingerprint = rustc_hash::FxBuildHasher.hash_one(&document.content);
    Converted::Document(Box::new(document))
}
