//! Sends one provider its request, keeps to its rate limit, and explains its failures.

use super::job::ResultsJob;
use super::provider::{Cause, Inquiry, ProviderRequest, Refusal};
use super::{Searcher, list, secrets};
use crate::error::Error;
use crate::options::Provider;
use crate::runtime::host::Response;
use crate::websearch::reply;
use crate::websearch::results::Listing;
use serde_bytes::ByteBuf;
use smartfetch_http::date;
use std::rc::Rc;
use url::Url;

const MAX_REPLY_BYTES: usize = 5 << 20;
const MAX_READ_BYTES: usize = 1 << 20;
const MAX_ERROR_BYTES: usize = 64 << 10;

/// The status is already known, so the body of an error is not worth the whole deadline.
const ERROR_BODY_TIMEOUT_MS: f64 = 2000.0;

/// A provider that asks for a wait this short is asked again after it.
const MAX_WAIT_MS: f64 = 2000.0;
const MAX_ATTEMPTS: usize = 3;

/// Returns the provider's results, or an error whose text names the cause and the cure.
pub async fn ask(searcher: Searcher<'_>, provider: Provider) -> Result<Listing, Error> {
    let Searcher { host, cache, .. } = searcher;
    let mut attempts = 0;
    loop {
        let wait_ms = cache.borrow().searches.wait_ms(provider, host.now_ms());
        if wait_ms > MAX_WAIT_MS {
            let refusal = Refusal::new(Cause::RateLimit, "");
            return Err(explained(searcher, provider, None, &refusal));
        }
        let ProviderRequest { url, headers, body } = request(searcher, provider)?;
        host.wait(wait_ms).await;
        let response = host.send_to_provider(&url, headers, body).await?;
        let refusal = match read(searcher, provider, &response).await? {
            Ok(listing) => return Ok(listing),
            Err(refusal) => refusal,
        };
        attempts += 1;
        let in_head = (list::client(provider).wait_ms)(&response.head, host.now_ms());
        let is_busy = matches!(refusal.cause, Cause::RateLimit) || response.head.status == 503;
        let wait_ms =
            in_head.or(refusal.wait_seconds.map(|seconds| seconds * 1000.0)).filter(|_| is_busy);
        if let Some(wait_ms) = wait_ms {
            cache.borrow_mut().searches.back_off(provider, host.now_ms(), wait_ms);
        }
        if attempts == MAX_ATTEMPTS || wait_ms.is_none_or(|wait_ms| wait_ms > MAX_WAIT_MS) {
            return Err(explained(searcher, provider, Some(response.head.status), &refusal));
        }
    }
}

fn request(searcher: Searcher, provider: Provider) -> Result<ProviderRequest, Error> {
    let (Searcher { host, options, caller, search, .. }, client) =
        (searcher, list::client(provider));
    let key = options.websearch.keys.get(&provider).map(String::as_str);
    if client.needs_key && key.is_none() {
        return Err(explained(searcher, provider, None, &Refusal::new(Cause::Key, "")));
    }
    let usual = || Url::parse(client.endpoint?).ok();
    let endpoint =
        options.websearch.endpoints.get(&provider).cloned().or_else(usual).ok_or_else(|| {
            let name = client.name.to_lowercase();
            Error::Unusable(format!(
                "it has no address, so set the option websearch.endpoints.{name}"
            ))
        })?;
    let request = (client.request)(Inquiry { search, endpoint, key, now_ms: host.now_ms() });
    // An endpoint of the user's own may be behind a proxy that wants credentials.
    let is_own = options.websearch.endpoints.contains_key(&provider);
    let configured = if is_own { options.headers_for(&request.url) } else { Vec::new() };
    let request = request.header("user-agent", &caller.user_agent);
    Ok(configured.into_iter().fold(request, |request, (name, value)| request.header(name, value)))
}

async fn read(
    Searcher { host, options, search, .. }: Searcher<'_>,
    provider: Provider,
    response: &Response,
) -> Result<Result<Listing, Refusal>, Error> {
    let status = response.head.status;
    let job = |has_ended| ResultsJob {
        provider,
        search: search.clone(),
        status,
        secrets: secrets(options),
        has_ended,
    };
    let mut body = Rc::new(ByteBuf::new());
    loop {
        let known = body.len();
        let (chunk, has_ended) = if (200..300).contains(&status) {
            let chunk = host.read(response, 1..=MAX_READ_BYTES).await?;
            let has_ended = chunk.is_empty();
            (chunk, has_ended)
        } else {
            let hurried = host.within(ERROR_BODY_TIMEOUT_MS);
            (
                hurried.read(response, MAX_ERROR_BYTES..=MAX_ERROR_BYTES).await.unwrap_or_default(),
                true,
            )
        };
        if known + chunk.len() > MAX_REPLY_BYTES {
            return Err(Error::Unusable("its reply is over the limit of 5 MiB".into()));
        }
        Rc::make_mut(&mut body).extend_from_slice(&chunk);
        // A stream may stay open after its answer, so it is looked at after each event.
        let has_event = list::client(provider).is_streamed
            && reply::has_blank_line(&body[known.saturating_sub(1)..]);
        if (has_ended || has_event)
            && let Some(outcome) = host.work(job(has_ended), body.clone()).await?
        {
            return Ok(outcome);
        }
    }
}

/// `status` is missing if no request was sent. The provider's own words come last, so that a cut
/// of the text leaves the cure.
fn explained(
    searcher: Searcher,
    provider: Provider,
    status: Option<u16>,
    refusal: &Refusal,
) -> Error {
    let (now_ms, has_key) =
        (searcher.host.now_ms(), searcher.options.websearch.keys.contains_key(&provider));
    let wait_ms = searcher.cache.borrow().searches.wait_ms(provider, now_ms);
    let mut clauses = Vec::from_iter(
        status.filter(|&status| status >= 300).map(|status| format!("status {status}")),
    );
    let variable = provider.key_variables().first();
    clauses.extend(match (&refusal.cause, variable) {
        (Cause::Explained(words), _) => Some(words.clone()),
        (Cause::Key, Some(variable)) if has_key => {
            Some(format!("it refused the key, so check {variable}"))
        }
        (Cause::Key, Some(variable)) => Some(format!("it needs a key, so set {variable}")),
        (Cause::Credit, _) if has_key => {
            Some("the account's credit is used up, so add to it or raise its limit".into())
        }
        (Cause::Credit | Cause::RateLimit, _) => Some("rate limit reached".into()),
        _ if matches!(status, Some(300..400)) => {
            Some("it redirects, so give its final address in the option websearch.endpoints".into())
        }
        _ => None,
    });
    clauses.extend((wait_ms > 0.0).then(|| date::wait(now_ms, wait_ms)));
    if matches!(refusal.cause, Cause::Credit | Cause::RateLimit) && !has_key {
        clauses.extend(variable.map(|variable| format!("set {variable} to raise the free limit")));
    }
    let words = (!refusal.message.is_empty())
        .then(|| format!("it said {}", serde_json::Value::from(&*refusal.message)));
    clauses.extend(words);
    Error::Unusable(if clauses.is_empty() {
        "it gave no reason".into()
    } else {
        clauses.join(", ")
    })
}
