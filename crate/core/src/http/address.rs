//! Tells public hosts from the developer's own, and from those that hold a machine's credentials.

use super::url_pattern::UrlPattern;
use serde::Deserialize;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

/// Names that public DNS never answers (RFC 6761, RFC 6762 and its appendix G, RFC 8375).
const PRIVATE_SUFFIXES: [&str; 5] = [".localhost", ".local", ".internal", ".lan", ".home.arpa"];

const METADATA_NAMES: [&str; 6] = [
    "metadata",
    "metadata.goog",
    "metadata.google.internal",
    "metadata.tencentyun.com",
    "instance-data",
    "instance-data.ec2.internal",
];

/// Those outside the link-local ranges: Alibaba's, Azure's and Oracle's, then AWS's and Google's.
const METADATA_V4: [[u8; 4]; 3] = [[100, 100, 100, 200], [168, 63, 129, 16], [192, 0, 0, 192]];
const METADATA_V6_PREFIXES: [[u16; 2]; 2] = [[0xfd00, 0xec2], [0xfd20, 0xce]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Zone {
    Public,
    Private,
    /// Link-local, or a cloud's metadata service.
    Forbidden,
}

pub fn is_private(url: &Url) -> bool {
    url.host().is_some_and(|host| zone_of(&host) != Zone::Public)
}

/// An entry of `allow_addresses`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub enum Exemption {
    Range { start: IpAddr, prefix_bits: u32 },
    Name(String),
}

impl TryFrom<String> for Exemption {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("it is no address, range or host name")
    }
}

impl Exemption {
    pub fn parse(text: &str) -> Option<Self> {
        let (address, bits) =
            text.split_once('/').map_or((text, None), |(it, bits)| (it, Some(bits)));
        let host = Host::parse(address).or_else(|_| Host::parse(&format!("[{address}]"))).ok()?;
        let (start, width) = match host {
            Host::Domain(name) => {
                return (bits.is_none() && !name.contains('*')).then_some(Self::Name(name));
            }
            Host::Ipv4(address) => (address.into(), 32),
            Host::Ipv6(address) => (address.into(), 128),
        };
        let prefix_bits =
            bits.map_or(Some(width), |bits| bits.parse().ok().filter(|&it| it <= width))?;
        Some(Self::Range { start, prefix_bits })
    }

    fn covers(&self, host: &Host<&str>) -> bool {
        let (shared_bits, needed_bits) = match (self, host) {
            (Self::Name(name), Host::Domain(other)) => return name == other.trim_end_matches('.'),
            (&Self::Range { start: IpAddr::V4(start), prefix_bits }, Host::Ipv4(address)) => {
                ((start.to_bits() ^ address.to_bits()).leading_zeros(), prefix_bits)
            }
            (&Self::Range { start: IpAddr::V6(start), prefix_bits }, Host::Ipv6(address)) => {
                ((start.to_bits() ^ address.to_bits()).leading_zeros(), prefix_bits)
            }
            (_, &Host::Ipv6(address)) => {
                return embedded_v4(address).is_some_and(|it| self.covers(&Host::Ipv4(it)));
            }
            _ => return false,
        };
        shared_bits >= needed_bits
    }
}

/// Decides which addresses a request may reach.
pub struct AddressGuard {
    pub exemptions: Vec<Exemption>,
    pub allows_private: bool,
    /// `None` allows all.
    pub allowed_urls: Option<Vec<UrlPattern>>,
    pub denied_urls: Vec<UrlPattern>,
}

impl AddressGuard {
    /// Why the user's patterns forbid `url`.
    pub fn broken_rule(&self, url: &Url) -> Option<&'static str> {
        let is_in = |patterns: &[UrlPattern]| patterns.iter().any(|pattern| pattern.matches(url));
        if is_in(&self.denied_urls) {
            Some("the user's option webfetch.deny_urls denies it")
        } else if self.allowed_urls.as_deref().is_some_and(|allowed| !is_in(allowed)) {
            Some("the user's option webfetch.allow_urls does not list it")
        } else {
            None
        }
    }

    /// Over `https` the certificate already ties a name to its server, which is enough unless no
    /// private server may be read.
    pub fn name_to_resolve<'a>(&self, url: &'a Url) -> Option<&'a str> {
        let needs_lookup = url.scheme() == "http" || !self.allows_private;
        url.domain().filter(|name| needs_lookup && *name != "localhost")
    }

    /// Why `url` may not be requested. `referrer` is the page or redirect that led to it, and
    /// `resolved` what its name stands for, where that was looked up.
    pub fn objection(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        resolved: &[String],
    ) -> Option<&'static str> {
        if let Some(reason) = self.broken_rule(url) {
            return Some(reason);
        }
        let comes_from_outside =
            referrer.is_some_and(|from| !is_private(from) && from.host() != url.host());
        self.zone_objection(url, comes_from_outside, resolved)
    }

    /// The same by address alone, for a request that does or does not come from a public site.
    pub fn zone_objection(
        &self,
        url: &Url,
        comes_from_outside: bool,
        resolved: &[String],
    ) -> Option<&'static str> {
        let is_exempt = |host: &Host<&str>| self.exemptions.iter().any(|it| it.covers(host));
        let named = url.host().filter(|host| !is_exempt(host))?;
        let zones = addresses(resolved).filter(|host| !is_exempt(host)).map(|host| zone_of(&host));
        match zones.fold(zone_of(&named), Zone::max) {
            Zone::Forbidden => Some("it is a link-local or cloud metadata address"),
            Zone::Private if !self.allows_private => Some("private addresses are turned off"),
            Zone::Private if comes_from_outside => {
                Some("a public site may not lead to a private address")
            }
            _ => None,
        }
    }
}

pub fn are_private(resolved: &[String]) -> bool {
    addresses(resolved).map(|host| zone_of(&host)).min().is_some_and(|zone| zone != Zone::Public)
}

/// Leaves out the fake IPv6 addresses that proxies answer with. Their 198.18.0.0/15 is public anyway.
fn addresses(resolved: &[String]) -> impl Iterator<Item = Host<&str>> {
    resolved.iter().filter_map(|text| match text.split('%').next()?.parse().ok()? {
        IpAddr::V4(address) => Some(Host::Ipv4(address)),
        IpAddr::V6(address) => {
            let is_fake = matches!(
                address.segments(),
                [0xfc00, 0..0x4000, ..] | [0xfdfe, 0xdcba, 0x9876, ..]
            );
            (!is_fake).then_some(Host::Ipv6(address))
        }
    })
}

fn zone_of(host: &Host<&str>) -> Zone {
    let (is_forbidden, is_private) = match *host {
        Host::Domain(name) => {
            let name = name.trim_end_matches('.');
            let is_private =
                !name.contains('.') || PRIVATE_SUFFIXES.iter().any(|it| name.ends_with(it));
            (METADATA_NAMES.contains(&name), is_private)
        }
        Host::Ipv4(address) => {
            // "This network", and RFC 6598's shared space, which mesh VPNs use.
            let is_special = matches!(address.octets(), [0, ..] | [100, 64..=127, ..]);
            let is_forbidden = address.is_link_local() || METADATA_V4.contains(&address.octets());
            (is_forbidden, is_special || address.is_loopback() || address.is_private())
        }
        Host::Ipv6(address) => {
            if let Some(inner) = embedded_v4(address) {
                return zone_of(&Host::Ipv4(inner));
            }
            let [first, second, ..] = address.segments();
            let is_forbidden =
                address.is_unicast_link_local() || METADATA_V6_PREFIXES.contains(&[first, second]);
            (is_forbidden, address.is_unique_local() || first & 0xffc0 == 0xfec0)
        }
    };
    match (is_forbidden, is_private) {
        (true, _) => Zone::Forbidden,
        (_, true) => Zone::Private,
        _ => Zone::Public,
    }
}

/// The IPv4 address in a compatible, mapped, translated, NAT64 or 6to4 one. `::` and `::1` come out
/// in 0.0.0.0/8.
fn embedded_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0 | 0xffff, 0 | 0xffff, high, low]
        | [0x64, 0xff9b, .., high, low]
        | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}
