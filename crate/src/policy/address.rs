//! Tells hosts on the developer's own machine or network from public ones.

use std::net::Ipv4Addr;
use url::{Host, Url};

/// Names that public DNS never answers (RFC 6761, RFC 6762 and its appendix G, RFC 8375).
const PRIVATE_SUFFIXES: [&str; 5] = [".localhost", ".local", ".internal", ".lan", ".home.arpa"];

pub fn is_private(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.') || PRIVATE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
        }
        Some(Host::Ipv4(address)) => is_private_v4(address),
        Some(Host::Ipv6(address)) => {
            address.is_loopback()
                || address.is_unspecified()
                || address.is_unique_local()
                || address.is_unicast_link_local()
                || address.to_ipv4_mapped().is_some_and(is_private_v4)
        }
        None => false,
    }
}

fn is_private_v4(address: Ipv4Addr) -> bool {
    // RFC 6598's shared space, which mesh VPNs use.
    let shared = matches!(address.octets(), [100, 64..=127, ..]);
    shared
        || address.is_loopback()
        || address.is_private()
        || address.is_link_local()
        || address.is_unspecified()
}
