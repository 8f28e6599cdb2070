//! The in-memory cache of responses, as downloaded, so that every format can use one entry.
//!
//! A body is stored and charged once, under the URL that served it. A URL that led there holds
//! only the route. Nothing a page says, such as its canonical URL, ever becomes a key.

mod byte_lru;
mod chains;
pub mod documents;
pub mod forms;
pub mod freshness;
pub mod group;
mod masked_urls;
mod pacing;
pub mod renderings;
mod searches;
pub mod surveys;

use crate::http::payload::Payload;
use crate::http::route::Route;
use byte_lru::{ByteLru, Cost};
use chains::Chains;
use documents::Documents;
use forms::Forms;
use freshness::Freshness;
use pacing::Pacing;
use renderings::Renderings;
use searches::Searches;
use std::rc::Rc;
use surveys::Surveys;
use url::Url;

const CAPACITY_BYTES: usize = 50 << 20;

/// A body, with how long it may be reused.
#[derive(Debug, Clone)]
pub struct StoredResponse {
    /// The body.
    pub payload: Rc<Payload>,
    /// The headers that decide whether it may be reused.
    pub freshness: Freshness,
    /// When it was asked for, as a number from [`Cache::number_download`].
    pub request_number: u64,
}

/// Why a file that we looked for, such as `llms.txt` or a sitemap, could not be read.
#[derive(Clone, Copy)]
pub enum Miss {
    /// The site has no such file.
    Absent,
    /// The site did not answer properly, which may soon be over.
    Outage,
}

impl Miss {
    /// Returns how long the file is not asked for again.
    pub fn lifetime_ms(self) -> f64 {
        match self {
            Self::Absent => 15.0 * 60_000.0,
            Self::Outage => 60_000.0,
        }
    }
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
    /// The conversions of the responses, and the paging sessions.
    pub documents: Documents,
    /// When each origin may next be asked.
    pub pacing: Pacing,
    /// The pages that a browser drew.
    pub renderings: Renderings,
    /// What the files of sites say about their other pages.
    pub surveys: Surveys,
    /// Which sites are asked for HTML.
    pub forms: Forms,
    /// The chains of redirects that the model may go on with.
    pub chains: Chains,
    /// The URLs whose bodies had a secret in them.
    pub masked_urls: masked_urls::MaskedUrls,
    /// The results of searches, and the providers' rate limits.
    pub searches: Searches,
    downloads: u64,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            entries: ByteLru::new(CAPACITY_BYTES),
            documents: Documents::default(),
            pacing: Pacing::default(),
            renderings: Renderings::default(),
            surveys: Surveys::default(),
            forms: Forms::default(),
            chains: Chains::default(),
            masked_urls: Default::default(),
            searches: Searches::default(),
            downloads: 0,
        }
    }
}

impl Cache {
    /// Returns a number that is higher than that of any earlier download.
    pub fn number_download(&mut self) -> u64 {
        self.downloads += 1;
        self.downloads
    }

    /// What its entries are charged together.
    fn bytes(&self) -> usize {
        let Self { entries, documents, renderings, surveys, searches, .. } = self;
        entries.bytes()
            + documents.bytes()
            + renderings.bytes()
            + surveys.bytes()
            + searches.bytes()
    }

    /// Forgets all but the most recent downloads and conversions.
    pub fn shrink(&mut self) {
        self.entries.shrink();
        self.documents.shrink();
    }

    /// Returns the response that `url` leads to, if neither it nor the way there is stale.
    pub fn fresh(&mut self, url: &Url, now_ms: f64) -> Option<(Route, StoredResponse)> {
        let route = match self.entries.get(url)? {
            Entry::Route(route) => route.clone(),
            _ => Route::direct(url),
        };
        let stored = self.response(&route.end)?;
        let fresh_until_ms = route.fresh_until_ms.min(stored.freshness.fresh_until_ms());
        (now_ms < fresh_until_ms).then_some((route, stored))
    }

    /// Returns what `url` itself last served, fresh or stale.
    pub fn response(&mut self, url: &Url) -> Option<StoredResponse> {
        match self.entries.get(url)? {
            Entry::Response(stored) => Some(stored.clone()),
            _ => None,
        }
    }

    /// Keeps a response under the URL that served it, and the route under the URL that was
    /// requested. One that may not be stored removes both entries.
    pub fn store(&mut self, requested: &Url, route: &Route, stored: StoredResponse) {
        if self.has_later(&route.end, stored.request_number) {
            return;
        }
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

    /// Whether a request for `url` that was sent after this one has been answered first. A slow
    /// download must then leave the newer response, such as that of a `refresh`, in place.
    pub fn has_later(&mut self, url: &Url, request_number: u64) -> bool {
        self.response(url).is_some_and(|stored| stored.request_number > request_number)
    }

    /// Returns why the last probe of `url` failed, if that still stands.
    pub fn miss(&mut self, url: &Url, now_ms: f64) -> Option<String> {
        match self.entries.get(url)? {
            Entry::Miss { reason, until_ms } if now_ms < *until_ms => Some(reason.clone()),
            _ => None,
        }
    }

    /// Remembers until `until_ms` why a probe of `url` failed.
    pub fn store_miss(&mut self, url: &Url, reason: &str, until_ms: f64) {
        self.insert(url, reason.len(), Entry::Miss { reason: reason.to_owned(), until_ms });
    }

    /// Removes whatever is stored under `url`.
    pub fn forget(&mut self, url: &Url) {
        self.entries.remove(url);
    }

    fn insert(&mut self, url: &Url, bytes: usize, entry: Entry) {
        let cost = Cost { own_bytes: url.as_str().len() + bytes, shared: None };
        self.entries.insert(url.clone(), entry, cost);
    }
}
