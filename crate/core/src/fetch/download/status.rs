//! Turns a failing status into an error that quotes the server's page.

use super::body::{content_type, masked, read_on};
use crate::error::Error;
use crate::fetch::{Fetcher, convert};
use crate::http::headers::is_challenge;
use crate::http::target::Target;
use crate::output::notice;
use crate::runtime::host::Response;
use serde_bytes::ByteBuf;
use smartfetch_document::Format;
use smartfetch_document::text::shorten;
use smartfetch_formats::kind::BodyKind;
use smartfetch_formats::sniff::{SNIFF_BYTES, classify};
use smartfetch_formats::{ConvertJob, ConvertedDocument, Extent, Rendition};
use smartfetch_html::quality::Signal;
use std::rc::Rc;

const MAX_EXCERPT_BYTES: usize = 2000;

/// An error page's message often comes after a long head of styles and scripts.
const MAX_ERROR_PAGE_BYTES: usize = 512 << 10;

/// The status is already known, so a slow error page is not worth the whole deadline.
const ERROR_PAGE_PATIENCE_MS: f64 = 2000.0;

pub async fn error(fetcher: &Fetcher<'_>, target: &Target, response: Response) -> Error {
    let head = response.head.clone();
    let page = error_page(fetcher, response).await.unwrap_or_default();
    let wall = page.verdict().filter(|&signal| signal != Signal::JavascriptRequired);
    let verdict = is_challenge(&head).then_some(Signal::BotChallenge).or(wall);
    let excerpt = shorten(page.content.trim(), MAX_EXCERPT_BYTES);
    let is_typed_url = matches!(head.status, 404 | 410) && target.url == fetcher.wanted.target.url;
    let punctuation =
        if is_typed_url { fetcher.wanted.target.trailing_punctuation() } else { None };
    let parts = [
        punctuation.map_or(String::new(), |mark| format!(
            "The URL has trailing punctuation, {}, which may belong to the sentence that it stood in. Try it without.",
            notice::quoted(&mark)
        )),
        verdict.map_or("", notice::verdict).to_owned(),
        excerpt,
        head.retry_after().map_or(String::new(), |wait| format!("Retry-After: {wait}")),
    ];
    let details =
        parts.iter().filter(|part| !part.is_empty()).flat_map(|part| ["\n\n", part]).collect();
    let is_bot_check = verdict == Some(Signal::BotChallenge);
    Error::Status {
        status: head.status,
        is_rate_limited: head.is_rate_limit(),
        is_bot_check,
        details,
    }
}

async fn error_page(fetcher: &Fetcher<'_>, response: Response) -> Option<ConvertedDocument> {
    let (host, url) = (&fetcher.host, &response.url.clone());
    let content_type = content_type(&response.head);
    let hurried = host.within(ERROR_PAGE_PATIENCE_MS);
    let mut bytes = hurried.read(&response, SNIFF_BYTES..=SNIFF_BYTES).await.ok()?;
    let BodyKind::Source(kind) = classify(content_type.as_deref(), url.path(), &bytes) else {
        return None;
    };
    if bytes.len() == SNIFF_BYTES {
        // The start of a broken body still says something.
        let _ = read_on(&hurried, &response, &mut bytes, MAX_ERROR_PAGE_BYTES).await;
    }
    let job = ConvertJob {
        was_cut: bytes.len() >= SNIFF_BYTES,
        content_type,
        ..ConvertJob::new(url, Rendition { kind, format: Format::Text, extent: Extent::Main })
    };
    drop(response);
    let bytes = masked(fetcher, [url], bytes, job.was_cut).await.ok()?;
    convert::document(fetcher, job, Rc::new(ByteBuf::from(bytes))).await.ok()
}
