//! Converts what is not HTML.

use super::pdf;
use super::rewrite::rewrite;
use super::{ConvertJob, Converted, Extent, Rendition};
use crate::payload::SourceKind;
use crate::payload::charset::decode;
use crate::payload::media_type::is_prose;
use encoding_rs::Encoding;
use smartfetch_document::Format;
use smartfetch_document::llms;
use smartfetch_document::markdown::{Dialect, links, scan};
use smartfetch_document::outline::Outline;
use smartfetch_document::text::{count_words, push_html_escaped, without_controls};
use smartfetch_html::quality;
use std::borrow::Cow;
use url::Url;

pub fn convert(job: &ConvertJob, url: &Url, encoding: &'static Encoding) -> Converted {
    let Rendition { kind, format, extent } = job.rendition;
    let decoded = decode(&job.bytes, encoding, job.was_cut);
    let may_rewrite = kind == SourceKind::Text && extent == Extent::Main;
    let rewritten = if may_rewrite { rewrite(&decoded.text) } else { Ok(None) };
    let remark = rewritten.as_ref().err().map(|&sentence| sentence.to_owned());
    let rewritten = rewritten.unwrap_or_default();
    let text = without_controls(rewritten.as_deref().unwrap_or(&decoded.text));
    let text = match (kind, extent) {
        (SourceKind::Text, _) | (_, Extent::Source) => Cow::from(text.as_ref()),
        (SourceKind::LlmsTxt, _) => {
            links::resolve(&text, llms::base_url(&text).as_ref().unwrap_or(url))
        }
        _ => links::resolve(&text, url),
    };
    let mut content = String::new();
    match format {
        Format::Html => push_html_escaped(&mut content, &text),
        Format::Markdown | Format::Text => content += &text,
    }
    let (structure, outline) = if kind != SourceKind::Text || rewritten.is_some() {
        let structure = scan(&content, Dialect::Markdown);
        let outline = Outline::new(None, &structure);
        (structure, outline)
    } else if is_prose(job.content_type.as_deref(), url.path()) {
        (scan(&content, Dialect::Prose), Outline::default())
    } else {
        Default::default()
    };
    Converted {
        structure,
        decode_warning: decoded.warning,
        remark,
        is_rewritten: rewritten.is_some(),
        ..described(content, count_words(&text), outline)
    }
}

pub fn convert_pdf(extraction: &pdf::Extraction, format: Format) -> Converted {
    if let Some(reason) = extraction.failure() {
        return Converted::failed(reason);
    }
    let pdf::Written { text, structure, word_count } = pdf::write(extraction, format);
    let title = Some(extraction.title.clone()).filter(|title| !title.trim().is_empty());
    let outline = Outline::new(title, &structure);
    let cut_at = extraction.was_cut.then(|| pdf::TEXT_LIMIT.into());
    Converted { structure, cut_at, ..described(text, word_count, outline) }
}

fn described(content: String, word_count: u32, Outline { title, headings }: Outline) -> Converted {
    let quality_signals = quality::of_text(word_count);
    Converted { content, title, headings, word_count, quality_signals, ..Converted::default() }
}
