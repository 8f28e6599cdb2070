//! Gets the response for a target: from the cache, or over `https`, or over `http`.

use super::body;
use super::host::Host;
use crate::arguments::Arguments;
use crate::cache::freshness::Freshness;
use crate::cache::{Cache, Route, Stored};
use crate::effect::Head;
use crate::error::Error;
use crate::payload::{Payload, Wants};
use crate::policy::headers::{self, BROWSER_AGENT, HONEST_AGENT};
use crate::policy::redirect::{self, MAX_REDIRECTS, Redirect};
use std::cell::RefCell;
use std::rc::Rc;
use url::Url;

pub enum Outcome {
    Fetched(Fetched),
    /// The route's last hop was not followed.
    Blocked(Route),
}

pub struct Fetched {
    pub route: Route,
    pub payload: Rc<Payload>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Network,
    Cache,
    RevalidatedCache,
}

pub struct Fetcher<'a, 'b> {
    pub host: &'a mut Host<'b>,
    pub cache: &'a RefCell<Cache>,
    pub arguments: &'a Arguments,
    pub wants: Wants,
}

impl Fetcher<'_, '_> {
    pub async fn fetch(mut self) -> Result<Outcome, Error> {
        let target = &self.arguments.target;
        let first_urls: Vec<&Url> = target.upgrade.iter().chain([&target.url]).collect();
        self.host.permit(&first_urls).await;
        if let Some(fetched) = self.reuse().await {
            return Ok(Outcome::Fetched(fetched));
        }
        let Some(upgrade) = &target.upgrade else {
            return self.follow(&target.url, f64::MAX).await;
        };
        // A firewall may swallow packets to port 443, so half the time is kept for `http`.
        let secure = self.follow(upgrade, self.host.remaining_ms() / 2.0).await;
        if matches!(secure, Ok(Outcome::Fetched(_))) {
            return secure;
        }
        let plain = self.follow(&target.url, f64::MAX).await;
        let is_silent = |tried: &Result<Outcome, Error>| {
            tried.as_ref().is_err_and(Error::is_connection_failure)
        };
        if is_silent(&plain) && !is_silent(&secure) { secure } else { plain }
    }

    async fn reuse(&mut self) -> Option<Fetched> {
        let found = self.cache.borrow_mut().fresh(&self.arguments.target.url, self.host.now_ms());
        let (route, payload) = found.filter(|(_, payload)| self.may_reuse(payload))?;
        for hop in &route.hops {
            self.host.permit(&[&hop.to]).await;
        }
        Some(Fetched { route, payload, origin: Origin::Cache })
    }

    fn may_reuse(&self, payload: &Payload) -> bool {
        !self.arguments.refresh && payload.answers(self.wants)
    }

    /// Walks the redirects from `start`. Only the first request is held to `patience_ms`.
    async fn follow(&mut self, start: &Url, mut patience_ms: f64) -> Result<Outcome, Error> {
        let upgraded = *start != self.arguments.target.url;
        let mut route = Route { upgraded, ..Route::direct(start) };
        let mut user_agent = BROWSER_AGENT;
        loop {
            let stored = self.cache.borrow_mut().response(&route.end);
            let stored = stored.filter(|stored| self.may_reuse(&stored.payload));
            let mut headers = headers::for_request(self.wants.format, user_agent);
            headers.extend(stored.iter().flat_map(|stored| stored.freshness.conditional_headers()));
            let head = self.host.request(&route.end, headers, patience_ms).await?;
            patience_ms = f64::MAX;
            if headers::is_challenge(&head) && user_agent == BROWSER_AGENT {
                user_agent = HONEST_AGENT;
                continue;
            }
            // The server has answered, so what is stored for this URL is replaced or outdated.
            self.cache.borrow_mut().forget(&route.end);
            match redirect::judge(&route.end, &head)? {
                None => return self.receive(route, &head, stored).await.map(Outcome::Fetched),
                Some(Redirect::Block(hop)) => {
                    route.hops.push(hop);
                    return Ok(Outcome::Blocked(route));
                }
                Some(Redirect::Follow(_)) if route.hops.len() == MAX_REDIRECTS => {
                    return Err(Error::TooManyRedirects {
                        limit: MAX_REDIRECTS,
                        url: route.end.into(),
                    });
                }
                Some(Redirect::Follow(hop)) => {
                    let freshness = Freshness::of(&hop.from, &head, self.host.now_ms());
                    route.fresh_until_ms = route.fresh_until_ms.min(freshness.fresh_until_ms());
                    route.end = hop.to.clone();
                    route.hops.push(hop);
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
        let (url, now_ms) = (&route.end, self.host.now_ms());
        let (payload, freshness, origin) = match (head.status, stored) {
            (304, Some(Stored { payload, freshness })) => {
                (payload, freshness.updated(url, head, now_ms), Origin::RevalidatedCache)
            }
            (200..=299, _) => {
                let payload = body::download(self.host, url, head, self.wants).await?;
                (Rc::new(payload), Freshness::of(url, head, now_ms), Origin::Network)
            }
            _ => return Err(body::status_error(self.host, url, head).await),
        };
        let stored = Stored { payload: payload.clone(), freshness };
        self.cache.borrow_mut().store(&self.arguments.target.url, &route, stored);
        Ok(Fetched { route, payload, origin })
    }
}
