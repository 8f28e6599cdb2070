//! Opens a page in the browser, serves it until it has settled, and captures it.

use super::network::{Network, Traffic};
use super::policy;
use super::settling::Settling;
use crate::error::Error;
use crate::loaded::Provenance;
use crate::runtime::host::{Host, OpenPage};
use crate::runtime::page_effect::{CapturedPage, PageActivity, PageRequest};
use crate::webfetch::context::CallContext;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};
use smartfetch_formats::kind::MAX_TEXT_BYTES;
use std::collections::VecDeque;

const MAX_SETTLING_MS: f64 = 15_000.0;

/// Of what is left, at each stage. The rest is kept for the later ones, or for the plain page.
const SHARE_OF_TIME: f64 = 2.0 / 3.0;

const REQUESTS_AT_ONCE: usize = 12;

/// Those that are refused count too. A page that makes more is read as it is.
const MAX_SEEN_REQUESTS: usize = 5000;

/// What the browser made of a page.
pub struct Visit {
    pub captured: CapturedPage,
    pub traffic: Traffic,
    /// Whether the page was at rest, with none of its requests unanswered.
    pub is_finished: bool,
}

enum Event {
    Activity(Result<PageActivity, Error>),
    Answered(PageRequest, Result<(), Error>),
}

/// `None` if there is no browser.
pub async fn visit(
    call: &CallContext<'_>,
    browser: Option<&str>,
    plain: &Provenance,
) -> Result<Option<Visit>, Error> {
    let share_ms = || call.host.remaining_ms() * SHARE_OF_TIME;
    let mut url = plain.route.end.clone();
    url.set_fragment(call.arguments.target.requested.fragment());
    let Some(page) = call.host.within(share_ms()).open_page(browser, &url).await? else {
        return Ok(None);
    };
    call.host.progress("Rendering the page in a browser".into());
    let loading = call.within(share_ms().min(MAX_SETTLING_MS));
    let host = loading.host.clone();
    let network = Network::new(loading, plain);
    let is_finished = serve(&host, &page, &network).await?;
    let captured = call.host.within(share_ms()).capture_page(&page, MAX_TEXT_BYTES).await?;
    Ok(Some(Visit { captured, traffic: network.into_traffic(), is_finished }))
}

/// Answers the page's requests until it settles or the time is up. Says whether it finished.
async fn serve(host: &Host, page: &OpenPage, network: &Network<'_>) -> Result<bool, Error> {
    let watch = || Box::pin(async { Event::Activity(host.watch_page(page).await) });
    let answer = |request: PageRequest| {
        Box::pin(async {
            let answered = match network.answer(&request).await {
                Ok(response) => host.answer_page(page, &request.id, response).await,
                Err(error) => Err(error),
            };
            Event::Answered(request, answered)
        })
    };
    let mut events = FuturesUnordered::<LocalBoxFuture<Event>>::new();
    let (mut settling, mut waiting, mut seen) = (Settling::default(), VecDeque::new(), 0);
    let budget_ms = host.remaining_ms();
    events.push(watch());
    while let Some(event) = events.next().await
        && host.remaining_ms() > 0.0
        && seen <= MAX_SEEN_REQUESTS
    {
        // This clock stands still while the user is at a prompt.
        let now_ms = budget_ms - host.remaining_ms();
        match event {
            Event::Activity(activity) => {
                let PageActivity { requests, text } = activity?;
                seen += requests.len();
                for request in requests {
                    if policy::is_needed(&request) {
                        settling.begin(&request, now_ms);
                    }
                    waiting.push_back(request);
                }
                if text.is_some_and(|text| settling.is_settled(text, now_ms)) {
                    return Ok(!settling.is_waiting());
                }
                events.push(watch());
            }
            Event::Answered(request, answered) => {
                answered?;
                settling.end(&request, now_ms);
            }
        }
        while events.len() <= REQUESTS_AT_ONCE
            && let Some(request) = waiting.pop_front()
        {
            events.push(answer(request));
        }
    }
    Ok(false)
}
