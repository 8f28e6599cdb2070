//! Makes one request of a site's reader, at the site's pace, and has the reply read.

use super::assemble;
use crate::error::Error;
use crate::fetch::Fetcher;
use crate::fetch::download::{Download, Request};
use crate::fetch::{limits, read};
use crate::http::route::{self, Hop, Redirect};
use crate::http::target::Target;
use crate::loaded::{CacheStatus, Fetched, Located};
use crate::output::notice;
use smartfetch_formats::Extent;
use smartfetch_formats::kind::{BodyKind, SourceKind, text_limit};
use smartfetch_formats::sniff::classify;
use smartfetch_http::media_type::is_markdown_path;
use smartfetch_readers::quota::Quota;
use smartfetch_readers::{
    self as readers, Endpoint, Fallback, Interpretation, ReadReplyJob, ReaderError, ReaderPart,
    ReaderRequest,
};
use url::Url;

const HTML: BodyKind = BodyKind::Source(SourceKind::Html);

/// A request waits for its turn only if this much of the call's time is then left for it.
const LEAST_REQUEST_MS: f64 = 2000.0;

/// What one request gave.
pub enum Contribution {
    /// The reply is the whole document.
    Whole(Box<Located>),
    /// A part of the document, with the reply that it came from, unless the part is a fallback.
    Part(Box<ReaderPart>, Option<Fetched>),
    /// The request and its fallbacks failed.
    Failure {
        /// Why they failed, for a notice.
        reason: String,
        /// Whether other requests would fail as well.
        is_lasting: bool,
    },
}

/// Makes a request, and its fallbacks if it fails. It returns an error only if that ends the whole
/// call.
pub async fn contribution(
    fetcher: &Fetcher<'_>,
    mut request: &ReaderRequest,
    referrer: Option<&Url>,
) -> Result<Contribution, Error> {
    let mut first_reason = None;
    loop {
        let error = match attempt(fetcher, request, referrer).await {
            Ok(contribution) => return Ok(noted(contribution, request)),
            Err(error) => error,
        };
        let is_lasting = error.is_rate_limit() || matches!(error, Error::Timeout { .. });
        let is_absent = matches!(error, Error::Unusable(_) | Error::Status { status: ..500, .. });
        let advice = match Url::parse(&request.url) {
            Ok(url) if error.is_rate_limit() => {
                limits::advice(fetcher, &url, readers::rate_limits(request))
            }
            _ => String::new(),
        };
        let reason = error.into_reason()? + &advice;
        match request.fallback.as_deref() {
            Some(Fallback::Request(other)) if is_absent && !is_lasting => {
                first_reason.get_or_insert(reason);
                request = other;
            }
            Some(Fallback::Part(part)) => {
                return Ok(Contribution::Part(part.clone().because(&reason).into(), None));
            }
            _ if is_lasting => return Ok(Contribution::Failure { reason, is_lasting }),
            _ => {
                let reason = first_reason.unwrap_or(reason);
                return Ok(Contribution::Failure { reason, is_lasting });
            }
        }
    }
}

fn noted(mut contribution: Contribution, request: &ReaderRequest) -> Contribution {
    match &mut contribution {
        Contribution::Whole(located) => {
            if let Located::Document(loaded) = &mut **located {
                // The reader, and not the URL's fragment, says which part is shown.
                loaded.anchor = None;
                loaded.notes.extend(request.note.clone());
            }
        }
        Contribution::Part(part, _) => part.note = request.note.clone().or(part.note.take()),
        Contribution::Failure { .. } => {}
    }
    contribution
}

async fn attempt(
    fetcher: &Fetcher<'_>,
    request: &ReaderRequest,
    referrer: Option<&Url>,
) -> Result<Contribution, Error> {
    let (fetched, endpoint) = (fetch(fetcher, request, referrer).await?, &request.endpoint);
    if let Some(fault) = fault(&fetched, endpoint) {
        return Err(unusable(fetcher, &fetched, Error::Unusable(fault.into())));
    }
    let located = match reading(fetcher, request, &fetched).await? {
        Interpretation::Part(mut part) => {
            let at_limit = fetched.payload.cut_at.map(|limit| notice::cut(&text_limit(limit)));
            part.cut = at_limit.or(fetched.payload.shortfall.clone()).or(part.cut);
            return Ok(Contribution::Part(part, Some(fetched)));
        }
        Interpretation::Spec(json) => Located::Document(
            assemble::converted(fetcher, json, SourceKind::Text, fetched.provenance()).await?,
        ),
        Interpretation::AsItIs => document(fetcher, fetched, endpoint).await?,
    };
    Ok(Contribution::Whole(located.into()))
}

async fn reading(
    fetcher: &Fetcher<'_>,
    request: &ReaderRequest,
    fetched: &Fetched,
) -> Result<Interpretation, Error> {
    let (payload, url) = (&fetched.payload, &fetched.route.end);
    if !request.endpoint.is_for_reader(payload.bytes.len()) {
        return Ok(Interpretation::AsItIs);
    }
    let (link_header, status) = (payload.link_header.clone(), payload.status);
    let is_refusal = status >= 400;
    let job = ReadReplyJob { request: request.clone(), url: url.clone(), link_header, is_refusal };
    let (reading, backoff_seconds) = fetcher.host.work(job, payload.bytes.clone()).await?;
    if let Some(seconds) = backoff_seconds
        && fetched.cache_status == CacheStatus::Miss
    {
        fetcher.cache.borrow_mut().pacing.back_off(
            url,
            fetcher.host.now_ms(),
            f64::from(seconds) * 1000.0,
        );
    }
    let error = match reading {
        Ok(reading) if !is_refusal => return Ok(reading),
        Err(error @ ReaderError::NoSuchPost) => Error::Unusable(error.to_string()),
        _ if backoff_seconds.is_some() => Error::RateLimited,
        Err(error) if !is_refusal => Error::Unusable(error.to_string()),
        _ => Error::Unusable(format!("status {status}")),
    };
    Err(unusable(fetcher, fetched, error))
}

/// Returns what to request. A URL that a page or a reply supplied is held to the redirect policy.
pub fn target_of(
    fetcher: &Fetcher,
    request: &ReaderRequest,
    referrer: Option<&Url>,
) -> Result<Target, Error> {
    let url =
        Url::parse(&request.url).map_err(|_| Error::Unusable("its address is not valid".into()))?;
    if let Some(from) = referrer
        && !request.is_known_host
    {
        let hop = Hop { status: 0, from: from.clone(), to: url.clone() };
        let policy = fetcher.options.webfetch.redirects;
        if let Redirect::Block(hop, _) = route::judge(hop, policy, fetcher.host.guard()) {
            return Err(not_followed(&hop));
        }
    }
    Ok(fetcher.wanted.target.sibling(&url))
}

fn not_followed(hop: &Hop) -> Error {
    Error::Unusable(format!("the redirect policy does not lead to {}", hop.to))
}

async fn fetch(
    fetcher: &Fetcher<'_>,
    request: &ReaderRequest,
    referrer: Option<&Url>,
) -> Result<Fetched, Error> {
    let (target, accept) = (target_of(fetcher, request, referrer)?, request.endpoint.accept());
    take_turn(fetcher, request, &target).await?;
    let quota = Quota::of(&target.url).filter(|_| matches!(request.endpoint, Endpoint::Api { .. }));
    let readable_error = quota.map(Quota::refusal_status);
    let request = Request { referrer, accept, readable_error, ..Request::new(fetcher, &target) };
    match request.fetch().await? {
        Download::Fetched(fetched) => Ok(fetched),
        Download::Blocked(blocked) => Err(not_followed(blocked.hop())),
    }
}

/// Waits until the site's rate limits and its back-off allow a request.
async fn take_turn(
    fetcher: &Fetcher<'_>,
    request: &ReaderRequest,
    target: &Target,
) -> Result<(), Error> {
    let Fetcher { host, cache, wanted, .. } = fetcher;
    // The prompt comes first, since a booked turn could pass while the user decides.
    host.permit(&target.first_urls()).await?;
    if !wanted.refresh && cache.borrow_mut().fresh(&target.url, host.now_ms()).is_some() {
        return Ok(());
    }
    let (limits, max_wait_ms) =
        (readers::rate_limits(request), host.remaining_ms() - LEAST_REQUEST_MS);
    let turn = cache.borrow_mut().pacing.book(&target.url, limits, host.now_ms(), max_wait_ms);
    host.wait(turn.ok_or(Error::RateLimited)?).await;
    Ok(())
}

/// Returns `error`, after dropping the reply from the cache so that the next call tries again.
fn unusable(fetcher: &Fetcher, fetched: &Fetched, error: Error) -> Error {
    fetcher.cache.borrow_mut().forget(&fetched.route.end);
    error
}

/// Returns why a reply is not the document that its endpoint promised, if it is not.
fn fault(Fetched { payload, .. }: &Fetched, endpoint: &Endpoint) -> Option<&'static str> {
    let is_blank = || payload.bytes.iter().all(u8::is_ascii_whitespace);
    match endpoint {
        Endpoint::Api { .. } | Endpoint::SpecSettings => None,
        // A raw file may hold HTML, but is never served as a page.
        Endpoint::RawFile if classify(payload.content_type.as_deref(), "", &[]) != HTML => None,
        _ if payload.kind == HTML => Some("the server sent an HTML page"),
        _ if is_blank() || !matches!(payload.kind, BodyKind::Source(_)) => {
            Some("it is empty, or not text")
        }
        _ => None,
    }
}

async fn document(
    fetcher: &Fetcher<'_>,
    fetched: Fetched,
    endpoint: &Endpoint,
) -> Result<Located, Error> {
    let (kind, extent) = match endpoint {
        Endpoint::RawFile if fetched.payload.kind != HTML => {
            return read::located(fetcher, fetched).await;
        }
        Endpoint::RawFile if is_markdown_path(fetched.route.end.path()) => {
            (SourceKind::Markdown, Extent::Source)
        }
        Endpoint::RawFile => (SourceKind::Text, Extent::Source),
        Endpoint::Spec => (SourceKind::Text, Extent::Main),
        _ => (SourceKind::Markdown, Extent::Main),
    };
    Ok(Located::Document(read::load(fetcher, &fetched, kind, extent).await?))
}
