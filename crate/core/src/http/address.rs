//! Tells public hosts from the developer's own, and from those that hold a machine's credentials.

use ipnet::IpNet;
use smartfetch_http::patterns::is_under_domain;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

/// Public DNS never answers for these domains (RFC 6761, RFC 6762 and its appendix G, RFC 8375).
const PRIVATE_DOMAINS: [&str; 5] = ["localhost", "local", "internal", "lan", "home.arpa"];

const METADATA_NAMES: [&str; 6] = [
    "metadata",
    "metadata.goog",
    "metadata.google.internal",
    "metadata.tencentyun.com",
    "instance-data",
    "instance-data.ec2.internal",
];

/// The metadata services of Alibaba, Azure and Oracle, which lie outside the link-local range.
const METADATA_V4: [[u8; 4]; 3] = [[100, 100, 100, 200], [168, 63, 129, 16], [192, 0, 0, 192]];
/// The first 32 bits of the IPv6 metadata services of AWS and Google.
const METADATA_V6_PREFIXES: [[u16; 2]; 2] = [[0xfd00, 0xec2], [0xfd20, 0xce]];

/// The addresses that `localhost` stands for.
pub const LOOPBACK: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];

/// The kind of network that a host is in, from the least guarded to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    /// The internet.
    Public,
    /// This machine, or a network of the user's.
    Private,
    /// A link-local address, or a cloud's metadata service.
    Forbidden,
}

impl Zone {
    /// Judges a host by its spelling alone, with no lookup.
    pub fn of_host(host: &Host<&str>) -> Self {
        match *host {
            Host::Ipv4(address) => Self::of_address(address.into()),
            Host::Ipv6(address) => Self::of_address(address.into()),
            Host::Domain(name) => {
                let name = name.trim_end_matches('.');
                let is_private = !name.contains('.')
                    || PRIVATE_DOMAINS.iter().any(|domain| is_under_domain(name, domain));
                Self::new(METADATA_NAMES.contains(&name), is_private)
            }
        }
    }

    /// Judges an address that a lookup gave. Some proxies answer every lookup with a fake address
    /// and then carry the connection, so their IPv6 ranges are public, as their 198.18.0.0/15 is.
    pub fn of_resolved(address: IpAddr) -> Self {
        let is_fake = matches!(address, IpAddr::V6(address) if matches!(
            address.segments(),
            [0xfc00, 0..0x4000, ..] | [0xfdfe, 0xdcba, 0x9876, ..]
        ));
        if is_fake { Self::Public } else { Self::of_address(address) }
    }

    fn of_address(address: IpAddr) -> Self {
        match unwrapped(address) {
            IpAddr::V4(address) => {
                // These are "this network", and RFC 6598's shared space, which mesh VPNs use.
                let is_special = matches!(address.octets(), [0, ..] | [100, 64..=127, ..]);
                Self::new(
                    address.is_link_local() || METADATA_V4.contains(&address.octets()),
                    is_special || address.is_loopback() || address.is_private(),
                )
            }
            IpAddr::V6(address) => {
                let [first, second, ..] = address.segments();
                let is_metadata = METADATA_V6_PREFIXES.contains(&[first, second]);
                let is_site_local = first & 0xffc0 == 0xfec0;
                Self::new(
                    address.is_unicast_link_local() || is_metadata,
                    address.is_unique_local() || is_site_local,
                )
            }
        }
    }

    fn new(is_forbidden: bool, is_private: bool) -> Self {
        match (is_forbidden, is_private) {
            (true, _) => Self::Forbidden,
            (_, true) => Self::Private,
            _ => Self::Public,
        }
    }
}

/// Whether the URL's host, as it is spelled, is not on the internet.
pub fn is_private(url: &Url) -> bool {
    url.host().is_some_and(|host| Zone::of_host(&host) != Zone::Public)
}

/// Whether a lookup gave addresses, and none of them is on the internet.
pub fn are_private(resolved: &[IpAddr]) -> bool {
    let least_guarded = resolved.iter().copied().map(Zone::of_resolved).min();
    least_guarded.is_some_and(|zone| zone != Zone::Public)
}

/// Whether `name` means this machine, whatever a resolver would say (RFC 6761).
pub fn is_localhost(name: &str) -> bool {
    is_under_domain(name, "localhost")
}

/// The URL's host, if that is an address and not a name.
pub fn literal_address(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

/// Reads a CIDR range, or one address as a range of its own. IPv6 may stand in brackets.
pub fn parse_range(text: &str) -> Option<IpNet> {
    let bare = match text.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
        Some((address, prefix)) if !prefix.starts_with(':') => format!("{address}{prefix}"),
        _ => text.to_owned(),
    };
    bare.parse().ok().or_else(|| bare.parse::<IpAddr>().ok().map(IpNet::from))
}

/// Whether `range` holds `address`, or the IPv4 address that it wraps.
pub fn is_in_range(address: IpAddr, range: &IpNet) -> bool {
    range.contains(&address) || range.contains(&unwrapped(address))
}

/// Takes the IPv4 address out of a compatible, mapped, translated, NAT64 or 6to4 one. `::` and
/// `::1` come out in 0.0.0.0/8.
fn unwrapped(address: IpAddr) -> IpAddr {
    let IpAddr::V6(outer) = address else { return address };
    match outer.segments() {
        [0, 0, 0, 0, 0 | 0xffff, 0 | 0xffff, high, low]
        | [0x64, 0xff9b, .., high, low]
        | [0x2002, high, low, ..] => {
            Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into()
        }
        _ => address,
    }
}
