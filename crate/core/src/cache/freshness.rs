//! When a response may be reused: the part of RFC 9111 that a private cache needs.
//! <https://www.rfc-editor.org/rfc/rfc9111>

use crate::http::address::is_private;
use crate::http::head::Head;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use url::Url;

/// The longest that any response is reused, and the lifetime of one that states none.
const MAX_LIFETIME_SECONDS: f64 = 15.0 * 60.0;

/// The statuses that may be stored without a stated lifetime (RFC 9110, section 15.1), except those
/// that we never keep.
const CACHEABLE_BY_DEFAULT: [u16; 5] = [200, 203, 204, 301, 308];

const KEPT_HEADERS: [&str; 6] =
    ["cache-control", "etag", "expires", "last-modified", "pragma", "vary"];

/// The headers of a request, with their names in lower case.
type RequestHeaders = [(String, String)];

/// The caching headers of a stored response.
#[derive(Debug, Clone)]
pub struct Freshness {
    head: Head,
    fresh_until_ms: f64,
    /// A hash of the request headers that `Vary` names.
    variant: u64,
}

impl Freshness {
    /// Reads the caching headers of the response to `request`.
    pub fn of(url: &Url, request: &RequestHeaders, head: &Head, now_ms: f64) -> Self {
        let blank = Head { status: head.status, headers: Vec::new() };
        Self { head: blank, fresh_until_ms: 0.0, variant: 0 }.updated(url, request, head, now_ms)
    }

    /// A 304 replaces the headers that it carries and leaves the rest (section 4.3.4).
    pub fn updated(&self, url: &Url, request: &RequestHeaders, new: &Head, now_ms: f64) -> Self {
        let latest = |name: &str| {
            Some((name.to_owned(), new.header(name).or(self.head.header(name))?.to_owned()))
        };
        let headers = KEPT_HEADERS.into_iter().filter_map(latest).collect();
        let head = Head { status: self.head.status, headers };
        let date = new.date_seconds("date").unwrap_or(now_ms / 1000.0);
        let stated_age = new.list("age").next().and_then(|age| age.parse::<u64>().ok());
        // Section 4.2.3. `Date` is rounded down to a second.
        let age = (stated_age.unwrap_or(0) as f64).max((now_ms / 1000.0 - date).floor());
        let seconds = match stated_lifetime(&head, date) {
            // Developers edit the pages on their own hosts between calls.
            _ if is_private(url) || !may_store(&head) => 0.0,
            Some(lifetime) => (lifetime - age).min(MAX_LIFETIME_SECONDS),
            None if CACHEABLE_BY_DEFAULT.contains(&head.status) => MAX_LIFETIME_SECONDS,
            None => 0.0,
        };
        let fresh_until_ms = if seconds > 0.0 { now_ms + seconds * 1000.0 } else { f64::MIN };
        Self { variant: variant(&head, request), head, fresh_until_ms }
    }

    /// Whether it may be stored, and could be of use later.
    pub fn is_storable(&self) -> bool {
        let is_fresh = self.fresh_until_ms > f64::MIN;
        let can_revalidate = CACHEABLE_BY_DEFAULT.contains(&self.head.status)
            && !self.conditional_headers().is_empty();
        may_store(&self.head) && (is_fresh || can_revalidate)
    }

    /// Whether the server would choose the same form for this request (section 4.1).
    pub fn suits(&self, request: &RequestHeaders) -> bool {
        self.variant == variant(&self.head, request)
    }

    /// Whether it depends on a header that differs between our requests for one URL.
    pub fn varies(&self) -> bool {
        self.head.list("vary").any(|name| name == "accept" || name == "cookie")
    }

    /// Returns the time until which it may be reused without asking the server.
    pub fn fresh_until_ms(&self) -> f64 {
        self.fresh_until_ms
    }

    /// Returns the request headers that ask the server whether it has changed.
    pub fn conditional_headers(&self) -> Vec<(String, String)> {
        [("if-none-match", "etag"), ("if-modified-since", "last-modified")]
            .into_iter()
            .filter_map(|(name, source)| Some((name.into(), self.head.header(source)?.into())))
            .collect()
    }

    /// Returns about how much memory this holds.
    pub fn bytes(&self) -> usize {
        self.head.headers.iter().map(|(_, value)| value.len()).sum()
    }
}

fn may_store(head: &Head) -> bool {
    head.status != 206
        && !head.list("cache-control").any(|directive| directive == "no-store")
        && !head.list("vary").any(|name| name == "*")
}

fn variant(head: &Head, request: &RequestHeaders) -> u64 {
    let named = request.iter().filter(|(name, _)| head.list("vary").any(|varied| varied == *name));
    FxBuildHasher.hash_one(named.collect::<Vec<_>>())
}

/// The strictest directive wins, and a value that cannot be read means stale (section 4.2.1).
fn stated_lifetime(head: &Head, date_seconds: f64) -> Option<f64> {
    let seconds = |directive: String| match directive.split_once('=') {
        Some((name, value)) if name.trim() == "max-age" => {
            Some(value.trim_matches([' ', '"']).parse::<u64>().unwrap_or(0) as f64)
        }
        _ => (directive == "no-cache").then_some(0.0),
    };
    let directives =
        if head.header("cache-control").is_some() { "cache-control" } else { "pragma" };
    head.list(directives).filter_map(seconds).reduce(f64::min).or_else(|| {
        head.header("expires")?;
        Some(head.date_seconds("expires").map_or(0.0, |expires| expires - date_seconds))
    })
}
