//! A downloaded body in, its content and what is known about it out.

mod document;
mod html;
mod job;
mod json_node;
mod notebook;
mod openapi;
mod rewrite;
mod structure;
mod text;
mod yaml;

pub use document::{ContentLocation, Converted, ConvertedDocument};
pub use job::{ConvertJob, Extent, Rendition};
pub use smartfetch_pdf::PdfFailure;

use crate::http::payload::{SourceKind, charset};
use crate::marks::defuse;
use crate::runtime::job::Job;
use encoding_rs::{Encoding, UTF_8};
use std::hash::BuildHasher;

impl Job for ConvertJob {
    const NAME: &'static str = "convert";
    type Output = Converted;

    fn run(self, body: &[u8]) -> Converted {
        let declared = Encoding::for_bom(body)
            .map(|(encoding, _)| encoding)
            .or_else(|| charset::from_content_type(self.content_type.as_deref()?));
        let mut document = match self.rendition.kind {
            SourceKind::Html => html::convert(&self, body, declared),
            SourceKind::Pdf => match text::convert_pdf(body, self.rendition.format) {
                Ok(document) => document,
                Err(failure) => return Converted::UnreadablePdf(failure),
            },
            _ => {
                let encoding = declared.or_else(|| charset::from_xml_declaration(body));
                text::convert(&self, body, encoding.unwrap_or(UTF_8))
            }
        };
        defuse(&mut document.content);
        document.fingerprint = rustc_hash::FxBuildHasher.hash_one(&document.content);
        Converted::Document(Box::new(document))
    }

    fn is_pdf(&self) -> bool {
        self.rendition.kind == SourceKind::Pdf
    }
}
