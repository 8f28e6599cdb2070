//! Asks each search provider in turn until one answers. A new provider is a file with a
//! `SearchProvider`, a line in `list.rs`, and a name in the options.

mod brave;
mod exa;
mod exchange;
mod job;
mod kagi;
mod list;
mod mcp;
mod of_host;
mod parallel;
mod provider;
mod searxng;
mod tavily;

pub use job::ResultsJob;
pub use of_host::HostResultsJob;

use super::results::{Found, Listing};
use crate::arguments::websearch::SearchArguments;
use crate::cache::Cache;
use crate::error::Error;
use crate::http::secrets::Secrets;
use crate::options::{Options, Provider};
use crate::runtime::caller::Caller;
use crate::runtime::host::Host;
use std::cell::RefCell;

const DEFAULT_ORDER: [Provider; 2] = [Provider::Exa, Provider::Parallel];

/// The share of the time that a provider gets if another could still be tried.
const SHARE_OF_TIME: f64 = 0.6;

/// Returns all that the providers are sent in confidence, and so might send back.
pub fn secrets(options: &Options) -> Secrets {
    let mut secrets = options.secrets_for(options.websearch.endpoints.values());
    options.websearch.keys.values().for_each(|key| secrets.add(key));
    secrets
}

/// All that is needed to get the results of one search. The user has already permitted it.
#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    /// The call's way to the world, with the deadline for all providers together.
    pub host: &'a Host,
    /// The providers, their endpoints and their keys.
    pub options: &'a Options,
    /// Other calls use it too, so it is never borrowed across an `await`.
    pub cache: &'a RefCell<Cache>,
    /// The host, whose own settings may choose the providers.
    pub caller: &'a Caller,
    /// What to find.
    pub search: &'a SearchArguments,
}

impl Searcher<'_> {
    /// Returns the first provider's answer, or an [`Error::Search`] with each one's failure.
    pub async fn find(&self) -> Result<Found, Error> {
        if self.caller.has_own_search && self.options.websearch.providers.is_empty() {
            return self.ask_host().await;
        }
        let chosen = [&self.options.websearch.providers, &self.caller.search_providers];
        let chosen = chosen.into_iter().find(|providers| !providers.is_empty());
        let providers = chosen.map_or(&DEFAULT_ORDER[..], Vec::as_slice);
        for &provider in providers {
            if let Some((_, listing)) = self.cached(Some(provider)) {
                return Ok(self.found(provider, listing));
            }
        }
        let (mut failures, mut has_timed_out) = (Vec::new(), false);
        for (place, &provider) in providers.iter().enumerate() {
            let share = if place + 1 < providers.len() { SHARE_OF_TIME } else { 1.0 };
            let host = &self.host.within(self.host.remaining_ms() * share);
            match exchange::ask(Searcher { host, ..*self }, provider).await {
                Ok(listing) => {
                    let answer = (list::client(provider).name.to_owned(), listing);
                    self.keep(Some(provider), &answer);
                    return Ok(Found { failures, ..self.found(provider, answer.1) });
                }
                Err(error) => {
                    has_timed_out |= matches!(error, Error::Timeout { .. });
                    let name = list::client(provider).name;
                    failures.push(format!("{name}: {}", error.into_reason()?));
                }
            }
        }
        Err(Error::Search { reasons: failures.join("; "), has_timed_out })
    }

    fn found(&self, provider: Provider, listing: Listing) -> Found {
        let (client, mut notes) = (list::client(provider), Vec::new());
        let name = client.name;
        if self.search.recency.is_some() && !client.has_recency {
            notes.push(format!("`recency` was not applied, because {name} has no such filter."));
        }
        if let Some(most) = client.max_results.filter(|&most| most < self.search.count) {
            notes.push(format!("{name} gives at most {most} results."));
        }
        Found { source: name.into(), listing, failures: Vec::new(), notes }
    }

    /// Returns the name of the provider that answered this search before, and its results.
    fn cached(&self, provider: Option<Provider>) -> Option<(String, Listing)> {
        if self.search.wants_fresh_pages {
            return None;
        }
        let mut cache = self.cache.borrow_mut();
        let stored = cache.searches.fresh(provider, &self.cache_key(), self.host.now_ms())?;
        Some(postcard::from_bytes(stored).expect("`keep` wrote it"))
    }

    /// An empty list is not kept, since it may come of a passing fault.
    fn keep(&self, provider: Option<Provider>, answer @ (_, listing): &(String, Listing)) {
        if !listing.results.is_empty() {
            let stored = postcard::to_allocvec(answer).expect("a listing is plain data");
            let searches = &mut self.cache.borrow_mut().searches;
            searches.keep(provider, self.cache_key(), stored, self.host.now_ms());
        }
    }

    /// Only the arguments that decide the results count, and not those that decide the output.
    fn cache_key(&self) -> String {
        let SearchArguments { query, count, included, excluded, recency, is_fast, .. } =
            self.search;
        serde_json::json!([query, count, included, excluded, recency, is_fast]).to_string()
    }
}
