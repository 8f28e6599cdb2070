//! Probes for a site's `llms.txt` and `llms-full.txt`.

use crate::arguments::LlmsPreference;
use crate::cache::Miss;
use crate::error::Error;
use crate::fetch::download::{Download, Request};
use crate::fetch::read;
use crate::http::llms::{self as policy, FULL, INDEX, MAX_PROBES};
use crate::http::route::RedirectPolicy;
use crate::loaded::{Focus, LoadedDocument};
use crate::runtime::job::Job;
use crate::webfetch::context::CallContext;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smartfetch_document::llms;
use smartfetch_document::text::count_words;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use smartfetch_formats::{ConvertedDocument, Extent};
use std::ops::Range;
use std::rc::Rc;
use url::Url;

const ACCEPT: &str = "text/markdown, text/plain, */*;q=0.8";

/// What came of looking for a file.
pub enum Probe {
    /// The file, or the part of it that stands for the page.
    Found(Box<LoadedDocument>),
    /// There is no such file, for this reason.
    Missing(String),
}

/// Reads one of the two files, from the nearest folder that has either.
pub async fn of_site(call: &CallContext<'_>, prefers_full: bool) -> Result<Probe, Error> {
    let folders = policy::folders_around(&call.arguments.target.url);
    let mut prober = Prober::new(call, 2 * folders.len());
    for folder in &folders {
        for name in if prefers_full { [FULL, INDEX] } else { [INDEX, FULL] } {
            if let Some(mut loaded) = prober.probe(folder, name).await? {
                loaded.notes.push(format!(
                    "This is the site's {name}. For the page itself, use prefer_llms_txt=never."
                ));
                return Ok(Probe::Found(loaded.into()));
            }
        }
    }
    Ok(Probe::Missing(prober.reasons.join("; ")))
}

/// Reads what the nearest files have for a page that is missing. `absence` says how it is missing.
pub async fn for_page(call: &CallContext<'_>, absence: &str) -> Result<Probe, Error> {
    let (mut prober, url) = (Prober::new(call, MAX_PROBES), &call.arguments.target.url);
    let (mut index, mut home) = (None, "/");
    for folder in policy::folders_above(url) {
        (index, home) = (prober.probe(folder, INDEX).await?, folder);
        if index.is_some() {
            break;
        }
    }
    if let Some(mut full) = prober.probe(home, FULL).await? {
        let document = full.converted.document(call.arguments.format);
        let lines = work(call, SourceLinesJob(url.clone()), document.text).await?;
        if let Some(index) =
            llms::matching_section(document.structure, &lines, url, &call.host.pace()).await
        {
            let section = &document.structure.sections[index];
            let focus = Focus::Part { range: section.range.clone(), name: section.title.clone() };
            full.notes.push(format!(
                "{absence}. This is the matching section of {}.",
                full.provenance.route.end
            ));
            return Ok(Probe::Found(LoadedDocument { focus, anchor: None, ..full }.into()));
        }
        prober.reasons.push(format!("{} has no section for this page", full.provenance.route.end));
    }
    let Some(index) = index else { return Ok(Probe::Missing(prober.reasons.join("; "))) };
    let content = work(call, NearestLinksJob(url.clone()), &index.converted.content).await?;
    let source = &index.provenance.route.end;
    if content.is_empty() {
        return Ok(Probe::Missing(format!("{source} lists other pages, but none like this one")));
    }
    let notes = vec![format!("{absence}. These are the nearest links in {source}.")];
    let converted = Rc::new(ConvertedDocument {
        word_count: count_words(&content),
        content,
        ..ConvertedDocument::default()
    });
    let loaded = LoadedDocument::new(index.provenance, index.kind, converted);
    Ok(Probe::Found(LoadedDocument { notes, ..loaded }.into()))
}

/// Finds the lines of a full file that name this page as their source.
#[derive(Serialize, Deserialize)]
pub struct SourceLinesJob(Url);

impl Job for SourceLinesJob {
    const NAME: &'static str = "find_source_lines";
    type Output = Vec<Range<usize>>;

    fn run(self, body: &[u8]) -> Self::Output {
        llms::source_lines(&String::from_utf8_lossy(body), &self.0)
    }
}

/// Lists the links of an index that are most like this page.
#[derive(Serialize, Deserialize)]
pub struct NearestLinksJob(Url);

impl Job for NearestLinksJob {
    const NAME: &'static str = "find_nearest_links";
    type Output = String;

    fn run(self, body: &[u8]) -> String {
        llms::nearest_links(&String::from_utf8_lossy(body), &self.0).join("\n")
    }
}

async fn work<J: Job>(call: &CallContext<'_>, job: J, text: &str) -> Result<J::Output, Error> {
    let body = Rc::new(ByteBuf::from(text));
    call.host.pause().await;
    call.host.work(job, body).await
}

struct Prober<'a> {
    call: CallContext<'a>,
    probes_left: usize,
    reasons: Vec<String>,
}

impl<'a> Prober<'a> {
    fn new(call: &CallContext<'a>, probes_left: usize) -> Self {
        // With `always`, no page is read afterwards, so the probes may take all of the time.
        let timeout_ms = match call.arguments.prefer_llms_txt {
            LlmsPreference::Always => f64::INFINITY,
            _ => policy::PROBING_MS.min(call.host.remaining_ms() / 2.0),
        };
        Self { call: call.within(timeout_ms), probes_left, reasons: Vec::new() }
    }

    async fn probe(&mut self, folder: &str, name: &str) -> Result<Option<LoadedDocument>, Error> {
        if self.probes_left == 0 {
            return Ok(None);
        }
        self.probes_left -= 1;
        let call = &self.call;
        let url = policy::file_in(folder, name, &call.arguments.target.url);
        let had_time = call.host.remaining_ms() > 0.0;
        let reason = match call.known_miss(&url) {
            Some(reason) => reason,
            None => match self.download(&url).await {
                Ok(loaded) => return Ok(Some(loaded)),
                Err(error) => {
                    let miss = miss_of(&error).filter(|_| had_time);
                    let reason = error.into_reason()?;
                    if let Some(miss) = miss {
                        call.remember_miss(&url, &reason, miss);
                    }
                    reason
                }
            },
        };
        self.reasons.push(format!("{}: {reason}", url.path()));
        Ok(None)
    }

    async fn download(&self, url: &Url) -> Result<LoadedDocument, Error> {
        let call = &self.call;
        let target = call.arguments.target.sibling(url);
        let redirects = RedirectPolicy::SameOrigin;
        let request = Request { accept: ACCEPT, redirects, ..Request::new(call, &target) };
        let Download::Fetched(fetched) = request.fetch().await? else {
            return Err(Error::Unusable("it redirects to another origin".into()));
        };
        let fault = match fetched.payload.kind {
            _ if !policy::is_llms_path(&fetched.route.end) => "it redirects to another page",
            BodyKind::Source(SourceKind::Html) => "it is HTML",
            BodyKind::Source(_) => {
                let loaded = read::load(call, &fetched, SourceKind::LlmsTxt, Extent::Main).await?;
                match llms::fault(&loaded.converted.content) {
                    Some(fault) => fault,
                    None => return Ok(loaded),
                }
            }
            _ => "it is not text",
        };
        call.cache.borrow_mut().forget(&fetched.route.end);
        Err(Error::Unusable(fault.into()))
    }
}

/// A refusal of permission says nothing about the site, so it is not remembered.
fn miss_of(error: &Error) -> Option<Miss> {
    match error {
        Error::Refused { .. } => None,
        Error::Unusable(_) | Error::Status { status: ..429, .. } => Some(Miss::Absent),
        _ => Some(Miss::Outage),
    }
}
