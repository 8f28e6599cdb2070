//! A downloaded body in, its content and what is known about it out.

pub mod declared;
mod document;
mod html;
mod job;
mod json_node;
pub mod kind;
mod notebook;
mod openapi;
mod rewrite;
pub mod sniff;
pub mod spec;
mod structure;
mod text;
mod yaml;

pub use document::{ContentLocation, Converted, ConvertedDocument};
pub use job::{ConvertJob, Extent, Rendition};
pub use smartfetch_pdf::PdfFailure;

use crate::kind::SourceKind;
use encoding_rs::{Encoding, UTF_8};
use smartfetch_document::marks::defuse;
use smartfetch_http::charset;
use std::hash::BuildHasher;

impl ConvertJob {
    /// Converts a body in one of the formats of the `web` module.
    pub fn convert_web(&self, body: &[u8]) -> Converted {
        let declared = Encoding::for_bom(body)
            .map(|(encoding, _)| encoding)
            .or_else(|| charset::from_content_type(self.content_type.as_deref()?));
        finished(match self.rendition.kind {
            SourceKind::Html => html::convert(self, body, declared),
            _ => {
                let encoding = declared.or_else(|| charset::from_xml_declaration(body));
                text::convert(self, body, encoding.unwrap_or(UTF_8))
            }
        })
    }

    /// Converts a body in one of the formats of the `documents` module.
    pub fn convert_document(&self, body: &[u8]) -> Converted {
        text::convert_pdf(body, self.rendition.format)
            .map_or_else(Converted::UnreadablePdf, finished)
    }
}

fn finished(mut document: ConvertedDocument) -> Converted {
    defuse(&mut document.content);
    document.fingerprint = rustc_hash::FxBuildHasher.hash_one(&document.content);
    Converted::Document(Box::new(document))
}
