//! When each origin may next be asked, across all calls.

use lru::LruCache;
use smartfetch_readers::RateLimit;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use url::{Origin, Url};

const MAX_ORIGINS: NonZeroUsize = NonZeroUsize::new(256).unwrap();
const MAX_BACKOFF_MS: f64 = 3_600_000.0;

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
    /// Books a request, and returns how long it has to wait. If that is more than `patience_ms`,
    /// nothing is booked and the wait is the error.
    pub fn book(
        &mut self,
        url: &Url,
        limits: &[RateLimit],
        now_ms: f64,
        patience_ms: f64,
    ) -> Result<f64, f64> {
        let History { turns_ms, backoff_end_ms } = self.history(url);
        let free_ms = |limit: &RateLimit| {
            Some(turns_ms[turns_ms.len().checked_sub(limit.requests)?] + limit.span_ms)
        };
        let turn_ms = limits.iter().filter_map(free_ms).fold(now_ms.max(*backoff_end_ms), f64::max);
        if turn_ms > now_ms + patience_ms.max(0.0) {
            return Err(turn_ms - now_ms);
        }
        if let Some(most) = limits.iter().map(|limit| limit.requests).max() {
            turns_ms.push_back(turn_ms);
            turns_ms.drain(..turns_ms.len().saturating_sub(most));
        }
        Ok(turn_ms - now_ms)
    }

    pub fn back_off(&mut self, url: &Url, now_ms: f64, seconds: u32) {
        let end_ms = &mut self.history(url).backoff_end_ms;
        *end_ms = end_ms.max(now_ms + MAX_BACKOFF_MS.min(f64::from(seconds) * 1000.0));
    }

    fn history(&mut self, url: &Url) -> &mut History {
        self.0.get_or_insert_mut(url.origin(), History::default)
    }
}
