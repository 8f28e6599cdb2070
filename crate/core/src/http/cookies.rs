//! The cookies of one call, by the rules of RFC 6265.

use super::head::Head;
use cookie_store::{Cookie, CookieExpiration, RawCookie};
use url::Url;

/// The least number of cookies that section 6.1 asks a client to hold.
const MAX_COOKIES: usize = 50;
const MAX_COOKIE_BYTES: usize = 4096;

/// The cookies that the servers of a call have set. `cookie_store`'s own jar reads a clock, which
/// the core lacks.
#[derive(Clone, Default)]
pub struct CookieJar(Vec<Cookie<'static>>);

impl CookieJar {
    /// Takes in the cookies that a response sets or deletes.
    pub fn receive(&mut self, url: &Url, head: &Head, now_ms: f64) {
        let lines = head.headers.iter().filter(|(name, _)| name == "set-cookie");
        for (_, line) in lines.filter(|(_, line)| line.len() <= MAX_COOKIE_BYTES).take(MAX_COOKIES)
        {
            let Ok(mut raw) = RawCookie::parse(in_gmt(line)) else { continue };
            let max_age = raw.max_age();
            raw.set_max_age(None);
            let Ok(cookie) = Cookie::try_from_raw_cookie(&raw, url) else { continue };
            // With no list of public suffixes, at least a top-level domain is refused.
            if raw
                .domain()
                .is_some_and(|domain| !domain.contains('.') && Some(domain) != url.host_str())
            {
                continue;
            }
            // A call is too short for a cookie to expire during it.
            let has_expired = match (max_age, &cookie.expires) {
                (Some(age), _) => !age.is_positive(),
                (None, CookieExpiration::AtUtc(at)) => {
                    at.unix_timestamp() as f64 * 1000.0 <= now_ms
                }
                (None, CookieExpiration::SessionEnd) => false,
            };
            self.0.retain(|old| !is_same(old, &cookie));
            if !has_expired {
                self.0.push(cookie);
            }
        }
        self.0.drain(..self.0.len().saturating_sub(MAX_COOKIES));
    }

    /// Takes in the cookies of an earlier call.
    pub fn include(&mut self, earlier: &Self) {
        self.0.retain(|own| !earlier.0.iter().any(|cookie| is_same(own, cookie)));
        self.0.extend_from_slice(&earlier.0);
    }

    /// Adds the cookies for `url` to a request's headers. They replace configured ones of the same
    /// name.
    pub fn add_to(&self, headers: &mut Vec<(String, String)>, url: &Url) {
        let mut cookies: Vec<_> = self.0.iter().filter(|cookie| cookie.matches(url)).collect();
        if cookies.is_empty() {
            return;
        }
        cookies.sort_by_key(|cookie| std::cmp::Reverse(cookie.path.len()));
        let place = headers.iter().position(|(name, _)| name == "cookie");
        let configured = place.map(|place| headers.remove(place).1).unwrap_or_default();
        let is_kept = |pair: &&str| {
            !pair.is_empty()
                && cookies.iter().all(|cookie| pair.split('=').next() != Some(cookie.name()))
        };
        let kept = configured.split(';').map(str::trim).filter(is_kept).map(str::to_owned);
        let set = cookies.iter().map(|cookie| format!("{}={}", cookie.name(), cookie.value()));
        headers.push(("cookie".into(), kept.chain(set).collect::<Vec<_>>().join("; ")));
    }
}

/// Writes the zone of a cookie's date as `GMT`. Browsers ignore the zone (section 5.1.1), but the
/// library ignores a date with any other, such as the `-0000` with which Rack deletes a cookie.
fn in_gmt(line: &str) -> String {
    let attributes = line.split(';').enumerate().map(|(place, attribute)| {
        let name = attribute.split('=').next().unwrap_or("").trim();
        let is_date = place > 0 && name.eq_ignore_ascii_case("expires");
        match attribute.trim_end().rsplit_once(' ') {
            Some((date, zone))
                if is_date && date.contains(':') && zone.starts_with(['+', '-', 'U']) =>
            {
                format!("{date} GMT")
            }
            _ => attribute.to_owned(),
        }
    });
    attributes.collect::<Vec<_>>().join(";")
}

fn is_same(one: &Cookie, other: &Cookie) -> bool {
    one.name() == other.name()
        && one.domain.as_cow() == other.domain.as_cow()
        && *one.path == *other.path
}
