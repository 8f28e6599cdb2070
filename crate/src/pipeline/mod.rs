//! The steps of a call. Only this folder awaits effects.

mod answer;
mod body;
mod fetch;
mod host;

use crate::arguments::Arguments;
use crate::cache::Cache;
use crate::call::Mailbox;
use crate::effect::{Answer, Reader};
use crate::error::Error;
use crate::payload::Wants;
use fetch::{Fetcher, Outcome};
use host::Host;
use serde_json::Value;
use std::cell::RefCell;

pub async fn webfetch(
    mailbox: &Mailbox,
    cache: &RefCell<Cache>,
    given: &Value,
    reader: Reader,
) -> Result<Answer, Error> {
    let arguments = Arguments::parse(given)?;
    let wants = Wants {
        format: arguments.format,
        save_binary: arguments.save_binary,
        reads_images: reader.reads_images,
    };
    let mut host = Host::new(mailbox, arguments.timeout_seconds);
    let fetcher = Fetcher { host: &mut host, cache, arguments: &arguments, wants };
    match fetcher.fetch().await? {
        Outcome::Fetched(fetched) => answer::fetched(&host, &arguments, wants, &fetched).await,
        Outcome::Blocked(route) => Ok(answer::blocked(&arguments, &route)),
    }
}
