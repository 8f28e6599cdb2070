//! A PDF. The shim takes its positioned text out with pdf.js, and `smartfetch_pdf` lays that out.

use crate::document::{ConvertedDocument, Unreadable};
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint};
use crate::input::Input;
use smartfetch_document::summary::Summary;
use smartfetch_pdf::Extraction;

const MEDIA_TYPE: &str = "application/pdf";

/// The Portable Document Format.
pub struct Pdf;

impl InputFormat for Pdf {
    const TRAITS: Traits = Traits {
        media_type: Some(MEDIA_TYPE),
        preparation: Some("pdf.js"),
        has_pages: true,
        ..Traits::binary("pdf", "PDF")
    };

    fn detect(hint: &Hint) -> Option<Confidence> {
        if hint.has_signature(0, b"%PDF-") {
            return Some(Confidence::Signature);
        }
        hint.is_declared_as(&[MEDIA_TYPE, "application/x-pdf"]).then_some(Confidence::Declared)
    }

    /// The body is by now the JSON of what pdf.js found.
    fn convert(input: &Input) -> Conversion {
        let extraction = Extraction::parse(input.body);
        if let Some(failure) = extraction.failure() {
            return Err(Unreadable {
                is_legible: failure.is_legible(),
                reason: failure.to_string(),
            });
        }
        let written = smartfetch_pdf::write(&extraction, input.format);
        let title = Some(extraction.title).filter(|title| !title.trim().is_empty());
        let summary = Summary::new(title, &written.structure);
        Ok(Some(ConvertedDocument {
            cut_at: written.cut_at.map(Into::into),
            has_gaps: written.has_partial_pages,
            remark: written.remark,
            ..ConvertedDocument::new(written.text, written.structure, summary, written.word_count)
        }))
    }
}
