//! Which redirects are followed without going back to the model.

use super::guard::AddressGuard;
use super::target::{check, without_fragment};
use crate::error::Error;
use crate::http::head::{Head, header_text};
use serde::Deserialize;
use url::Url;

const MAX_REDIRECTS: usize = 10;

/// One redirect.
#[derive(Debug, Clone)]
pub struct Hop {
    /// The status of the response that redirected.
    pub status: u16,
    /// The URL that redirected.
    pub from: Url,
    /// The URL that it named.
    pub to: Url,
}

impl Hop {
    /// Takes any user name and password out of the target, so that it can be printed.
    fn without_credentials(mut self) -> Self {
        // These fail only for a URL that cannot hold credentials.
        let _ = self.to.set_username("");
        let _ = self.to.set_password(None);
        self
    }
}

/// How a requested URL led to the URL that answered.
#[derive(Debug, Clone)]
pub struct Route {
    /// The last URL that was requested.
    pub end: Url,
    /// The redirects on the way, in order.
    pub hops: Vec<Hop>,
    /// Whether `https` was used although the call named `http`.
    pub upgraded: bool,
    /// Until when every redirect on the way may be reused without asking again.
    pub fresh_until_ms: f64,
}

impl Route {
    /// A route with no redirect.
    pub fn direct(url: &Url) -> Self {
        Self { end: url.clone(), hops: Vec::new(), upgraded: false, fresh_until_ms: f64::MAX }
    }

    /// Adds a redirect, or fails if there are too many.
    pub fn follow(&mut self, hop: Hop) -> Result<(), Error> {
        if self.hops.len() >= MAX_REDIRECTS {
            return Err(Error::TooManyRedirects {
                limit: MAX_REDIRECTS,
                url: self.end.to_string(),
            });
        }
        self.end = hop.to.clone();
        self.hops.push(hop);
        Ok(())
    }

    /// About how much memory it takes in the cache.
    pub fn bytes(&self) -> usize {
        let bytes = |hop: &Hop| size_of::<Hop>() + hop.from.as_str().len() + hop.to.as_str().len();
        self.end.as_str().len() + self.hops.iter().map(bytes).sum::<usize>()
    }
}

/// How far a redirect, or a URL that a page supplies, may lead.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RedirectPolicy {
    /// Within the origin, from `http` to `https`, and adding or dropping `www.`.
    #[default]
    SameSite,
    /// Within the origin only.
    SameOrigin,
    /// Wherever the permission rules allow.
    Ask,
}

impl RedirectPolicy {
    fn allows(self, from: &Url, to: &Url) -> bool {
        let is_downgrade = from.scheme() == "https" && to.scheme() == "http";
        match self {
            Self::SameSite => is_same_site(from, to),
            Self::SameOrigin => from.origin() == to.origin(),
            Self::Ask => !is_downgrade,
        }
    }
}

/// What to do about a redirect.
pub enum Redirect {
    /// It is followed.
    Follow(Hop),
    /// It is not followed. The text says why the model should not fetch the target either.
    Block(Hop, Option<String>),
}

/// The redirect that a response asks for, if any.
/// <https://fetch.spec.whatwg.org/#redirect-status>
pub fn stated(from: &Url, head: &Head) -> Result<Option<Hop>, Error> {
    let (301..=303 | 307 | 308, Some(location)) = (head.status, head.header("location")) else {
        return Ok(None);
    };
    let to = from
        .join(&header_text(location))
        .map_err(|_| Error::BadRedirect { url: from.to_string() })?;
    Ok(Some(Hop { status: head.status, from: from.clone(), to }))
}

/// Holds a redirect to the policy and the guard. Names are looked up later, at the gate.
pub fn judge(hop: Hop, policy: RedirectPolicy, guard: &AddressGuard) -> Redirect {
    if check(&hop.to).is_ok()
        && policy.allows(&hop.from, &hop.to)
        && guard.objection(&hop.to, &hop.from).is_none()
    {
        return Redirect::Follow(Hop { to: without_fragment(&hop.to), ..hop });
    }
    let hop = hop.without_credentials();
    let problem = check(&hop.to).err().map(|problem| problem.to_string());
    let objection = problem.or_else(|| guard.objection(&hop.to, &hop.from).map(Into::into));
    Redirect::Block(hop, objection)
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
