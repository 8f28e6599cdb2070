//! Keeps the user's credentials out of results, also when a server sends them back.

use serde::{Deserialize, Serialize};

/// A shorter value would match ordinary words.
const MIN_BYTES: usize = 6;

/// Headers with these in their names hold values that pages have reason to mention.
const PUBLIC_NAME_PARTS: [&str; 6] =
    ["accept", "version", "content-type", "user-agent", "referer", "origin"];

/// Values that no result may show.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        if secret.len() >= MIN_BYTES {
            self.0.push(secret.to_owned());
        }
    }

    pub fn add_header(&mut self, name: &str, value: &str) {
        if PUBLIC_NAME_PARTS.iter().any(|part| name.contains(part)) {
            return;
        }
        self.add(value);
        // The token after `Bearer`, and the value of each cookie.
        for part in value.split(';') {
            self.add(part.trim().split_once([' ', '=']).map_or("", |(_, token)| token));
        }
    }

    /// Keeps the length, so that what fitted a limit still does.
    pub fn mask(&self, bytes: &mut [u8]) {
        for secret in &self.0 {
            let mut at = 0;
            while let Some(found) = memchr::memmem::find(&bytes[at..], secret.as_bytes()) {
                at += found + secret.len();
                bytes[at - secret.len()..at].fill(b'*');
            }
        }
    }

    pub fn masked(&self, text: String) -> String {
        if self.0.is_empty() {
            return text;
        }
        let mut bytes = text.into_bytes();
        self.mask(&mut bytes);
        String::from_utf8(bytes).expect("whole characters were replaced")
    }
}
