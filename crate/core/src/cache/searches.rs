//! The results of recent searches, and when each provider may next be asked.

use super::byte_lru::{ByteLru, Cost};
use crate::options::Provider;
use std::collections::BTreeMap;

const CAPACITY_BYTES: usize = 2 << 20;
const LIFETIME_MS: f64 = 15.0 * 60_000.0;

/// A provider is tried again after a day, whatever it asked for, since its plan may have changed.
const MAX_BACKOFF_MS: f64 = 24.0 * 3_600_000.0;

/// What searches keep for later ones.
pub struct Searches {
    /// By provider and arguments, the encoded results and when they go stale. The host's
    /// own search has no provider here.
    listings: ByteLru<(Option<Provider>, String), (Vec<u8>, f64)>,
    backoff_ends_ms: BTreeMap<Provider, f64>,
}

impl Default for Searches {
    fn default() -> Self {
        Self { listings: ByteLru::new(CAPACITY_BYTES), backoff_ends_ms: BTreeMap::new() }
    }
}

impl Searches {
    pub(super) fn bytes(&self) -> usize {
        self.listings.bytes()
    }

    /// Returns what `keep` was given for this search, unless that is stale.
    pub fn fresh(
        &mut self,
        provider: Option<Provider>,
        search: &str,
        now_ms: f64,
    ) -> Option<&[u8]> {
        let (listing, until_ms) = self.listings.get(&(provider, search.to_owned()))?;
        (now_ms < *until_ms).then_some(listing)
    }

    /// Keeps the encoded results of a search.
    pub fn keep(
        &mut self,
        provider: Option<Provider>,
        search: String,
        listing: Vec<u8>,
        now_ms: f64,
    ) {
        let cost = Cost { own_bytes: search.len() + listing.len(), shared: None };
        self.listings.insert((provider, search), (listing, now_ms + LIFETIME_MS), cost);
    }

    /// Remembers that the provider wants no request for this long.
    pub fn back_off(&mut self, provider: Provider, now_ms: f64, wait_ms: f64) {
        self.backoff_ends_ms.insert(provider, now_ms + wait_ms.min(MAX_BACKOFF_MS));
    }

    /// Returns how long it is until the provider may be asked.
    pub fn wait_ms(&self, provider: Provider, now_ms: f64) -> f64 {
        self.backoff_ends_ms.get(&provider).map_or(0.0, |end_ms| (end_ms - now_ms).max(0.0))
    }
}
