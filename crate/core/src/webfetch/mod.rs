//! The steps of a `webfetch` call: `locate` chooses a form of the content, which `download` gets
//! and `read` converts; `focus` narrows it to a part; `present` writes what the model reads.

mod context;
mod download;
mod focus;
mod locate;
mod present;
mod read;

pub use focus::{FindOptionJob, FindValueJob};

use crate::arguments::Arguments;
use crate::cache::Cache;
use crate::error::Error;
use crate::loaded::{CacheStatus, LoadedDocument, Located};
use crate::options::Options;
use crate::runtime::caller::Caller;
use crate::runtime::effect::Answer;
use crate::runtime::host::Host;
use crate::runtime::mailbox::Mailbox;
use context::CallContext;
use serde_json::Value;
use std::cell::RefCell;
use std::rc::Rc;

pub async fn run(
    mailbox: Mailbox,
    options: &Options,
    cache: &RefCell<Cache>,
    given: &Value,
    caller: &Caller,
) -> Result<Answer, Error> {
    let arguments = &Arguments::parse(given)?;
    let host = Host::new(mailbox, options, arguments.timeout_seconds);
    let call = &CallContext { host, options, cache, arguments, caller };
    call.host.permit(&arguments.target.first_urls()).await?;

    let session = match arguments.page {
        Some(2..) => cache.borrow_mut().documents.session(&arguments.paging_arguments.to_string()),
        _ => None,
    };
    let loaded = match session {
        Some(session) if session.is_under_way(call.host.now_ms()) && !arguments.refresh => {
            resume(call, &session.loaded).await?
        }
        _ => match locate::locate(call).await? {
            Located::Document(loaded) => {
                let mut loaded = focus::focus(call, loaded).await?;
                let fingerprint = loaded.converted.fingerprint;
                if session.is_some_and(|it| it.loaded.converted.fingerprint != fingerprint) {
                    let note = "The document has changed since its earlier pages were read.";
                    loaded.notes.push(note.into());
                }
                loaded
            }
            Located::File(fetched, failure) => {
                return present::file(call, &fetched, failure.as_ref()).await;
            }
            Located::Blocked(blocked) => return Ok(present::blocked(call, &blocked)),
            Located::NoLlms(reason) => return Ok(present::no_llms(call, &reason)),
        },
    };
    present::document(call, Rc::new(loaded)).await
}

/// Takes a later page from the download that gave the earlier ones.
async fn resume(call: &CallContext<'_>, loaded: &LoadedDocument) -> Result<LoadedDocument, Error> {
    call.host.permit_route(&loaded.provenance.route).await?;
    let mut loaded = loaded.clone();
    loaded.provenance.cache_status = CacheStatus::Hit;
    Ok(loaded)
}
