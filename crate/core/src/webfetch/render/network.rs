//! The network as a page sees it: each request is answered by our own fetch, or fails.

use super::policy;
use crate::cache::freshness::Freshness;
use crate::error::Error;
use crate::fetch::Fetcher;
use crate::http::headers::is_challenge;
use crate::http::route::{self, Hop, Redirect};
use crate::http::target::check;
use crate::loaded::{Blocked, CacheStatus, Provenance};
use crate::runtime::host::Response;
use crate::runtime::page_effect::{PageRequest, PageResponse};
use crate::webfetch::context::CallContext;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use smartfetch_formats::sniff::classify;
use std::cell::RefCell;
use url::Url;

const MAX_REQUESTS: usize = 500;
const MAX_RESPONSE_BYTES: usize = 16 << 20;
const MAX_TOTAL_BYTES: usize = 48 << 20;
const READ_BYTES: usize = 1 << 20;

/// What a page's requests have come to.
pub struct Traffic {
    /// Of the document in the top frame.
    pub document: Provenance,
    /// The latest navigation that was not followed.
    pub blocked: Option<Blocked>,
    /// The first URL that was requested from each origin.
    pub sources: Vec<Url>,
    /// An origin and why a request to it failed, each pair once.
    pub failures: Vec<String>,
    /// The response that the next navigation goes on from, if that is no document but a redirect.
    redirect: Option<Provenance>,
    has_document: bool,
    requests: usize,
    bytes: usize,
}

/// Answers the requests of one page.
pub struct Network<'a> {
    call: CallContext<'a>,
    traffic: RefCell<Traffic>,
}

impl<'a> Network<'a> {
    /// `plain` is the response that the browser is sent to load again.
    pub fn new(call: CallContext<'a>, plain: &Provenance) -> Self {
        let traffic = Traffic {
            document: plain.clone(),
            blocked: None,
            sources: Vec::new(),
            failures: Vec::new(),
            redirect: None,
            has_document: false,
            requests: 0,
            bytes: 0,
        };
        Self { call, traffic: traffic.into() }
    }

    pub fn into_traffic(self) -> Traffic {
        self.traffic.into_inner()
    }

    /// `None` fails the request. It is an error only if that leaves the page with no document.
    pub async fn answer(&self, request: &PageRequest) -> Result<Option<PageResponse>, Error> {
        let (true, Ok(url)) = (policy::is_needed(request), Url::parse(&request.url)) else {
            return Ok(None);
        };
        let is_navigation = policy::is_document(request) && request.is_top_frame;
        let outcome = match policy::preflight_response(request) {
            Some(response) => Ok(Some(response)),
            None if is_navigation => self.navigate(request, &url).await,
            None => self.load(request, &url).await,
        };
        match outcome {
            Err(error) if !self.traffic.borrow().has_document => Err(error),
            Err(error) => {
                self.note_failure(&url, error);
                Ok(None)
            }
            answered => answered,
        }
    }

    async fn load(&self, request: &PageRequest, url: &Url) -> Result<Option<PageResponse>, Error> {
        let page = self.traffic.borrow().document.route.end.clone();
        let response = self.send(request, url, &page).await?;
        let head = &response.head;
        if head.header("content-type").is_some_and(policy::is_media) {
            return Ok(None);
        }
        if head.status >= 400 {
            self.note_failure(url, status_error(head.status));
        }
        Ok(Some(policy::response(request, head, self.body(&response).await?)))
    }

    /// A script that leaves for another URL is held to the same policy as a redirect.
    async fn navigate(
        &self,
        request: &PageRequest,
        url: &Url,
    ) -> Result<Option<PageResponse>, Error> {
        let Fetcher { host, options, .. } = &self.call.fetcher;
        let redirect = self.traffic.borrow_mut().redirect.take();
        let Provenance { mut route, status, .. } =
            redirect.unwrap_or_else(|| self.traffic.borrow().document.clone());
        let (from, mut unfollowed) = (route.end.clone(), route.clone());
        let hop = Hop { status, from: from.clone(), to: url.clone() };
        let mut block = |hop, objection| {
            unfollowed.hops.push(hop);
            let route = unfollowed.clone();
            self.traffic.borrow_mut().blocked = Some(Blocked { route, objection });
            Ok(None)
        };
        if *url != from {
            match route::judge(hop.clone(), options.webfetch.redirects, host.guard()) {
                Redirect::Follow(hop) => route.follow(hop)?,
                Redirect::Block(hop, objection) => return block(hop, objection),
            }
            host.permit(&[url]).await?;
        }
        let response = self.send(request, url, &from).await?;
        let head = &response.head;
        let freshness = Freshness::of(url, &[], head, host.now_ms());
        route.fresh_until_ms = route.fresh_until_ms.min(freshness.fresh_until_ms());
        let content_type = head.header("content-type");
        let arrived = Provenance {
            route,
            status: head.status,
            content_type: content_type.map(str::to_owned),
            cache_status: CacheStatus::Miss,
        };
        if route::stated(url, head)?.is_some() {
            self.traffic.borrow_mut().redirect = Some(arrived);
            return Ok(Some(policy::response(request, head, Vec::new())));
        }
        if !(200..300).contains(&head.status) {
            return Err(status_error(head.status));
        }
        let body = self.body(&response).await?;
        if classify(content_type, url.path(), &body) != BodyKind::Source(SourceKind::Html) {
            // The browser would download a file, which the model can fetch by its URL.
            return if *url == from { Err(unusable("it is not HTML")) } else { block(hop, None) };
        }
        let mut traffic = self.traffic.borrow_mut();
        (traffic.document, traffic.has_document, traffic.blocked) = (arrived, true, None);
        Ok(Some(policy::response(request, head, body)))
    }

    async fn send(&self, request: &PageRequest, url: &Url, page: &Url) -> Result<Response, Error> {
        let Fetcher { host, options, caller, .. } = &self.call.fetcher;
        let (method, body) = policy::admit(request, url, page).map_err(unusable)?;
        self.traffic.borrow_mut().requests += 1;
        if self.traffic.borrow().requests > MAX_REQUESTS {
            return Err(unusable(&format!("past the limit of {MAX_REQUESTS} requests")));
        }
        self.count_bytes(0)?;
        let send_as = |user_agent| {
            let headers = policy::request_headers(request, url, page, options, user_agent);
            host.send_for_page(method, url, page, headers, body.map(str::to_owned))
        };
        let mut response = send_as(options.user_agent()).await?;
        // As for a plain page.
        if is_challenge(&response.head) {
            response = send_as(&caller.user_agent).await?;
        }
        // The browser would hand another scheme to another program.
        if route::stated(url, &response.head)?.is_some_and(|hop| check(&hop.to).is_err()) {
            return Err(unusable("it redirects to a URL that is not allowed"));
        }
        let sources = &mut self.traffic.borrow_mut().sources;
        if sources.iter().all(|source| source.origin() != url.origin()) {
            sources.push(url.clone());
        }
        Ok(response)
    }

    /// A script that is cut short is of no use, so a body comes whole or not at all.
    async fn body(&self, response: &Response) -> Result<Vec<u8>, Error> {
        let mut body = Vec::new();
        loop {
            let more = self.call.host.read(response, READ_BYTES..=READ_BYTES).await?;
            self.count_bytes(more.len())?;
            if body.len() + more.len() > MAX_RESPONSE_BYTES {
                let limit = MAX_RESPONSE_BYTES >> 20;
                return Err(unusable(&format!("past the limit of {limit} MiB for one response")));
            }
            body.extend_from_slice(&more);
            if response.is_broken_off() {
                return Err(unusable("its compressed data breaks off"));
            }
            if more.len() < READ_BYTES {
                return Ok(body);
            }
        }
    }

    fn count_bytes(&self, bytes: usize) -> Result<(), Error> {
        let total = &mut self.traffic.borrow_mut().bytes;
        *total += bytes;
        if *total > MAX_TOTAL_BYTES {
            return Err(unusable(&format!("past the limit of {} MiB", MAX_TOTAL_BYTES >> 20)));
        }
        Ok(())
    }

    /// It names the origin alone, since the rest of a URL is the page's own words.
    fn note_failure(&self, url: &Url, error: Error) {
        let reason = match error {
            Error::Address { reason, .. } | Error::UrlRule { reason, .. } => reason.into(),
            Error::BadRedirect { .. } => "its redirect is not valid".into(),
            Error::TooManyRedirects { .. } => "too many redirects".into(),
            // Even the user's own refusal fails this request only.
            other => other.into_reason().unwrap_or_else(|refusal| refusal.to_string()),
        };
        let failure = format!("{} ({reason})", url.origin().ascii_serialization());
        let failures = &mut self.traffic.borrow_mut().failures;
        if !failures.contains(&failure) {
            failures.push(failure);
        }
    }
}

fn unusable(reason: &str) -> Error {
    Error::Unusable(reason.into())
}

fn status_error(status: u16) -> Error {
    Error::Unusable(format!("status {status}"))
}
