//! Tells when a page has drawn its content. The `load` event comes too early for that, and the
//! network of a page that polls is never idle.

use crate::runtime::page_effect::{PageRequest, PageText};
use std::collections::HashMap;

/// How long a page with content has to be quiet.
const QUIET_MS: f64 = 300.0;

/// A page that shows next to nothing may be waiting for a timer, so it has to be quiet for longer.
const EMPTY_QUIET_MS: f64 = 2000.0;

/// A page may hold its content back while it asks for consent, and give up only after seconds.
const DIALOG_QUIET_MS: f64 = 6000.0;

/// A page with fewer letters of content than this shows next to nothing.
const MIN_CONTENT_LETTERS: u32 = 40;

/// On a page with content, a request that takes longer is taken for one that is held open.
const HELD_REQUEST_MS: f64 = 5000.0;

/// A path that was answered this often with no change to the text is being polled.
const POLL_ANSWERS: u32 = 3;

/// A page is busy if its thread has worked for more than this share of the time.
const BUSY_SHARE: f64 = 0.5;

/// A page with content that is busy at so many measurements, with no change to its text, is
/// taken for an animation.
const MAX_BUSY_MEASUREMENTS: u32 = 60;

/// What has happened on a page, as far as it says whether more is to come.
#[derive(Default)]
pub struct Settling {
    text: PageText,
    measured_ms: f64,
    work_ms: f64,
    is_busy: bool,
    /// How often the page was found busy since its text last changed.
    busy_measurements: u32,
    last_change_ms: f64,
    /// When each request that is waited for began, by its id.
    under_way: HashMap<String, f64>,
    /// How often each URL, without its query, was answered since the text last changed.
    answers: HashMap<String, u32>,
}

impl Settling {
    /// Records a request that may bring text.
    pub fn begin(&mut self, request: &PageRequest, now_ms: f64) {
        if self.answers.get(path_of(request)).is_none_or(|&count| count < POLL_ANSWERS) {
            self.under_way.insert(request.id.clone(), now_ms);
        }
    }

    /// Records that a request was answered or failed.
    pub fn end(&mut self, request: &PageRequest, now_ms: f64) {
        if self.under_way.remove(&request.id).is_some() {
            self.last_change_ms = now_ms;
            *self.answers.entry(path_of(request).to_owned()).or_default() += 1;
        }
    }

    /// Records a measurement. `work_ms` is how long the page's thread has worked in all.
    pub fn measure(&mut self, text: PageText, work_ms: f64, now_ms: f64) {
        if text.letters != self.text.letters {
            (self.last_change_ms, self.busy_measurements) = (now_ms, 0);
            self.answers.clear();
        }
        self.is_busy = work_ms - self.work_ms > BUSY_SHARE * (now_ms - self.measured_ms);
        (self.text, self.work_ms, self.measured_ms) = (text, work_ms, now_ms);
        self.busy_measurements += u32::from(self.is_busy);
        let is_working = self.is_busy && self.busy_measurements <= MAX_BUSY_MEASUREMENTS;
        // A large script is compiled on another thread, while the page's own has nothing to do.
        if is_working || (self.is_empty() && (self.is_busy || text.is_starting)) {
            self.last_change_ms = now_ms;
        }
    }

    /// Makes the page be quiet anew, after we have done something to it.
    pub fn restart(&mut self, now_ms: f64) {
        self.last_change_ms = now_ms;
    }

    /// Whether nothing more was to be waited for at the latest measurement.
    pub fn is_settled(&self) -> bool {
        let quiet_ms = match (self.is_empty(), self.shows_only_dialog()) {
            (_, true) => DIALOG_QUIET_MS,
            (true, false) => EMPTY_QUIET_MS,
            (false, false) => QUIET_MS,
        };
        self.measured_ms - self.last_change_ms >= quiet_ms && !self.awaits_answer(self.measured_ms)
    }

    /// Whether a request is under way that is worth waiting for.
    pub fn awaits_answer(&self, now_ms: f64) -> bool {
        let timeout_ms = if self.is_empty() { f64::INFINITY } else { HELD_REQUEST_MS };
        self.under_way.values().any(|began_ms| now_ms - began_ms < timeout_ms)
    }

    /// Whether the page has no request under way and no work to do, even such as is not waited for.
    pub fn is_at_rest(&self) -> bool {
        self.under_way.is_empty() && !self.is_busy
    }

    /// Whether the page has a dialog, and next to nothing behind it.
    pub fn shows_only_dialog(&self) -> bool {
        self.text.has_dialog && self.text.content_letters < MIN_CONTENT_LETTERS
    }

    fn is_empty(&self) -> bool {
        self.text.is_loading || self.text.content_letters < MIN_CONTENT_LETTERS
    }
}

fn path_of(request: &PageRequest) -> &str {
    request.url.split_once('?').map_or(&request.url, |(path, _)| path)
}
