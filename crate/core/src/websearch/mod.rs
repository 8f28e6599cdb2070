//! A `websearch` call: `providers` gets the results, and `output` writes them.

mod output;
mod providers;
pub mod reply;
mod results;

pub(crate) use providers::{ResultsJob, secrets};

use crate::arguments::websearch::SearchArguments;
use crate::cache::Cache;
use crate::error::Error;
use crate::options::Options;
use crate::output::limit;
use crate::runtime::caller::Caller;
use crate::runtime::effect::Answer;
use crate::runtime::host::Host;
use crate::runtime::mailbox::Mailbox;
use providers::Searcher;
use serde_json::Value;
use std::cell::RefCell;

const TIMEOUT_SECONDS: f64 = 25.0;

pub(crate) async fn run(
    mailbox: Mailbox,
    options: &Options,
    cache: &RefCell<Cache>,
    given: &Value,
    caller: &Caller,
) -> Result<Answer, Error> {
    let search = &SearchArguments::parse(given)?;
    let host = &Host::new(mailbox, options, TIMEOUT_SECONDS);
    host.permit_search(&search.query).await?;
    let (title, output) = match (Searcher { host, options, cache, caller, search }).find().await {
        Ok(found) => (
            format!("{}: {}", found.source, search.query),
            output::write(&found, search, limit::of(caller, options)),
        ),
        Err(error @ Error::Search { has_timed_out: true, .. })
            if !caller.is_search_timeout_error =>
        {
            (search.query.clone(), error.to_string())
        }
        Err(error) => return Err(error),
    };
    Ok(Answer { title, output, attachment: None })
}
