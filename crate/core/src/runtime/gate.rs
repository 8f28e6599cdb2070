//! The one gate for every request: the user's permission, then the address guard.

use super::effect::{Effect, Permission, Reply};
use super::mailbox::Mailbox;
use crate::error::Error;
use crate::http::address::{self, AddressGuard};
use futures_util::lock::Mutex;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use url::{Origin, Url};

/// What one call has been allowed, and what it has looked up.
pub struct Gate {
    mailbox: Mailbox,
    pub guard: AddressGuard,
    /// Locked during a prompt, so that the user sees one at a time and none twice.
    permitted: Mutex<HashSet<Url>>,
    /// What the user said to each origin that a rendered page asked for.
    origins: RefCell<HashMap<Origin, bool>>,
    resolved: RefCell<HashMap<String, Vec<String>>>,
}

impl Gate {
    pub fn new(mailbox: Mailbox, guard: AddressGuard) -> Self {
        let (permitted, origins, resolved) = Default::default();
        Self { mailbox, guard, permitted, origins, resolved }
    }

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
            self.check_address(url, None, &[])?;
        }
        if !new.is_empty() {
            let urls = new.iter().map(ToString::to_string).collect();
            self.ask(Permission::Webfetch { urls }).await?;
            permitted.extend(new.into_iter().cloned());
        }
        Ok(())
    }

    pub async fn permitted(&self) -> Vec<Url> {
        self.permitted.lock().await.iter().cloned().collect()
    }

    /// Asks for `url`, and then checks where it leads. A lookup that fails or takes longer than
    /// `patience_ms` is left to `fetch`, which may have a proxy.
    pub async fn authorize(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        patience_ms: f64,
    ) -> Result<(), Error> {
        self.permit(&[url]).await?;
        if let Some(name) = self.guard.name_to_resolve(url)
            && !self.resolved.borrow().contains_key(name)
        {
            let addresses = self.look_up(name, patience_ms).await;
            self.resolved.borrow_mut().insert(name.into(), addresses);
        }
        let resolved = self.resolved.borrow();
        let addresses_of = |url: &Url| {
            url.domain().and_then(|name| resolved.get(name)).map_or(&[][..], Vec::as_slice)
        };
        let public_referrer = referrer.filter(|from| !address::are_private(addresses_of(from)));
        self.check_address(url, public_referrer, addresses_of(url))
    }

    /// Asks for `url`, unless this call has an answer for any URL of its origin.
    pub async fn permit_origin(&self, url: &Url) -> Result<(), Error> {
        self.check_address(url, None, &[])?;
        let (permitted, origin) = (self.permitted.lock().await, url.origin());
        if permitted.iter().any(|other| other.origin() == origin) {
            return Ok(());
        }
        if !self.origins.borrow().contains_key(&origin) {
            let answer = self.ask(Permission::Webfetch { urls: vec![url.to_string()] }).await;
            self.origins.borrow_mut().insert(origin.clone(), answer.is_ok());
        }
        let is_permitted = self.origins.borrow()[&origin];
        if is_permitted { Ok(()) } else { Err(Error::Refused { is_personal: false }) }
    }

    /// For a request of a rendered `page`. Its script can read the response and send it on, so this
    /// is stricter than `authorize`: only its URL makes a page private, since its owner answers for
    /// its name, and a name that no certificate vouches for is looked up each time.
    pub async fn authorize_for_page(
        &self,
        url: &Url,
        page: &Url,
        patience_ms: f64,
    ) -> Result<(), Error> {
        self.check_address(url, Some(page), &[])?;
        self.permit_origin(url).await?;
        let (is_own_host, is_secure) = (url.host() == page.host(), url.scheme() == "https");
        let Some(name) = url.domain().filter(|name| *name != "localhost") else { return Ok(()) };
        if is_own_host && self.guard.name_to_resolve(url).is_none() {
            return Ok(());
        }
        let earlier = self.resolved.borrow().get(name).cloned();
        let stays_private = is_own_host && earlier.as_deref().is_some_and(address::are_private);
        let addresses = match earlier {
            Some(addresses) if is_secure => addresses,
            _ => self.look_up(name, patience_ms).await,
        };
        let comes_from_outside = !address::is_private(page) && !stays_private;
        let objection = self.guard.zone_objection(url, comes_from_outside, &addresses);
        self.resolved.borrow_mut().entry(name.into()).or_insert(addresses);
        objection.map_or(Ok(()), |reason| Err(Error::Address { url: url.to_string(), reason }))
    }

    async fn look_up(&self, name: &str, patience_ms: f64) -> Vec<String> {
        let effect = Effect::Resolve { name: name.into() };
        match self.mailbox.perform(effect, self.mailbox.clock_ms() + patience_ms).await {
            Some(Reply::Addresses(addresses)) => addresses,
            _ => Vec::new(),
        }
    }

    fn check_address(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        resolved: &[String],
    ) -> Result<(), Error> {
        if let Some(reason) = self.guard.broken_rule(url) {
            return Err(Error::UrlRule { url: url.to_string(), reason });
        }
        let objection = self.guard.objection(url, referrer, resolved);
        objection.map_or(Ok(()), |reason| Err(Error::Address { url: url.to_string(), reason }))
    }
}
