//! Gets the response for a target: from the cache, or over `https`, or over `http`.

mod body;
mod status;

use super::context::CallContext;
use crate::cache::StoredResponse;
use crate::cache::freshness::Freshness;
use crate::error::Error;
use crate::http::headers;
use crate::http::payload::Payload;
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
    pub call: &'a CallContext<'a>,
    pub target: &'a Target,
    /// The page that supplied the URL, if one did.
    pub referrer: Option<&'a Url>,
    pub accept: &'a str,
    pub redirects: RedirectPolicy,
}

impl<'a> Request<'a> {
    pub fn new(call: &'a CallContext<'a>, target: &'a Target) -> Self {
        let accept = headers::accept(call.arguments.format);
        Self { call, target, referrer: None, accept, redirects: call.options.webfetch.redirects }
    }

    pub async fn fetch(self) -> Result<Download, Error> {
        let (host, target) = (&self.call.host, self.target);
        host.permit(&target.first_urls()).await?;
        let found = self.call.cache.borrow_mut().fresh(&target.url, host.now_ms());
        if let Some((route, payload)) = found.filter(|(_, payload)| self.may_reuse(payload)) {
            host.permit_route(&route).await?;
            // Otherwise a loop over cached responses would never give way.
            host.pause().await;
            let cache_status = CacheStatus::Hit;
            return Ok(Download::Fetched(Fetched { route, payload, cache_status }));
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

    fn may_reuse(&self, payload: &Payload) -> bool {
        !self.call.arguments.refresh && payload.answers(self.call.needs())
    }

    /// Follows the redirects from `start`. Only the first request is held to `patience_ms`.
    async fn follow(&self, start: &Url, mut patience_ms: f64) -> Result<Download, Error> {
        let CallContext { host, cache, options, caller, .. } = self.call;
        let mut route = Route { upgraded: *start != self.target.url, ..Route::direct(start) };
        let mut user_agent = options.user_agent();
        loop {
            let stored = cache.borrow_mut().response(&route.end);
            let stored = stored.filter(|stored| self.may_reuse(&stored.payload));
            let mut headers =
                headers::for_request(self.accept, user_agent, &options.headers_for(&route.end));
            headers.extend(stored.iter().flat_map(|stored| stored.freshness.conditional_headers()));
            let referrer = route.hops.last().map(|hop| &hop.from).or(self.referrer);
            let response = host.within(patience_ms).get(&route.end, referrer, headers).await?;
            patience_ms = f64::INFINITY;
            // Cloudflare challenges a browser's name on a connection that is not a browser's, but
            // often lets the same request through under an honest one.
            if headers::is_challenge(&response.head) && user_agent != caller.user_agent {
                user_agent = &caller.user_agent;
                continue;
            }
            // The server has answered, so what is stored for this URL is replaced or outdated.
            cache.borrow_mut().forget(&route.end);
            let Some(hop) = route::stated(&route.end, &response.head)? else {
                return self.receive(route, response, stored).await.map(Download::Fetched);
            };
            match route::judge(hop, self.redirects, host.guard()) {
                Redirect::Block(hop, objection) => {
                    route.hops.push(hop);
                    return Ok(Download::Blocked(Blocked { route, objection }));
                }
                Redirect::Follow(hop) => {
                    let freshness = Freshness::of(&hop.from, &response.head, host.now_ms());
                    route.fresh_until_ms = route.fresh_until_ms.min(freshness.fresh_until_ms());
                    route.follow(hop)?;
                }
            }
        }
    }

    async fn receive(
        &self,
        route: Route,
        response: Response,
        stored: Option<StoredResponse>,
    ) -> Result<Fetched, Error> {
        let (url, head, now_ms) = (&route.end, &response.head, self.call.host.now_ms());
        let (payload, freshness, cache_status) = match (head.status, stored) {
            (304, Some(StoredResponse { payload, freshness })) => {
                (payload, freshness.updated(url, head, now_ms), CacheStatus::Revalidated)
            }
            (200..=299, _) => {
                let payload = body::download(self.call, &response).await?;
                (Rc::new(payload), Freshness::of(url, head, now_ms), CacheStatus::Miss)
            }
            _ => return Err(status::error(&self.call.host, response).await),
        };
        let stored = StoredResponse { payload: payload.clone(), freshness };
        self.call.cache.borrow_mut().store(&self.target.url, &route, stored);
        Ok(Fetched { route, payload, cache_status })
    }
}
