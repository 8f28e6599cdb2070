//! The start of a response.

use serde::Deserialize;
use std::time::UNIX_EPOCH;
use ts_rs::TS;

/// A response's status and headers.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct Head {
    /// The status code.
    pub status: u16,
    /// Names are in lower case. Each character of a value stands for one byte, as in `fetch`.
    pub headers: Vec<(String, String)>,
}

impl Head {
    /// Returns the first value of the header with this name, which is given in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim_ascii())
    }

    /// Returns the items of a comma-separated header, in lower case.
    pub fn list(&self, name: &str) -> impl Iterator<Item = String> {
        self.header(name).unwrap_or("").split(',').map(|item| item.trim().to_ascii_lowercase())
    }

    /// Returns a header that is a date, in seconds since 1970.
    pub fn date_seconds(&self, name: &str) -> Option<f64> {
        let date = httpdate::parse_http_date(self.header(name)?).ok()?;
        Some(date.duration_since(UNIX_EPOCH).ok()?.as_secs_f64())
    }

    /// Whether the response refuses a request because too many were made. Only the status and the
    /// headers count, since an error page may speak of rate limits for any reason.
    pub fn is_rate_limit(&self) -> bool {
        self.status == 429
            || (self.status == 403 && (self.retry_after().is_some() || self.is_quota_spent()))
    }

    fn is_quota_spent(&self) -> bool {
        self.header("x-ratelimit-remaining") == Some("0")
    }

    /// Returns how long the server asks us to wait before the next request, if it says.
    pub fn wait_ms(&self, now_ms: f64) -> Option<f64> {
        let number =
            |name| self.header(name)?.parse().ok().filter(|number: &f64| number.is_finite());
        // An end is measured from the server's own clock, which may differ from ours.
        let now_seconds = self.date_seconds("date").unwrap_or(now_ms / 1000.0);
        let reset = || number("x-ratelimit-reset").filter(|_| self.is_quota_spent());
        let until_end = || Some(self.date_seconds("retry-after").or_else(reset)? - now_seconds);
        Some(number("retry-after").or_else(until_end)?.max(0.0) * 1000.0)
    }

    /// Returns `Retry-After` if it is a number of seconds or a date, and so is safe to quote.
    pub fn retry_after(&self) -> Option<&str> {
        let value = self.header("retry-after")?;
        let is_seconds = value.len() <= 20 && value.parse::<f64>().is_ok_and(f64::is_finite);
        (is_seconds || self.date_seconds("retry-after").is_some()).then_some(value)
    }
}

/// Reads a header's value as UTF-8, which is how servers write names and addresses.
pub fn header_text(value: &str) -> String {
    let bytes: Option<Vec<u8>> = value.chars().map(|c| u8::try_from(c).ok()).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| value.to_owned())
}
