//! Gets the response for a target: from the cache, or over `https`, or over `http`.

use super::body;
use super::context::Context;
use crate::cache::Stored;
use crate::cache::freshness::Freshness;
use crate::effect::Head;
use crate::error::Error;
use crate::payload::Payload;
use crate::policy::headers::{self, HONEST_AGENT};
use crate::policy::redirect::{self, Reach, Redirect, Route};
use crate::policy::target::Target;
use crate::reading::{Blocked, Fetched, Origin};
use std::rc::Rc;
use url::Url;

pub type Outcome = Result<Fetched, Blocked>;

pub struct Errand<'a> {
    pub call: &'a Context<'a>,
    pub target: &'a Target,
    /// The page that supplied the URL, if one did.
    pub referrer: Option<&'a Url>,
    pub accept: &'a str,
    pub reach: Reach,
}

impl<'a> Errand<'a> {
    pub fn new(call: &'a Context<'a>, target: &'a Target) -> Self {
        let accept = headers::accept(call.arguments.format);
        Self { call, target, referrer: None, accept, reach: call.options.reach() }
    }

    pub async fn fetch(self) -> Result<Outcome, Error> {
        let (host, target) = (&self.call.host, self.target);
        host.permit(&target.first_urls()).await?;
        let found = self.call.cache.borrow_mut().fresh(&target.url, host.now_ms());
        if let Some((route, payload)) = found.filter(|(_, payload)| self.may_reuse(payload)) {
            host.permit_route(&route).await?;
            return Ok(Ok(Fetched { route, payload, origin: Origin::Cache }));
        }
        let Some(upgrade) = &target.upgrade else {
            return self.follow(&target.url, f64::MAX).await;
        };
        host.clear(&target.url, self.referrer).await?;
        // A firewall may swallow packets to port 443, so half the time is kept for `http`.
        let secure = self.follow(upgrade, host.remaining_ms() / 2.0).await;
        if matches!(secure, Ok(Ok(_)) | Err(Error::Refused { .. })) {
            return secure;
        }
        let plain = self.follow(&target.url, f64::MAX).await;
        let is_silent = |tried: &Result<Outcome, Error>| {
            tried.as_ref().is_err_and(Error::is_connection_failure)
        };
        if is_silent(&plain) && !is_silent(&secure) { secure } else { plain }
    }

    fn may_reuse(&self, payload: &Payload) -> bool {
        !self.call.arguments.refresh && payload.answers(self.call.wants())
    }

    /// Walks the redirects from `start`. Only the first request is held to `patience_ms`.
    async fn follow(&self, start: &Url, mut patience_ms: f64) -> Result<Outcome, Error> {
        let Context { host, cache, options, .. } = self.call;
        let mut route = Route { upgraded: *start != self.target.url, ..Route::direct(start) };
        let mut user_agent = options.user_agent();
        loop {
            let stored = cache.borrow_mut().response(&route.end);
            let stored = stored.filter(|stored| self.may_reuse(&stored.payload));
            let mut headers =
                headers::for_request(self.accept, user_agent, &options.headers_for(&route.end));
            headers.extend(stored.iter().flat_map(|stored| stored.freshness.conditional_headers()));
            let referrer = route.hops.last().map(|hop| &hop.from).or(self.referrer);
            let head = host.get(&route.end, referrer, headers, patience_ms).await?;
            patience_ms = f64::MAX;
            if headers::is_challenge(&head) && user_agent != HONEST_AGENT {
                user_agent = HONEST_AGENT;
                continue;
            }
            // The server has answered, so what is stored for this URL is replaced or outdated.
            cache.borrow_mut().forget(&route.end);
            let Some(hop) = redirect::stated(&route.end, &head)? else {
                return self.receive(route, &head, stored).await.map(Ok);
            };
            match redirect::judge(hop, self.reach, &host.guard) {
                Redirect::Block(hop, objection) => {
                    route.hops.push(hop);
                    return Ok(Err(Blocked { route, objection }));
                }
                Redirect::Follow(hop) => {
                    let freshness = Freshness::of(&hop.from, &head, host.now_ms());
                    route.fresh_until_ms = route.fresh_until_ms.min(freshness.fresh_until_ms());
                    route.follow(hop)?;
                }
            }
        }
    }

    async fn receive(
        &self,
        route: Route,
        head: &Head,
        stored: Option<Stored>,
    ) -> Result<Fetched, Error> {
        let (url, now_ms) = (&route.end, self.call.host.now_ms());
        let (payload, freshness, origin) = match (head.status, stored) {
            (304, Some(Stored { payload, freshness })) => {
                (payload, freshness.updated(url, head, now_ms), Origin::RevalidatedCache)
            }
            (200..=299, _) => {
                let payload = body::download(self.call, url, head).await?;
                (Rc::new(payload), Freshness::of(url, head, now_ms), Origin::Network)
            }
            _ => return Err(body::status_error(&self.call.host, url, head).await),
        };
        let stored = Stored { payload: payload.clone(), freshness };
        self.call.cache.borrow_mut().store(&self.target.url, &route, stored);
        Ok(Fetched { route, payload, origin })
    }
}
