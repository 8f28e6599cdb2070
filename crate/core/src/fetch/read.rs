//! Turns a download into a document.

use super::Fetcher;
use crate::error::Error;
use crate::http::llms::is_llms_path;
use crate::http::payload::Payload;
use crate::http::payload::filename::Filename;
use crate::loaded::{Fetched, LoadedDocument, Located};
use smartfetch_document::{Format, lines};
use smartfetch_formats::kind::{BodyKind, SourceKind, text_limit};
use smartfetch_formats::{ConvertJob, Converted, ConvertedDocument, Extent, Rendition, Unreadable};
use smartfetch_http::media_type::is_markdown_path;
use std::rc::Rc;
use url::Url;

pub async fn located(fetcher: &Fetcher<'_>, fetched: Fetched) -> Result<Located, Error> {
    let kind = match fetched.payload.kind {
        BodyKind::Source(SourceKind::Text | SourceKind::Markdown)
            if is_llms_path(&fetched.route.end) =>
        {
            SourceKind::LlmsTxt
        }
        BodyKind::Source(kind) => kind,
        BodyKind::Document(kind) if fetched.payload.cut_at.is_none() => {
            return binary(fetcher, fetched, kind).await;
        }
        _ => return Ok(Located::File(fetched, None)),
    };
    Ok(Located::Document(
        load(fetcher, &fetched, kind, extent(fetcher, kind, &fetched.route.end)).await?,
    ))
}

pub fn extent(fetcher: &Fetcher, kind: SourceKind, url: &Url) -> Extent {
    let wanted = fetcher.wanted;
    let part = wanted.section.clone().or_else(|| wanted.anchor());
    let wants_lines = part.as_deref().and_then(lines::numbers).is_some();
    match kind {
        SourceKind::Html if wanted.extract_main => Extent::Main,
        // A part can be found only in what we write.
        SourceKind::Html
            if wanted.format != Format::Html || part.is_some() || wanted.is_searched =>
        {
            Extent::Whole
        }
        SourceKind::Text if wanted.takes_other_forms() && !wants_lines => Extent::Main,
        // A file that was asked for by name is left as it is. Markdown that stands for a page is not.
        SourceKind::Markdown if !is_markdown_path(url.path()) => Extent::Main,
        _ => Extent::Source,
    }
}

pub async fn load(
    fetcher: &Fetcher<'_>,
    fetched: &Fetched,
    kind: SourceKind,
    extent: Extent,
) -> Result<LoadedDocument, Error> {
    let rendition = Rendition { kind, format: fetcher.wanted.format, extent };
    let converted = converted(fetcher, &fetched.payload, &fetched.route.end, rendition).await?;
    Ok(loaded(fetcher, fetched, kind, converted))
}

fn loaded(
    fetcher: &Fetcher,
    fetched: &Fetched,
    kind: SourceKind,
    converted: Rc<ConvertedDocument>,
) -> LoadedDocument {
    let shortfall = &fetched.payload.shortfall;
    LoadedDocument {
        payload: Some(fetched.payload.clone()),
        anchor: fetcher.wanted.anchor(),
        is_partial: shortfall.is_some(),
        notes: shortfall.iter().cloned().collect(),
        ..LoadedDocument::new(fetched.provenance(), kind, converted)
    }
}

pub async fn converted(
    fetcher: &Fetcher<'_>,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
) -> Result<Rc<ConvertedDocument>, Error> {
    if let Some(converted) = cached(fetcher, payload, rendition) {
        return Ok(converted);
    }
    let document = convert(fetcher, payload, url, rendition)
        .await?
        .into_document()
        .map_err(Error::Conversion)?;
    Ok(keep(fetcher, payload, url, rendition, document))
}

fn cached(
    fetcher: &Fetcher,
    payload: &Payload,
    rendition: Rendition,
) -> Option<Rc<ConvertedDocument>> {
    fetcher.cache.borrow_mut().documents.converted(payload.number, rendition)
}

async fn convert(
    fetcher: &Fetcher<'_>,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
) -> Result<Converted, Error> {
    let traits = rendition.kind.traits();
    if !traits.is_text {
        let size = payload.bytes.len().div_ceil(1024);
        fetcher.host.progress(format!("Reading a {} of {size} KiB", traits.label));
    }
    let job = ConvertJob {
        was_cut: payload.is_partial(),
        content_type: payload.content_type.clone(),
        link_header: payload.link_header.clone(),
        ..ConvertJob::new(url, rendition)
    };
    super::convert::convert(fetcher, job, payload.bytes.clone()).await
}

/// A page that stands in for the content is not kept, so that the next call tries again.
fn keep(
    fetcher: &Fetcher,
    payload: &Payload,
    url: &Url,
    rendition: Rendition,
    mut document: ConvertedDocument,
) -> Rc<ConvertedDocument> {
    document.cut_at = document.cut_at.or(payload.cut_at.map(text_limit));
    let (mut cache, converted) = (fetcher.cache.borrow_mut(), Rc::new(document));
    if converted.verdict().is_some() {
        cache.forget(url);
    } else if cache.response(url).is_some() {
        cache.documents.keep_converted(payload.number, rendition, &converted);
    }
    converted
}

/// Reads a binary format. One with no text to read is still a file, which can be attached or saved.
async fn binary(
    fetcher: &Fetcher<'_>,
    fetched: Fetched,
    kind: SourceKind,
) -> Result<Located, Error> {
    let (payload, url) = (&fetched.payload, &fetched.route.end);
    let rendition = Rendition { kind, format: fetcher.wanted.format, extent: Extent::Main };
    let converted = match cached(fetcher, payload, rendition) {
        Some(converted) => converted,
        None => match convert(fetcher, payload, url, rendition).await {
            Ok(Converted::Document(document)) => keep(fetcher, payload, url, rendition, *document),
            Ok(Converted::Unreadable(failure)) => {
                return Ok(Located::File(fetched, Some(failure)));
            }
            Err(error) => {
                let failure = Unreadable::because(error.into_reason()?);
                return Ok(Located::File(fetched, Some(failure)));
            }
        },
    };
    let mut loaded = loaded(fetcher, &fetched, kind, converted);
    if fetcher.wanted.save_binary {
        loaded.saved_path = Some(fetcher.save(Filename::of(payload, url), payload).await?);
    }
    Ok(Located::Document(loaded))
}
