//! The in-memory cache of responses, as downloaded, so that every format can use one entry.
//!
//! A body is stored and charged once, under the URL that served it. A URL that led there holds
//! only the route. Nothing a page says, such as its canonical URL, ever becomes a key.

pub mod freshness;

use crate::payload::Payload;
use crate::policy::redirect::Hop;
use freshness::Freshness;
use lru::LruCache;
use std::rc::Rc;
use url::Url;

const CAPACITY_BYTES: usize = 50 << 20;

/// Charged for each entry and hop, so that empty bodies cannot fill memory for free.
const OVERHEAD_BYTES: usize = 1024;

#[derive(Debug, Clone)]
pub struct Stored {
    pub payload: Rc<Payload>,
    pub freshness: Freshness,
}

/// How a requested URL led to the URL that answered.
#[derive(Debug, Clone)]
pub struct Route {
    pub end: Url,
    pub hops: Vec<Hop>,
    pub upgraded: bool,
    pub fresh_until_ms: f64,
}

impl Route {
    pub fn direct(url: &Url) -> Self {
        Self { end: url.clone(), hops: Vec::new(), upgraded: false, fresh_until_ms: f64::MAX }
    }
}

enum Entry {
    Response(Stored),
    Route(Route),
}

impl Entry {
    fn cost(&self, key: &Url) -> usize {
        let hop_cost = |hop: &Hop| OVERHEAD_BYTES + hop.from.as_str().len() + hop.to.as_str().len();
        let held = match self {
            Self::Response(stored) => stored.payload.bytes.len(),
            Self::Route(route) => route.hops.iter().map(hop_cost).sum(),
        };
        OVERHEAD_BYTES + key.as_str().len() + held
    }
}

pub struct Cache {
    entries: LruCache<Url, Entry>,
    charged_bytes: usize,
}

impl Default for Cache {
    fn default() -> Self {
        Self { entries: LruCache::unbounded(), charged_bytes: 0 }
    }
}

impl Cache {
    /// The response that `url` leads to, if neither it nor the way there is stale.
    pub fn fresh(&mut self, url: &Url, now_ms: f64) -> Option<(Route, Rc<Payload>)> {
        let route = match self.entries.get(url)? {
            Entry::Route(route) => route.clone(),
            Entry::Response(_) => Route::direct(url),
        };
        let stored = self.response(&route.end)?;
        let fresh_until_ms = route.fresh_until_ms.min(stored.freshness.fresh_until_ms());
        (now_ms < fresh_until_ms).then_some((route, stored.payload))
    }

    /// What `url` itself last served, fresh or stale.
    pub fn response(&mut self, url: &Url) -> Option<Stored> {
        match self.entries.get(url)? {
            Entry::Response(stored) => Some(stored.clone()),
            Entry::Route(_) => None,
        }
    }

    pub fn store(&mut self, requested: &Url, route: &Route, stored: Stored) {
        if !stored.freshness.is_storable() {
            self.forget(requested);
            return self.forget(&route.end);
        }
        self.insert(&route.end, Entry::Response(stored));
        if *requested != route.end {
            self.insert(requested, Entry::Route(route.clone()));
        }
    }

    pub fn forget(&mut self, url: &Url) {
        if let Some(entry) = self.entries.pop(url) {
            self.charged_bytes -= entry.cost(url);
        }
    }

    fn insert(&mut self, url: &Url, entry: Entry) {
        self.forget(url);
        self.charged_bytes += entry.cost(url);
        self.entries.put(url.clone(), entry);
        while self.charged_bytes > CAPACITY_BYTES
            && let Some((oldest, entry)) = self.entries.pop_lru()
        {
            self.charged_bytes -= entry.cost(&oldest);
        }
    }
}
