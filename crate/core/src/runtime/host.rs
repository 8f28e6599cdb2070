//! The effects as typed functions, under one deadline, one record of permission and one guard.

use crate::call::Mailbox;
use crate::convert::{ConvertJob, Converted};
use crate::effect::{Effect, Fault, Head, Permission, Reply, Task};
use crate::error::Error;
use crate::options::Options;
use crate::payload::filename::Filename;
use crate::policy::address::{self, Guard};
use crate::policy::permission;
use crate::policy::redirect::Route;
use serde_bytes::ByteBuf;
use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;
use url::Url;

const LOOKUP_PATIENCE_MS: f64 = 5000.0;
const MODEL_PATIENCE_MS: f64 = 30_000.0;

pub struct Host<'a> {
    mailbox: &'a Mailbox,
    options: &'a Options,
    pub guard: Guard,
    timeout_seconds: f64,
    /// On a clock that stands still at prompts, and so runs `waited_ms` late.
    deadline_ms: Cell<f64>,
    waited_ms: Cell<f64>,
    permitted: RefCell<Vec<Url>>,
    resolved: RefCell<Vec<(String, Vec<String>)>>,
}

/// Holds the deadline nearer until it is dropped.
pub struct Hurry<'a> {
    deadline_ms: &'a Cell<f64>,
    usual_ms: f64,
}

impl Drop for Hurry<'_> {
    fn drop(&mut self) {
        self.deadline_ms.set(self.usual_ms);
    }
}

impl<'a> Host<'a> {
    pub fn new(mailbox: &'a Mailbox, options: &'a Options, timeout_seconds: f64) -> Self {
        Self {
            mailbox,
            options,
            guard: Guard { exemptions: options.exemptions() },
            timeout_seconds,
            deadline_ms: Cell::new(mailbox.now_ms() + timeout_seconds * 1000.0),
            waited_ms: Cell::new(0.0),
            permitted: RefCell::default(),
            resolved: RefCell::default(),
        }
    }

    pub fn now_ms(&self) -> f64 {
        self.mailbox.now_ms()
    }

    pub fn remaining_ms(&self) -> f64 {
        self.deadline_ms.get() + self.waited_ms.get() - self.now_ms()
    }

    pub fn hurry(&self, within_ms: f64) -> Hurry<'_> {
        let usual_ms = self.deadline_ms.get();
        self.deadline_ms.set(usual_ms - (self.remaining_ms() - within_ms).max(0.0));
        Hurry { deadline_ms: &self.deadline_ms, usual_ms }
    }

    pub async fn ask(&self, permission: Permission) -> Result<(), Error> {
        let asked_at_ms = self.now_ms();
        let reply = self.mailbox.perform(Effect::Ask { permission }, None).await;
        self.waited_ms.update(|waited| waited + self.now_ms() - asked_at_ms);
        match reply {
            Reply::Ok => Ok(()),
            other => Err(Error::Refused {
                is_personal: permission::is_personal_refusal(&thrown(other).0),
            }),
        }
    }

    /// Asks once for those of `urls` that this call has not asked for.
    pub async fn permit(&self, urls: &[&Url]) -> Result<(), Error> {
        let mut new = urls.to_vec();
        new.retain(|url| !self.permitted.borrow().contains(url));
        for url in &new {
            self.check_address(url, None, &[])?;
        }
        if !new.is_empty() {
            self.ask(permission::for_urls(&new)).await?;
            self.permitted.borrow_mut().extend(new.into_iter().cloned());
        }
        Ok(())
    }

    /// What is stored needs the permissions that downloading it did.
    pub async fn permit_route(&self, route: &Route) -> Result<(), Error> {
        for url in route.hops.iter().map(|hop| &hop.to).chain([&route.end]) {
            self.permit(&[url]).await?;
        }
        Ok(())
    }

    fn check_address(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        resolved: &[String],
    ) -> Result<(), Error> {
        let objection = self.guard.objection(url, referrer, resolved);
        objection.map_or(Ok(()), |reason| Err(Error::Address { url: url.to_string(), reason }))
    }

    fn known_addresses(&self, url: &Url) -> Option<Vec<String>> {
        let resolved = self.resolved.borrow();
        resolved
            .iter()
            .find(|(name, _)| url.domain() == Some(name))
            .map(|(_, addresses)| addresses.clone())
    }

    /// Asks for `url`, and then checks where it leads. A failed lookup is left to `fetch`, which may
    /// have a proxy.
    pub async fn clear(&self, url: &Url, referrer: Option<&Url>) -> Result<(), Error> {
        self.permit(&[url]).await?;
        if let Some(name) =
            address::name_to_resolve(url).filter(|_| self.known_addresses(url).is_none())
        {
            let patience_ms = LOOKUP_PATIENCE_MS.min(self.remaining_ms() / 4.0);
            let addresses =
                match self.timed(Effect::Resolve { name: name.into() }, patience_ms, "").await {
                    Ok(Reply::Addresses(addresses)) => addresses,
                    _ => Vec::new(),
                };
            self.resolved.borrow_mut().push((name.into(), addresses));
        }
        let addresses_of = |url| self.known_addresses(url).unwrap_or_default();
        self.check_address(
            url,
            referrer.filter(|from| !address::are_private(&addresses_of(from))),
            &addresses_of(url),
        )
    }

    /// The only way to a page, so no request can skip the ask or the guard.
    pub async fn get(
        &self,
        url: &Url,
        referrer: Option<&Url>,
        headers: Vec<(String, String)>,
        patience_ms: f64,
    ) -> Result<Head, Error> {
        self.clear(url, referrer).await?;
        self.send(url, headers, None, patience_ms).await
    }

    /// For a search service, whose address no page or model can choose.
    pub async fn post(
        &self,
        url: &Url,
        headers: Vec<(String, String)>,
        body: String,
    ) -> Result<Head, Error> {
        self.send(url, headers, Some(body), f64::MAX).await
    }

    async fn send(
        &self,
        url: &Url,
        headers: Vec<(String, String)>,
        body: Option<String>,
        patience_ms: f64,
    ) -> Result<Head, Error> {
        let effect = Effect::Request { url: url.to_string(), headers, body };
        match self.timed(effect, patience_ms, "waiting for the server to respond").await? {
            Reply::Head(head) => Ok(head),
            other => Err(network_error(url, other)),
        }
    }

    /// Fewer bytes than the least that was wanted mean that the body has ended.
    pub async fn read(&self, url: &Url, wanted: RangeInclusive<usize>) -> Result<Vec<u8>, Error> {
        let effect = Effect::Read { min_bytes: *wanted.start(), max_bytes: *wanted.end() };
        match self.timed(effect, f64::MAX, "reading the body").await? {
            Reply::Chunks(chunks) => {
                Ok(chunks.iter().map(|chunk| chunk.as_slice()).collect::<Vec<_>>().concat())
            }
            other => Err(network_error(url, other)),
        }
    }

    pub async fn close(&self) {
        self.mailbox.perform(Effect::Close, None).await;
    }

    pub async fn pause(&self) {
        self.mailbox.perform(Effect::Pause, None).await;
    }

    pub async fn convert(&self, job: ConvertJob) -> Result<Converted, Error> {
        let is_quick = job.is_quick();
        let reply = self.timed(Effect::Convert { is_quick, job }, f64::MAX, "converting the page");
        let converted = match reply.await? {
            Reply::Converted(packed) => Converted::unpack(packed.into_vec()),
            other => return Err(Error::Conversion(thrown(other).1)),
        };
        if !is_quick {
            self.pause().await;
        }
        Ok(converted)
    }

    /// Each model has its own time, apart from the call's deadline.
    pub async fn prompt(&self, task: Task) -> Result<String, String> {
        match self
            .mailbox
            .perform(Effect::Prompt { task }, Some(self.now_ms() + MODEL_PATIENCE_MS))
            .await
        {
            Reply::Answered(text) => Ok(text),
            Reply::Fault(Fault::TimedOut) => {
                Err(format!("timed out after {} s", MODEL_PATIENCE_MS / 1000.0))
            }
            other => Err(thrown(other).1),
        }
    }

    pub async fn save(
        &self,
        Filename { stem, extension }: Filename,
        bytes: Rc<ByteBuf>,
    ) -> Result<String, Error> {
        let effect = Effect::Save { folder: self.options.binary_dir(), stem, extension, bytes };
        match self.mailbox.perform(effect, None).await {
            Reply::Saved(path) => Ok(path),
            other => Err(Error::Save(thrown(other).1)),
        }
    }

    /// Gives the effect until the deadline, or `patience_ms` if that is sooner.
    async fn timed(
        &self,
        effect: Effect,
        patience_ms: f64,
        activity: &'static str,
    ) -> Result<Reply, Error> {
        let deadline_ms =
            (self.deadline_ms.get() + self.waited_ms.get()).min(self.now_ms() + patience_ms);
        let timeout = Error::Timeout { seconds: self.timeout_seconds, activity };
        if deadline_ms <= self.now_ms() {
            return Err(timeout);
        }
        match self.mailbox.perform(effect, Some(deadline_ms)).await {
            Reply::Fault(Fault::TimedOut) => Err(timeout),
            reply => Ok(reply),
        }
    }
}

/// The code and message of a failed effect.
fn thrown(reply: Reply) -> (String, String) {
    match reply {
        Reply::Fault(Fault::Threw { code, message }) => (code, message),
        _ => panic!("the reply does not match its effect"),
    }
}

fn network_error(url: &Url, reply: Reply) -> Error {
    let (code, message) = thrown(reply);
    Error::network(url.as_str(), &code, &message)
}
