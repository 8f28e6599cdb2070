//! Turns a URL into a document, for both tools: `download` gets each response, `read` has it
//! converted, and `reader` follows a site's API where it has one.

pub mod convert;
pub mod document;
pub mod download;
mod limits;
pub mod local;
mod masking;
pub mod member;
mod negotiation;
mod options;
pub mod page;
pub mod read;
pub mod reader;

pub use options::FetchOptions;

use crate::cache::{Cache, Miss};
use crate::error::Error;
use crate::http::address::is_private;
use crate::http::cookies::CookieJar;
use crate::http::payload::filename::Filename;
use crate::http::payload::{BodyNeeds, Payload};
use crate::options::Options;
use crate::runtime::caller::Caller;
use crate::runtime::host::Host;
use std::cell::RefCell;
use url::Url;

/// All that is needed to fetch one URL and what it leads to.
pub struct Fetcher<'a> {
    pub host: Host,
    pub options: &'a Options,
    /// Other calls use it too, so it is never borrowed across an `await`.
    pub cache: &'a RefCell<Cache>,
    pub cookies: &'a RefCell<CookieJar>,
    pub wanted: &'a FetchOptions,
    pub caller: &'a Caller,
}

impl Fetcher<'_> {
    /// The same fetch, for a step that gets only this much of its time.
    pub fn within(&self, timeout_ms: f64) -> Self {
        Self { host: self.host.within(timeout_ms), ..*self }
    }

    /// What this fetch can do with a body, which decides how much of it is downloaded.
    pub fn needs(&self) -> BodyNeeds {
        let FetchOptions { format, save_binary, max_text_bytes, .. } = *self.wanted;
        BodyNeeds { format, save_binary, reads_images: self.caller.reads_images, max_text_bytes }
    }

    /// Returns why an earlier call could not read the file at `url`, if that still stands.
    pub fn known_miss(&self, url: &Url) -> Option<String> {
        self.cache.borrow_mut().miss(url, self.host.now_ms()).filter(|_| !self.wanted.refresh)
    }

    /// Spares later calls the request for a file that could not be read. A private host is asked
    /// every time, since developers add files to their own sites between calls.
    pub fn remember_miss(&self, url: &Url, reason: &str, miss: Miss) {
        if !is_private(url) {
            self.cache.borrow_mut().store_miss(
                url,
                reason,
                self.host.now_ms() + miss.lifetime_ms(),
            );
        }
    }

    /// Writes the body to a new file, and returns its path.
    pub async fn save(&self, name: Filename, payload: &Payload) -> Result<String, Error> {
        self.host.save(self.options.webfetch.binary_dir.clone(), name, payload.bytes.clone()).await
    }
}
