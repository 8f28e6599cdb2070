//! Opens a page in the browser, serves it while it loads and is explored, and captures it.

use super::console::{self, ScriptError};
use super::network::{Network, Traffic};
use super::policy;
use super::settling::Settling;
use super::source_map::original_place;
use crate::error::Error;
use crate::loaded::Provenance;
use crate::runtime::host::{Host, OpenPage};
use crate::runtime::page_effect::{CapturedPage, Exploration, PageActivity, PageRequest};
use crate::webfetch::context::CallContext;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};
use smartfetch_formats::kind::MAX_TEXT_BYTES;
use std::collections::VecDeque;

/// A page that has not settled by this time is read as it stands.
const MAX_LOADING_MS: f64 = 15_000.0;

/// The most time for scrolling through a page and opening its tabs and disclosures.
const MAX_EXPLORING_MS: f64 = 15_000.0;

/// Each stage may take this share of the time that is left. The rest is kept for the later
/// stages, or for the plain page.
const SHARE_OF_TIME: f64 = 2.0 / 3.0;

const REQUESTS_AT_ONCE: usize = 12;

/// A page that makes more requests, those that are refused included, is read as it stands.
const MAX_SEEN_REQUESTS: usize = 5000;

/// What the browser made of a page.
pub struct Visit {
    /// The page at the end of the visit.
    pub captured: CapturedPage,
    /// The errors of its scripts.
    pub errors: Vec<ScriptError>,
    /// What its requests came to.
    pub traffic: Traffic,
    /// Whether the page was at rest, with none of its requests unanswered.
    pub is_finished: bool,
    /// Whether it had a dialog, and next to nothing behind it.
    pub shows_only_dialog: bool,
}

/// Loads the page of the `plain` response in a browser. `None` if there is no browser.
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
    let serving = call.within(share_ms());
    let host = serving.host.clone();
    let network = Network::new(serving, plain);
    let mut server = PageServer::new(&host, &page, &network);
    let is_finished = server.serve().await?;
    let shows_only_dialog = server.settling.shows_only_dialog();
    drop(server);
    let captured = call.host.within(share_ms()).capture_page(&page, MAX_TEXT_BYTES).await?;
    drop(page);
    let mut errors = console::script_errors(&captured.messages);
    // Only the developer of a page has its source files.
    if call.host.is_private(&url) {
        for place in console::listed_errors(&mut errors).filter_map(|error| error.place.as_mut()) {
            if let Some(original) = original_place(&network, place).await {
                *place = original;
            }
        }
    }
    Ok(Some(Visit {
        captured,
        errors,
        traffic: network.into_traffic(),
        is_finished,
        shows_only_dialog,
    }))
}

enum Event {
    Activity(Result<PageActivity, Error>),
    Answered(PageRequest, Result<(), Error>),
    Explored(Result<Exploration, Error>),
}

/// Watches one page, and answers its requests.
struct PageServer<'a> {
    host: &'a Host,
    page: &'a OpenPage,
    network: &'a Network<'a>,
    settling: Settling,
    /// One of these always watches the page.
    events: FuturesUnordered<LocalBoxFuture<'a, Event>>,
    queued: VecDeque<PageRequest>,
    seen_requests: usize,
    /// The outcome of the latest step of exploring, until it is taken.
    explored: Option<Exploration>,
    budget_ms: f64,
}

impl<'a> PageServer<'a> {
    fn new(host: &'a Host, page: &'a OpenPage, network: &'a Network<'a>) -> Self {
        let (settling, events, queued, seen_requests, explored) = Default::default();
        let budget_ms = host.remaining_ms();
        Self { host, page, network, settling, events, queued, seen_requests, explored, budget_ms }
    }

    /// Returns whether the page came to rest.
    async fn serve(&mut self) -> Result<bool, Error> {
        self.watch();
        if !self.serve_until(MAX_LOADING_MS, |server| server.settling.is_settled()).await? {
            return Ok(false);
        }
        let (was_at_rest, end_ms) = (self.settling.is_at_rest(), self.now_ms() + MAX_EXPLORING_MS);
        let mut steps = 0;
        loop {
            match self.explore(end_ms).await? {
                Some(Exploration::Continues) => steps += 1,
                Some(Exploration::WillClick) => self.network.allow_only_reading(),
                Some(Exploration::Done) if steps > 0 => break,
                // If the time has run out, the capture says what is left.
                Some(Exploration::Done) | None => return Ok(was_at_rest),
            }
        }
        self.settling.restart(self.now_ms());
        let is_settled = self.serve_until(end_ms, |server| server.settling.is_settled()).await?;
        Ok(is_settled && self.settling.is_at_rest())
    }

    /// Takes a step, once the requests of the one before have been answered.
    async fn explore(&mut self, end_ms: f64) -> Result<Option<Exploration>, Error> {
        let is_ready = |server: &Self| !server.settling.awaits_answer(server.now_ms());
        if self.serve_until(end_ms, is_ready).await? {
            let (host, page) = (self.host, self.page);
            self.events.push(Box::pin(async { Event::Explored(host.explore_page(page).await) }));
            self.serve_until(end_ms, |server| server.explored.is_some()).await?;
        }
        Ok(self.explored.take())
    }

    /// Returns false if the time or the number of requests ran out first.
    async fn serve_until(
        &mut self,
        end_ms: f64,
        is_done: impl Fn(&Self) -> bool,
    ) -> Result<bool, Error> {
        let (host, end_ms) = (self.host, end_ms.min(self.budget_ms));
        let mut timer = Box::pin(host.wait(end_ms - self.now_ms()));
        while !is_done(self) {
            let event = self.events.by_ref().take_until(&mut timer).next().await;
            match event {
                Some(event)
                    if self.now_ms() < end_ms && self.seen_requests <= MAX_SEEN_REQUESTS =>
                {
                    self.handle(event)?;
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn handle(&mut self, event: Event) -> Result<(), Error> {
        let now_ms = self.now_ms();
        match event {
            Event::Activity(activity) => {
                let PageActivity { requests, text, work_ms } = activity?;
                self.seen_requests += requests.len();
                for request in requests {
                    if policy::is_needed(&request) {
                        self.settling.begin(&request, now_ms);
                    }
                    self.queued.push_back(request);
                }
                if let Some(text) = text {
                    self.settling.measure(text, work_ms, now_ms);
                }
                self.watch();
            }
            Event::Answered(request, answered) => {
                answered?;
                self.settling.end(&request, now_ms);
            }
            Event::Explored(exploration) => self.explored = Some(exploration?),
        }
        while self.events.len() <= REQUESTS_AT_ONCE
            && let Some(request) = self.queued.pop_front()
        {
            self.answer(request);
        }
        Ok(())
    }

    fn watch(&self) {
        let (host, page) = (self.host, self.page);
        self.events.push(Box::pin(async { Event::Activity(host.watch_page(page).await) }));
    }

    fn answer(&self, request: PageRequest) {
        let (host, page, network) = (self.host, self.page, self.network);
        self.events.push(Box::pin(async {
            let answered = match network.answer(&request).await {
                Ok(response) => host.answer_page(page, &request.id, response).await,
                Err(error) => Err(error),
            };
            Event::Answered(request, answered)
        }));
    }

    /// The time since the page was opened. It stands still while the user is at a prompt.
    fn now_ms(&self) -> f64 {
        self.budget_ms - self.host.remaining_ms()
    }
}
