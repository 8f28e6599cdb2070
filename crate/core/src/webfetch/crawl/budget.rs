//! How many more requests a crawl may make, and how much more text it may hold.

use std::cell::Cell;

/// Once the pages that were read hold this much, no more is fetched. Those that are under way still
/// arrive.
pub const MAX_HELD_BYTES: usize = 20 << 20;

/// Why a crawl ended before it had made all its requests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// The site answered that we ask too often.
    RateLimit,
    /// The call's time ran out.
    Timeout,
    /// The pages reached [`MAX_HELD_BYTES`].
    Size,
    /// The user said no.
    Refusal,
}

/// The allowance that all the requests of one crawl share. Redirects and retries count. So does what
/// the cache answers, so that each page of a result comes from the same files.
pub struct Budget {
    max_requests: usize,
    spent: Cell<usize>,
    held_bytes: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Budget {
    /// Makes a budget of which nothing is spent.
    pub fn new(max_requests: usize) -> Self {
        let (spent, held_bytes, stop) = Default::default();
        Self { max_requests, spent, held_bytes, stop }
    }

    /// Returns how many requests are left, which is 0 after a stop.
    pub fn left(&self) -> usize {
        if self.stop.get().is_some() {
            0
        } else {
            self.max_requests.saturating_sub(self.spent.get())
        }
    }

    /// Returns how many requests have been counted.
    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// Counts one request if one is left, and returns whether it was.
    pub fn take(&self) -> bool {
        let has_one = self.left() > 0;
        self.spend(usize::from(has_one));
        has_one
    }

    /// Counts requests that have been made already.
    pub fn spend(&self, requests: usize) {
        self.spent.update(|spent| spent + requests);
    }

    /// Counts memory that the crawl keeps until it ends.
    pub fn hold(&self, bytes: usize) {
        self.held_bytes.update(|held| held + bytes);
        if self.held_bytes.get() >= MAX_HELD_BYTES {
            self.stop(Stop::Size);
        }
    }

    /// Ends the crawl. The first reason stands, unless a later one is the user's refusal.
    pub fn stop(&self, reason: Stop) {
        if self.stop.get().is_none() || reason == Stop::Refusal {
            self.stop.set(Some(reason));
        }
    }

    /// Returns why the crawl was ended, if it was.
    pub fn stopped(&self) -> Option<Stop> {
        self.stop.get()
    }
}
