//! Keeps the user's credentials out of results, also when a server sends them back.

use data_url::forgiving_base64;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

/// A shorter value would match by chance.
const MIN_BYTES: usize = 6;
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

/// Values that no result may show, the longest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Secrets(Vec<String>);

impl Secrets {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, secret: &str) {
        for form in [secret, &percent_decode_str(secret).decode_utf8_lossy()] {
            if form.len() >= MIN_BYTES && !self.0.iter().any(|known| known == form) {
                let place = self.0.partition_point(|known| known.len() >= form.len());
                self.0.insert(place, form.to_owned());
            }
        }
    }

    /// `name` is in lower case.
    pub fn add_header(&mut self, name: &str, value: &str) {
        if DESCRIPTIVE_HEADERS.contains(&name) {
            let runs = value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
            let is_random = |run: &&str| run.len() > MAX_WORD_BYTES && !parts(run).all(is_plain);
            return runs.filter(is_random).for_each(|run| self.add(run));
        }
        // Cookies, and the parameters of schemes such as Digest.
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

    /// Keeps the length, so that what fitted a limit still does. Bytes that were cut may end in
    /// the start of a secret.
    pub fn mask(&self, bytes: &mut [u8], is_cut: bool) {
        for secret in &self.0 {
            let (first, mut at) = (secret.as_bytes()[0], 0);
            let may_start = |byte: &u8| *byte == first || b"%\\&".contains(byte);
            while let Some(skipped) = bytes[at..].iter().position(may_start) {
                at += skipped;
                let length = spelled_length(secret, &bytes[at..], is_cut).unwrap_or(0);
                bytes[at..at + length].fill(b'*');
                at += length.max(1);
            }
        }
    }

    pub fn masked(&self, text: String) -> String {
        if self.is_empty() {
            return text;
        }
        let mut bytes = text.into_bytes();
        self.mask(&mut bytes, false);
        String::from_utf8(bytes).expect("whole characters were replaced")
    }
}

/// A setting such as `default`, `en-US` or `2022-11-28`.
fn is_ordinary(value: &str) -> bool {
    parts(value).all(is_plain)
        && (parts(value).count() <= 2 || (value.len() <= 10 && !parts(value).any(is_word)))
}

fn parts(value: &str) -> impl Iterator<Item = &str> {
    value.split(['-', '_', '.', '/', ' ']).filter(|part| !part.is_empty())
}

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

/// How many bytes at the start of `text` spell `secret`, with any of its characters escaped.
fn spelled_length(secret: &str, text: &[u8], is_cut: bool) -> Option<usize> {
    // A secret's own `%`, `&` or `\` may look like the start of an escape.
    let mut length = if text.starts_with(secret.as_bytes()) { secret.len() } else { 0 };
    if length == 0 {
        for c in secret.chars() {
            let rest = &text[length..];
            match character_length(c, rest) {
                Some(more) => length += more,
                // What is left may be half an escape.
                None if is_cut && length >= MIN_BYTES && rest.len() < "\\u0000".len() => {
                    return Some(text.len());
                }
                None => return None,
            }
        }
    }
    let goes_on = text.get(length).is_some_and(u8::is_ascii_alphabetic);
    if goes_on && is_word(secret) { None } else { Some(length) }
}

/// The same for one character, as a URL, JSON, Markdown or HTML writes it.
fn character_length(c: char, text: &[u8]) -> Option<usize> {
    let mut buffer = [0; 4];
    let plain = c.encode_utf8(&mut buffer).as_bytes();
    let hex = |at: usize, digits: usize| {
        u32::from_str_radix(str::from_utf8(text.get(at..at + digits)?).ok()?, 16).ok()
    };
    let is_byte_at = |(place, byte): (usize, &u8)| {
        text.get(3 * place) == Some(&b'%') && hex(3 * place + 1, 2) == Some((*byte).into())
    };
    let escaped = match text {
        [b'%', ..] if plain.iter().enumerate().all(is_byte_at) => Some(3 * plain.len()),
        [b'\\', b'u', ..] if hex(2, 4) == Some(c.into()) => Some(6),
        [b'\\', next, ..] if c.is_ascii_punctuation() && plain == [*next] => Some(2),
        [b'+', ..] if c == ' ' => Some(1),
        [b'&', ..] => {
            let end = text.iter().take(10).position(|&byte| byte == b';');
            end.map(|end| end + 1).filter(|&end| {
                *htmlize::unescape_bytes_in(&text[..end], htmlize::Context::General) == *plain
            })
        }
        _ => None,
    };
    escaped.or(text.starts_with(plain).then_some(plain.len()))
}
