//! Tells the model when a site's spent rate limit ends, and how the user can raise it.

use super::Fetcher;
use smartfetch_http::date;
use smartfetch_readers::RateLimit;
use smartfetch_readers::quota::Quota;
use url::Url;

/// Returns the clauses that follow the words "rate limit reached", which may be none. `own_limits`
/// are those that we keep to by ourselves.
pub fn advice(fetcher: &Fetcher, url: &Url, own_limits: &[RateLimit]) -> String {
    let (mut clauses, now_ms) = (String::new(), fetcher.host.now_ms());
    let wait_ms = fetcher.cache.borrow_mut().pacing.wait_ms(url, own_limits, now_ms);
    if wait_ms > 0.0 {
        clauses += &format!(", {}", date::wait(now_ms, wait_ms));
    }
    let has_token =
        fetcher.options.headers_for(url).iter().any(|(name, _)| *name == "authorization");
    if Quota::of(url).is_some() && !has_token {
        let origin = url.origin().ascii_serialization();
        clauses += &format!("; a token for {origin} in the option webfetch.headers raises it");
    }
    clauses
}
