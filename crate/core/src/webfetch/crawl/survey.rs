//! Has a worker parse a file of a site for what it says about the others, unless the cache knows.

use crate::error::Error;
use crate::fetch::Fetcher;
use crate::http::payload::Payload;
use crate::runtime::job::Job;
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_crawl::{FileKind, Survey, SurveyRequest};
use smartfetch_formats::kind::{BodyKind, SourceKind};
use smartfetch_http::charset::{decode, from_content_type};
use std::rc::Rc;
use url::Url;

/// Surveys a body.
#[derive(Serialize, Deserialize)]
pub struct SurveyJob {
    request: SurveyRequest,
    content_type: Option<String>,
    was_cut: bool,
}

impl Job for SurveyJob {
    const NAME: &'static str = "survey";
    type Output = Option<Survey>;

    fn run(self, body: &[u8]) -> Option<Survey> {
        let encoding = self.content_type.as_deref().and_then(from_content_type).unwrap_or(UTF_8);
        smartfetch_crawl::survey(&self.request, body, &decode(body, encoding, self.was_cut).text)
    }
}

/// Surveys one download, or several as one. Returns `None` if they are not of this kind.
pub async fn survey(
    fetcher: &Fetcher<'_>,
    url: &Url,
    kind: &FileKind,
    payloads: &[Rc<Payload>],
) -> Result<Option<Rc<Survey>>, Error> {
    let numbers: Vec<u64> = payloads.iter().map(|payload| payload.number).collect();
    if let Some(known) = fetcher.cache.borrow_mut().surveys.of(&numbers, url, kind) {
        return Ok(known);
    }
    let first = &payloads[0];
    let body = match payloads {
        [only] => only.bytes.clone(),
        _ => {
            let bodies: Vec<&[u8]> =
                payloads.iter().map(|payload| payload.bytes.as_slice()).collect();
            Rc::new(ByteBuf::from(bodies.join(&b'\n')))
        }
    };
    let is_html = first.kind == BodyKind::Source(SourceKind::Html);
    let job = SurveyJob {
        request: SurveyRequest { url: url.clone(), is_html, kind: kind.clone() },
        content_type: first.content_type.clone(),
        was_cut: first.is_partial(),
    };
    let survey = fetcher.host.work(job, body).await?.map(Rc::new);
    fetcher.cache.borrow_mut().surveys.keep(&numbers, url, kind, survey.clone());
    Ok(survey)
}
