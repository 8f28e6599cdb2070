//! The result of `scope: "site"`.

use super::material::Material;
use super::prompt;
use super::start::builder;
use crate::error::Error;
use crate::loaded::{CacheStatus, LoadedDocument};
use crate::output::builder::OutputBuilder;
use crate::output::metadata;
use crate::output::{passages, places};
use crate::runtime::effect::Answer;
use crate::webfetch::context::CallContext;
use crate::webfetch::crawl::Stop;
use smartfetch_crawl::Crawl;
use smartfetch_document::text::shorten;
use url::Position;

const MAX_LISTED_FAILURES: usize = 5;
const MAX_PATH_BYTES: usize = 120;

/// A site this small is probably a corner of a larger one.
const FEW_PAGES: usize = 5;

pub async fn site(
    call: &CallContext<'_>,
    crawl: &Crawl<LoadedDocument>,
    stop: Option<Stop>,
) -> Result<Answer, Error> {
    let (arguments, folder) = (call.arguments, crawl.scope.folder());
    let mut metadata = metadata::of_request(arguments);
    metadata.put("site_url", folder.as_str());
    metadata.put("pages_read", crawl.pages.len());
    metadata.put("pages_failed", (!crawl.failures.is_empty()).then_some(crawl.failures.len()));
    let is_cached = !crawl.pages.is_empty()
        && crawl.pages.iter().all(|read| read.page.provenance.cache_status != CacheStatus::Miss);
    let mut builder = OutputBuilder {
        cache_status: Some(if is_cached { CacheStatus::Hit } else { CacheStatus::Miss }),
        notes: account(crawl, stop),
        ..builder(call, metadata)
    };
    if arguments.section.is_some() || arguments.outline {
        builder.notes.push("`section` and `outline` do not apply to a site.".into());
    }
    let answer = |output| Ok(Answer { title: folder.to_string(), output, attachment: None });
    let material = Material::Site(crawl);
    if let Some(request) = &arguments.prompt {
        let outcome = prompt::answer(call, material, request).await;
        if let Some(text) = prompt::report(&mut builder, outcome) {
            return answer(builder.message(&text));
        }
    }
    let (corpus, pace) = (material.corpus(arguments.format), &call.pace());
    let paged = match &arguments.find {
        Some(text) => places::answer(builder, &corpus, text, pace).await?,
        None => passages::answer(builder, &corpus, &arguments.wordings(), pace).await?,
    };
    answer(paged.output)
}

/// What was read, and what was not.
fn account(crawl: &Crawl<LoadedDocument>, stop: Option<Stop>) -> Vec<String> {
    let Crawl { scope, pages, has_more, guides, failures, disallowed } = crawl;
    let count = |count: usize| format!("{count} page{}", if count == 1 { "" } else { "s" });
    let path = |url: &url::Url| shorten(&url[Position::BeforePath..], MAX_PATH_BYTES);
    let guides = if guides.is_empty() { "links".to_owned() } else { guides.join(" and ") };
    let extent = if *has_more { " There are more." } else { "" };
    let mut notes = vec![format!(
        "Read {} under {}, found by its {guides}.{extent}",
        count(pages.len()),
        scope.folder()
    )];
    let is_small = pages.len() < FEW_PAGES && !has_more && !pages.iter().any(|it| it.is_full_text);
    if is_small && scope.folder().path() != "/" {
        notes.push("To search more of the site, give a URL higher up.".into());
    }
    notes.extend(stop.map(|stop| match stop {
        Stop::RateLimit => "The search stopped at the site's rate limit.".into(),
        Stop::Timeout | Stop::Refusal => "The search stopped at the timeout.".into(),
    }));
    if !failures.is_empty() {
        let listed = failures.iter().take(MAX_LISTED_FAILURES);
        let mut listed: Vec<_> =
            listed.map(|(url, reason)| format!("{} ({reason})", path(url))).collect();
        if failures.len() > listed.len() {
            listed.push(format!("and {} more", failures.len() - listed.len()));
        }
        notes.push(format!("Failed: {}.", listed.join(", ")));
    }
    if *disallowed > 0 {
        notes.push(format!("Not read, as robots.txt asks: {}.", count(*disallowed)));
    }
    let cut = pages.iter().filter_map(|it| Some((&it.url, it.page.converted.cut_at.as_ref()?)));
    notes.extend(cut.map(|(url, limit)| format!("{} was cut at the limit of {limit}.", path(url))));
    notes
}
