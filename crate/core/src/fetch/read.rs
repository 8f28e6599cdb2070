//! Turns a download into a document.

use super::Fetcher;
use super::member::{self, Opened};
use crate::error::Error;
use crate::http::llms::is_llms_path;
use crate::http::payload::Payload;
use crate::http::payload::filename::Filename;
use crate::loaded::{Fetched, LoadedDocument, Located, Member};
use crate::output::notice::quoted;
use smartfetch_document::Format;
use smartfetch_formats::kind::{BodyKind, SourceKind, text_limit};
use smartfetch_formats::{ConvertJob, Converted, ConvertedDocument, Extent, Rendition, Unreadable};
use smartfetch_http::media_type::is_markdown_path;
use std::rc::Rc;
use url::Url;

/// Reads a download in its format, if it has one.
pub async fn located(fetcher: &Fetcher<'_>, fetched: Fetched) -> Result<Located, Error> {
    let in_archive = fetched.payload.origin.as_ref().map(|origin| origin.url(&fetched.route.end));
    let url = in_archive.as_ref().unwrap_or(&fetched.route.end);
    let kind = match fetched.payload.kind {
        BodyKind::Source(SourceKind::Text | SourceKind::Markdown)
            if in_archive.is_none() && is_llms_path(url) =>
        {
            SourceKind::LlmsTxt
        }
        BodyKind::Source(kind) => kind,
        BodyKind::Document(kind) if fetched.payload.cut_at.is_none() => {
            return binary(fetcher, fetched, kind).await;
        }
        _ => return Ok(Located::File(fetched, None)),
    };
    Ok(Located::Document(load(fetcher, &fetched, kind, extent(fetcher, kind, url)).await?))
}

/// How much of a text in this format the fetch wants.
pub fn extent(fetcher: &Fetcher, kind: SourceKind, url: &Url) -> Extent {
    let wanted = fetcher.wanted;
    let part = wanted.section.clone().or_else(|| wanted.anchor());
    match kind {
        SourceKind::Html if wanted.extract_main => Extent::Main,
        // A part can be found only in what we write.
        SourceKind::Html
            if wanted.format != Format::Html || part.is_some() || wanted.is_searched =>
        {
            Extent::Whole
        }
        // A file that was asked for by name is left as it is. Markdown that stands for a page is not.
        SourceKind::Markdown if !is_markdown_path(url.path()) => Extent::Main,
        SourceKind::Markdown | SourceKind::LlmsTxt | SourceKind::Html => Extent::Source,
        _ if wanted.takes_other_forms() && !wanted.wants_lines() => Extent::Main,
        _ => Extent::Source,
    }
}

/// Reads a text in a given format.
pub async fn load(
    fetcher: &Fetcher<'_>,
    fetched: &Fetched,
    kind: SourceKind,
    extent: Extent,
) -> Result<LoadedDocument, Error> {
    let rendition = fetcher.wanted.rendition(kind, extent);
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

/// Converts a body, unless the cache has that rendition of it.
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
        fetcher.host.progress(format!("Reading a {} file of {size} KiB", traits.label));
    }
    let job = job(payload, url, rendition);
    let mut converted = super::convert::convert(fetcher, job, payload.bytes.clone()).await?;
    // A text was masked as it was downloaded. What a file packs cannot be seen until now.
    let was_packed = !traits.is_text || payload.origin.is_some();
    if was_packed && let Converted::Document(document) = &mut converted {
        document.content = fetcher.masked_text(url, std::mem::take(&mut document.content)).await?;
    }
    Ok(converted)
}

fn job(payload: &Payload, url: &Url, rendition: Rendition) -> ConvertJob {
    ConvertJob {
        was_cut: payload.is_partial(),
        content_type: payload.content_type.clone(),
        link_header: payload.link_header.clone(),
        origin: payload.origin.clone(),
        ..ConvertJob::new(url, rendition)
    }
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
    if payload.origin.is_some() {
        // A file of an archive is taken out anew by each call, so nothing would look this up.
    } else if converted.verdict().is_some() {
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
    let rendition = fetcher.wanted.rendition(kind, Extent::Main);
    let mut converted = attempt(fetcher, &fetched, rendition).await?;
    if converted.is_ok() && kind.traits().holds_files {
        match member::open(fetcher, &fetched, job(payload, url, rendition)).await? {
            Opened::File(file, wanted) => {
                return member(
                    &Fetcher { wanted: &wanted, host: fetcher.host.clone(), ..*fetcher },
                    file,
                )
                .await;
            }
            Opened::Unreadable(failure) => converted = Err(failure),
            Opened::Nothing if fetcher.wanted.has_search_terms => {
                let texts = Rendition { extent: Extent::Whole, ..rendition };
                converted = attempt(fetcher, &fetched, texts).await?;
            }
            Opened::Nothing => {}
        }
    }
    let mut loaded = match converted {
        Ok(converted) => loaded(fetcher, &fetched, kind, converted),
        Err(failure) => return Ok(Located::File(fetched, Some(failure))),
    };
    if fetcher.wanted.save_binary {
        loaded.saved_path = Some(fetcher.save(Filename::of(payload, url), payload).await?);
    }
    Ok(Located::Document(loaded))
}

/// Converts a file. A job that runs out of time or memory makes the file unreadable, and is no error.
async fn attempt(
    fetcher: &Fetcher<'_>,
    Fetched { payload, route, .. }: &Fetched,
    rendition: Rendition,
) -> Result<Result<Rc<ConvertedDocument>, Unreadable>, Error> {
    if let Some(converted) = cached(fetcher, payload, rendition) {
        return Ok(Ok(converted));
    }
    Ok(match convert(fetcher, payload, &route.end, rendition).await {
        Ok(Converted::Document(read)) => Ok(keep(fetcher, payload, &route.end, rendition, *read)),
        Ok(Converted::Unreadable(failure)) => Err(failure),
        Err(error) => Err(Unreadable::because(error.into_reason()?)),
    })
}

/// Reads a file of an archive like a download, and says which file it is.
async fn member(fetcher: &Fetcher<'_>, file: Fetched) -> Result<Located, Error> {
    let path = file.payload.origin.as_ref().map(|origin| origin.path.clone()).unwrap_or_default();
    let mut located = Box::pin(located(fetcher, file)).await?;
    // With archives in archives, the innermost file has been named already.
    if let Located::Document(loaded @ LoadedDocument { member: None, .. }) = &mut located {
        loaded.notes.push(format!("This is the file {} of the archive.", quoted(&path)));
        loaded.member = Some(Member { path, section: fetcher.wanted.section.clone() });
    }
    Ok(located)
}
