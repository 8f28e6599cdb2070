//! The one gate for every request: the user's permission, then the address guard.

use super::effect::{Effect, Permission, Reply};
use super::mailbox::Mailbox;
use crate::error::Error;
use crate::http::address::{self, AddressGuard};
use futures_util::lock::Mutex;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use url::Url;

/// What one call has been allowed, and what it has looked up.
pub struct Gate {
    mailbox: Mailbox,
    pub guard: AddressGuard,
    /// Locked during a prompt, so that the user sees one at a time and none twice.
    permitted: Mutex<HashSet<Url>>,
    resolved: RefCell<HashMap<String, Vec<String>>>,
}

impl Gate {
    pub fn new(mailbox: Mailbox, guard: AddressGuard) -> Self {
        Self { mailbox, guard, permitted: Mutex::default(), resolved: RefCell::default() }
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
            let effect = Effect::Resolve { name: name.into() };
            let deadline_ms = self.mailbox.clock_ms() + patience_ms;
            let addresses = match self.mailbox.perform(effect, deadline_ms).await {
                Some(Reply::Addresses(addresses)) => addresses,
                _ => Vec::new(),
            };
            self.resolved.borrow_mut().insert(name.into(), addresses);
        }
        let resolved = self.resolved.borrow();
        let addresses_of = |url: &Url| {
            url.domain().and_then(|name| resolved.get(name)).map_or(&[][..], Vec::as_slice)
        };
        let public_referrer = referrer.filter(|from| !address::are_private(addresses_of(from)));
        self.check_address(url, public_referrer, addresses_of(url))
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
