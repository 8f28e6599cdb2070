//! Probes for a site's `llms.txt` and `llms-full.txt`.

use super::context::Context;
use super::fetch::Errand;
use super::host::Hurry;
use super::read;
use crate::convert::{Converted, Extent};
use crate::error::Error;
use crate::payload::{Kind, SourceKind};
use crate::policy::address::is_private;
use crate::policy::llms::{self as policy, FULL, INDEX, MAX_PROBES};
use crate::policy::redirect::Reach;
use crate::reading::{Focus, Reading};
use smartfetch_document::llms;
use smartfetch_document::text::count_words;
use std::rc::Rc;
use url::Url;

const ACCEPT: &str = "text/markdown, text/plain, */*;q=0.8";

const MISS_LIFETIME_MS: f64 = 15.0 * 60_000.0;
const OUTAGE_LIFETIME_MS: f64 = 60_000.0;

/// The inner error says why there is no such file.
type Probed = Result<Result<Reading, String>, Error>;

/// One of the two files at the root.
pub async fn of_site(call: &Context<'_>, prefers_full: bool) -> Probed {
    let mut prober = Prober::new(call);
    for name in if prefers_full { [FULL, INDEX] } else { [INDEX, FULL] } {
        if let Some(mut reading) = prober.probe("/", name).await? {
            reading.notes.push(format!(
                "This is the site's {name}. For the page itself, use prefer_llms_txt=never."
            ));
            return Ok(Ok(reading));
        }
    }
    Ok(Err(prober.reasons.join("; ")))
}

/// What the nearest files have for a page that is missing.
pub async fn for_page(call: &Context<'_>, absence: &str) -> Probed {
    let (mut prober, url) = (Prober::new(call), &call.arguments.target.url);
    let (mut index, mut home) = (None, "/");
    for folder in policy::folders_above(url) {
        (index, home) = (prober.probe(folder, INDEX).await?, folder);
        if index.is_some() {
            break;
        }
    }
    if let Some(mut full) = prober.probe(home, FULL).await? {
        if let Some(part) =
            llms::matching_section(full.converted.document(call.arguments.format), url)
        {
            let name = part
                .section
                .map_or("", |it| &full.converted.structure.sections[it].title)
                .to_owned();
            full.notes.push(format!(
                "{absence}. This is the matching section of {}.",
                full.provenance.route.end
            ));
            return Ok(Ok(Reading {
                focus: Focus::Part { range: part.range, name },
                anchor: None,
                ..full
            }));
        }
        prober.reasons.push(format!("{} has no section for this page", full.provenance.route.end));
    }
    let Some(index) = index else { return Ok(Err(prober.reasons.join("; "))) };
    let (content, source) = (
        llms::nearest_links(&index.converted.content, url).join("\n"),
        &index.provenance.route.end,
    );
    if content.is_empty() {
        return Ok(Err(format!("{source} lists other pages, but none like this one")));
    }
    let notes = vec![format!("{absence}. These are the nearest links in {source}.")];
    let converted =
        Rc::new(Converted { word_count: count_words(&content), content, ..Converted::default() });
    Ok(Ok(Reading { notes, ..Reading::new(index.provenance, index.kind, converted) }))
}

struct Prober<'a> {
    call: &'a Context<'a>,
    _hurry: Hurry<'a>,
    probes: usize,
    reasons: Vec<String>,
}

impl<'a> Prober<'a> {
    fn new(call: &'a Context<'a>) -> Self {
        let hurry = call.host.hurry(policy::PROBING_MS.min(call.host.remaining_ms() / 2.0));
        Self { call, _hurry: hurry, probes: 0, reasons: Vec::new() }
    }

    async fn probe(&mut self, folder: &str, name: &str) -> Result<Option<Reading>, Error> {
        let Context { host, cache, arguments, .. } = self.call;
        if self.probes == MAX_PROBES {
            return Ok(None);
        }
        self.probes += 1;
        let url = policy::file_in(folder, name, &arguments.target.url);
        let remembered =
            cache.borrow_mut().miss(&url, host.now_ms()).filter(|_| !arguments.refresh);
        let had_time = host.remaining_ms() > 0.0;
        let reason = match remembered {
            Some(reason) => reason,
            None => match self.download(&url).await {
                Ok(reading) => return Ok(Some(reading)),
                Err(error) => {
                    let lifetime_ms =
                        miss_lifetime_ms(&error).filter(|_| had_time && !is_private(&url));
                    let reason = error.into_reason()?;
                    if let Some(lifetime_ms) = lifetime_ms {
                        cache.borrow_mut().store_miss(&url, &reason, host.now_ms() + lifetime_ms);
                    }
                    reason
                }
            },
        };
        self.reasons.push(format!("{}: {reason}", url.path()));
        Ok(None)
    }

    async fn download(&self, url: &Url) -> Result<Reading, Error> {
        let call = self.call;
        let target = call.arguments.target.sibling(url);
        let outcome =
            Errand { accept: ACCEPT, reach: Reach::SameOrigin, ..Errand::new(call, &target) }
                .fetch()
                .await?;
        let fetched =
            outcome.map_err(|_| Error::Unusable("it redirects to another origin".into()))?;
        let fault = match fetched.payload.kind {
            _ if !policy::is_llms_path(&fetched.route.end) => "it redirects to another page",
            Kind::Source(SourceKind::Html) => "it is HTML",
            Kind::Source(_) => {
                let reading =
                    read::reading(call, &fetched, SourceKind::LlmsTxt, Extent::Main).await?;
                match llms::fault(&reading.converted.content) {
                    Some(fault) => fault,
                    None => return Ok(reading),
                }
            }
            _ => "it is not text",
        };
        call.cache.borrow_mut().forget(&fetched.route.end);
        Err(Error::Unusable(fault.into()))
    }
}

/// A refusal says nothing about the site, and an outage may soon be over.
fn miss_lifetime_ms(error: &Error) -> Option<f64> {
    match error {
        Error::Refused { .. } => None,
        Error::Unusable(_) | Error::Status { status: ..429, .. } => Some(MISS_LIFETIME_MS),
        _ => Some(OUTAGE_LIFETIME_MS),
    }
}
