//! A `websearch` call: asks each provider in turn until one answers.

use super::host::Host;
use crate::arguments::websearch::SearchArguments;
use crate::call::Mailbox;
use crate::effect::{Answer, Reader};
use crate::error::Error;
use crate::options::Options;
use crate::policy::permission;
use crate::render::limit;
use crate::search::reply::ReplyReader;
use crate::search::{self, Provider, results};
use serde_json::Value;
use smartfetch_document::text::single_line;

const TIMEOUT_SECONDS: f64 = 25.0;
const MAX_REPLY_BYTES: usize = 5 << 20;

/// The share of the time that a provider gets if another could still be tried.
const SHARE_OF_TIME: f64 = 0.6;

pub async fn websearch(
    mailbox: &Mailbox,
    options: &Options,
    given: &Value,
    reader: &Reader,
) -> Result<Answer, Error> {
    let arguments = SearchArguments::parse(given)?;
    let host = Host::new(mailbox, options, TIMEOUT_SECONDS);
    host.ask(permission::for_search(&arguments.query)).await?;
    let providers = search::order(options.providers(), options.environment);
    let (mut failures, mut has_timed_out) = (Vec::new(), false);
    for (place, &provider) in providers.iter().enumerate() {
        let _hurry =
            (place + 1 < providers.len()).then(|| host.hurry(host.remaining_ms() * SHARE_OF_TIME));
        match texts(&host, options, provider, &arguments).await {
            Ok(texts) => {
                let limit = limit::of(reader, options.max_output_bytes());
                let output = results::render(provider, &texts, &arguments, &failures, limit);
                return Ok(Answer {
                    title: format!("{}: {}", provider.name(), arguments.query),
                    output,
                    attachment: None,
                });
            }
            Err(error) => {
                has_timed_out |= matches!(error, Error::Timeout { .. });
                failures.push(format!("{}: {}", provider.name(), error.into_reason()?));
            }
        }
    }
    let failure = Error::Search(failures.join("; "));
    match has_timed_out {
        true => {
            Ok(Answer { title: arguments.query, output: failure.to_string(), attachment: None })
        }
        false => Err(failure),
    }
}

async fn texts(
    host: &Host<'_>,
    options: &Options,
    provider: Provider,
    arguments: &SearchArguments,
) -> Result<Vec<String>, Error> {
    let url = provider.url(options.endpoint(provider), arguments);
    let head =
        host.post(&url, provider.headers(options.environment), provider.request(arguments)).await?;
    if !(200..300).contains(&head.status) {
        let reason = Error::Status { status: head.status, details: String::new() }.into_reason()?;
        let wait =
            head.header("retry-after").map(|wait| format!(", Retry-After: {}", single_line(wait)));
        return Err(Error::Unusable(reason + &wait.unwrap_or_default()));
    }
    let (mut reader, mut room) = (ReplyReader::default(), MAX_REPLY_BYTES);
    // A stream may stay open after its answer, so each chunk is read as it comes.
    loop {
        let chunk = host.read(&url, 1..=room + 1).await?;
        room = room
            .checked_sub(chunk.len())
            .ok_or_else(|| Error::Unusable("its reply is over the limit of 5 MiB".into()))?;
        if let Some(outcome) = reader.feed(&chunk) {
            // Masked before any cut, which could leave a part of a key.
            let secrets = search::secrets(options.environment);
            return match outcome {
                Ok(texts) => Ok(texts.into_iter().map(|text| secrets.masked(text)).collect()),
                Err(reason) => Err(Error::Unusable(single_line(&secrets.masked(reason)))),
            };
        }
    }
}
