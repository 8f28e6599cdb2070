//! Reads a site's machine-readable form, reply by reply.

use crate::convert::{ConvertJob, Extent, Rendition};
use crate::error::Error;
use crate::http::payload::media_type::{declared_kind, is_markdown_path};
use crate::http::payload::{BodyKind, MAX_TEXT_BYTES, SourceKind};
use crate::http::route::{self, Hop, Redirect};
use crate::loaded::{CacheStatus, Fetched, LoadedDocument, Located, Provenance};
use crate::sites::{self, Endpoint, ReadReplyJob, SitePart, SiteReading, SiteRequest};
use crate::webfetch::context::CallContext;
use crate::webfetch::download::{Download, Request};
use crate::webfetch::read;
use futures_util::future::try_join_all;
use serde_bytes::ByteBuf;
use std::rc::Rc;
use url::Url;

const MAX_REQUESTS: usize = 100;
const REQUEST_LIMIT: &str = "100 requests for one thread";
const REQUESTS_AT_ONCE: usize = 4;

/// The rest of the time is kept for the page itself.
const SHARE_OF_TIME: f64 = 2.0 / 3.0;

/// What came of trying a site's reader.
pub enum SiteOutcome {
    Read(Box<Located>),
    /// A sentence that says why the page itself has to do.
    Unavailable(String),
}

/// `page` is where the first request was found, if it was found in a page.
pub async fn read(
    call: &CallContext<'_>,
    mut first: SiteRequest,
    page: Option<&Url>,
) -> Result<SiteOutcome, Error> {
    let call = &call.within(call.host.remaining_ms() * SHARE_OF_TIME);
    let anchor = sites::apply_fragment(&mut first, &call.arguments.target.requested);
    let name = first.endpoint.name();
    match follow(call, first, page).await {
        Ok(mut located) => {
            if let Located::Document(loaded) = &mut located {
                loaded.anchor = anchor;
            }
            Ok(SiteOutcome::Read(Box::new(located)))
        }
        Err(error) => Ok(SiteOutcome::Unavailable(format!(
            "The site's {name} could not be read ({}), so webfetch fell back to the page itself.",
            error.into_reason()?
        ))),
    }
}

/// A place in the document.
enum Piece {
    Unread { request: SiteRequest, referrer: Option<Url> },
    Read { opening: String, text: String },
}

impl Piece {
    fn bytes(&self) -> usize {
        match self {
            Self::Unread { .. } => 0,
            Self::Read { opening, text } => opening.len() + text.len(),
        }
    }
}

/// What one request gave.
enum Contribution {
    Whole(Box<Located>),
    Part(SitePart, Fetched),
}

async fn follow(
    call: &CallContext<'_>,
    first: SiteRequest,
    page: Option<&Url>,
) -> Result<Located, Error> {
    let mut pieces = vec![Piece::Unread { request: first, referrer: page.cloned() }];
    let (mut provenance, mut requests_left) = (None::<Provenance>, MAX_REQUESTS);
    while pieces.iter().map(Piece::bytes).sum::<usize>() <= MAX_TEXT_BYTES {
        let unread = pieces.iter().enumerate().filter_map(|(place, piece)| match piece {
            Piece::Unread { request, referrer } => Some(async move {
                Ok::<_, Error>((place, contribution(call, request, referrer.as_ref()).await?))
            }),
            Piece::Read { .. } => None,
        });
        let batch = try_join_all(unread.take(REQUESTS_AT_ONCE.min(requests_left))).await?;
        if batch.is_empty() {
            break;
        }
        requests_left -= batch.len();
        // From the back, so that the places before stay right.
        for (place, contribution) in batch.into_iter().rev() {
            let (SitePart { opening, text, requests }, fetched) = match contribution {
                Contribution::Whole(located) => return Ok(*located),
                Contribution::Part(part, fetched) => (part, fetched),
            };
            let first = provenance.get_or_insert_with(|| fetched.provenance());
            if fetched.cache_status == CacheStatus::Miss {
                first.cache_status = CacheStatus::Miss;
            }
            // One more than can be made, so that the cut shows.
            let later = requests.into_iter().take(MAX_REQUESTS + 1).map(|request| Piece::Unread {
                request,
                referrer: Some(fetched.route.end.clone()),
            });
            pieces.splice(place..=place, [Piece::Read { opening, text }].into_iter().chain(later));
        }
    }
    joined(call, pieces, provenance.expect("the first request was read")).await
}

async fn contribution(
    call: &CallContext<'_>,
    request: &SiteRequest,
    referrer: Option<&Url>,
) -> Result<Contribution, Error> {
    let fetched = fetch(call, request, referrer).await?;
    if request.endpoint.is_document() {
        return Ok(Contribution::Whole(document(call, fetched, &request.endpoint).await?.into()));
    }
    let job = ReadReplyJob {
        request: request.clone(),
        url: fetched.route.end.clone(),
        link_header: fetched.payload.link_header.clone(),
    };
    match call.host.work(job, fetched.payload.bytes.clone()).await? {
        Ok(SiteReading::Part(part)) => Ok(Contribution::Part(part, fetched)),
        Ok(SiteReading::Spec(json)) => {
            let loaded = assembled(call, json, SourceKind::Text, fetched.provenance(), None);
            Ok(Contribution::Whole(loaded.await?.into()))
        }
        Err(error) => Err(unusable(call, &fetched, &error.to_string())),
    }
}

/// A URL that a page or a reply supplied is held to the redirect policy.
async fn fetch(
    call: &CallContext<'_>,
    request: &SiteRequest,
    referrer: Option<&Url>,
) -> Result<Fetched, Error> {
    let url =
        Url::parse(&request.url).map_err(|_| Error::Unusable("its address is not valid".into()))?;
    let not_followed =
        |hop: &Hop| Error::Unusable(format!("the redirect policy does not lead to {}", hop.to));
    if let Some(from) = referrer {
        let hop = Hop { status: 0, from: from.clone(), to: url.clone() };
        let policy = call.options.webfetch.redirects;
        if let Redirect::Block(hop, _) = route::judge(hop, policy, call.host.guard()) {
            return Err(not_followed(&hop));
        }
    }
    let (target, accept) = (call.arguments.target.sibling(&url), request.endpoint.accept());
    match (Request { referrer, accept, ..Request::new(call, &target) }).fetch().await? {
        Download::Fetched(fetched) => Ok(fetched),
        Download::Blocked(blocked) => Err(not_followed(blocked.hop())),
    }
}

/// A reply that cannot be used is not kept, so that the next call tries again.
fn unusable(call: &CallContext, fetched: &Fetched, reason: &str) -> Error {
    call.cache.borrow_mut().forget(&fetched.route.end);
    Error::Unusable(reason.into())
}

async fn document(
    call: &CallContext<'_>,
    fetched: Fetched,
    endpoint: &Endpoint,
) -> Result<Located, Error> {
    let (payload, url) = (&fetched.payload, &fetched.route.end);
    let html = BodyKind::Source(SourceKind::Html);
    let is_served_as_page = payload.content_type.as_deref().and_then(declared_kind) == Some(html);
    let is_blank = payload.bytes.iter().all(u8::is_ascii_whitespace);
    let (kind, extent) = match endpoint {
        // A raw file may hold HTML, but is never served as a page.
        Endpoint::RawFile if !is_served_as_page => {
            if payload.kind != html {
                return read::located(call, fetched).await;
            }
            let kind =
                if is_markdown_path(url.path()) { SourceKind::Markdown } else { SourceKind::Text };
            (kind, Extent::Source)
        }
        _ if payload.kind == html => {
            return Err(unusable(call, &fetched, "the server sent an HTML page"));
        }
        _ if is_blank || !matches!(payload.kind, BodyKind::Source(_)) => {
            return Err(unusable(call, &fetched, "it is empty, or not text"));
        }
        Endpoint::Spec => (SourceKind::Text, Extent::Main),
        _ => (SourceKind::Markdown, Extent::Main),
    };
    Ok(Located::Document(read::load(call, &fetched, kind, extent).await?))
}

async fn joined(
    call: &CallContext<'_>,
    pieces: Vec<Piece>,
    provenance: Provenance,
) -> Result<Located, Error> {
    let (mut openings, mut texts, mut cut_at) = (String::new(), String::new(), None);
    for piece in pieces {
        match piece {
            Piece::Read { opening, text } => {
                (openings, texts) = (openings + &opening, texts + &text)
            }
            Piece::Unread { .. } => cut_at = Some(REQUEST_LIMIT),
        }
    }
    assembled(call, openings + &texts, SourceKind::Markdown, provenance, cut_at).await
}

/// Converts a text that was made from replies, and is no download of its own.
async fn assembled(
    call: &CallContext<'_>,
    mut text: String,
    kind: SourceKind,
    provenance: Provenance,
    cut_at: Option<&str>,
) -> Result<Located, Error> {
    let was_cut = text.len() > MAX_TEXT_BYTES;
    text.truncate(text.floor_char_boundary(text.trim_end().len().min(MAX_TEXT_BYTES)));
    let extent = if kind == SourceKind::Markdown { Extent::Source } else { Extent::Main };
    let rendition = Rendition { kind, format: call.arguments.format, extent };
    let job = ConvertJob { was_cut, ..ConvertJob::new(&provenance.route.end, rendition) };
    let mut converted = call.host.work(job, Rc::new(ByteBuf::from(text))).await?.into_document()?;
    converted.cut_at = converted.cut_at.or(cut_at.map(Into::into));
    Ok(Located::Document(LoadedDocument::new(provenance, kind, Rc::new(converted))))
}
