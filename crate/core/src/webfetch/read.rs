//! Turns a download into a document.

use super::context::Context;
use crate::convert::{ConvertJob, Converted, Extent, Rendition};
use crate::error::Error;
use crate::payload::filename::Filename;
use crate::payload::media_type::is_markdown_path;
use crate::payload::{BinaryKind, Kind, Payload, SourceKind};
use crate::policy::llms::is_llms_path;
use crate::reading::{Fetched, Found, Reading};
use smartfetch_document::Format;
use smartfetch_document::section::line_numbers;
use std::rc::Rc;
use url::Url;

pub async fn found(call: &Context<'_>, fetched: Fetched) -> Result<Found, Error> {
    let kind = match fetched.payload.kind {
        Kind::Source(SourceKind::Text | SourceKind::Markdown)
            if is_llms_path(&fetched.route.end) =>
        {
            SourceKind::LlmsTxt
        }
        Kind::Source(kind) => kind,
        Kind::Binary(BinaryKind::Pdf) if fetched.payload.cut_at.is_none() => {
            return pdf(call, fetched).await;
        }
        _ => return Ok(Found::File(fetched, None)),
    };
    Ok(Found::Document(
        reading(call, &fetched, kind, extent(call, kind, &fetched.route.end)).await?,
    ))
}

pub fn extent(call: &Context, kind: SourceKind, url: &Url) -> Extent {
    let arguments = call.arguments;
    let part = arguments.section.clone().or_else(|| arguments.target.anchor());
    let wants_lines = part.as_deref().and_then(line_numbers).is_some();
    match kind {
        SourceKind::Html if arguments.extract_main => Extent::Main,
        // A part can be found only in what we write.
        SourceKind::Html
            if arguments.format != Format::Html || part.is_some() || arguments.query.is_some() =>
        {
            Extent::Whole
        }
        SourceKind::Text if arguments.takes_other_forms() && !wants_lines => Extent::Main,
        // A file that was asked for by name is left as it is. Markdown that stands for a page is not.
        SourceKind::Markdown if !is_markdown_path(url.path()) => Extent::Main,
        _ => Extent::Source,
    }
}

pub async fn reading(
    call: &Context<'_>,
    fetched: &Fetched,
    kind: SourceKind,
    extent: Extent,
) -> Result<Reading, Error> {
    let rendition = Rendition { kind, format: call.arguments.format, extent };
    let converted = converted(call, &fetched.payload, &fetched.route.end, rendition).await?;
    let (payload, anchor) = (Some(fetched.payload.clone()), call.arguments.target.anchor());
    Ok(Reading { payload, anchor, ..Reading::new(fetched.provenance(), kind, converted) })
}

pub async fn converted(
    call: &Context<'_>,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
) -> Result<Rc<Converted>, Error> {
    if let Some(converted) = call.cache.borrow_mut().documents.converted(payload.number, rendition)
    {
        return Ok(converted);
    }
    let converted = Rc::new(call.host.convert(job(payload, url, rendition)).await?);
    let mut cache = call.cache.borrow_mut();
    if converted.verdict().is_some() {
        cache.forget(url);
    } else if cache.response(url).is_some() {
        cache.documents.keep_converted(payload.number, rendition, &converted);
    }
    Ok(converted)
}

pub fn job(payload: &Payload, url: &Url, rendition: Rendition) -> ConvertJob {
    ConvertJob {
        bytes: payload.bytes.clone(),
        was_cut: payload.cut_at.is_some(),
        content_type: payload.content_type.clone(),
        url: url.to_string(),
        rendition,
        form: None,
    }
}

async fn pdf(call: &Context<'_>, fetched: Fetched) -> Result<Found, Error> {
    let failure = match reading(call, &fetched, SourceKind::Pdf, Extent::Main).await {
        Ok(Reading { converted, .. }) if converted.failure.is_some() => converted.failure.clone(),
        Ok(mut reading) => {
            if call.arguments.save_binary {
                let name = Filename::of(&fetched.payload, &fetched.route.end);
                reading.saved_path =
                    Some(call.host.save(name, fetched.payload.bytes.clone()).await?);
            }
            return Ok(Found::Document(reading));
        }
        Err(error) => Some(error.into_reason()?),
    };
    Ok(Found::File(fetched, failure))
}
