//! Lets a chain of redirects go on in the next call, where the policy did not follow it.
//!
//! Some sites send a visitor to a sibling host, which sets a cookie and sends the visitor back. The
//! model fetches each step itself, so the cookies wait under the URL that it was told to fetch. No
//! call for any other URL gets them.

use crate::http::cookies::CookieJar;
use crate::http::route::Hop;
use lru::LruCache;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use url::{Position, Url};

const MAX_CHAINS: NonZeroUsize = NonZeroUsize::new(16).unwrap();
const LIFETIME_MS: f64 = 15.0 * 60_000.0;

/// A chain that has cost this many calls is treated as endless.
const MAX_STEPS: usize = 5;

/// What the earlier calls of a chain left for the next one.
#[derive(Clone, Default)]
pub struct Chain {
    /// The cookies that were set on the way.
    pub cookies: CookieJar,
    /// A hash of each redirect that was not followed.
    steps: Vec<u64>,
    until_ms: f64,
}

impl Chain {
    /// Adds a redirect that was not followed, and returns whether the chain goes in a circle.
    /// Queries are left out of the comparison, since they often hold a new random value each time.
    pub fn closes_circle(&mut self, hop: &Hop) -> bool {
        let step =
            FxBuildHasher.hash_one([&hop.from, &hop.to].map(|url| &url[..Position::AfterPath]));
        let is_circle = self.steps.contains(&step) || self.steps.len() >= MAX_STEPS;
        if !is_circle {
            self.steps.push(step);
        }
        is_circle
    }
}

/// The chains under way, each under the URL where it goes on.
pub struct Chains(LruCache<Url, Chain>);

impl Default for Chains {
    fn default() -> Self {
        Self(LruCache::sparse(MAX_CHAINS))
    }
}

impl Chains {
    /// Returns the chain that leads to `url`, or else a new one.
    pub fn resume(&mut self, url: &Url, now_ms: f64) -> Chain {
        self.0.get(url).filter(|chain| now_ms < chain.until_ms).cloned().unwrap_or_default()
    }

    /// Keeps a chain for the call that will fetch `next`.
    pub fn suspend(&mut self, next: Url, chain: Chain, now_ms: f64) {
        self.0.put(next, Chain { until_ms: now_ms + LIFETIME_MS, ..chain });
    }

    /// Ends the chain that led to `url`. Its cookies stay, for reading another part of that page.
    pub fn finish(&mut self, url: &Url) {
        if let Some(chain) = self.0.get_mut(url) {
            chain.steps.clear();
        }
    }
}
