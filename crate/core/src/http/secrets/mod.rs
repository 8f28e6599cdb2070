//! Keeps the user's credentials out of results, also when a server sends them back.

mod spelling;

use data_url::forgiving_base64;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use spelling::Spelling;

/// What a result says when masking has changed it.
pub const MASK_NOTICE: &str = "Text that matches a configured secret is masked with *.";

/// A shorter value would match by chance.
const MIN_BYTES: usize = 6;
/// A longer run of letters is not taken for a word.
const MAX_WORD_BYTES: usize = 12;

/// Under a name with one of these, even a plain word is a password.
const CREDENTIAL_NAME_PARTS: [&str; 9] =
    ["auth", "token", "key", "secret", "pass", "sess", "credential", "signature", "jwt"];

/// These hold types, languages and addresses, which pages have reason to mention.
const DESCRIPTIVE_HEADERS: [&str; 7] = [
    "accept",
    "accept-encoding",
    "accept-language",
    "content-type",
    "origin",
    "referer",
    "user-agent",
];

/// The values that no result may show. The longest is first, since a shorter may be part of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Whether there is nothing to mask.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds all of another set.
    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|secret| self.add(secret));
    }

    /// Adds a value, both as it is and with its percent escapes decoded.
    pub fn add(&mut self, secret: &str) {
        for form in [secret, &percent_decode_str(secret).decode_utf8_lossy()] {
            if form.len() >= MIN_BYTES && !self.0.iter().any(|known| known == form) {
                let place = self.0.partition_point(|known| known.len() >= form.len());
                self.0.insert(place, form.to_owned());
            }
        }
    }

    /// Adds the parts of a header's value that may be credentials. `name` is in lower case.
    pub fn add_header(&mut self, name: &str, value: &str) {
        if DESCRIPTIVE_HEADERS.contains(&name) {
            let runs = value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
            return runs.filter(|run| is_random(run)).for_each(|run| self.add(run));
        }
        // Cookies and the parameters of schemes such as Digest are pairs, each with a name of its own.
        for (key, item) in value.split([';', ',']).filter_map(|pair| pair.split_once('=')) {
            self.add_named(&key.to_ascii_lowercase(), item.trim().trim_matches('"'));
        }
        if name == "cookie" && value.contains('=') {
            return;
        }
        match value.trim().split_once(' ') {
            Some((scheme, token)) if is_word(scheme) => {
                self.add_named(name, token.trim());
                if scheme.eq_ignore_ascii_case("basic") {
                    self.add_password(token);
                }
            }
            _ => {}
        }
        self.add_named(name, value.trim());
    }

    fn add_named(&mut self, name: &str, value: &str) {
        if CREDENTIAL_NAME_PARTS.iter().any(|part| name.contains(part)) || !is_ordinary(value) {
            self.add(value);
        }
    }

    fn add_password(&mut self, basic: &str) {
        let pair = forgiving_base64::decode_to_vec(basic.as_bytes()).unwrap_or_default();
        if let Some((user, password)) = String::from_utf8_lossy(&pair).split_once(':') {
            // Some services take a key as the user's name, and no password.
            self.add_named("", if password.is_empty() { user } else { password });
        }
    }

    /// Overwrites each secret with `*`. That keeps the length, so what fitted a limit still does.
    /// `is_cut` says that the bytes were cut short, and so may end in the start of a secret.
    pub fn mask(&self, bytes: &mut [u8], is_cut: bool) {
        for text in &self.0 {
            let is_word = is_word(text);
            Spelling { text, is_word, is_random: is_random(text) }.mask(bytes, is_cut);
        }
    }

    /// Returns `text` with each secret masked.
    pub fn masked(&self, text: String) -> String {
        if self.is_empty() {
            return text;
        }
        let mut bytes = text.into_bytes();
        self.mask(&mut bytes, false);
        String::from_utf8(bytes).expect("whole characters were replaced")
    }
}

/// Whether `text` has a run of `*` that is long enough to be a mask. Markdown may escape each one.
pub fn shows_mask(text: &str) -> bool {
    ["*", "\\*"].iter().any(|star| text.contains(&star.repeat(MIN_BYTES)))
}

/// Whether `value` is long and is not made of words, so that no other text resembles it.
fn is_random(value: &str) -> bool {
    value.len() > MAX_WORD_BYTES && !parts(value).all(is_plain)
}

/// Whether `value` is a setting such as `default`, `en-US` or `2022-11-28`.
fn is_ordinary(value: &str) -> bool {
    parts(value).all(is_plain)
        && (parts(value).count() <= 2 || (value.len() <= 10 && !parts(value).any(is_word)))
}

fn parts(value: &str) -> impl Iterator<Item = &str> {
    value.split(['-', '_', '.', '/', ' ']).filter(|part| !part.is_empty())
}

/// Whether `part` is a word, a small number or a version such as `v2`.
fn is_plain(part: &str) -> bool {
    let digits = part.strip_prefix('v').unwrap_or(part);
    is_word(part) || (digits.len() <= 4 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_word(text: &str) -> bool {
    let is_one_case = text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        || text.bytes().all(|byte| byte.is_ascii_uppercase());
    text.len() <= MAX_WORD_BYTES
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && is_one_case
}
