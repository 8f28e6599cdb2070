//! The effects as typed functions, under one deadline and one record of permission.

use crate::call::Mailbox;
use crate::convert::{ConvertJob, Converted};
use crate::effect::{Effect, Fault, Head, Reply};
use crate::error::Error;
use crate::payload::filename::Filename;
use crate::policy::permission;
use serde_bytes::ByteBuf;
use std::rc::Rc;
use url::Url;

pub struct Host<'a> {
    mailbox: &'a Mailbox,
    timeout_seconds: f64,
    deadline_ms: f64,
    permitted: Vec<Url>,
}

impl<'a> Host<'a> {
    pub fn new(mailbox: &'a Mailbox, timeout_seconds: f64) -> Self {
        let deadline_ms = mailbox.now_ms() + timeout_seconds * 1000.0;
        Self { mailbox, timeout_seconds, deadline_ms, permitted: Vec::new() }
    }

    pub fn now_ms(&self) -> f64 {
        self.mailbox.now_ms()
    }

    pub fn remaining_ms(&self) -> f64 {
        self.deadline_ms - self.now_ms()
    }

    /// Asks once for those of `urls` that this call has not asked for. A refusal ends the call.
    pub async fn permit(&mut self, urls: &[&Url]) {
        let new: Vec<&Url> =
            urls.iter().copied().filter(|url| !self.permitted.contains(url)).collect();
        if new.is_empty() {
            return;
        }
        let asked_at_ms = self.now_ms();
        self.mailbox.perform(Effect::Ask { permission: permission::for_urls(&new) }, None).await;
        self.deadline_ms += self.now_ms() - asked_at_ms;
        self.permitted.extend(new.into_iter().cloned());
    }

    /// The only way to the network, so no request can skip the ask.
    pub async fn request(
        &mut self,
        url: &Url,
        headers: Vec<(String, String)>,
        patience_ms: f64,
    ) -> Result<Head, Error> {
        self.permit(&[url]).await;
        let effect = Effect::Request { url: url.to_string(), headers };
        match self.timed(effect, patience_ms, "waiting for the server to respond").await? {
            Reply::Head(head) => Ok(head),
            other => Err(network_error(url, other)),
        }
    }

    pub async fn read(
        &self,
        url: &Url,
        max_bytes: usize,
        patience_ms: f64,
    ) -> Result<Vec<u8>, Error> {
        match self.timed(Effect::Read { max_bytes }, patience_ms, "reading the body").await? {
            Reply::Bytes(bytes) => Ok(bytes.into_vec()),
            other => Err(network_error(url, other)),
        }
    }

    pub async fn close(&self) {
        self.mailbox.perform(Effect::Close, None).await;
    }

    pub async fn convert(&self, job: ConvertJob) -> Result<Converted, Error> {
        let effect = Effect::Convert { is_quick: job.is_quick(), job };
        match self.timed(effect, f64::MAX, "converting the page").await? {
            Reply::Converted(packed) => Ok(Converted::unpack(&packed)),
            other => Err(Error::Conversion(thrown(other).1)),
        }
    }

    pub async fn save(&self, name: &Filename, bytes: Rc<ByteBuf>) -> Result<String, Error> {
        let effect =
            Effect::Save { stem: name.stem.clone(), extension: name.extension.clone(), bytes };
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
        let deadline_ms = self.deadline_ms.min(self.now_ms() + patience_ms);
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
