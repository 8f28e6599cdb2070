//! The network as a page sees it: each request is answered by our own fetch, or fails.

use super::policy;
use crate::cache::freshness::Freshness;
use crate::error::Error;
use crate::fetch::Fetcher;
use crate::http::headers::is_challenge;
use crate::http::route::{self, Hop, Redirect};
use crate::http::target::check;
use crate::loaded::{Blocked, CacheStatus, Provenance};
use crate::runtime::host::{Host, Response};
use crate::runtime::page_effect::{PageRequest, PageResponse};
use crate::webfetch::context::CallContext;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use smartfetch_formats::sniff::classify;
use std::cell::{Cell, RefCell};
use url::Url;

const MAX_REQUESTS: usize = 500;
const MAX_RESPONSE_BYTES: usize = 16 << 20;
const MAX_TOTAL_BYTES: usize = 48 << 20;
const MAX_KEPT_FAILURES: usize = 100;
const READ_BYTES: usize = 1 << 20;

/// What a page's requests have come to.
pub struct Traffic {
    /// The response that the document in the top frame came from.
    pub document: Provenance,
    /// The latest navigation that was not followed.
    pub blocked: Option<Blocked>,
    /// Each URL that was requested.
    pub sources: Vec<Url>,
    /// The requests that failed, with each path and reason once.
    pub failures: Vec<FailedRequest>,
    /// Whether a POST went without the headers that are configured for its origin.
    pub has_withheld_headers: bool,
    /// The response that the next navigation goes on from, if that is no document but a redirect.
    redirect: Option<Provenance>,
    has_document: bool,
    requests: usize,
    bytes: usize,
}

/// A request that was refused, got no answer, or got an error's status.
#[derive(PartialEq)]
pub struct FailedRequest {
    /// The HTTP method, or a stand-in for one that the page has made up.
    pub method: &'static str,
    /// The URL, without its query.
    pub url: Url,
    /// Why it failed, in our own words.
    pub reason: String,
    /// The status, if a server answered it.
    pub status: Option<u16>,
    /// Whether it was sent without the headers that are configured for its origin.
    pub lacked_headers: bool,
}

/// Answers the requests of one page.
pub struct Network<'a> {
    call: CallContext<'a>,
    traffic: RefCell<Traffic>,
    allows_only_reading: Cell<bool>,
}

impl<'a> Network<'a> {
    /// `plain` is the response that the browser is sent to load again.
    pub fn new(call: CallContext<'a>, plain: &Provenance) -> Self {
        let traffic = Traffic {
            document: plain.clone(),
            blocked: None,
            sources: Vec::new(),
            failures: Vec::new(),
            has_withheld_headers: false,
            redirect: None,
            has_document: false,
            requests: 0,
            bytes: 0,
        };
        Self { call, traffic: traffic.into(), allows_only_reading: Cell::default() }
    }

    /// Refuses every POST and navigation from now on, since a click of ours might be its cause.
    pub fn allow_only_reading(&self) {
        self.allows_only_reading.set(true);
    }

    /// Ends the page's use of the network.
    pub fn into_traffic(self) -> Traffic {
        self.traffic.into_inner()
    }

    /// The response for the browser, or `None` to fail the request. A failure is an error only if that leaves the page with no document.
    pub async fn answer(&self, request: &PageRequest) -> Result<Option<PageResponse>, Error> {
        let (true, Ok(url)) = (policy::is_needed(request), Url::parse(&request.url)) else {
            return Ok(None);
        };
        let is_navigation = policy::is_document(request) && request.is_top_frame;
        let outcome = match policy::preflight_response(request) {
            Some(response) => Ok(Some(response)),
            None if self.allows_only_reading.get()
                && (is_navigation || request.method == "POST") =>
            {
                Err(unusable("not sent, since opening a tab or a section may have caused it"))
            }
            None if is_navigation => self.navigate(request, &url).await,
            None => self.load(request, &url).await,
        };
        match outcome {
            Err(error) if !self.traffic.borrow().has_document => Err(error),
            Err(error) => {
                self.note_failure(request, &url, error);
                Ok(None)
            }
            answered => answered,
        }
    }

    /// Gets a script or a source map of the page, under the rules for the page's own requests.
    pub async fn read_again(&self, url: &Url) -> Result<Vec<u8>, Error> {
        let page = self.traffic.borrow().document.route.end.clone();
        let request = PageRequest { method: "GET".into(), ..PageRequest::default() };
        self.body(&self.send(&request, url, &page).await?).await
    }

    /// The host that the requests go through.
    pub fn host(&self) -> &Host {
        &self.call.host
    }

    async fn load(&self, request: &PageRequest, url: &Url) -> Result<Option<PageResponse>, Error> {
        let page = self.traffic.borrow().document.route.end.clone();
        let response = self.send(request, url, &page).await?;
        let head = &response.head;
        if head.header("content-type").is_some_and(policy::is_media) {
            return Ok(None);
        }
        // A server may also turn an anonymous POST away with a redirect to its login.
        if head.status >= if self.withholds_headers(request, url) { 300 } else { 400 } {
            self.note_failure(request, url, Error::of_status(head.status));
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
        // A shell may come with an error's status, as the plain page then did.
        if !(200..300).contains(&head.status) && (head.status, url) != (status, &from) {
            return Err(Error::of_status(head.status));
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
        let withholds_headers = self.withholds_headers(request, url);
        let mut traffic = self.traffic.borrow_mut();
        traffic.has_withheld_headers |= withholds_headers;
        if !traffic.sources.contains(url) {
            traffic.sources.push(url.clone());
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

    fn withholds_headers(&self, request: &PageRequest, url: &Url) -> bool {
        let page = &self.traffic.borrow().document.route.end;
        policy::withholds_headers(request, url, page, self.call.options)
    }

    fn note_failure(&self, request: &PageRequest, url: &Url, error: Error) {
        let status = if let Error::Status { status, .. } = error { Some(status) } else { None };
        let reason = match error {
            Error::Address { reason, .. } | Error::UrlRule { reason, .. } => reason.into(),
            Error::BadRedirect { .. } => "its redirect is not valid".into(),
            Error::TooManyRedirects { .. } => "too many redirects".into(),
            // Even the user's own refusal fails this request only.
            other => other.into_reason().unwrap_or_else(|refusal| refusal.to_string()),
        };
        let methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];
        let mut failure = FailedRequest {
            method: methods.into_iter().find(|&known| known == request.method).unwrap_or("Request"),
            url: url.clone(),
            reason,
            status,
            lacked_headers: status.is_some() && self.withholds_headers(request, url),
        };
        failure.url.set_query(None);
        let failures = &mut self.traffic.borrow_mut().failures;
        if failures.len() < MAX_KEPT_FAILURES && !failures.contains(&failure) {
            failures.push(failure);
        }
    }
}

fn unusable(reason: &str) -> Error {
    Error::Unusable(reason.into())
}
