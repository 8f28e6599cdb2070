//! Which redirects are followed without going back to the model.

use super::target::{check, without_fragment};
use crate::effect::{Head, header_text};
use crate::error::Error;
use url::Url;

pub const MAX_REDIRECTS: usize = 10;

#[derive(Debug, Clone)]
pub struct Hop {
    pub status: u16,
    pub from: Url,
    pub to: Url,
}

pub enum Redirect {
    Follow(Hop),
    Block(Hop),
}

/// <https://fetch.spec.whatwg.org/#redirect-status>
pub fn judge(from: &Url, head: &Head) -> Result<Option<Redirect>, Error> {
    let (301..=303 | 307 | 308, Some(location)) = (head.status, head.header("location")) else {
        return Ok(None);
    };
    let mut to = from
        .join(&header_text(location))
        .map_err(|_| Error::BadRedirect { url: from.to_string() })?;
    let hop = |to| Hop { status: head.status, from: from.clone(), to };
    if check(&to).is_ok() && is_same_site(from, &to) {
        return Ok(Some(Redirect::Follow(hop(without_fragment(&to)))));
    }
    // The target is printed, so its secret goes. Both fail only where a URL cannot have one.
    let _ = to.set_username("");
    let _ = to.set_password(None);
    Ok(Some(Redirect::Block(hop(to))))
}

fn is_same_site(from: &Url, to: &Url) -> bool {
    let (old, new) = (from.host_str(), to.host_str());
    let adds_www = |bare, long: Option<&str>| long.and_then(|h| h.strip_prefix("www.")) == bare;
    let upgrades = from.scheme() == "http" && to.scheme() == "https";
    let same_service = (upgrades || from.scheme() == to.scheme()) && from.port() == to.port();
    if old == new {
        upgrades || same_service
    } else {
        same_service && (adds_www(old, new) || adds_www(new, old))
    }
}
