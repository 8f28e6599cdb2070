//! The patterns of `allow_urls` and `deny_urls`.

use super::address::{is_in_range, literal_address, parse_range};
use ipnet::IpNet;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use smartfetch_http::patterns::{is_under_domain, matches_wildcards};
use std::net::IpAddr;
use url::{Host, Url};

/// `[scheme://]host[:port][/path]`, where `*` stands for any text within the host or the path, or
/// `[scheme://]range`. The parts are matched apart, so no path can pass for a host.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct UrlPattern {
    scheme: Option<String>,
    host: HostPattern,
    port: Option<u16>,
    /// It ends in `/*`, since a path covers all that is under it.
    path: String,
}

#[derive(Clone)]
enum HostPattern {
    /// A name, with any number of `*`.
    Name(String),
    /// A name and its subdomains, written with a leading dot as in `NO_PROXY`.
    Domain(String),
    /// One address, or a CIDR range.
    Range(IpNet),
}

impl TryFrom<String> for UrlPattern {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("it is no pattern of URLs")
    }
}

impl UrlPattern {
    /// Returns `None` for a text that is no pattern, and for one that no URL could match, since
    /// that would deny nothing without a sign.
    pub fn parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("*", text));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "*" => None,
            known @ ("http" | "https") => Some(known.to_owned()),
            _ => return None,
        };
        let rest = rest.strip_suffix("/*").unwrap_or(rest).trim_end_matches('/');
        if let Some(range) = parse_range(rest) {
            return Some(Self {
                scheme,
                host: HostPattern::Range(range),
                port: None,
                path: "/*".into(),
            });
        }
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (host, port) = match authority.rsplit_once(':') {
            Some((host, "*")) => (host, None),
            Some((host, port)) if !port.ends_with(']') => (host, Some(port.parse().ok()?)),
            _ => (authority, None),
        };
        let is_bare = host == authority;
        let host = HostPattern::parse(host)?;
        let is_bad_range =
            is_bare && matches!(host, HostPattern::Range(_)) && starts_like_prefix_length(path);
        let is_valid = !is_bad_range && !path.contains(['?', '#']);
        is_valid.then(|| Self { scheme, host, port, path: normal_path(path) + "/*" })
    }

    /// Whether its host is an address or a range, which a name may resolve to.
    pub fn names_addresses(&self) -> bool {
        matches!(self.host, HostPattern::Range(_))
    }

    /// Whether it covers `url`, with any query. `resolved` holds the addresses of the URL's name.
    pub fn matches(&self, url: &Url, resolved: &[IpAddr]) -> bool {
        self.scheme.as_ref().is_none_or(|scheme| scheme == url.scheme())
            && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
            && self.host.matches(url, resolved)
            && matches_wildcards(&self.path, &(normal_path(url.path()) + "/"))
    }
}

impl HostPattern {
    fn parse(text: &str) -> Option<Self> {
        let host = Host::parse(text.trim_matches('.')).ok()?.to_string();
        if let Some(range) = parse_range(&host) {
            return Some(Self::Range(range));
        }
        // These catch a list in one string, and a range that is written as `10.0.0.1-9`.
        let is_name = host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.*".contains(c))
            && host.contains(|c: char| c.is_ascii_alphabetic() || c == '*');
        let is_domain = text.starts_with('.') && !host.contains('*');
        is_name.then_some(if is_domain { Self::Domain(host) } else { Self::Name(host) })
    }

    fn matches(&self, url: &Url, resolved: &[IpAddr]) -> bool {
        let host = url.host_str().unwrap_or("").trim_end_matches('.');
        match self {
            Self::Name(pattern) => matches_wildcards(pattern, host),
            Self::Domain(domain) => is_under_domain(host, domain),
            Self::Range(range) => (literal_address(url).iter().chain(resolved))
                .any(|&address| is_in_range(address, range)),
        }
    }
}

/// After an address, `/33`, `/255.0.0.0` or `/8:80` was meant as a range, and not as a path.
fn starts_like_prefix_length(path: &str) -> bool {
    path.split(['/', '.', ':']).nth(1).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Takes out the escapes and repeated slashes that servers read as the same path.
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
