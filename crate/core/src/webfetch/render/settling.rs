//! Tells when a page has drawn its content. The `load` event comes too early for that, and the
//! network of a page that polls is never idle.

use crate::runtime::page_effect::{PageRequest, PageText};
use std::collections::HashMap;

const QUIET_MS: f64 = 300.0;

/// For a page that shows next to nothing, and may be waiting for a timer.
const EMPTY_QUIET_MS: f64 = 2000.0;
const MIN_CONTENT_LETTERS: u32 = 40;

/// On a page with content, a request that takes longer is taken for one that is held open.
const REQUEST_PATIENCE_MS: f64 = 5000.0;

/// A path that was answered this often with no change to the text is being polled.
const POLL_ANSWERS: u32 = 3;

/// What has happened on a page, as far as it says whether more is to come.
#[derive(Default)]
pub struct Settling {
    letters: u32,
    last_change_ms: f64,
    /// When each request that is waited for began, by its id.
    under_way: HashMap<String, f64>,
    /// By URL without its query, since the text last changed.
    answers: HashMap<String, u32>,
}

impl Settling {
    pub fn begin(&mut self, request: &PageRequest, now_ms: f64) {
        if self.answers.get(path_of(request)).is_none_or(|&count| count < POLL_ANSWERS) {
            self.under_way.insert(request.id.clone(), now_ms);
        }
    }

    pub fn end(&mut self, request: &PageRequest, now_ms: f64) {
        if self.under_way.remove(&request.id).is_some() {
            self.last_change_ms = now_ms;
            *self.answers.entry(path_of(request).to_owned()).or_default() += 1;
        }
    }

    pub fn is_settled(&mut self, text: PageText, now_ms: f64) -> bool {
        if text.letters != self.letters {
            (self.letters, self.last_change_ms) = (text.letters, now_ms);
            self.answers.clear();
        }
        let (quiet_ms, patience_ms) =
            if text.is_loading || text.content_letters < MIN_CONTENT_LETTERS {
                (EMPTY_QUIET_MS, f64::INFINITY)
            } else {
                (QUIET_MS, REQUEST_PATIENCE_MS)
            };
        now_ms - self.last_change_ms >= quiet_ms
            && self.under_way.values().all(|began_ms| now_ms - began_ms >= patience_ms)
    }

    pub fn is_waiting(&self) -> bool {
        !self.under_way.is_empty()
    }
}

fn path_of(request: &PageRequest) -> &str {
    request.url.split_once('?').map_or(&request.url, |(path, _)| path)
}
