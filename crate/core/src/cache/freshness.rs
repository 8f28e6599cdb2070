//! How long a response may be reused: the part of RFC 9111 that a private cache needs.

use crate::http::address::is_private;
use crate::http::head::Head;
use url::Url;

const MAX_LIFETIME_SECONDS: f64 = 15.0 * 60.0;

/// The caching headers of a stored response.
#[derive(Debug, Clone, Default)]
pub struct Freshness {
    no_store: bool,
    lifetime_seconds: f64,
    fresh_until_ms: f64,
    etag: Option<String>,
    last_modified: Option<String>,
}

impl Freshness {
    pub fn of(url: &Url, head: &Head, now_ms: f64) -> Self {
        // Developers edit the pages on their own hosts between calls.
        let lifetime_seconds = if is_private(url) { 0.0 } else { MAX_LIFETIME_SECONDS };
        Self { lifetime_seconds, ..Self::default() }.updated(url, head, now_ms)
    }

    /// A 304 replaces the headers that it carries and leaves the rest.
    /// <https://www.rfc-editor.org/rfc/rfc9111#section-4.3.4>
    pub fn updated(&self, url: &Url, head: &Head, now_ms: f64) -> Self {
        let lifetime_seconds = match head.header("cache-control") {
            Some(_) if !is_private(url) => stated_lifetime(head),
            _ => self.lifetime_seconds,
        };
        let age = head.header("age").and_then(|age| age.parse::<u32>().ok()).unwrap_or(0);
        let remaining = (lifetime_seconds - f64::from(age)).min(MAX_LIFETIME_SECONDS);
        let states_lifetime = head.list("cache-control").any(|item| item.starts_with("max-age"));
        let seconds =
            if states_lifetime { remaining } else { lifetime_seconds.min(MAX_LIFETIME_SECONDS) };
        let latest = |name, old: &Option<String>| head.header(name).map(Into::into).or(old.clone());
        Self {
            no_store: head.list("cache-control").any(|directive| directive == "no-store"),
            lifetime_seconds,
            fresh_until_ms: if seconds > 0.0 { now_ms + seconds * 1000.0 } else { f64::MIN },
            etag: latest("etag", &self.etag),
            last_modified: latest("last-modified", &self.last_modified),
        }
    }

    pub fn is_storable(&self) -> bool {
        let can_revalidate = self.etag.is_some() || self.last_modified.is_some();
        !self.no_store && (self.lifetime_seconds > 0.0 || can_revalidate)
    }

    pub fn fresh_until_ms(&self) -> f64 {
        if self.no_store { f64::MIN } else { self.fresh_until_ms }
    }

    pub fn conditional_headers(&self) -> Vec<(String, String)> {
        [("if-none-match", &self.etag), ("if-modified-since", &self.last_modified)]
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value.clone()?)))
            .collect()
    }
}

/// The strictest directive wins, and a `max-age` that cannot be read means stale (section 4.2.1).
fn stated_lifetime(head: &Head) -> f64 {
    let seconds = |directive: String| match directive.split_once('=') {
        Some((name, value)) if name.trim() == "max-age" => {
            Some(value.trim_matches([' ', '"']).parse::<u64>().unwrap_or(0) as f64)
        }
        _ => (directive == "no-cache").then_some(0.0),
    };
    head.list("cache-control").filter_map(seconds).reduce(f64::min).unwrap_or(MAX_LIFETIME_SECONDS)
}
