//! Converts what is not HTML.

use super::document::ConvertedDocument;
use super::job::{ConvertJob, Extent, Rendition};
use super::rewrite::{Rewrite, rewrite};
use super::structure;
use crate::kind::{MAX_TEXT_BYTES, SourceKind, text_limit};
use encoding_rs::Encoding;
use smartfetch_document::Format;
use smartfetch_document::llms;
use smartfetch_document::markdown::{Dialect, links, scan};
use smartfetch_document::summary::Summary;
use smartfetch_document::text::{count_words, without_controls};
use smartfetch_html::quality;
use smartfetch_http::charset::decode;
use smartfetch_pdf::{Extraction, PdfFailure};
use std::borrow::Cow;

pub fn convert(job: &ConvertJob, body: &[u8], encoding: &'static Encoding) -> ConvertedDocument {
    let (url, Rendition { kind, format, extent }) = (&job.url, job.rendition);
    let decoded = decode(body, encoding, job.was_cut);
    let may_rewrite = kind == SourceKind::Text && extent == Extent::Main;
    let (rewritten, remark) = match may_rewrite.then(|| rewrite(&decoded.text, job)) {
        Some(Rewrite::Markdown(markdown)) => (Some(markdown), None),
        Some(Rewrite::Remark(remark)) => (None, Some(remark.to_owned())),
        Some(Rewrite::OtherFormat) | None => (None, None),
    };
    // More was downloaded only in the hope of a specification.
    let is_too_long = rewritten.is_none() && body.len() > MAX_TEXT_BYTES;
    let end = if is_too_long { MAX_TEXT_BYTES } else { usize::MAX };
    let served = &decoded.text[..decoded.text.floor_char_boundary(end)];
    let text = without_controls(rewritten.as_deref().unwrap_or(served));
    let text = match (kind, extent) {
        (SourceKind::Text, _) | (_, Extent::Source) => Cow::from(text.as_ref()),
        (SourceKind::LlmsTxt, _) => {
            links::resolve(&text, llms::base_url(&text).as_ref().unwrap_or(url))
        }
        _ => links::resolve(&text, url),
    };
    let is_markdown = kind != SourceKind::Text || rewritten.is_some();
    let (mut structure, summary) = if is_markdown {
        let structure = scan(&text, Dialect::Markdown);
        let summary = Summary::new(None, &structure);
        (structure, summary)
    } else {
        (structure::of_text(job, &text), Summary::default())
    };
    let content = match format {
        Format::Html => structure::escaped(&text, &mut structure),
        Format::Markdown | Format::Text => text.to_string(),
    };
    ConvertedDocument {
        structure,
        decode_warning: decoded.warning,
        remark,
        cut_at: is_too_long.then(|| text_limit(MAX_TEXT_BYTES)),
        is_rewritten: rewritten.is_some(),
        ..described(content, count_words(&text), summary)
    }
}

/// `body` is the JSON of what pdf.js found.
pub fn convert_pdf(body: &[u8], format: Format) -> Result<ConvertedDocument, PdfFailure> {
    let extraction = Extraction::parse(body);
    if let Some(failure) = extraction.failure() {
        return Err(failure);
    }
    let written = smartfetch_pdf::write(&extraction, format);
    let title = Some(extraction.title).filter(|title| !title.trim().is_empty());
    let summary = Summary::new(title, &written.structure);
    Ok(ConvertedDocument {
        structure: written.structure,
        cut_at: written.cut_at.map(Into::into),
        has_gaps: written.has_partial_pages,
        remark: written.remark,
        ..described(written.text, written.word_count, summary)
    })
}

fn described(
    content: String,
    word_count: u32,
    Summary { title, headings }: Summary,
) -> ConvertedDocument {
    let quality_signals = quality::of_text(word_count);
    ConvertedDocument {
        content,
        title,
        headings,
        word_count,
        quality_signals,
        ..ConvertedDocument::default()
    }
}
