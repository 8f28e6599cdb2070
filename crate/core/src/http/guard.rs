//! Decides which URLs and addresses a request may reach, by the user's options.

use super::address::{self, LOOPBACK, Zone, is_in_range, is_localhost, literal_address};
use super::url_pattern::UrlPattern;
use ipnet::IpNet;
use serde::Deserialize;
use std::net::IpAddr;
use std::rc::Rc;
use url::{Host, Url};

/// An entry of `allow_addresses`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub enum Exemption {
    /// One address, or a CIDR range.
    Range(IpNet),
    /// One host name, whatever it resolves to.
    Name(String),
}

impl TryFrom<String> for Exemption {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("it is no address, range or host name")
    }
}

impl Exemption {
    /// Returns `None` for a text that is no address, range or host name.
    pub fn parse(text: &str) -> Option<Self> {
        address::parse_range(text).map(Self::Range).or_else(|| match Host::parse(text).ok()? {
            Host::Domain(name) => (!name.contains('*')).then_some(Self::Name(name)),
            other => address::parse_range(&other.to_string()).map(Self::Range),
        })
    }

    fn covers_name(&self, name: &str) -> bool {
        matches!(self, Self::Name(exempt) if exempt == name.trim_end_matches('.'))
    }

    fn covers_address(&self, address: IpAddr) -> bool {
        matches!(self, Self::Range(range) if is_in_range(address, range))
    }
}

/// The options that limit where requests go.
#[derive(Clone)]
pub struct AddressGuard {
    /// The entries of `allow_addresses`.
    pub exemptions: Vec<Exemption>,
    /// The value of `private_addresses`.
    pub allows_private: bool,
    /// The lists of `allow_urls`. A URL must match a pattern in each of them.
    pub allow_lists: Rc<[Vec<UrlPattern>]>,
    /// The patterns of `deny_urls`.
    pub denied_urls: Rc<[UrlPattern]>,
}

impl AddressGuard {
    /// Says why `allow_urls` or `deny_urls` forbids `url`. A denied range also covers the
    /// `resolved` addresses of its name.
    pub fn broken_rule(&self, url: &Url, resolved: &[IpAddr]) -> Option<&'static str> {
        let resolved = if url.domain().is_some_and(is_localhost) { &LOOPBACK } else { resolved };
        let lists_it = |list: &Vec<UrlPattern>| list.iter().any(|allow| allow.matches(url, &[]));
        if self.denied_urls.iter().any(|deny| deny.matches(url, resolved)) {
            Some("the option webfetch.deny_urls denies it")
        } else if !self.allow_lists.iter().all(lists_it) {
            Some("the option webfetch.allow_urls does not list it")
        } else {
            None
        }
    }

    /// Whether a request for `url` has to wait for a lookup. Over `https` the certificate ties a
    /// name to its server, which is enough unless an option forbids some addresses.
    pub fn needs_lookup(&self, url: &Url) -> bool {
        url.scheme() == "http"
            || !self.allows_private
            || self.denied_urls.iter().any(UrlPattern::names_addresses)
    }

    /// Says why `referrer`, a page or a redirect, may not lead to `url`, with no lookup.
    pub fn objection(&self, url: &Url, referrer: &Url) -> Option<&'static str> {
        let comes_from_outside = !address::is_private(referrer) && referrer.host() != url.host();
        self.broken_rule(url, &[]).or_else(|| self.zone_objection(url, comes_from_outside, &[]))
    }

    /// Says why the host of `url`, or one of its `resolved` addresses, may not be reached.
    /// `comes_from_outside` is whether a public site led to it.
    pub fn zone_objection(
        &self,
        url: &Url,
        comes_from_outside: bool,
        resolved: &[IpAddr],
    ) -> Option<&'static str> {
        if self.is_exempt(url) {
            return None;
        }
        let guarded = resolved.iter().copied().filter(|&address| !self.exempts_address(address));
        match guarded.map(Zone::of_resolved).fold(Zone::of_host(&url.host()?), Zone::max) {
            Zone::Forbidden => Some("it is a link-local or cloud metadata address"),
            Zone::Private if !self.allows_private => Some("private addresses are turned off"),
            Zone::Private if comes_from_outside => {
                Some("a public site may not lead to a private address")
            }
            _ => None,
        }
    }

    /// Whether `allow_addresses` lists the URL's host.
    pub fn is_exempt(&self, url: &Url) -> bool {
        let exempts_name = |name| self.exemptions.iter().any(|entry| entry.covers_name(name));
        url.domain().is_some_and(exempts_name)
            || literal_address(url).is_some_and(|address| self.exempts_address(address))
    }

    fn exempts_address(&self, address: IpAddr) -> bool {
        self.exemptions.iter().any(|entry| entry.covers_address(address))
    }
}
