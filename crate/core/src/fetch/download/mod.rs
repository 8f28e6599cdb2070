//! Gets the response for a target: from the cache, or over `https`, or over `http`.

mod body;
mod jobs;
mod status;

pub use body::{download as read_body, masked};
pub use jobs::{GunzipJob, MaskJob};

use super::{Fetcher, limits};
use crate::cache::StoredResponse;
use crate::cache::freshness::Freshness;
use crate::error::Error;
use crate::http::head::Head;
use crate::http::headers::{self, HTML_FIRST, MARKDOWN_FIRST};
use crate::http::route::{self, Redirect, RedirectPolicy, Route};
use crate::http::target::Target;
use crate::loaded::{Blocked, CacheStatus, Fetched};
use crate::runtime::host::Response;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use smartfetch_readers::quota::Quota;
use std::cell::Cell;
use std::rc::Rc;
use url::Url;

const MARKDOWN: BodyKind = BodyKind::Source(SourceKind::Markdown);

/// Where a request ended, if not in an error.
pub enum Download {
    /// The server sent a body.
    Fetched(Fetched),
    /// A redirect was not followed.
    Blocked(Blocked),
}

/// A GET, with the redirects that follow it.
#[derive(Clone)]
pub struct Request<'a> {
    /// The fetch that the request is a part of.
    pub fetcher: &'a Fetcher<'a>,
    /// Where the request starts.
    pub target: &'a Target,
    /// The page that supplied the URL, if one did.
    pub referrer: Option<&'a Url>,
    /// The value of the `Accept` header.
    pub accept: &'a str,
    /// Which redirects are followed.
    pub redirects: RedirectPolicy,
    /// An error status whose body is returned like any other, for a reader to interpret.
    pub readable_error: Option<u16>,
    /// Set once a bot check has made us send our own name as the `User-Agent`.
    pub uses_own_name: Cell<bool>,
}

impl<'a> Request<'a> {
    /// Makes a request that asks for the site's Markdown, unless only the page itself will do.
    pub fn new(fetcher: &'a Fetcher<'a>, target: &'a Target) -> Self {
        let takes_markdown = fetcher.wanted.takes_other_forms()
            && !smartfetch_readers::needs_html(&target.url)
            && !fetcher.cache.borrow_mut().forms.prefers_html(&target.url);
        Self {
            fetcher,
            target,
            referrer: None,
            accept: if takes_markdown { MARKDOWN_FIRST } else { HTML_FIRST },
            redirects: fetcher.options.webfetch.redirects,
            readable_error: None,
            uses_own_name: Cell::new(false),
        }
    }

    /// Makes the same request ask for the page that a browser gets.
    pub fn for_html(self) -> Self {
        Self { accept: HTML_FIRST, ..self }
    }

    /// Whether the server may answer with Markdown in place of the page.
    pub fn takes_markdown(&self) -> bool {
        self.accept == MARKDOWN_FIRST
    }

    /// Sends our own name from now on, and returns whether that changes the request for `url`.
    pub fn switch_to_own_name(&self, url: &Url) -> bool {
        let before = self.headers(url, self.user_agent());
        self.uses_own_name.set(true);
        self.headers(url, self.user_agent()) != before
    }

    fn user_agent(&self) -> &str {
        let Fetcher { options, caller, .. } = self.fetcher;
        if self.uses_own_name.get() { &caller.user_agent } else { options.user_agent() }
    }

    /// Returns the response that the redirects end in, or the redirect that was not followed.
    pub async fn fetch(&self) -> Result<Download, Error> {
        let (host, target) = (&self.fetcher.host, self.target);
        host.permit(&target.first_urls()).await?;
        let found = self.fetcher.cache.borrow_mut().fresh(&target.url, host.now_ms());
        if let Some((route, stored)) = found
            && self.may_reuse(&route.end, &stored)
            // A site may have redirected to a Markdown file only because that was asked for.
            && !(self.accept == HTML_FIRST && !route.hops.is_empty() && stored.payload.kind == MARKDOWN)
        {
            host.permit_route(&route).await?;
            // Otherwise a loop over cached responses would never give way.
            host.pause().await;
            return Ok(hit(route, stored));
        }
        let Some(upgrade) = &target.upgrade else {
            return self.follow(&target.url, f64::INFINITY).await;
        };
        host.authorize(&target.url, self.referrer).await?;
        // A firewall may swallow packets to port 443, so half the time is kept for `http`.
        let secure = self.follow(upgrade, host.remaining_ms() / 2.0).await;
        if matches!(secure, Ok(Download::Fetched(_)) | Err(Error::Refused { .. })) {
            return secure;
        }
        let plain = self.follow(&target.url, f64::INFINITY).await;
        let is_silent = |tried: &Result<Download, Error>| {
            tried.as_ref().is_err_and(Error::is_connection_failure)
        };
        if is_silent(&plain) && !is_silent(&secure) { secure } else { plain }
    }

    fn may_reuse(&self, url: &Url, stored: &StoredResponse) -> bool {
        !self.fetcher.wanted.refresh
            && stored.payload.answers(self.fetcher.needs())
            && !(stored.payload.is_negotiated && self.accept == HTML_FIRST)
            && stored.freshness.suits(&self.usual_headers(url))
    }

    /// Returns the headers that the cache compares. They always have the usual `User-Agent`, since
    /// the next call starts with that even if this one had to change it.
    fn usual_headers(&self, url: &Url) -> Vec<(String, String)> {
        self.headers(url, self.fetcher.options.user_agent())
    }

    fn headers(&self, url: &Url, user_agent: &str) -> Vec<(String, String)> {
        let configured = self.fetcher.options.headers_for(url);
        let mut headers = headers::for_request(self.accept, user_agent, &configured);
        self.fetcher.cookies.borrow().add_to(&mut headers, url);
        headers
    }

    /// Follows the redirects from `start`. Only the first request is held to `timeout_ms`.
    async fn follow(&self, start: &Url, mut timeout_ms: f64) -> Result<Download, Error> {
        let Fetcher { host, cache, cookies, .. } = self.fetcher;
        let mut route = Route { upgraded: *start != self.target.url, ..Route::direct(start) };
        loop {
            let (url, referrer) = (&route.end, route.hops.last().map(|hop| &hop.from));
            let stored =
                cache.borrow_mut().response(url).filter(|stored| self.may_reuse(url, stored));
            // A temporary redirect is asked for again, but the page that it leads to may be fresh.
            if let (Some(_), Some(stored)) = (referrer, &stored)
                && host.now_ms() < stored.freshness.fresh_until_ms()
            {
                host.authorize(url, referrer).await?;
                cache.borrow_mut().store(&self.target.url, &route, stored.clone());
                return Ok(hit(route, stored.clone()));
            }
            let (usual, mut sent) = (self.usual_headers(url), self.headers(url, self.user_agent()));
            sent.extend(stored.iter().flat_map(|stored| stored.freshness.conditional_headers()));
            let request_number = cache.borrow_mut().number_download();
            let response =
                host.within(timeout_ms).get(url, referrer.or(self.referrer), sent).await?;
            timeout_ms = f64::INFINITY;
            cookies.borrow_mut().receive(url, &response.head, host.now_ms());
            if headers::may_refuse_agent(&response.head, self.user_agent())
                && self.switch_to_own_name(url)
            {
                continue;
            }
            self.learn(url, &response.head);
            // The server has answered, so what is stored for this URL is replaced or outdated.
            if !cache.borrow_mut().has_later(url, request_number) {
                cache.borrow_mut().forget(url);
            }
            let Some(hop) = route::stated(&route.end, &response.head)? else {
                match self.receive(route.clone(), &usual, request_number, response, stored).await {
                    Err(Error::Status { is_bot_check: true, .. })
                        if self.switch_to_own_name(url) =>
                    {
                        continue;
                    }
                    received => return received.map(Download::Fetched),
                }
            };
            match route::judge(hop, self.redirects, host.guard()) {
                Redirect::Block(hop, objection) => {
                    route.hops.push(hop);
                    return Ok(Download::Blocked(Blocked { route, objection }));
                }
                Redirect::Follow(hop) => {
                    let freshness = Freshness::of(&hop.from, &usual, &response.head, host.now_ms());
                    // A route does not record the requests that it was found with.
                    let until_ms =
                        if freshness.varies() { f64::MIN } else { freshness.fresh_until_ms() };
                    route.fresh_until_ms = route.fresh_until_ms.min(until_ms);
                    route.follow(hop)?;
                }
            }
        }
    }

    /// Remembers for later calls what a response says of its origin's limit and of its Markdown.
    fn learn(&self, url: &Url, head: &Head) {
        let (mut cache, now_ms) = (self.fetcher.cache.borrow_mut(), self.fetcher.host.now_ms());
        if head.is_rate_limit()
            && let Some(wait_ms) = head.wait_ms(now_ms)
        {
            cache.pacing.back_off(url, now_ms, wait_ms);
        }
        if self.takes_markdown() {
            cache.forms.observe(&self.target.url, head);
        }
    }

    async fn receive(
        &self,
        route: Route,
        request: &[(String, String)],
        request_number: u64,
        response: Response,
        stored: Option<StoredResponse>,
    ) -> Result<Fetched, Error> {
        let (url, head, now_ms) = (&route.end, &response.head, self.fetcher.host.now_ms());
        let (payload, freshness, cache_status) = match (head.status, stored) {
            (304, Some(StoredResponse { payload, freshness, .. })) => {
                (payload, freshness.updated(url, request, head, now_ms), CacheStatus::Revalidated)
            }
            _ if self.is_readable(head) => {
                let mut payload = body::download(self.fetcher, &response).await?;
                payload.is_negotiated &= self.accept != HTML_FIRST;
                (Rc::new(payload), Freshness::of(url, request, head, now_ms), CacheStatus::Miss)
            }
            _ => return Err(self.status_error(response).await),
        };
        let stored = StoredResponse { payload: payload.clone(), freshness, request_number };
        self.fetcher.cache.borrow_mut().store(&self.target.url, &route, stored);
        Ok(Fetched { route, payload, cache_status })
    }

    fn is_readable(&self, head: &Head) -> bool {
        (200..300).contains(&head.status)
            || (self.readable_error == Some(head.status) && !head.is_rate_limit())
    }

    async fn status_error(&self, response: Response) -> Error {
        let url = &response.url.clone();
        let mut error = status::error(self.fetcher, self.target, response).await;
        if let Error::Status { is_rate_limited: true, details, .. } = &mut error
            && Quota::of(url).is_some()
        {
            *details +=
                &format!("\n\nRate limit reached{}.", limits::advice(self.fetcher, url, &[]));
        }
        error
    }
}

fn hit(route: Route, StoredResponse { payload, .. }: StoredResponse) -> Download {
    Download::Fetched(Fetched { route, payload, cache_status: CacheStatus::Hit })
}
