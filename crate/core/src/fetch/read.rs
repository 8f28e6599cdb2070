//! Turns a download into a document.

use super::context::CallContext;
use crate::convert::{ConvertJob, Converted, ConvertedDocument, Extent, PdfFailure, Rendition};
use crate::error::Error;
use crate::http::llms::is_llms_path;
use crate::http::payload::filename::Filename;
use crate::http::payload::media_type::is_markdown_path;
use crate::http::payload::{BinaryKind, BodyKind, Payload, SourceKind, text_limit};
use crate::loaded::{Fetched, LoadedDocument, Located};
use smartfetch_document::{Format, lines};
use std::rc::Rc;
use url::Url;

pub async fn located(call: &CallContext<'_>, fetched: Fetched) -> Result<Located, Error> {
    let kind = match fetched.payload.kind {
        BodyKind::Source(SourceKind::Text | SourceKind::Markdown)
            if is_llms_path(&fetched.route.end) =>
        {
            SourceKind::LlmsTxt
        }
        BodyKind::Source(kind) => kind,
        BodyKind::Binary(BinaryKind::Pdf) if fetched.payload.cut_at.is_none() => {
            return pdf(call, fetched).await;
        }
        _ => return Ok(Located::File(fetched, None)),
    };
    Ok(Located::Document(load(call, &fetched, kind, extent(call, kind, &fetched.route.end)).await?))
}

pub fn extent(call: &CallContext, kind: SourceKind, url: &Url) -> Extent {
    let arguments = call.arguments;
    let part = arguments.section.clone().or_else(|| arguments.anchor());
    let wants_lines = part.as_deref().and_then(lines::numbers).is_some();
    match kind {
        SourceKind::Html if arguments.extract_main => Extent::Main,
        // A part can be found only in what we write.
        SourceKind::Html
            if arguments.format != Format::Html
                || part.is_some()
                || arguments.query.is_some()
                || arguments.outline =>
        {
            Extent::Whole
        }
        SourceKind::Text if arguments.takes_other_forms() && !wants_lines => Extent::Main,
        // A file that was asked for by name is left as it is. Markdown that stands for a page is not.
        SourceKind::Markdown if !is_markdown_path(url.path()) => Extent::Main,
        _ => Extent::Source,
    }
}

pub async fn load(
    call: &CallContext<'_>,
    fetched: &Fetched,
    kind: SourceKind,
    extent: Extent,
) -> Result<LoadedDocument, Error> {
    let rendition = Rendition { kind, format: call.arguments.format, extent };
    let converted = converted(call, &fetched.payload, &fetched.route.end, rendition).await?;
    Ok(loaded(call, fetched, kind, converted))
}

fn loaded(
    call: &CallContext,
    fetched: &Fetched,
    kind: SourceKind,
    converted: Rc<ConvertedDocument>,
) -> LoadedDocument {
    let shortfall = &fetched.payload.shortfall;
    LoadedDocument {
        payload: Some(fetched.payload.clone()),
        anchor: call.arguments.anchor(),
        is_partial: shortfall.is_some(),
        notes: shortfall.iter().cloned().collect(),
        ..LoadedDocument::new(fetched.provenance(), kind, converted)
    }
}

pub async fn converted(
    call: &CallContext<'_>,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
) -> Result<Rc<ConvertedDocument>, Error> {
    if let Some(converted) = cached(call, payload, rendition) {
        return Ok(converted);
    }
    let document = convert(call, payload, url, rendition).await?.into_document()?;
    Ok(keep(call, payload, url, rendition, document))
}

fn cached(
    call: &CallContext,
    payload: &Payload,
    rendition: Rendition,
) -> Option<Rc<ConvertedDocument>> {
    call.cache.borrow_mut().documents.converted(payload.number, rendition)
}

async fn convert(
    call: &CallContext<'_>,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
) -> Result<Converted, Error> {
    if rendition.kind == SourceKind::Pdf {
        call.host.progress(format!("Reading a PDF of {} KiB", payload.bytes.len().div_ceil(1024)));
    }
    call.host.work(ConvertJob::of_payload(payload, url, rendition), payload.bytes.clone()).await
}

/// A page that stands in for the content is not kept, so that the next call tries again.
fn keep(
    call: &CallContext,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
    mut document: ConvertedDocument,
) -> Rc<ConvertedDocument> {
    document.cut_at = document.cut_at.or(payload.cut_at.map(text_limit));
    let (mut cache, converted) = (call.cache.borrow_mut(), Rc::new(document));
    if converted.verdict().is_some() {
        cache.forget(url);
    } else if cache.response(url).is_some() {
        cache.documents.keep_converted(payload.number, rendition, &converted);
    }
    converted
}

/// A PDF with no text to read is still a file, which can be attached or saved.
async fn pdf(call: &CallContext<'_>, fetched: Fetched) -> Result<Located, Error> {
    let (payload, url, kind) = (&fetched.payload, &fetched.route.end, SourceKind::Pdf);
    let rendition = Rendition { kind, format: call.arguments.format, extent: Extent::Main };
    let converted = match cached(call, payload, rendition) {
        Some(converted) => converted,
        None => match convert(call, payload, url, rendition).await {
            Ok(Converted::Document(document)) => keep(call, payload, url, rendition, *document),
            Ok(Converted::UnreadablePdf(failure)) => {
                return Ok(Located::File(fetched, Some(failure)));
            }
            Err(error) => {
                let failure = PdfFailure::Unfinished(error.into_reason()?);
                return Ok(Located::File(fetched, Some(failure)));
            }
        },
    };
    let mut loaded = loaded(call, &fetched, kind, converted);
    if call.arguments.save_binary {
        loaded.saved_path = Some(call.save(Filename::of(payload, url), payload).await?);
    }
    Ok(Located::Document(loaded))
}
