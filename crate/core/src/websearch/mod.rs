//! A `websearch` call: `providers` gets the results, and `output` writes them. With `read`,
//! `pages` reads the best of them, and `passages` writes what they say.

mod output;
mod pages;
mod passages;
mod providers;
pub mod reply;
mod results;

pub(crate) use providers::{HostResultsJob, ResultsJob, secrets};

use crate::arguments::websearch::SearchArguments;
use crate::cache::Cache;
use crate::error::Error;
use crate::options::{MIN_OUTPUT_BYTES, Options};
use crate::output::builder::{OutputBuilder, View};
use crate::output::limit;
use crate::runtime::caller::Caller;
use crate::runtime::effect::Answer;
use crate::runtime::host::Host;
use crate::runtime::mailbox::Mailbox;
use pages::PageReader;
use providers::Searcher;
use serde_json::Value;
use smartfetch_document::Format;
use smartfetch_document::marks::Tool;
use smartfetch_document::paging::Size;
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
    let host = &Host::new(mailbox.clone(), options, TIMEOUT_SECONDS);
    host.permit_search(&search.query).await?;
    let found = match (Searcher { host, options, cache, caller, search }).find().await {
        Err(error @ Error::Search { has_timed_out: true, .. })
            if !caller.is_search_timeout_error =>
        {
            let (title, output) = (search.query.clone(), error.to_string());
            return Ok(Answer { title, output, attachment: None });
        }
        other => other?,
    };
    let (results, limit) = (&found.listing.results, limit::of(caller, options));
    let output = if search.reads_pages && results.iter().any(|result| result.url.is_some()) {
        let refresh = search.wants_fresh_pages;
        let host =
            Host::for_strangers(mailbox, options, pages::TIMEOUT_SECONDS).refreshing(refresh);
        let reader = PageReader { host, options, cache, caller, refresh };
        let (readings, pace) = (reader.read(results).await, &reader.host.pace());
        passages::write(builder(search, limit), &found, &readings, &search.wordings, pace).await?
    } else {
        output::write(&found, search, limit)
    };
    Ok(Answer { title: format!("{}: {}", found.source, search.query), output, attachment: None })
}

/// A result of passages that has one page and no frontmatter.
fn builder(search: &SearchArguments, limit: Size) -> OutputBuilder {
    let view = View {
        tool: Tool::Websearch,
        format: Format::Markdown,
        include_metadata: false,
        has_pages: false,
        page: 1,
        max_bytes: None,
        is_command: false,
        unknown_names_note: search.unknown_names_note.clone(),
    };
    let asked_bytes = search.max_characters.unwrap_or(usize::MAX).max(MIN_OUTPUT_BYTES);
    OutputBuilder::new(view, limit.at_most(asked_bytes))
}
