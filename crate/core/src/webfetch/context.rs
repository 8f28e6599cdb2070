//! What every step of a `webfetch` call has at hand.

use crate::arguments::Arguments;
use crate::fetch::{FetchOptions, Fetcher};
use std::ops::Deref;

/// One `webfetch` call: a fetch, and the arguments that say what to show of it.
pub struct CallContext<'a> {
    pub fetcher: Fetcher<'a>,
    pub arguments: &'a Arguments,
}

impl<'a> Deref for CallContext<'a> {
    type Target = Fetcher<'a>;

    fn deref(&self) -> &Fetcher<'a> {
        &self.fetcher
    }
}

impl CallContext<'_> {
    /// The same call, for a step that gets only this much of its time.
    pub fn within(&self, timeout_ms: f64) -> Self {
        Self { fetcher: self.fetcher.within(timeout_ms), ..*self }
    }
}

/// The arguments that decide what is downloaded and how it is converted.
pub fn fetch_options(arguments: &Arguments) -> FetchOptions {
    FetchOptions {
        target: arguments.target.clone(),
        format: arguments.format,
        extract_main: arguments.extract_main,
        has_link_targets: arguments.links,
        save_binary: arguments.save_binary,
        refresh: arguments.refresh,
        section: arguments.section.clone(),
        is_searched: arguments.query.is_some() || arguments.outline,
        has_search_terms: arguments.query.is_some() || arguments.find.is_some(),
        max_text_bytes: None,
    }
}
