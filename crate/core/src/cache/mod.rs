//! The in-memory cache of responses, as downloaded, so that every format can use one entry.
//!
//! A body is stored and charged once, under the URL that served it. A URL that led there holds
//! only the route. Nothing a page says, such as its canonical URL, ever becomes a key.

mod byte_lru;
pub mod documents;
pub mod freshness;
mod pacing;
pub mod renderings;

use crate::http::payload::Payload;
use crate::http::route::Route;
use byte_lru::{ByteLru, Cost};
use documents::Documents;
use freshness::Freshness;
use pacing::Pacing;
use renderings::Renderings;
use std::rc::Rc;
use url::Url;

const CAPACITY_BYTES: usize = 50 << 20;

/// A body, with how long it may be reused.
#[derive(Debug, Clone)]
pub struct StoredResponse {
    pub payload: Rc<Payload>,
    pub freshness: Freshness,
}

enum Entry {
    Response(StoredResponse),
    Route(Route),
    /// A probe found nothing here.
    Miss {
        reason: String,
        until_ms: f64,
    },
}

/// All that calls keep for later ones.
pub struct Cache {
    entries: ByteLru<Url, Entry>,
    pub documents: Documents,
    pub pacing: Pacing,
    pub renderings: Renderings,
    downloads: u64,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            entries: ByteLru::new(CAPACITY_BYTES),
            documents: Documents::default(),
            pacing: Pacing::default(),
            renderings: Renderings::default(),
            downloads: 0,
        }
    }
}

impl Cache {
    /// A number that no other download has.
    pub fn number_download(&mut self) -> u64 {
        self.downloads += 1;
        self.downloads
    }

    /// The response that `url` leads to, if neither it nor the way there is stale.
    pub fn fresh(&mut self, url: &Url, now_ms: f64) -> Option<(Route, StoredResponse)> {
        let route = match self.entries.get(url)? {
            Entry::Route(route) => route.clone(),
            _ => Route::direct(url),
        };
        let stored = self.response(&route.end)?;
        let fresh_until_ms = route.fresh_until_ms.min(stored.freshness.fresh_until_ms());
        (now_ms < fresh_until_ms).then_some((route, stored))
    }

    /// What `url` itself last served, fresh or stale.
    pub fn response(&mut self, url: &Url) -> Option<StoredResponse> {
        match self.entries.get(url)? {
            Entry::Response(stored) => Some(stored.clone()),
            _ => None,
        }
    }

    pub fn store(&mut self, requested: &Url, route: &Route, stored: StoredResponse) {
        if !stored.freshness.is_storable() || stored.payload.shortfall.is_some() {
            self.forget(requested);
            return self.forget(&route.end);
        }
        let bytes = stored.payload.heap_bytes() + stored.freshness.bytes();
        self.insert(&route.end, bytes, Entry::Response(stored));
        if *requested != route.end {
            self.insert(requested, route.bytes(), Entry::Route(route.clone()));
        }
    }

    /// Why the last probe of `url` failed, if that still stands.
    pub fn miss(&mut self, url: &Url, now_ms: f64) -> Option<String> {
        match self.entries.get(url)? {
            Entry::Miss { reason, until_ms } if now_ms < *until_ms => Some(reason.clone()),
            _ => None,
        }
    }

    pub fn store_miss(&mut self, url: &Url, reason: &str, until_ms: f64) {
        self.insert(url, reason.len(), Entry::Miss { reason: reason.to_owned(), until_ms });
    }

    pub fn forget(&mut self, url: &Url) {
        self.entries.remove(url);
    }

    fn insert(&mut self, url: &Url, bytes: usize, entry: Entry) {
        let cost = Cost { own_bytes: url.as_str().len() + bytes, shared: None };
        self.entries.insert(url.clone(), entry, cost);
    }
}
