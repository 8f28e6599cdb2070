//! The steps of a `webfetch` call: `locate` chooses a form of the content, which `fetch` gets
//! and converts; `focus` narrows it to a part; `present` writes what the model reads.
//! For a whole site, `crawl` takes the place of `locate` and `focus`.

mod context;
mod crawl;
mod error_page;
mod focus;
mod locate;
mod present;
mod render;

pub use crawl::SurveyJob;
pub use focus::{FindOptionJob, FindValueJob};
pub use locate::{NearestLinksJob, SourceLinesJob};
pub use render::SourceMapJob;

use crate::arguments::{Arguments, QueryScope};
use crate::cache::Cache;
use crate::error::Error;
use crate::fetch::{Fetcher, local};
use crate::loaded::{CacheStatus, LoadedDocument, Located};
use crate::options::Options;
use crate::runtime::caller::Caller;
use crate::runtime::effect::Answer;
use crate::runtime::host::Host;
use crate::runtime::mailbox::Mailbox;
use context::CallContext;
use crawl::Crawled;
use serde_json::Value;
use std::cell::RefCell;
use std::rc::Rc;

const CHANGED: &str = "The document has changed since its earlier pages were read.";

pub async fn run(
    mailbox: Mailbox,
    options: &Options,
    cache: &RefCell<Cache>,
    given: &Value,
    caller: &Caller,
) -> Result<Answer, Error> {
    let arguments = &match &caller.file_url {
        Some(url) => Arguments::for_file(given, url)?,
        None => Arguments::parse(given)?,
    };
    let host = Host::new(mailbox, options, arguments.timeout_seconds).refreshing(arguments.refresh);
    let cookies = &RefCell::default();
    let wanted = &context::fetch_options(arguments);
    let fetcher = Fetcher { host, options, cache, cookies, wanted, caller };
    let call = &CallContext { fetcher, arguments };
    let result = match answer(call).await {
        Err(error) => Err(error_page::explained(call, error).await),
        answered => answered,
    };
    let answer = result.map_err(|error| match (&error, &arguments.unknown_names_note) {
        // A 401 or a 405 would otherwise seem to answer the `headers` or `method` that were given.
        (Error::Status { .. }, Some(note)) => Error::Unusable(format!("{error}\n\n{note}")),
        _ => error,
    })?;
    Ok(Answer { output: call.masked_output(answer.output).await, ..answer })
}

async fn answer(call: &CallContext<'_>) -> Result<Answer, Error> {
    let (cache, arguments) = (call.cache, call.arguments);
    let is_file = call.caller.file_url.is_some();
    if !is_file {
        locate::permit(call).await?;
    }

    let identity = &arguments.paging_arguments.to_string();
    let is_later_page = matches!(arguments.page, Some(2..));
    let session = if is_later_page { cache.borrow_mut().documents.session(identity) } else { None };
    let mut loaded = match session {
        Some(session) if session.is_under_way(call.host.now_ms()) && !arguments.refresh => {
            let loaded = resume(call, &session.loaded).await?;
            if error_page::is_error_page(&loaded) {
                return Err(error_page::continued(call, loaded).await);
            }
            loaded
        }
        _ => {
            let located = match arguments.scope {
                _ if is_file => local::read(call).await?,
                QueryScope::Page => locate::locate(call).await?,
                QueryScope::Site => match crawl::read(call).await? {
                    Crawled::Site(crawl, stop) => return present::site(call, &crawl, stop).await,
                    Crawled::NoSite(located) => *located,
                },
            };
            match located {
                Located::Document(loaded) => focus::focus(call, loaded).await?,
                Located::File(fetched, failure) => {
                    return present::file(call, &fetched, failure.as_ref()).await;
                }
                Located::Blocked(mut blocked) => {
                    if blocked.objection.is_none() {
                        blocked.objection =
                            call.host.objection_to(blocked.hop()).await.map(Into::into);
                    }
                    return Ok(present::blocked(call, &blocked));
                }
                Located::NoLlms(reason) => return Ok(present::no_llms(call, &reason)),
            }
        }
    };
    if !is_later_page {
        cache.borrow_mut().documents.forget_version(identity);
    }
    let fingerprint = loaded.converted.fingerprint;
    let has_changed = cache.borrow_mut().documents.mixes_versions(identity, fingerprint);
    if has_changed && !loaded.notes.iter().any(|note| note == CHANGED) {
        loaded.notes.push(CHANGED.into());
    }
    match present::document(call, Rc::new(loaded)).await {
        Err(Error::PastTheEnd { count, .. }) if has_changed => Err(Error::Shortened { count }),
        other => other,
    }
}

/// Takes a later page from the download that gave the earlier ones.
async fn resume(call: &CallContext<'_>, loaded: &LoadedDocument) -> Result<LoadedDocument, Error> {
    call.host.permit(&Vec::from_iter(&loaded.sources)).await?;
    call.host.permit_route(&loaded.provenance.route).await?;
    let mut loaded = loaded.clone();
    loaded.provenance.cache_status = CacheStatus::Hit;
    Ok(loaded)
}
