//! The start of a response.

use serde::Deserialize;
use ts_rs::TS;

/// A response's status and headers.
#[derive(Debug, Clone, Deserialize, TS)]
pub struct Head {
    pub status: u16,
    /// Names are in lower case. Each character of a value stands for one byte, as in `fetch`.
    pub headers: Vec<(String, String)>,
}

impl Head {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim_ascii())
    }

    /// The items of a comma-separated header, in lower case.
    pub fn list(&self, name: &str) -> impl Iterator<Item = String> {
        self.header(name).unwrap_or("").split(',').map(|item| item.trim().to_ascii_lowercase())
    }
}

/// A header value read as UTF-8, which is how servers write names and addresses.
pub fn header_text(value: &str) -> String {
    let bytes: Option<Vec<u8>> = value.chars().map(|c| u8::try_from(c).ok()).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| value.to_owned())
}
