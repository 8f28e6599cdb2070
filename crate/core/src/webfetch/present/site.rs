//! The results of `scope: "site"`.

use super::material::Material;
use super::prompt;
use super::start::builder;
use crate::error::Error;
use crate::loaded::{CacheStatus, LoadedDocument};
use crate::output::builder::OutputBuilder;
use crate::output::{metadata, passages, places, site_outline};
use crate::runtime::effect::Answer;
use crate::webfetch::context::CallContext;
use crate::webfetch::crawl::{Found, MAX_HELD_BYTES, Stop};
use smartfetch_crawl::{Crawl, ListedPage, Report};
use smartfetch_document::text::{counted, listed, shorten};
use url::{Position, Url};

const MAX_LISTED_FILES: usize = 4;
const MAX_PATH_BYTES: usize = 120;

/// A site this small is probably a corner of a larger one.
const FEW_PAGES: usize = 5;

/// Writes the result of a crawl.
pub async fn site(
    call: &CallContext<'_>,
    found: &Found,
    stop: Option<Stop>,
) -> Result<Answer, Error> {
    match found {
        Found::Pages(crawl) => search(call, crawl, stop).await,
        Found::Outline(pages, report) => outline(call, pages, report, stop).await,
    }
}

/// Answers a query, a prompt or `find` from the pages that were read.
async fn search(
    call: &CallContext<'_>,
    crawl: &Crawl<LoadedDocument>,
    stop: Option<Stop>,
) -> Result<Answer, Error> {
    let (arguments, Crawl { pages, report }) = (call.arguments, crawl);
    let unread = match report.unread {
        0 => String::new(),
        count => format!(" There are more: {count} not read."),
    };
    let opening = format!("Read {} {}{unread}", counted(pages.len(), "page"), whereabouts(report));
    let mut builder = site_builder(call, report, opening, stop);
    builder.metadata.put("pages_read", pages.len());
    let failure_count = report.failures.len();
    builder.metadata.put("pages_failed", (failure_count > 0).then_some(failure_count));
    let is_cached = !pages.is_empty()
        && pages.iter().all(|read| read.page.provenance.cache_status != CacheStatus::Miss);
    builder.cache_status = Some(if is_cached { CacheStatus::Hit } else { CacheStatus::Miss });
    let is_whole = report.unread == 0 && pages.iter().all(|read| read.part.is_none());
    let may_be_larger = report.is_root_guessed && !report.scope.is_whole_origin();
    if is_whole && pages.len() < FEW_PAGES && may_be_larger {
        builder.notes.push("To search more of the site, give a URL higher up.".into());
    }

    let material = Material::Site(crawl);
    if let Some(request) = &arguments.prompt {
        let outcome = prompt::answer(call, material, request).await;
        if let Some(text) = prompt::report(&mut builder, outcome) {
            return Ok(answer(report, builder.message(&text)));
        }
    }
    let (corpus, pace) = (material.corpus(arguments.format), &call.host.pace());
    let paged = match &arguments.find {
        Some(text) => places::answer(builder, &corpus, text, pace).await?,
        None => passages::answer(builder, &corpus, &arguments.wordings(), pace).await?,
    };
    Ok(answer(report, paged.output))
}

/// Lists a site's pages by folder.
async fn outline(
    call: &CallContext<'_>,
    pages: &[ListedPage],
    report: &Report,
    stop: Option<Stop>,
) -> Result<Answer, Error> {
    // Without a list, only the links of the pages that were fetched are known.
    let is_partial = report.lists.is_empty() && report.unread > 0;
    let extent = if is_partial { " There may be more." } else { "" };
    let opening = format!("{} {}{extent}", counted(pages.len(), "page"), whereabouts(report));
    let (mut builder, arguments) = (site_builder(call, report, opening, stop), call.arguments);
    if arguments.query.is_some() || arguments.prompt.is_some() || arguments.find.is_some() {
        builder.notes.push("`query`, `prompt` and `find` do not apply to an outline.".into());
    }
    let output =
        site_outline::render(builder.layout(), &report.scope, pages, &call.host.pace()).await?;
    Ok(answer(report, output))
}

fn answer(report: &Report, output: String) -> Answer {
    Answer { title: report.scope.folder().to_string(), output, attachment: None }
}

/// Names the root, the version and the language, and the lists that the pages were found by.
fn whereabouts(Report { scope, version, language, lists, .. }: &Report) -> String {
    let version = version.iter().map(|name| format!("version {}", shorten(name, 30)));
    let language = language.iter().map(|name| format!("language {}", shorten(name, 30)));
    let edition = version.chain(language).collect::<Vec<_>>().join(", ");
    let edition = if edition.is_empty() { edition } else { format!(" ({edition})") };
    let lists = if lists.is_empty() { "links".to_owned() } else { lists.join(" and ") };
    format!("under {}{edition}, found by its {lists}.", scope.folder())
}

/// Starts a result with `opening`, and with all that was not read or came cut.
fn site_builder(
    call: &CallContext,
    report: &Report,
    opening: String,
    stop: Option<Stop>,
) -> OutputBuilder {
    let Report { scope, unread_sitemaps, cut, failures, disallowed, .. } = report;
    let path = |url: &Url| shorten(&url[Position::BeforePath..], MAX_PATH_BYTES);
    let failures = failures.iter().map(|(url, reason)| format!("{} ({reason})", path(url)));
    let failures = listed(failures, MAX_LISTED_FILES);
    let cut = listed(cut.iter().map(path), MAX_LISTED_FILES);
    let notes = [
        Some(opening),
        stop.map(|stop| match stop {
            Stop::RateLimit => "The search stopped at the site's rate limit.".into(),
            Stop::Size => {
                format!("The search stopped at the limit of {} MiB of text.", MAX_HELD_BYTES >> 20)
            }
            Stop::Timeout | Stop::Refusal => "The search stopped at the timeout.".into(),
        }),
        (!failures.is_empty()).then(|| format!("Failed: {failures}.")),
        (!cut.is_empty()).then(|| format!("Read only in part, since it was cut: {cut}.")),
        (*unread_sitemaps > 0)
            .then(|| format!("There are more sitemaps: {unread_sitemaps} not read.")),
        (*disallowed > 0)
            .then(|| format!("Not read, as robots.txt asks: {}.", counted(*disallowed, "page"))),
        call.arguments.section.as_ref().map(|_| "`section` does not apply to a site.".into()),
    ];
    let mut metadata = metadata::of_request(call.arguments);
    metadata.put("site_url", scope.folder().as_str());
    OutputBuilder { notes: notes.into_iter().flatten().collect(), ..builder(call, metadata) }
}
