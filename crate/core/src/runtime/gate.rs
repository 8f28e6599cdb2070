//! The one gate for every request: the user's permission, then the address guard.
//!
//! A name is looked up at most once in a call, and requests over plain `http` connect to the
//! addresses of that lookup. So a name cannot pass the guard with one address and then lead to
//! another.

use super::effect::{Connection, Effect, Permission, Reply};
use super::mailbox::Mailbox;
use crate::error::Error;
use crate::http::address::{are_private, is_localhost, is_private};
use crate::http::guard::AddressGuard;
use crate::http::proxy::Proxies;
use crate::http::route::Hop;
use crate::options::Options;
use futures_util::lock::Mutex;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use url::{Origin, Url};

/// What one call has been allowed, and what it has looked up.
pub struct Gate {
    mailbox: Mailbox,
    /// The options that limit where requests go.
    pub guard: AddressGuard,
    proxies: Proxies,
    /// Whether strangers chose the call's URLs, so that not even the first may be private.
    pub is_for_strangers: bool,
    /// It is locked during a prompt, so that the user sees one at a time and none twice.
    permitted: Mutex<HashSet<Url>>,
    /// The URLs that a rendered page was allowed to request.
    page_urls: RefCell<HashSet<Url>>,
    /// The origins that the user turned down at a prompt for a rendered page.
    declined_origins: RefCell<HashSet<Origin>>,
    /// The addresses of each name. There are none where the lookup failed or took too long.
    resolved: RefCell<HashMap<String, Vec<IpAddr>>>,
    /// The names that this call was allowed to read although all their addresses are private.
    private_names: RefCell<HashSet<String>>,
}

impl Gate {
    /// Makes the gate of a new call.
    pub fn new(mailbox: Mailbox, options: &Options) -> Self {
        let (guard, proxies) = (options.guard(), options.proxies());
        let (permitted, page_urls, declined_origins, resolved, private_names) = Default::default();
        Self {
            mailbox,
            guard,
            proxies,
            is_for_strangers: false,
            permitted,
            page_urls,
            declined_origins,
            resolved,
            private_names,
        }
    }

    /// Asks the host for a permission, and waits as long as the user takes.
    pub async fn ask(&self, permission: Permission) -> Result<(), Error> {
        match self.mailbox.perform(Effect::Ask { permission }, f64::INFINITY).await {
            Some(Reply::Ok) => Ok(()),
            Some(Reply::Refused { is_personal }) => Err(Error::Refused { is_personal }),
            _ => Err(Error::Refused { is_personal: false }),
        }
    }

    /// Asks once for those of `urls` that this call has not asked for.
    pub async fn permit(&self, urls: &[&Url]) -> Result<(), Error> {
        let mut permitted = self.permitted.lock().await;
        let mut new = urls.to_vec();
        new.retain(|url| !permitted.contains(url));
        for url in &new {
            self.check(url, false, &[])?;
        }
        if !new.is_empty() {
            let urls = new.iter().map(ToString::to_string).collect();
            self.ask(Permission::Webfetch { urls }).await?;
            permitted.extend(new.into_iter().cloned());
        }
        Ok(())
    }

    /// The URLs that the user has allowed for this call.
    pub async fn permitted(&self) -> Vec<Url> {
        self.permitted.lock().await.iter().cloned().collect()
    }

    /// Asks for `url`, and then checks where it leads. `referrer` is the page or redirect that
    /// supplied it, and `timeout_ms` is the time that a lookup may take.
    pub async fn authorize(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        timeout_ms: f64,
    ) -> Result<(), Error> {
        self.permit(&[url]).await?;
        let addresses = if self.guard.needs_lookup(url) || self.is_for_strangers {
            self.resolve(url, timeout_ms).await
        } else {
            Vec::new()
        };
        let comes_from_outside =
            referrer.is_some_and(|from| !self.is_private(from) && from.host() != url.host());
        self.check(url, comes_from_outside, &addresses)?;
        if are_private(&addresses) {
            self.private_names.borrow_mut().extend(url.domain().map(Into::into));
        }
        Ok(())
    }

    /// Authorizes a request that is about to be sent, and says how it is to connect.
    pub async fn admit(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        timeout_ms: f64,
    ) -> Result<Connection, Error> {
        self.authorize(url, referrer, timeout_ms).await?;
        if (referrer.is_some() || self.is_for_strangers) && url.scheme() == "http"
            || !self.guard.allows_private
        {
            self.require_addresses(url)?;
        }
        Ok(self.connection(url))
    }

    /// Asks for a URL that a rendered page requests. No refusal of it ends the call.
    pub async fn permit_for_page(&self, url: &Url) -> Result<(), Error> {
        self.check(url, false, &[])?;
        let permitted = self.permitted.lock().await;
        if permitted.contains(url) || self.page_urls.borrow().contains(url) {
            return Ok(());
        }
        if !self.declined_origins.borrow().contains(&url.origin()) {
            match self.ask(Permission::PageRequest { url: url.to_string() }).await {
                Ok(()) => {
                    self.page_urls.borrow_mut().insert(url.clone());
                    return Ok(());
                }
                Err(Error::Refused { is_personal: true }) => {
                    self.declined_origins.borrow_mut().insert(url.origin());
                }
                Err(_) => {}
            }
        }
        Err(Error::Refused { is_personal: false })
    }

    /// Like [`Self::admit`], for a request of a rendered `page`. Its script can read the response
    /// and send it on, so this is stricter: other hosts are looked up over `https` too, and a page
    /// whose name merely resolves to a private address may reach only its own host there.
    pub async fn admit_for_page(
        &self,
        url: &Url,
        page: &Url,
        timeout_ms: f64,
    ) -> Result<Connection, Error> {
        let (is_own_host, is_public_page) = (url.host() == page.host(), !is_private(page));
        self.check(url, is_public_page && !is_own_host, &[])?;
        self.permit_for_page(url).await?;
        if self.guard.needs_lookup(url) || (is_public_page && !is_own_host) {
            let addresses = self.resolve(url, timeout_ms).await;
            let stays_private = is_own_host && self.was_read_as_private(page);
            self.check(url, is_public_page && !stays_private, &addresses)?;
            // A range in `deny_urls` alone does not make a certificate worth less.
            let is_vouched_for = url.scheme() == "https" && (is_own_host || !is_public_page);
            if !is_vouched_for || !self.guard.allows_private {
                self.require_addresses(url)?;
            }
        }
        Ok(self.connection(url))
    }

    /// Says why the model should not be told to fetch the target of a redirect that was not
    /// followed. A URL that the model names may be private, so its name is looked up here.
    pub async fn objection_to(
        &self,
        Hop { from, to, .. }: &Hop,
        timeout_ms: f64,
    ) -> Option<&'static str> {
        let addresses = self.resolve(to, timeout_ms).await;
        if to.scheme() == "http" && self.require_addresses(to).is_err() {
            return Some("its host name could not be looked up");
        }
        let objection = |comes_from_outside| {
            let broken_rule = self.guard.broken_rule(to, &addresses);
            broken_rule.or_else(|| self.guard.zone_objection(to, comes_from_outside, &addresses))
        };
        objection(true)?;
        // One server of an intranet may well redirect to another.
        objection(!is_private(from) && !are_private(&self.resolve(from, timeout_ms).await))
    }

    /// Whether `url` is private by its host, or by a lookup that this call has made.
    pub fn is_private(&self, url: &Url) -> bool {
        is_private(url) || self.was_read_as_private(url)
    }

    /// How a request for `url` connects, by the proxy variables and any lookup of its name.
    pub fn connection(&self, url: &Url) -> Connection {
        let addresses = self.known_addresses(url).unwrap_or_default();
        if let Some(proxy) = self.proxies.for_url(url, &addresses) {
            return Connection::Proxy(proxy.clone());
        }
        // Over `https`, a server at any other address would lack the name's certificate.
        let mut addresses = if url.scheme() == "http" { addresses } else { Vec::new() };
        // They are tried in turn, and a broken IPv6 route can hang where a missing IPv4 one fails.
        addresses.sort_by_key(IpAddr::is_ipv6);
        Connection::Direct {
            addresses: addresses.iter().map(ToString::to_string).collect(),
            bypasses_proxy: self.proxies.is_any_set(),
        }
    }

    /// Fails if the lookup of the URL's name did, since `fetch` would look it up again and might
    /// get any address. A proxy does its own lookups, often for names that this machine cannot see.
    fn require_addresses(&self, url: &Url) -> Result<(), Error> {
        let has_failed = self.known_addresses(url).is_some_and(|addresses| addresses.is_empty());
        if has_failed && self.proxies.for_url(url, &[]).is_none() && !self.guard.is_exempt(url) {
            return Err(Error::network(url.as_str(), "ENOTFOUND", ""));
        }
        Ok(())
    }

    /// Whether `url` is known to have come from a private server although its name looks public.
    /// Over `https` that is not known, since the connection is not held to the lookup's addresses.
    fn was_read_as_private(&self, url: &Url) -> bool {
        url.scheme() == "http"
            && url.domain().is_some_and(|name| self.private_names.borrow().contains(name))
    }

    fn known_addresses(&self, url: &Url) -> Option<Vec<IpAddr>> {
        self.resolved.borrow().get(url.domain()?).cloned()
    }

    /// The addresses of the URL's name. There are none for a host that needs no lookup.
    async fn resolve(&self, url: &Url, timeout_ms: f64) -> Vec<IpAddr> {
        let Some(name) = url.domain().filter(|name| !is_localhost(name)) else { return Vec::new() };
        if let Some(addresses) = self.known_addresses(url) {
            return addresses;
        }
        let effect = Effect::Resolve { name: name.into() };
        let texts = match self.mailbox.perform(effect, self.mailbox.clock_ms() + timeout_ms).await {
            Some(Reply::Addresses(texts)) => texts,
            _ => Vec::new(),
        };
        // An IPv6 address may end in `%` and the name of an interface.
        let addresses = texts.iter().filter_map(|text| text.split('%').next()?.parse().ok());
        // Of two lookups that were under way together, the first to end holds for both.
        self.resolved.borrow_mut().entry(name.into()).or_insert(addresses.collect()).clone()
    }

    fn check(&self, url: &Url, comes_from_outside: bool, resolved: &[IpAddr]) -> Result<(), Error> {
        if let Some(reason) = self.guard.broken_rule(url, resolved) {
            return Err(Error::UrlRule { url: url.to_string(), reason });
        }
        let comes_from_outside = comes_from_outside || self.is_for_strangers;
        let objection = self.guard.zone_objection(url, comes_from_outside, resolved);
        objection.map_or(Ok(()), |reason| Err(Error::Address { url: url.to_string(), reason }))
    }
}
