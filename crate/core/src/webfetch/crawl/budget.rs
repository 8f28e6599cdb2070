//! How many more requests a site search may make.

use std::cell::Cell;

/// Redirects and retries count. So does what the cache answers, so that each page of a result
/// comes from the same files.
const MAX_REQUESTS: usize = 24;

/// Why a search ended before it had made all its requests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    RateLimit,
    Timeout,
    /// The user said no.
    Refusal,
}

/// Shared by all the requests of one search.
#[derive(Default)]
pub struct Budget {
    spent: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Budget {
    pub fn left(&self) -> usize {
        if self.stop.get().is_some() { 0 } else { MAX_REQUESTS.saturating_sub(self.spent.get()) }
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// Returns whether a request was left.
    pub fn take(&self) -> bool {
        let has_one = self.left() > 0;
        self.spend(usize::from(has_one));
        has_one
    }

    pub fn spend(&self, requests: usize) {
        self.spent.update(|spent| spent + requests);
    }

    pub fn stop(&self, reason: Stop) {
        if self.stop.get().is_none() || reason == Stop::Refusal {
            self.stop.set(Some(reason));
        }
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stop.get()
    }
}
