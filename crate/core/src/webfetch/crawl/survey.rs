//! Parses a file of a site, in a worker, for what it says about the others.

use crate::runtime::job::Job;
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use smartfetch_crawl::{Survey, SurveyRequest};
use smartfetch_http::charset::{decode, from_content_type};

/// Surveys a body.
#[derive(Serialize, Deserialize)]
pub struct SurveyJob {
    pub request: SurveyRequest,
    pub content_type: Option<String>,
    pub was_cut: bool,
}

impl Job for SurveyJob {
    const NAME: &'static str = "survey";
    type Output = Option<Survey>;

    fn run(self, body: &[u8]) -> Option<Survey> {
        let encoding = self.content_type.as_deref().and_then(from_content_type).unwrap_or(UTF_8);
        smartfetch_crawl::survey(&self.request, &decode(body, encoding, self.was_cut).text)
    }
}
