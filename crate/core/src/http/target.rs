//! Reads the URL as a model types it.

use super::address::is_private;
use serde::Deserialize;
use url::Url;

const MAX_TRAILING_MARKS: usize = 5;

/// Why a URL may not be requested.
#[derive(Debug, thiserror::Error)]
pub enum UrlProblem {
    #[error("the scheme `{0}` is not supported; use http or https")]
    Scheme(String),
    #[error("credentials (user:password@) are not allowed in the URL")]
    Credentials,
    #[error("a wildcard (*) is not allowed in the host")]
    Wildcard,
    #[error("it must be an http or https URL, not a path")]
    Path,
    #[error("it must be a valid http or https URL ({0})")]
    Malformed(#[from] url::ParseError),
}

/// A URL to read, in each of its forms.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Target {
    /// Spelled so that it parses to this target again.
    pub typed: String,
    /// With its fragment, for the report.
    pub requested: Url,
    /// Without its fragment, for the server and the cache.
    pub url: Url,
    /// The `https` form to try before `url`.
    pub upgrade: Option<Url>,
}

impl TryFrom<String> for Target {
    type Error = UrlProblem;

    fn try_from(typed: String) -> Result<Self, UrlProblem> {
        Self::parse(&typed)
    }
}

impl Target {
    pub fn parse(typed: &str) -> Result<Self, UrlProblem> {
        let text = unwrap(typed);
        let requested = if has_scheme(text) { Url::parse(text)? } else { guess_scheme(text)? };
        check(&requested)?;
        let url = without_fragment(&requested);
        let upgradable = url.scheme() == "http" && !is_private(&url) && !names_port(text, &url);
        let upgrade = upgradable.then(|| with_scheme(&url, "https"));
        let typed = if names_port(text, &url) { text.to_owned() } else { requested.to_string() };
        Ok(Self { typed, requested, url, upgrade })
    }

    /// A URL that is to be requested just as it is.
    pub fn exact(url: &Url) -> Self {
        Self {
            typed: url.to_string(),
            requested: url.clone(),
            url: without_fragment(url),
            upgrade: None,
        }
    }

    /// Another URL, which is upgraded if this one is and they have one origin.
    pub fn sibling(&self, url: &Url) -> Self {
        let is_upgraded = self.upgrade.is_some() && url.origin() == self.url.origin();
        let upgrade = is_upgraded.then(|| with_scheme(url, "https"));
        Self { upgrade, ..Self::exact(url) }
    }

    /// The end of the URL, if that may belong to the sentence that it was copied from.
    pub fn trailing_punctuation(&self) -> Option<String> {
        let text =
            percent_encoding::percent_decode_str(self.requested.as_str()).decode_utf8_lossy();
        let mut bare = &*text;
        for _ in 0..MAX_TRAILING_MARKS {
            bare = without_punctuation_mark(bare).unwrap_or(bare);
        }
        let mark = &text[bare.len()..];
        (!mark.is_empty() && self.requested.fragment().is_none()).then(|| mark.to_owned())
    }

    /// The URLs that may be requested first.
    pub fn first_urls(&self) -> Vec<&Url> {
        self.upgrade.iter().chain([&self.url]).collect()
    }
}

/// Whether a URL may be requested at all.
pub fn check(url: &Url) -> Result<(), UrlProblem> {
    if !matches!(url.scheme(), "http" | "https") {
        Err(UrlProblem::Scheme(url.scheme().to_owned()))
    } else if !url.username().is_empty() || url.password().is_some() {
        Err(UrlProblem::Credentials)
    } else if url.host_str().is_some_and(|host| host.contains('*')) {
        // The host's permission rules would read it as a wildcard.
        Err(UrlProblem::Wildcard)
    } else {
        Ok(())
    }
}

pub fn without_fragment(url: &Url) -> Url {
    let mut url = url.clone();
    url.set_fragment(None);
    url
}

/// A closing bracket counts only if the URL did not open it.
fn without_punctuation_mark(text: &str) -> Option<&str> {
    let is_unopened = |c| {
        let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
        pairs.iter().any(|&(open, close)| {
            c == close && text.matches(open).count() < text.matches(close).count()
        })
    };
    text.strip_suffix(|c| ".,;:!?'\"`*…”’»。，、；：！？）".contains(c) || is_unopened(c))
}

fn unwrap(typed: &str) -> &str {
    let text = typed.trim();
    [('<', '>'), ('"', '"'), ('\'', '\''), ('`', '`')]
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map_or(text, str::trim)
}

/// `localhost:3000` has the shape of a scheme, but what follows its colon is a port.
fn has_scheme(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once(':') else { return false };
    let port = rest.split(['/', '?', '#']).next().unwrap_or("");
    scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
        && port.parse::<u16>().is_err()
}

/// Development servers speak `http`; everything else gets `https`.
fn guess_scheme(text: &str) -> Result<Url, UrlProblem> {
    let text = text.strip_prefix("//").unwrap_or(text);
    if text.starts_with(['/', '\\', '.', '~']) {
        return Err(UrlProblem::Path);
    }
    let plain = Url::parse(&format!("http://{text}"))?;
    let secure = match plain.port() {
        Some(port) => port == 443 || port == 8443,
        None => !is_private(&plain) && !names_port(text, &plain),
    };
    Ok(if secure { with_scheme(&plain, "https") } else { plain })
}

/// Parsing forgets a default port, so `:80` has to be found in the text.
fn names_port(text: &str, url: &Url) -> bool {
    let after_scheme = text.split_once("://").map_or(text, |(_, rest)| rest);
    let authority = after_scheme.split(['/', '?', '#']).next().unwrap_or("");
    url.port().is_some() || authority.ends_with(":80")
}

fn with_scheme(url: &Url, scheme: &str) -> Url {
    let mut url = url.clone();
    url.set_scheme(scheme).expect("http and https are interchangeable");
    url
}
