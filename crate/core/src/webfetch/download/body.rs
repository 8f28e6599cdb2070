//! Reads a response body within its limit.

use super::context::Context;
use super::host::Host;
use crate::convert::{ConvertJob, Converted, Extent, Rendition};
use crate::effect::{Head, header_text};
use crate::error::Error;
use crate::payload::media_type::{declared_kind, is_markdown_path};
use crate::payload::sniff::{SNIFF_BYTES, classify};
use crate::payload::{BinaryKind, Kind, Payload, SourceKind};
use crate::policy::headers::is_challenge;
use crate::render::notice;
use serde_bytes::ByteBuf;
use smartfetch_document::Format;
use smartfetch_document::text::{shorten, single_line};
use smartfetch_html::quality::Signal;
use std::rc::Rc;
use url::Url;

/// Also the most that one read takes, so that no step holds up the host.
const USUAL_PAGE_BYTES: usize = 1 << 20;

/// Node 20 hands such a body over as it is.
const ZSTD_MAGIC: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];

const MAX_EXCERPT_BYTES: usize = 2000;

/// An error page's message often comes after a long head of styles and scripts.
const MAX_ERROR_PAGE_BYTES: usize = 512 << 10;

/// The status is already known, so a slow error page is not worth the whole deadline.
const ERROR_PAGE_PATIENCE_MS: f64 = 2000.0;

pub async fn download(call: &Context<'_>, url: &Url, head: &Head) -> Result<Payload, Error> {
    let (host, wants) = (&call.host, call.wants());
    let content_type = head.header("content-type").filter(|value| !value.is_empty());
    let stated_length = stated_length(head);
    let states_too_much = |kind| {
        !matches!(kind, Kind::Source(_))
            && stated_length.is_some_and(|n| n > wants.limit(kind) as u64)
    };
    // An image's limit depends on its magic bytes; any other binary's header settles the matter.
    let declared = content_type.and_then(declared_kind);
    let is_refused_unread = declared
        .is_some_and(|kind| kind != Kind::Binary(BinaryKind::Image) && states_too_much(kind));
    // Most pages are within every limit, and so take one read.
    let first_bytes = if declared == Some(Kind::Source(SourceKind::Html)) {
        USUAL_PAGE_BYTES
    } else {
        SNIFF_BYTES
    };
    let mut bytes = if is_refused_unread {
        Vec::new()
    } else {
        host.read(url, first_bytes..=first_bytes).await?
    };

    if bytes.starts_with(ZSTD_MAGIC) && head.list("content-encoding").any(|it| it == "zstd") {
        return Err(Error::Compression { url: url.to_string() });
    }
    let kind = classify(content_type, url.path(), &bytes);
    let limit = wants.limit(kind);
    if bytes.len() == first_bytes && !states_too_much(kind) {
        // One byte more than the limit tells a body of exactly that size from a longer one.
        read_on(host, url, &mut bytes, limit + 1).await?;
    }
    let is_cut = bytes.len() > limit || states_too_much(kind);
    if is_cut {
        host.close().await;
        bytes.truncate(if matches!(kind, Kind::Source(_)) { limit } else { 0 });
        bytes.shrink_to_fit();
    }
    if matches!(kind, Kind::Source(_)) {
        call.options.header_secrets().mask(&mut bytes);
    }
    let may_have_html = match kind {
        Kind::Source(SourceKind::Html) => false,
        Kind::Source(SourceKind::Markdown) if !is_markdown_path(url.path()) => true,
        _ => head.list("vary").any(|name| name == "accept"),
    };
    Ok(Payload {
        number: call.cache.borrow_mut().number_download(),
        status: head.status,
        kind,
        content_type: content_type.map(str::to_owned),
        content_disposition: head.header("content-disposition").map(str::to_owned),
        length: if is_cut { stated_length } else { Some(bytes.len() as u64) },
        bytes: Rc::new(ByteBuf::from(bytes)),
        cut_at: is_cut.then_some(limit),
        is_negotiated: may_have_html && wants.format != Format::Html,
        link_header: header_text(head.header("link").unwrap_or("")),
    })
}

/// Reads until the body ends or `bytes` has this many.
async fn read_on(
    host: &Host<'_>,
    url: &Url,
    bytes: &mut Vec<u8>,
    total: usize,
) -> Result<(), Error> {
    while let wanted @ 1.. = (total - bytes.len()).min(USUAL_PAGE_BYTES) {
        let more = host.read(url, wanted..=wanted).await?;
        if bytes.len() >= USUAL_PAGE_BYTES {
            // Growing step by step would leave each smaller buffer behind.
            bytes.reserve_exact(total - bytes.len());
        }
        bytes.extend_from_slice(&more);
        if more.len() < wanted {
            break;
        }
    }
    bytes.shrink_to_fit();
    Ok(())
}

/// With compression, `Content-Length` counts other bytes than the ones we read.
fn stated_length(head: &Head) -> Option<u64> {
    let is_plain =
        head.list("content-encoding").all(|coding| coding.is_empty() || coding == "identity");
    head.header("content-length")?.parse().ok().filter(|_| is_plain)
}

pub async fn status_error(host: &Host<'_>, url: &Url, head: &Head) -> Error {
    let page = error_page(host, url, head).await.unwrap_or_default();
    let wall = page.verdict().filter(|&signal| signal != Signal::JavascriptRequired);
    let verdict = is_challenge(head).then_some(Signal::BotChallenge).or(wall);
    let parts = [
        verdict.map_or("", notice::verdict).to_owned(),
        shorten(page.content.trim(), MAX_EXCERPT_BYTES),
        head.header("retry-after")
            .map_or(String::new(), |wait| format!("Retry-After: {}", single_line(wait))),
    ];
    let details =
        parts.iter().filter(|part| !part.is_empty()).flat_map(|part| ["\n\n", part]).collect();
    Error::Status { status: head.status, details }
}

async fn error_page(host: &Host<'_>, url: &Url, head: &Head) -> Option<Converted> {
    let content_type = head.header("content-type");
    let hurry = host.hurry(ERROR_PAGE_PATIENCE_MS);
    let mut bytes = host.read(url, SNIFF_BYTES..=SNIFF_BYTES).await.ok()?;
    let Kind::Source(kind) = classify(content_type, url.path(), &bytes) else { return None };
    if bytes.len() == SNIFF_BYTES {
        // The start of a broken body still says something.
        let _ = read_on(host, url, &mut bytes, MAX_ERROR_PAGE_BYTES).await;
    }
    drop(hurry);
    host.close().await;
    let job = ConvertJob {
        was_cut: bytes.len() >= SNIFF_BYTES,
        bytes: Rc::new(ByteBuf::from(bytes)),
        content_type: content_type.map(str::to_owned),
        url: url.to_string(),
        rendition: Rendition { kind, format: Format::Text, extent: Extent::Main },
        form: None,
    };
    host.convert(job).await.ok()
}
