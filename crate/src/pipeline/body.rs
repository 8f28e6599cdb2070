//! Reads a response body within its limit.

use super::host::Host;
use crate::arguments::Format;
use crate::convert::ConvertJob;
use crate::document::text::{shorten, single_line};
use crate::effect::Head;
use crate::error::Error;
use crate::payload::media_type::declared_kind;
use crate::payload::sniff::{SNIFF_BYTES, classify};
use crate::payload::{BinaryKind, Kind, Payload, SourceKind, Wants};
use serde_bytes::ByteBuf;
use std::rc::Rc;
use url::Url;

const USUAL_PAGE_BYTES: usize = 1 << 20;

const MAX_EXCERPT_BYTES: usize = 2000;

/// An error page's message often comes after a long head of styles and scripts.
const MAX_ERROR_PAGE_BYTES: usize = 512 << 10;

/// The status is already known, so a slow error page is not worth the whole deadline.
const ERROR_PAGE_PATIENCE_MS: f64 = 2000.0;

pub async fn download(
    host: &Host<'_>,
    url: &Url,
    head: &Head,
    wants: Wants,
) -> Result<Payload, Error> {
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
    let mut bytes =
        if is_refused_unread { Vec::new() } else { host.read(url, first_bytes, f64::MAX).await? };

    let kind = classify(content_type, url.path(), &bytes);
    let limit = wants.limit(kind);
    if bytes.len() == first_bytes && !states_too_much(kind) {
        // One byte more than the limit tells a body of exactly that size from a longer one.
        bytes = [bytes, host.read(url, limit + 1 - first_bytes, f64::MAX).await?].concat();
    }
    let is_cut = bytes.len() > limit || states_too_much(kind);
    if is_cut {
        host.close().await;
        bytes.truncate(if matches!(kind, Kind::Source(_)) { limit } else { 0 });
        bytes.shrink_to_fit();
    }
    Ok(Payload {
        status: head.status,
        kind,
        content_type: content_type.map(str::to_owned),
        content_disposition: head.header("content-disposition").map(str::to_owned),
        length: if is_cut { stated_length } else { Some(bytes.len() as u64) },
        bytes: Rc::new(ByteBuf::from(bytes)),
        cut_at: is_cut.then_some(limit),
        negotiated_for: head.list("vary").any(|name| name == "accept").then_some(wants.format),
    })
}

/// With compression, `Content-Length` counts other bytes than the ones we read.
fn stated_length(head: &Head) -> Option<u64> {
    let is_plain =
        head.list("content-encoding").all(|coding| coding.is_empty() || coding == "identity");
    head.header("content-length")?.parse().ok().filter(|_| is_plain)
}

pub async fn status_error(host: &Host<'_>, url: &Url, head: &Head) -> Error {
    let mut details = String::new();
    if let Some(excerpt) = excerpt(host, url, head).await.filter(|text| !text.is_empty()) {
        details += &format!("\n\n{excerpt}");
    }
    if let Some(wait) = head.header("retry-after") {
        details += &format!("\n\nRetry-After: {}", single_line(wait));
    }
    Error::Status { status: head.status, details }
}

async fn excerpt(host: &Host<'_>, url: &Url, head: &Head) -> Option<String> {
    let content_type = head.header("content-type");
    let mut bytes = host.read(url, SNIFF_BYTES, ERROR_PAGE_PATIENCE_MS).await.ok()?;
    let Kind::Source(kind) = classify(content_type, url.path(), &bytes) else { return None };
    if bytes.len() == SNIFF_BYTES {
        bytes.extend(
            host.read(url, MAX_ERROR_PAGE_BYTES, ERROR_PAGE_PATIENCE_MS).await.unwrap_or_default(),
        );
    }
    host.close().await;
    let job = ConvertJob {
        was_cut: bytes.len() >= SNIFF_BYTES,
        bytes: Rc::new(ByteBuf::from(bytes)),
        kind,
        content_type: content_type.map(str::to_owned),
        url: url.to_string(),
        format: Format::Text,
        extract_main: true,
    };
    let converted = host.convert(job).await.ok()?;
    Some(shorten(converted.content.trim(), MAX_EXCERPT_BYTES))
}
