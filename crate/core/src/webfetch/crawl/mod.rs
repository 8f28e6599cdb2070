//! Reads the pages of a site that may answer a query, for `scope: "site"`. Which those are is
//! decided by `smartfetch_crawl`.

mod budget;
mod survey;
mod web;

pub use budget::Stop;
pub use survey::SurveyJob;

use super::context::CallContext;
use crate::error::Error;
use crate::fetch::{Fetcher, page};
use crate::loaded::{LoadedDocument, Located};
use budget::Budget;
use smartfetch_crawl::{Crawl, Failure, Role, Scope, Survey, Surveyed, crawl};
use smartfetch_document::query::Query;
use smartfetch_formats::kind::BodyKind;
use std::rc::Rc;
use web::SiteWeb;

/// The rest of the call's time is for ranking.
const SHARE_OF_TIME: f64 = 0.9;

/// What a site search found to read.
pub enum Crawled {
    Site(Crawl<LoadedDocument>, Option<Stop>),
    /// The URL is a file, or leads where we do not follow.
    NoSite(Located),
}

pub async fn read(call: &CallContext<'_>) -> Result<Crawled, Error> {
    let (call, asked) =
        (&call.within(call.host.remaining_ms() * SHARE_OF_TIME), &call.arguments.target.url);
    let budget = Rc::new(Budget::default());
    let sent = Rc::new(std::cell::Cell::new(0));
    let counter = sent.clone();
    let host = call.host.restricted(move |_| {
        counter.update(|sent| sent + 1);
        Ok(())
    });
    let first = match page::read(&Fetcher { host, ..call.fetcher }).await {
        Ok(Located::Document(loaded)) => Ok(loaded),
        Ok(other) => return Ok(Crawled::NoSite(other)),
        // A folder may have no page of its own, and still be in the site's lists.
        Err(error @ Error::Status { status: 403 | 404, is_rate_limited: false, .. }) => Err(error),
        Err(error) => return Err(error),
    };
    let route = first.as_ref().ok().map(|loaded| &loaded.provenance.route);
    budget.spend(sent.get().max(1 + route.map_or(0, |route| route.hops.len())));
    let url = route.map_or(asked, |route| &route.end).clone();
    let mut asked = asked.clone();
    if url.scheme() != asked.scheme() || url.host() != asked.host() {
        // An upgrade to `https` or an added `www.` leaves the folder as it was asked for.
        asked = url.join(asked.path()).unwrap_or(asked);
    }
    let wordings = &call.arguments.wordings();
    let web = SiteWeb { call, wordings, referrer: &url, budget };
    let mut surveyed =
        Surveyed { url: url.clone(), survey: Survey::default(), page: None, is_cut: false };
    let (mut failure, mut error) = (None, None);
    match first {
        Ok(loaded) => {
            failure = web::unread(&loaded);
            if let Some(payload) = &loaded.payload
                && matches!(payload.kind, BodyKind::Source(_))
            {
                let survey =
                    web.survey(&url, payload, &Role::Page, &Scope::of_request(&asked, &url)).await;
                (surveyed.survey, surveyed.is_cut) =
                    (survey.unwrap_or_default(), payload.cut_at.is_some());
            }
            surveyed.page = failure.is_none().then_some(loaded);
        }
        Err(missing) => error = Some(missing),
    }
    let mut crawl = crawl(&web, &Query::new(wordings), &asked, surveyed, &call.pace()).await;
    if web.budget.stopped() == Some(Stop::Refusal) {
        return Err(Error::Refused { is_personal: true });
    }
    match error {
        Some(error) if crawl.pages.is_empty() => return Err(error),
        Some(error) => failure = Some(web.failure(error)),
        None => {}
    }
    if let Some(Failure::Absent(reason) | Failure::Unreachable(reason)) = failure {
        crawl.failures.insert(0, (url.clone(), reason));
    }
    Ok(Crawled::Site(crawl, web.budget.stopped()))
}
