//! Reads a response body within its limit.

use crate::error::Error;
use crate::http::head::{Head, header_text};
use crate::http::payload::media_type::{declared_kind, is_markdown_path};
use crate::http::payload::sniff::{SNIFF_BYTES, classify};
use crate::http::payload::{BinaryKind, BodyKind, Payload, SourceKind};
use crate::runtime::host::{Host, Response};
use crate::webfetch::context::CallContext;
use serde_bytes::ByteBuf;
use smartfetch_document::Format;
use std::rc::Rc;

/// Also the most that one read takes, so that no step holds up the host.
const USUAL_PAGE_BYTES: usize = 1 << 20;

/// Node 20 hands such a body over as it is.
const ZSTD_MAGIC: &[u8] = &[0x28, 0xb5, 0x2f, 0xfd];

pub async fn download(call: &CallContext<'_>, response: &Response) -> Result<Payload, Error> {
    let Response { url, head, .. } = response;
    let (host, needs) = (&call.host, call.needs());
    let content_type = head.header("content-type").filter(|value| !value.is_empty());
    let stated_length = stated_length(head);
    let states_too_much = |kind| {
        !matches!(kind, BodyKind::Source(_))
            && stated_length.is_some_and(|n| n > needs.limit(kind) as u64)
    };
    // An image's limit depends on its magic bytes; any other binary's header settles the matter.
    let declared = content_type.and_then(declared_kind);
    let is_refused_unread = declared
        .is_some_and(|kind| kind != BodyKind::Binary(BinaryKind::Image) && states_too_much(kind));
    // Most pages are within every limit, and so take one read.
    let first_bytes = if declared == Some(BodyKind::Source(SourceKind::Html)) {
        USUAL_PAGE_BYTES
    } else {
        SNIFF_BYTES
    };
    let mut bytes = if is_refused_unread {
        Vec::new()
    } else {
        host.read(response, first_bytes..=first_bytes).await?
    };

    if bytes.starts_with(ZSTD_MAGIC) && head.list("content-encoding").any(|it| it == "zstd") {
        return Err(Error::Compression { url: url.to_string() });
    }
    let kind = classify(content_type, url.path(), &bytes);
    let limit = needs.limit(kind);
    if bytes.len() == first_bytes && !states_too_much(kind) {
        // One byte more than the limit tells a body of exactly that size from a longer one.
        read_on(host, response, &mut bytes, limit + 1).await?;
    }
    let is_cut = bytes.len() > limit || states_too_much(kind);
    if is_cut {
        bytes.truncate(if matches!(kind, BodyKind::Source(_)) { limit } else { 0 });
        bytes.shrink_to_fit();
    }
    if matches!(kind, BodyKind::Source(_)) {
        call.options.header_secrets().mask(&mut bytes);
    }
    let may_have_html = match kind {
        BodyKind::Source(SourceKind::Html) => false,
        BodyKind::Source(SourceKind::Markdown) if !is_markdown_path(url.path()) => true,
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
        is_negotiated: may_have_html && needs.format != Format::Html,
        link_header: header_text(head.header("link").unwrap_or("")),
    })
}

/// Reads until the body ends or `bytes` has this many.
pub async fn read_on(
    host: &Host,
    response: &Response,
    bytes: &mut Vec<u8>,
    total: usize,
) -> Result<(), Error> {
    while let wanted @ 1.. = (total - bytes.len()).min(USUAL_PAGE_BYTES) {
        let more = host.read(response, wanted..=wanted).await?;
        if bytes.len() >= USUAL_PAGE_BYTES {
            host.progress(format!("Downloaded {} MiB", bytes.len() >> 20));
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
    if is_plain { head.header("content-length")?.parse().ok() } else { None }
}
