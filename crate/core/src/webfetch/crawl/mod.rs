//! Fetches the files of a site: for `scope: "site"`, and to mend a wrong URL. Which files those are
//! is decided by `smartfetch_crawl`.

mod budget;
mod mend;
mod survey;
mod web;

pub use budget::{MAX_HELD_BYTES, Stop};
pub use mend::with_suggestions;
pub use survey::SurveyJob;

use super::context::CallContext;
use crate::error::Error;
use crate::fetch::{Fetcher, page};
use crate::loaded::{Focus, LoadedDocument, Located};
use budget::Budget;
use smartfetch_crawl::{Crawl, Failure, ListedPage, Report, Start};
use std::cell::Cell;
use std::rc::Rc;
use url::Url;
use web::{Purpose, SiteWeb};

const MAX_REQUESTS: usize = 24;

/// The rest of the call's time is for ranking.
const SHARE_OF_TIME: f64 = 0.9;

/// What `scope: "site"` led to.
pub enum Crawled {
    /// What the crawl found, and why it ended early if it did.
    Site(Box<Found>, Option<Stop>),
    /// The URL is a file, or leads where we do not follow.
    NoSite(Box<Located>),
}

/// What a crawl found.
pub enum Found {
    /// The pages to search.
    Pages(Crawl<LoadedDocument>),
    /// The pages to list.
    Outline(Vec<ListedPage>, Report),
}

/// Crawls the site of the call's URL.
pub async fn read(call: &CallContext<'_>) -> Result<Crawled, Error> {
    let (arguments, budget) = (call.arguments, Rc::new(Budget::new(MAX_REQUESTS)));
    let fetcher = &call.fetcher.within(call.host.remaining_ms() * SHARE_OF_TIME);
    let (first, missing) = match first_page(fetcher, &budget).await {
        Ok(Located::Document(page)) => (Some(page), None),
        Ok(other) => return Ok(Crawled::NoSite(other.into())),
        // A wrong URL, or a folder with no page of its own, still tells which site is meant.
        Err(error @ Error::Status { status: 403 | 404 | 410, is_rate_limited: false, .. }) => {
            (None, Some(error))
        }
        Err(error) => return Err(error),
    };
    let landed = match (&first, &missing) {
        (Some(page), _) => page.provenance.route.end.clone(),
        (_, Some(Error::Status { page: Some(page), .. })) => page.url.clone(),
        _ => arguments.target.url.clone(),
    };
    let purpose = if arguments.outline { Purpose::Outline } else { Purpose::Search };
    let web = &SiteWeb { fetcher, purpose, referrer: &landed, budget };
    let requested = &arguments.target.requested;
    let mut failure = None;
    let first = match first {
        Some(page) => web.surveyed_page(with_route(&landed, requested), page).await.map(Some),
        None => Ok(None),
    };
    let first = first.unwrap_or_else(|unsurveyed| {
        failure = Some(unsurveyed);
        None
    });
    let mut asked = with_route(&landed, requested);
    if first.is_some() {
        asked.set_path(requested.path());
    }
    let (start, pace) = (Start { asked: &asked, first }, &call.host.pace());
    let mut found = match purpose {
        Purpose::Outline => {
            let (pages, report) = smartfetch_crawl::outline(web, start, pace).await;
            Found::Outline(pages, report)
        }
        _ => {
            let crawl = smartfetch_crawl::search(web, &arguments.wordings(), start, pace).await;
            Found::Pages(focused(crawl))
        }
    };
    if web.budget.stopped() == Some(Stop::Refusal) {
        return Err(Error::Refused { is_personal: true });
    }
    let (is_empty, report) = match &mut found {
        Found::Pages(Crawl { pages, report }) => (pages.is_empty(), report),
        Found::Outline(pages, report) => (pages.is_empty(), report),
    };
    match missing {
        Some(error) if is_empty => return Err(error),
        Some(error) => failure = Some(web.failure(error)),
        None => {}
    }
    if let Some(Failure::Absent(reason) | Failure::Unreachable(reason)) = failure {
        report.failures.insert(0, (landed.clone(), reason));
    }
    Ok(Crawled::Site(Box::new(found), web.budget.stopped()))
}

/// Reads the call's own URL as any call would, and counts what that cost.
async fn first_page(fetcher: &Fetcher<'_>, budget: &Budget) -> Result<Located, Error> {
    let sent = Rc::new(Cell::new(0));
    let counter = sent.clone();
    let host = fetcher.host.restricted(move |_| {
        counter.update(|sent| sent + 1);
        Ok(())
    });
    let first = page::read_html(&Fetcher { host, ..*fetcher }).await;
    let hops = match &first {
        Ok(Located::Document(page)) => page.provenance.route.hops.len(),
        _ => 0,
    };
    budget.spend(sent.get().max(1 + hops));
    first
}

/// A fragment such as `#/guide` is the route of an app, and tells which page the caller is on.
fn with_route(page: &Url, requested: &Url) -> Url {
    let mut url = page.clone();
    url.set_fragment(requested.fragment().filter(|fragment| fragment.starts_with('/')));
    url
}

/// Narrows each page that is a part of an `llms-full.txt` to that part.
fn focused(mut crawl: Crawl<LoadedDocument>) -> Crawl<LoadedDocument> {
    for read in &mut crawl.pages {
        if let Some(part) = &read.part {
            read.page.focus = Focus::Part { range: part.range.clone(), name: String::new() };
        }
    }
    crawl
}
