//! The search of a host that has one of its own, with the provider that its user chose there.

use super::Searcher;
use crate::arguments::websearch::SearchArguments;
use crate::error::Error;
use crate::runtime::job::Job;
use crate::websearch::results::{Found, Listing, SearchResult};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use smartfetch_document::text::{shorten, single_line};
use std::rc::Rc;

const MAX_NAME_BYTES: usize = 60;

/// Reads the JSON that the adapter made of the host's answer.
#[derive(Serialize, Deserialize)]
pub struct HostResultsJob(SearchArguments);

impl Job for HostResultsJob {
    const NAME: &'static str = "host_search_results";
    /// The name of the host's provider, and what it found.
    type Output = (String, Listing);

    fn run(self, body: &[u8]) -> Self::Output {
        let answer: Value = serde_json::from_slice(body).unwrap_or_default();
        let results = answer["results"].items().iter().map(|result| {
            let [title, url, published, snippet] =
                ["title", "url", "published", "snippet"].map(|key| result[key].text());
            SearchResult::new(title, url, published, snippet)
        });
        let name = shorten(&single_line(answer["provider"].text()), MAX_NAME_BYTES);
        (name, Listing::of(results.collect(), &self.0))
    }
}

impl Searcher<'_> {
    /// Asks the host, which takes a query and no other argument.
    pub(super) async fn ask_host(&self) -> Result<Found, Error> {
        let (source, listing) = match self.cached(None) {
            Some(answer) => answer,
            None => {
                // Most engines take this hint. The filter itself is applied to the results.
                let query = match &self.search.included[..] {
                    [only] => format!("{} site:{only}", self.search.query),
                    _ => self.search.query.clone(),
                };
                let (answer, host) = self.host.search(query).await?;
                let answer =
                    host.work(HostResultsJob(self.search.clone()), Rc::new(answer)).await?;
                self.keep(None, &answer);
                answer
            }
        };
        let note = "`recency` was not applied, because the host's search has no such filter.";
        let notes = self.search.recency.map(|_| note.to_owned()).into_iter().collect();
        Ok(Found { source, listing, failures: Vec::new(), notes })
    }
}
