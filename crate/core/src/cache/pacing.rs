//! When each origin may next be asked, across all calls.

use lru::LruCache;
use smartfetch_readers::RateLimit;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use url::{Origin, Url};

const MAX_ORIGINS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// Stack Exchange's quota, which is the longest, resets once a day.
const MAX_BACKOFF_MS: f64 = 24.0 * 3_600_000.0;

/// The recent requests to sites that limit them.
pub struct Pacing(LruCache<Origin, History>);

#[derive(Default)]
struct History {
    /// When requests were made or will be, in order.
    turns_ms: VecDeque<f64>,
    backoff_end_ms: f64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self(LruCache::new(MAX_ORIGINS))
    }
}

impl Pacing {
    /// Returns how long a request would have to wait, for our own `limits` or for the site's back-off.
    pub fn wait_ms(&mut self, url: &Url, limits: &[RateLimit], now_ms: f64) -> f64 {
        let History { turns_ms, backoff_end_ms } = self.history(url);
        let free_ms = |limit: &RateLimit| {
            Some(turns_ms[turns_ms.len().checked_sub(limit.requests)?] + limit.span_ms)
        };
        limits.iter().filter_map(free_ms).fold(now_ms.max(*backoff_end_ms), f64::max) - now_ms
    }

    /// Books a request, and returns how long it has to wait. If that would be more than
    /// `max_wait_ms`, nothing is booked.
    pub fn book(
        &mut self,
        url: &Url,
        limits: &[RateLimit],
        now_ms: f64,
        max_wait_ms: f64,
    ) -> Option<f64> {
        let wait_ms = self.wait_ms(url, limits, now_ms);
        if wait_ms > max_wait_ms.max(0.0) {
            return None;
        }
        if let Some(most) = limits.iter().map(|limit| limit.requests).max() {
            let turns_ms = &mut self.history(url).turns_ms;
            turns_ms.push_back(now_ms + wait_ms);
            turns_ms.drain(..turns_ms.len().saturating_sub(most));
        }
        Some(wait_ms)
    }

    /// Remembers that the URL's origin wants no request for this long.
    pub fn back_off(&mut self, url: &Url, now_ms: f64, wait_ms: f64) {
        let end_ms = &mut self.history(url).backoff_end_ms;
        *end_ms = end_ms.max(now_ms + wait_ms.min(MAX_BACKOFF_MS));
    }

    fn history(&mut self, url: &Url) -> &mut History {
        self.0.get_or_insert_mut(url.origin(), History::default)
    }
}
