//! Gets the response for a target: from the cache, or over `https`, or over `http`.

mod body;
mod jobs;
mod status;

pub use body::masked;
pub use jobs::{GunzipJob, MaskJob};

use super::Fetcher;
use crate::cache::StoredResponse;
use crate::cache::freshness::Freshness;
use crate::error::Error;
use crate::http::headers;
use crate::http::route::{self, Redirect, RedirectPolicy, Route};
use crate::http::target::Target;
use crate::loaded::{Blocked, CacheStatus, Fetched};
use crate::runtime::host::Response;
use std::rc::Rc;
use url::Url;

/// Where a request ended, if not in an error.
pub enum Download {
    Fetched(Fetched),
    Blocked(Blocked),
}

impl Download {
    pub fn route_mut(&mut self) -> &mut Route {
        match self {
            Self::Fetched(Fetched { route, .. }) | Self::Blocked(Blocked { route, .. }) => route,
        }
    }
}

/// A GET, with the redirects that follow it.
pub struct Request<'a> {
    pub fetcher: &'a Fetcher<'a>,
    pub target: &'a Target,
    /// The page that supplied the URL, if one did.
    pub referrer: Option<&'a Url>,
    pub accept: &'a str,
    pub redirects: RedirectPolicy,
}

impl<'a> Request<'a> {
    pub fn new(fetcher: &'a Fetcher<'a>, target: &'a Target) -> Self {
        let accept = headers::accept(fetcher.wanted.format);
        Self {
            fetcher,
            target,
            referrer: None,
            accept,
            redirects: fetcher.options.webfetch.redirects,
        }
    }

    pub async fn fetch(self) -> Result<Download, Error> {
        let (host, target) = (&self.fetcher.host, self.target);
        host.permit(&target.first_urls()).await?;
        let found = self.fetcher.cache.borrow_mut().fresh(&target.url, host.now_ms());
        if let Some((route, stored)) = found.filter(|(route, it)| self.may_reuse(&route.end, it)) {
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
            && stored.freshness.suits(&self.usual_headers(url))
    }

    /// What the cache goes by, since a retry under another name would be repeated.
    fn usual_headers(&self, url: &Url) -> Vec<(String, String)> {
        self.headers(url, self.fetcher.options.user_agent())
    }

    fn headers(&self, url: &Url, user_agent: &str) -> Vec<(String, String)> {
        let configured = self.fetcher.options.headers_for(url);
        let mut headers = headers::for_request(self.accept, user_agent, &configured);
        self.fetcher.cookies.borrow().add_to(&mut headers, url);
        headers
    }

    /// Follows the redirects from `start`. Only the first request is held to `patience_ms`.
    async fn follow(&self, start: &Url, mut patience_ms: f64) -> Result<Download, Error> {
        let Fetcher { host, cache, cookies, options, caller, .. } = self.fetcher;
        let mut route = Route { upgraded: *start != self.target.url, ..Route::direct(start) };
        let mut user_agent = options.user_agent();
        loop {
            let (url, referrer) = (&route.end, route.hops.last().map(|hop| &hop.from));
            let stored = cache.borrow_mut().response(url).filter(|it| self.may_reuse(url, it));
            // A temporary redirect is asked for again, but the page that it leads to may be fresh.
            if let (Some(_), Some(stored)) = (referrer, &stored)
                && host.now_ms() < stored.freshness.fresh_until_ms()
            {
                host.authorize(url, referrer).await?;
                cache.borrow_mut().store(&self.target.url, &route, stored.clone());
                return Ok(hit(route, stored.clone()));
            }
            let (usual, mut sent) = (self.usual_headers(url), self.headers(url, user_agent));
            let has_other_name = sent != self.headers(url, &caller.user_agent);
            sent.extend(stored.iter().flat_map(|stored| stored.freshness.conditional_headers()));
            let response =
                host.within(patience_ms).get(url, referrer.or(self.referrer), sent).await?;
            patience_ms = f64::INFINITY;
            cookies.borrow_mut().receive(url, &response.head, host.now_ms());
            if has_other_name && headers::may_refuse_agent(&response.head, user_agent) {
                user_agent = &caller.user_agent;
                continue;
            }
            // The server has answered, so what is stored for this URL is replaced or outdated.
            cache.borrow_mut().forget(url);
            let Some(hop) = route::stated(&route.end, &response.head)? else {
                return self.receive(route, &usual, response, stored).await.map(Download::Fetched);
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

    async fn receive(
        &self,
        route: Route,
        request: &[(String, String)],
        response: Response,
        stored: Option<StoredResponse>,
    ) -> Result<Fetched, Error> {
        let (url, head, now_ms) = (&route.end, &response.head, self.fetcher.host.now_ms());
        let (payload, freshness, cache_status) = match (head.status, stored) {
            (304, Some(StoredResponse { payload, freshness })) => {
                (payload, freshness.updated(url, request, head, now_ms), CacheStatus::Revalidated)
            }
            (200..=299, _) => {
                let payload = body::download(self.fetcher, &response).await?;
                (Rc::new(payload), Freshness::of(url, request, head, now_ms), CacheStatus::Miss)
            }
            _ => return Err(status::error(self.fetcher, self.target, response).await),
        };
        let stored = StoredResponse { payload: payload.clone(), freshness };
        self.fetcher.cache.borrow_mut().store(&self.target.url, &route, stored);
        Ok(Fetched { route, payload, cache_status })
    }
}

fn hit(route: Route, StoredResponse { payload, .. }: StoredResponse) -> Download {
    Download::Fetched(Fetched { route, payload, cache_status: CacheStatus::Hit })
}
