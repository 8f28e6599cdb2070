//! What every step of a `webfetch` call has at hand.

use crate::arguments::Arguments;
use crate::cache::Cache;
use crate::error::Error;
use crate::http::cookies::CookieJar;
use crate::http::payload::filename::Filename;
use crate::http::payload::{BodyNeeds, Payload};
use crate::options::Options;
use crate::runtime::caller::Caller;
use crate::runtime::host::Host;
use smartfetch_document::pace::Pace;
use std::cell::RefCell;

/// One `webfetch` call.
pub struct CallContext<'a> {
    pub host: Host,
    pub options: &'a Options,
    /// Other calls use it too, so it is never borrowed across an `await`.
    pub cache: &'a RefCell<Cache>,
    pub cookies: &'a RefCell<CookieJar>,
    pub arguments: &'a Arguments,
    pub caller: &'a Caller,
}

impl CallContext<'_> {
    /// The same call, for a step that gets only this much of its time.
    pub fn within(&self, patience_ms: f64) -> Self {
        Self { host: self.host.within(patience_ms), ..*self }
    }

    /// For long work on the host's thread.
    pub fn pace(&self) -> Pace<'_> {
        Pace::new(|| self.host.pause())
    }

    pub fn needs(&self) -> BodyNeeds {
        let Arguments { format, save_binary, .. } = *self.arguments;
        BodyNeeds { format, save_binary, reads_images: self.caller.reads_images }
    }

    /// Returns the path of the new file.
    pub async fn save(&self, name: Filename, payload: &Payload) -> Result<String, Error> {
        self.host.save(self.options.webfetch.binary_dir.clone(), name, payload.bytes.clone()).await
    }
}
