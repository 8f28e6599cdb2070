//! Chooses a request's proxy from the environment, so that every runtime makes the same choice.
//! The variables are read as Bun reads them: <https://bun.com/docs/runtime/networking/fetch>

use super::address::{is_in_range, is_localhost, literal_address, parse_range};
use serde::Serialize;
use smartfetch_http::patterns::is_under_domain;
use std::net::IpAddr;
use ts_rs::TS;
use url::Url;

/// A proxy that the environment names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Proxy {
    /// Its URL, which may hold a password.
    pub url: String,
    /// The variable that named it, which an error can quote.
    pub variable: String,
}

/// What the proxy variables say.
pub(crate) struct Proxies {
    http: Option<Proxy>,
    https: Option<Proxy>,
    /// The value of `NO_PROXY`, in lower case.
    exempt_hosts: String,
}

impl Proxies {
    /// Reads each variable in lower case, or else in upper case.
    pub fn read(environment: impl Fn(&str) -> Option<String>) -> Self {
        let read = |name: &str| {
            [name.to_owned(), name.to_ascii_uppercase()].into_iter().find_map(|variable| {
                let value = environment(&variable)?.trim().trim_matches(['"', '\'']).to_owned();
                (!value.is_empty()).then_some((variable, value))
            })
        };
        let proxy = |name| {
            let (variable, url) = read(name)?;
            let url = if url.contains("://") { url } else { format!("http://{url}") };
            Some(Proxy { url, variable })
        };
        // `ALL_PROXY` often names a SOCKS proxy for other programs, which Bun cannot use.
        let fallback =
            proxy("all_proxy").filter(|proxy| proxy.url.to_ascii_lowercase().starts_with("http"));
        Self {
            http: proxy("http_proxy").or(fallback.clone()),
            https: proxy("https_proxy").or(fallback),
            exempt_hosts: read("no_proxy").unwrap_or_default().1.to_ascii_lowercase(),
        }
    }

    /// Whether any proxy is named.
    pub fn is_any_set(&self) -> bool {
        self.http.is_some() || self.https.is_some()
    }

    /// The proxy that carries a request for `url`, whose name has the `resolved` addresses if it
    /// was looked up. A proxy's loopback is not the user's, so this machine is always exempt.
    pub fn for_url(&self, url: &Url, resolved: &[IpAddr]) -> Option<&Proxy> {
        let proxy = if url.scheme() == "https" { &self.https } else { &self.http };
        let mut entries = self.exempt_hosts.split(|c: char| c == ',' || c.is_whitespace());
        proxy.as_ref().filter(|_| {
            !is_this_machine(url, resolved) && !entries.any(|entry| exempts(entry, url))
        })
    }
}

fn is_this_machine(url: &Url, resolved: &[IpAddr]) -> bool {
    let is_loopback = |address: &IpAddr| address.to_canonical().is_loopback();
    url.domain().is_some_and(is_localhost)
        || literal_address(url).is_some_and(|host| is_loopback(&host) || host.is_unspecified())
        || (!resolved.is_empty() && resolved.iter().all(is_loopback))
}

/// Whether one entry of `NO_PROXY` covers `url`. It is `*`, a range, or an address or a domain
/// with an optional port.
fn exempts(entry: &str, url: &Url) -> bool {
    let (host, port) = match entry.rsplit_once(':') {
        Some((host, port)) if parse_range(entry).is_none() => (host, Some(port)),
        _ => (entry, None),
    };
    let domain = host.trim_start_matches('*').trim_matches('.');
    let covers_host = match parse_range(host) {
        Some(range) => literal_address(url).is_some_and(|address| is_in_range(address, &range)),
        None => host == "*" || url.domain().is_some_and(|name| is_under_domain(name, domain)),
    };
    covers_host && port.is_none_or(|port| port.parse().ok() == url.port_or_known_default())
}
