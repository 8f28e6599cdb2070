//! Reads a site's machine-readable form, reply by reply.

mod assemble;
mod jobs;
mod permission;
mod request;

pub use permission::{permit_with_page, targets_with_page};

use crate::error::Error;
use crate::fetch::Fetcher;
use crate::loaded::{CacheStatus, LoadedDocument, Located, Provenance};
use assemble::Piece;
use futures_util::TryFutureExt;
use futures_util::future::try_join_all;
use request::{Contribution, contribution};
use smartfetch_formats::kind::MAX_TEXT_BYTES;
use smartfetch_readers::{self as readers, FragmentJob, MAX_REQUESTS, ReaderRequest};
use std::rc::Rc;
use url::Url;

const REQUEST_LIMIT: &str = "the limit of 100 requests for one thread was reached";
const TEXT_LIMIT: &str = "the limit of 10 MiB of text was reached";
const REQUESTS_AT_ONCE: usize = 4;

/// The share of the call's time that a reader's requests get. The rest is kept for the page itself,
/// or to convert what was read.
const SHARE_OF_TIME: f64 = 2.0 / 3.0;

/// What came of trying a site's reader.
pub enum ReaderOutcome {
    /// The reader gave the content.
    Read(Box<Located>),
    /// The reader failed, and this sentence says why the page itself has to do.
    Unavailable(String),
}

/// Follows a reader from its first request. `page` is where that request was found, if it was found
/// in a page.
pub async fn read(
    fetcher: &Fetcher<'_>,
    first: ReaderRequest,
    page: Option<&Url>,
) -> Result<ReaderOutcome, Error> {
    let name = first.endpoint.name();
    match read_from(fetcher, first, page).await {
        Ok(located) => Ok(ReaderOutcome::Read(Box::new(located))),
        Err(error) => Ok(ReaderOutcome::Unavailable(format!(
            "The site's {name} could not be read ({}), so webfetch fell back to the page itself.",
            error.into_reason()?
        ))),
    }
}

async fn read_from(
    fetcher: &Fetcher<'_>,
    first: ReaderRequest,
    page: Option<&Url>,
) -> Result<Located, Error> {
    if let Some(page) = page {
        // The site has counted the request for the page as well.
        let (limits, now_ms) = (readers::rate_limits(&first), fetcher.host.now_ms());
        let _ = fetcher.cache.borrow_mut().pacing.book(page, limits, now_ms, 0.0);
    }
    let job = FragmentJob { first, asked: fetcher.wanted.target.requested.clone() };
    // A request that was found in a page holds that page's settings, which only a worker may parse.
    let (first, anchor) = match page {
        Some(_) => fetcher.host.work(job, Rc::default()).await?,
        None => job.apply(),
    };
    let mut located = follow(fetcher, first, page).await?;
    if let Located::Document(loaded) = &mut located {
        loaded.anchor = anchor.or(loaded.anchor.take());
    }
    Ok(located)
}

async fn follow(
    fetcher: &Fetcher<'_>,
    first: ReaderRequest,
    page: Option<&Url>,
) -> Result<Located, Error> {
    let hurried = &fetcher.within(fetcher.host.remaining_ms() * SHARE_OF_TIME);
    let mut pieces = vec![Piece::Unread { request: first, referrer: page.cloned() }];
    let (mut provenance, mut requests_left) = (None::<Provenance>, MAX_REQUESTS);
    let mut sources = Vec::new();
    // Once this holds a reason, no more requests are made.
    let mut halt = None;
    while halt.is_none() {
        permission::permit_unread(fetcher, &pieces, requests_left).await?;
        let unread = pieces.iter().enumerate().filter_map(|(place, piece)| match piece {
            Piece::Unread { request, referrer } => Some(
                contribution(hurried, request, referrer.as_ref())
                    .map_ok(move |given| (place, given)),
            ),
            _ => None,
        });
        let batch = try_join_all(unread.take(REQUESTS_AT_ONCE.min(requests_left))).await?;
        if batch.is_empty() {
            break;
        }
        requests_left -= batch.len();
        let failures =
            batch.iter().filter(|(_, given)| matches!(given, Contribution::Failure { .. }));
        let is_outage = failures.count() == REQUESTS_AT_ONCE;
        // The batch is put in from the back, so that the earlier places stay right.
        for (place, contribution) in batch.into_iter().rev() {
            let Piece::Unread { request, .. } = pieces.remove(place) else { continue };
            let (mut part, fetched) = match contribution {
                Contribution::Whole(located) => return Ok(*located),
                Contribution::Part(part, fetched) => (part, fetched),
                Contribution::Failure { reason, is_lasting } => {
                    if is_lasting || is_outage {
                        halt = Some(reason.clone());
                    }
                    pieces.insert(place, Piece::Failed { request, reason });
                    continue;
                }
            };
            if let Some(fetched) = &fetched {
                sources.push(fetched.route.end.clone());
                let first = provenance.get_or_insert_with(|| fetched.provenance());
                if fetched.cache_status == CacheStatus::Miss {
                    first.cache_status = CacheStatus::Miss;
                }
            }
            let from =
                fetched.map_or(fetcher.wanted.target.url.clone(), |fetched| fetched.route.end);
            // One more request is kept than can be made, so that the result is flagged as cut.
            let later = std::mem::take(&mut part.requests).into_iter().take(MAX_REQUESTS + 1);
            let later =
                later.map(|request| Piece::Unread { request, referrer: Some(from.clone()) });
            pieces.splice(place..place, [Piece::Read(*part)].into_iter().chain(later));
        }
        if pieces.iter().map(Piece::bytes).sum::<usize>() > MAX_TEXT_BYTES {
            halt = Some(TEXT_LIMIT.into());
        }
    }
    let halt = halt.as_deref().unwrap_or(REQUEST_LIMIT);
    let loaded = assemble::joined(fetcher, pieces, provenance, halt).await?;
    Ok(Located::Document(LoadedDocument { sources, ..loaded }))
}
