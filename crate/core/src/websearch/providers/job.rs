//! Reads a provider's reply in a worker.

use super::list;
use super::provider::Refusal;
use crate::arguments::websearch::SearchArguments;
use crate::http::secrets::Secrets;
use crate::options::Provider;
use crate::runtime::job::Job;
use crate::websearch::results::Listing;
use serde::{Deserialize, Serialize};
use smartfetch_document::marks::defuse;
use smartfetch_document::text::single_line;

/// Reads a provider's reply, as far as it has come.
#[derive(Serialize, Deserialize)]
pub struct ResultsJob {
    /// Whose reply it is.
    pub provider: Provider,
    /// The search that it answers.
    pub search: SearchArguments,
    /// The reply's status.
    pub status: u16,
    /// What is masked in the reply.
    pub secrets: Secrets,
    /// Whether the body is complete.
    pub has_ended: bool,
}

impl Job for ResultsJob {
    const NAME: &'static str = "search_results";
    /// It is `None` while the answer may still come.
    type Output = Option<Result<Listing, Refusal>>;

    fn run(self, body: &[u8]) -> Self::Output {
        // Masking comes before any cut, which could leave a part of a key.
        let mut body = body.to_vec();
        self.secrets.mask(&mut body, false);
        let parser = list::parser(self.provider);
        let reading = match self.status {
            200..300 => (parser.results)(&body, self.has_ended)?,
            status => {
                Err((parser.refusal)(status, &serde_json::from_slice(&body).unwrap_or_default()))
            }
        };
        Some(reading.map(|results| Listing::of(results, &self.search)).map_err(|mut refusal| {
            refusal.message = single_line(&refusal.message);
            defuse(&mut refusal.message);
            refusal
        }))
    }
}
