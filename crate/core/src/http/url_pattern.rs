//! The patterns of `allow_urls` and `deny_urls`.

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use url::{Host, Url};

/// `[scheme://]host[:port][/path]`, where `*` stands for any text within the host or the path. The
/// parts are matched apart, so no path can pass for a host.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct UrlPattern {
    scheme: Option<String>,
    host: String,
    port: Option<u16>,
    path: String,
}

impl TryFrom<String> for UrlPattern {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("it is no pattern of URLs")
    }
}

impl UrlPattern {
    pub fn parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("*", text));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "*" => None,
            known @ ("http" | "https") => Some(known.to_owned()),
            _ => return None,
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = match authority.rsplit_once(':') {
            Some((host, "*")) => (host, None),
            Some((host, port)) if !port.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (authority, None),
        };
        if path.contains(['?', '#']) {
            return None;
        }
        let host = Host::parse(host.trim_end_matches('.')).ok()?.to_string();
        Some(Self {
            scheme,
            host,
            port,
            path: normal_path(path.strip_suffix("/*").unwrap_or(path)),
        })
    }

    /// A path covers all that is under it, with any query.
    pub fn matches(&self, url: &Url) -> bool {
        let path = normal_path(url.path()) + "/";
        self.scheme.as_ref().is_none_or(|scheme| scheme == url.scheme())
            && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
            && is_match(&self.host, url.host_str().unwrap_or("").trim_end_matches('.'))
            && is_match(&format!("{}/*", self.path), &path)
    }
}

/// Without the escapes and repeated slashes that servers read as the same path.
fn normal_path(path: &str) -> String {
    let decoded = percent_decode_str(path).decode_utf8_lossy();
    let mut segments = Vec::new();
    for segment in decoded.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => _ = segments.pop(),
            _ => segments.push(segment),
        }
    }
    segments.iter().flat_map(|segment| ["/", segment]).collect()
}

fn is_match(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let after = |text: &str, part: &str| text.find(part).map(|at| at + part.len());
    inner.is_some_and(|inner| {
        middle.split('*').try_fold(inner, |text, part| Some(&text[after(text, part)?..])).is_some()
    })
}
