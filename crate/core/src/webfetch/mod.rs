//! The steps of a call. Only this folder awaits effects.

mod body;
mod context;
mod fetch;
mod file;
mod focus;
mod host;
mod leads;
mod llms;
mod locate;
mod present;
mod prompt;
mod rank;
mod read;
mod search;

pub use search::websearch;

use crate::arguments::Arguments;
use crate::cache::Cache;
use crate::call::Mailbox;
use crate::effect::{Answer, Reader};
use crate::error::Error;
use crate::options::Options;
use crate::reading::{Found, Origin, Reading};
use context::Context;
use host::Host;
use serde_json::Value;
use std::cell::RefCell;
use std::rc::Rc;

pub async fn webfetch(
    mailbox: &Mailbox,
    options: &Options,
    cache: &RefCell<Cache>,
    given: &Value,
    reader: &Reader,
) -> Result<Answer, Error> {
    let arguments = &Arguments::parse(given)?;
    let host = Host::new(mailbox, options, arguments.timeout_seconds);
    let call = &Context { host, options, cache, arguments, reader };
    call.host.permit(&arguments.target.first_urls()).await?;

    let is_later_page = arguments.page.is_some_and(|page| page > 1);
    let walk = is_later_page
        .then(|| cache.borrow_mut().documents.walk(&arguments.essentials.to_string()))
        .flatten();
    let reading = match walk {
        Some(walk) if walk.is_under_way(call.host.now_ms()) && !arguments.refresh => {
            resume(call, &walk.reading).await?
        }
        _ => match locate::locate(call).await? {
            Found::Document(reading) => {
                let mut reading = focus::focus(call, reading).await?;
                if walk.is_some_and(|walk| {
                    walk.reading.converted.fingerprint != reading.converted.fingerprint
                }) {
                    reading
                        .notes
                        .push("The document has changed since its earlier pages were read.".into());
                }
                reading
            }
            Found::File(fetched, failure) => {
                return file::present(call, &fetched, failure.as_deref()).await;
            }
            Found::Blocked(blocked) => return Ok(present::blocked(call, &blocked)),
            Found::NoLlms(reason) => return Ok(present::no_llms(call, &reason)),
        },
    };
    present::document(call, Rc::new(reading)).await
}

/// Takes a later page from the download that gave the earlier ones.
async fn resume(call: &Context<'_>, reading: &Reading) -> Result<Reading, Error> {
    call.host.permit_route(&reading.provenance.route).await?;
    let mut reading = reading.clone();
    reading.provenance.origin = Origin::Cache;
    Ok(reading)
}
