//! A `websearch` call: asks each provider in turn until one answers.

mod provider;
pub mod reply;
mod results;

pub(crate) use results::ResultsJob;

use crate::arguments::websearch::SearchArguments;
use crate::error::Error;
use crate::http::secrets::Secrets;
use crate::options::{Options, Provider};
use crate::output::limit;
use crate::runtime::caller::Caller;
use crate::runtime::effect::Answer;
use crate::runtime::host::Host;
use crate::runtime::mailbox::Mailbox;
use results::SearchProgress;
use serde_bytes::ByteBuf;
use serde_json::Value;
use std::rc::Rc;

const TIMEOUT_SECONDS: f64 = 25.0;
const MAX_REPLY_BYTES: usize = 5 << 20;
const MAX_READ_BYTES: usize = 1 << 20;

/// The share of the time that a provider gets if another could still be tried.
const SHARE_OF_TIME: f64 = 0.6;

pub(crate) fn secrets(options: &Options) -> Secrets {
    let mut secrets = Secrets::default();
    options.websearch.keys.values().for_each(|key| secrets.add(key));
    secrets
}

pub(crate) async fn run(
    mailbox: Mailbox,
    options: &Options,
    given: &Value,
    caller: &Caller,
) -> Result<Answer, Error> {
    let arguments = SearchArguments::parse(given)?;
    let host = Host::new(mailbox, options, TIMEOUT_SECONDS);
    host.permit_search(&arguments.query).await?;
    let chosen = [&options.websearch.providers, &caller.search_providers];
    let chosen = chosen.into_iter().find(|providers| !providers.is_empty());
    let providers = chosen.map_or(&[Provider::Exa, Provider::Parallel][..], Vec::as_slice);
    let (mut failures, mut has_timed_out) = (Vec::new(), false);
    for (place, &provider) in providers.iter().enumerate() {
        let share = if place + 1 < providers.len() { SHARE_OF_TIME } else { 1.0 };
        let limit = limit::of(caller, options);
        let job = ResultsJob {
            provider,
            search: arguments.clone(),
            failures: failures.clone(),
            limit: (limit.bytes, limit.line_ends),
            secrets: secrets(options),
            has_ended: false,
        };
        match results(&host.within(host.remaining_ms() * share), options, job).await {
            Ok(output) => {
                let title = format!("{}: {}", provider.name(), arguments.query);
                return Ok(Answer { title, output, attachment: None });
            }
            Err(error) => {
                has_timed_out |= matches!(error, Error::Timeout { .. });
                failures.push(format!("{}: {}", provider.name(), error.into_reason()?));
            }
        }
    }
    let failure = Error::Search(failures.join("; "));
    if has_timed_out && !caller.is_search_timeout_error {
        return Ok(Answer {
            title: arguments.query,
            output: failure.to_string(),
            attachment: None,
        });
    }
    Err(failure)
}

async fn results(host: &Host, options: &Options, mut job: ResultsJob) -> Result<String, Error> {
    let (provider, settings) = (job.provider, &options.websearch);
    let url = provider.url(settings.endpoints.get(&provider), &job.search);
    let headers = provider.headers(settings.keys.get(&provider));
    let response =
        host.send_to_provider(&url, headers, Some(provider.request(&job.search))).await?;
    let status = response.head.status;
    if !(200..300).contains(&status) {
        let error = Error::of_status(status);
        let wait = response.head.retry_after().map(|wait| format!(", Retry-After: {wait}"));
        return Err(Error::Unusable(error.into_reason()? + &wait.unwrap_or_default()));
    }
    let mut body = Rc::new(ByteBuf::new());
    // A stream may stay open after its answer, so the reply is looked at after each event.
    loop {
        let (known, chunk) = (body.len(), host.read(&response, 1..=MAX_READ_BYTES).await?);
        if known + chunk.len() > MAX_REPLY_BYTES {
            return Err(Error::Unusable("its reply is over the limit of 5 MiB".into()));
        }
        Rc::make_mut(&mut body).extend_from_slice(&chunk);
        job.has_ended = chunk.is_empty();
        if job.has_ended || reply::has_blank_line(&body[known.saturating_sub(1)..]) {
            match host.work(job.clone(), body.clone()).await? {
                SearchProgress::Results(output) => return Ok(output),
                SearchProgress::Failed(reason) => return Err(Error::Unusable(reason)),
                SearchProgress::Unfinished => {}
            }
        }
    }
}
