//! Reads a response body within its limit.

use super::jobs::{GunzipJob, Gunzipped, MaskJob};
use crate::error::Error;
use crate::fetch::Fetcher;
use crate::http::head::{Head, header_text};
use crate::http::payload::{Packing, Payload};
use crate::runtime::host::{Host, Response};
use serde_bytes::ByteBuf;
use smartfetch_document::Format;
use smartfetch_formats::kind::{BinaryKind, BodyKind, SourceKind};
use smartfetch_formats::sniff::{GZIP_MAGIC, SNIFF_BYTES, classify, classify_gunzipped};
use smartfetch_http::media_type::{self, essence, is_markdown_path};
use std::rc::Rc;
use url::Url;

/// Also the most that one read takes, so that no step holds up the host.
const USUAL_PAGE_BYTES: usize = 1 << 20;

/// Nearly all pages that are longer than usual end within this size.
const LONG_PAGE_BYTES: usize = 3 << 20;

const BROKEN_OFF: &str = "The compressed data breaks off, so the rest of the content is missing.";

/// The start of a body or all of it, and what it is.
struct Body {
    bytes: Vec<u8>,
    kind: BodyKind,
    packing: Packing,
    limit: usize,
    is_over_limit: bool,
    is_damaged: bool,
}

pub async fn download(fetcher: &Fetcher<'_>, response: &Response) -> Result<Payload, Error> {
    let Response { url, head, .. } = response;
    let (needs, content_type) = (fetcher.needs(), content_type(head));
    let Body { mut bytes, kind, packing, limit, is_over_limit, is_damaged } =
        read(fetcher, response, content_type.as_deref()).await?;
    let is_text = matches!(kind, BodyKind::Source(_));
    let is_broken_off = (is_damaged || response.is_broken_off()) && !is_over_limit;
    let shortfall = if is_broken_off { Some(BROKEN_OFF.into()) } else { partial_content(head) };
    if let Some(shortfall) = shortfall.clone()
        && (!is_text || bytes.is_empty())
    {
        return Err(Error::Incomplete { url: url.to_string(), shortfall });
    }
    if is_over_limit {
        bytes.truncate(if is_text { limit } else { 0 });
        bytes.shrink_to_fit();
    }
    if is_text {
        bytes = masked(fetcher, [url], bytes, is_over_limit || shortfall.is_some()).await?;
    }
    let may_have_html = match kind {
        BodyKind::Source(SourceKind::Html) => false,
        BodyKind::Source(SourceKind::Markdown) if !is_markdown_path(url.path()) => true,
        _ => head.list("vary").any(|name| name == "accept"),
    };
    let secrets = fetcher.options.secrets_for([url]);
    Ok(Payload {
        number: fetcher.cache.borrow_mut().number_download(),
        status: head.status,
        kind,
        content_type,
        content_disposition: head.header("content-disposition").map(|it| secrets.masked(it.into())),
        length: if is_over_limit { stated_length(head) } else { Some(bytes.len() as u64) },
        bytes: Rc::new(ByteBuf::from(bytes)),
        cut_at: is_over_limit.then_some(limit),
        shortfall,
        packing,
        is_negotiated: may_have_html && needs.format != Format::Html,
        link_header: header_text(head.header("link").unwrap_or("")),
        origin: None,
    })
}

/// Hides the secrets that were sent to the origins of `sources`.
pub async fn masked(
    fetcher: &Fetcher<'_>,
    sources: impl IntoIterator<Item = &Url>,
    bytes: Vec<u8>,
    is_cut: bool,
) -> Result<Vec<u8>, Error> {
    let sources = Vec::from_iter(sources);
    let secrets = fetcher.options.secrets_for(sources.iter().copied());
    if secrets.is_empty() {
        return Ok(bytes);
    }
    let bytes = Rc::new(ByteBuf::from(bytes));
    let masked = fetcher.host.work(MaskJob { secrets, is_cut }, bytes.clone()).await?;
    if masked != *bytes {
        sources.into_iter().for_each(|url| fetcher.cache.borrow_mut().masked_urls.insert(url));
    }
    Ok(masked.into_vec())
}

pub fn content_type(head: &Head) -> Option<String> {
    media_type::single(head.header("content-type")?)
}

async fn read(
    fetcher: &Fetcher<'_>,
    response: &Response,
    content_type: Option<&str>,
) -> Result<Body, Error> {
    let (host, needs, path) = (&fetcher.host, fetcher.needs(), response.url.path());
    let states_too_much = |kind| {
        !matches!(kind, BodyKind::Source(_))
            && stated_length(&response.head).is_some_and(|n| n > needs.limit(kind) as u64)
    };
    let is_named_gzip = content_type.and_then(essence).is_some_and(|name| name.ends_with("gzip"));
    // The limit depends on the first bytes, since servers mislabel files. Only media that stream,
    // and formats that already have the highest limit, are refused on the header alone.
    let declared = classify(content_type, "", &[]);
    let is_refused_unread = states_too_much(declared)
        && matches!(
            declared,
            BodyKind::Binary(BinaryKind::Audio | BinaryKind::Video) | BodyKind::Document(_)
        );
    // Most pages are within every limit, and so take one read.
    let first_bytes =
        if declared == BodyKind::Source(SourceKind::Html) { USUAL_PAGE_BYTES } else { SNIFF_BYTES };
    let mut bytes = if is_refused_unread {
        Vec::new()
    } else {
        host.read(response, first_bytes..=first_bytes).await?
    };

    // A file that is also declared as a content coding comes inflated.
    let is_packed = bytes.starts_with(GZIP_MAGIC);
    let is_gzip = is_packed || is_named_gzip;
    let mut start = bytes[..bytes.len().min(SNIFF_BYTES)].to_vec();
    if is_packed {
        start = gunzip(host, start, SNIFF_BYTES).await?.bytes.into_vec();
    }
    let (kind, packing) = match is_gzip.then(|| classify_gunzipped(content_type, path, &start)) {
        Some(Some(kind @ BodyKind::Document(_))) => (kind, Packing::None),
        Some(_) if needs.save_binary => (classify(content_type, path, &bytes), Packing::Unopened),
        Some(Some(text)) => (text, Packing::Opened),
        Some(None) | None => (classify(content_type, path, &bytes), Packing::None),
    };
    let limit = match kind {
        BodyKind::Source(kind) if needs.max_text_bytes.is_none() => kind.max_bytes(&bytes),
        _ => needs.limit(kind),
    };
    if bytes.len() == first_bytes && !states_too_much(kind) {
        // One byte more than the limit tells a body of exactly that size from a longer one.
        read_on(host, response, &mut bytes, limit + 1).await?;
    }
    let (mut is_over_limit, mut is_damaged) = (bytes.len() > limit || states_too_much(kind), false);
    if is_packed && packing == Packing::Opened {
        let inside = gunzip(host, bytes, limit + 1).await?;
        (bytes, is_damaged) = (inside.bytes.into_vec(), inside.is_damaged);
        is_over_limit |= bytes.len() > limit;
    }
    Ok(Body { bytes, kind, packing, limit, is_over_limit, is_damaged })
}

async fn gunzip(host: &Host, bytes: Vec<u8>, max_bytes: usize) -> Result<Gunzipped, Error> {
    host.work(GunzipJob { max_bytes }, Rc::new(bytes.into())).await
}

/// We never ask for a range, and some servers send one all the same, or call the whole body one.
fn partial_content(head: &Head) -> Option<String> {
    if head.status != 206 {
        return None;
    }
    let range = head.header("content-range").unwrap_or("").split([' ', '=', '-', '/']);
    let numbers: Vec<u64> = range.filter_map(|number| number.parse().ok()).take(4).collect();
    let part = match numbers[..] {
        [0, last, size] if size.checked_sub(1) == Some(last) => return None,
        [first, last, size] => format!("bytes {first} to {last} of {size}"),
        _ => "a part".into(),
    };
    Some(format!("The server sent only {part} of the content (status 206)."))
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
        }
        let needed = bytes.len() + more.len();
        if needed > bytes.capacity().max(USUAL_PAGE_BYTES) {
            let room = expected_bytes(&response.head, needed).min(total) - bytes.len();
            host.reserve(room - more.len()).await?;
            bytes.reserve_exact(room);
        }
        bytes.extend_from_slice(&more);
        if more.len() < wanted {
            break;
        }
    }
    bytes.shrink_to_fit();
    Ok(())
}

/// How large a buffer to make for a body that has at least `known` bytes. Growing it in many steps
/// would leave each smaller buffer behind, in memory that WebAssembly never gives back.
fn expected_bytes(head: &Head, known: usize) -> usize {
    let stated = stated_length(head).and_then(|length| usize::try_from(length).ok());
    let guess = if known <= LONG_PAGE_BYTES { LONG_PAGE_BYTES } else { usize::MAX };
    stated.filter(|&length| length >= known).unwrap_or(guess)
}

/// With compression, `Content-Length` counts other bytes than the ones we read.
fn stated_length(head: &Head) -> Option<u64> {
    let is_plain =
        head.list("content-encoding").all(|coding| coding.is_empty() || coding == "identity");
    if is_plain { head.header("content-length")?.parse().ok() } else { None }
}
