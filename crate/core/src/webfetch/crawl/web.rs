//! Downloads, surveys and converts the files that a crawl asks for.

use super::budget::{Budget, Stop};
use super::survey::SurveyJob;
use crate::error::Error;
use crate::fetch::download::{Download, Request};
use crate::fetch::{Fetcher, read};
use crate::http::address::is_private;
use crate::http::payload::Payload;
use crate::http::route::RedirectPolicy;
use crate::http::target::Target;
use crate::loaded::{CacheStatus, Fetched, LoadedDocument};
use crate::webfetch::context::CallContext;
use futures_util::future::join;
use futures_util::{StreamExt, stream};
use smartfetch_crawl::{
    Bounds, Failure, Role, Scope, Survey, SurveyRequest, Surveyed, Wanted, Web,
};
use smartfetch_formats::kind::{BodyKind, SourceKind};
use std::cell::Cell;
use std::rc::Rc;
use url::Url;

const AT_A_TIME: usize = 4;

/// One slow page is not worth the rounds that wait for it. A list, which may be megabytes, is.
const PAGE_PATIENCE_MS: f64 = 6000.0;

const MISS_LIFETIME_MS: f64 = 15.0 * 60_000.0;

const OUT_OF_BOUNDS: &str = "it redirects out of the folder, or to what robots.txt disallows";

/// The web as one site search sees it.
pub struct SiteWeb<'a> {
    pub call: &'a CallContext<'a>,
    pub wordings: &'a [String],
    /// The first page, which all the others were found from.
    pub referrer: &'a Url,
    pub budget: Rc<Budget>,
}

impl Web for SiteWeb<'_> {
    type Page = LoadedDocument;

    async fn permit(&self, urls: &[&Url]) {
        // If a rule refuses one of them, each is asked for again by itself, and the others pass.
        if self.requests_left() > 0
            && let Err(error) = self.call.host.permit(urls).await
        {
            self.failure(error);
        }
    }

    async fn fetch(
        &self,
        wanted: &[Wanted],
        bounds: &Bounds,
    ) -> Vec<Result<Surveyed<LoadedDocument>, Failure>> {
        if !wanted.is_empty() {
            self.call
                .host
                .progress(format!("Searching the site: {} requests made", self.budget.spent()));
        }
        let downloads = stream::iter(wanted.iter().enumerate())
            .map(async |(place, wanted)| (place, self.download(wanted, bounds).await))
            .buffer_unordered(AT_A_TIME);
        // Files are read while later ones download.
        let reads = downloads.map(async |(place, download)| match download {
            Ok(fetched) => (place, self.read(fetched, &wanted[place].role, &bounds.scope).await),
            Err(failure) => (place, Err(failure)),
        });
        let mut outcomes: Vec<_> = reads.buffer_unordered(2 * AT_A_TIME).collect().await;
        outcomes.sort_unstable_by_key(|(place, _)| *place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    fn requests_left(&self) -> usize {
        if self.budget.left() > 0 && self.call.host.remaining_ms() <= 0.0 {
            self.budget.stop(Stop::Timeout);
        }
        self.budget.left()
    }
}

impl SiteWeb<'_> {
    async fn download(&self, wanted: &Wanted, bounds: &Bounds) -> Result<Fetched, Failure> {
        let (Fetcher { host, cache, .. }, Wanted { url, role }) = (&self.call.fetcher, wanted);
        if self.requests_left() == 0 {
            return Err(Failure::Skipped);
        }
        self.budget.spend(1);
        if !self.call.wanted.refresh
            && let Some(reason) = cache.borrow_mut().miss(url, host.now_ms())
            && *role != Role::Page
        {
            return Err(Failure::Absent(reason));
        }
        let patience_ms = match role {
            Role::Page | Role::Robots => PAGE_PATIENCE_MS,
            _ => host.remaining_ms() / 2.0,
        };
        let host = host.within(patience_ms).restricted(self.restriction(role, bounds));
        let (call, target) = (&Fetcher { host, ..self.call.fetcher }, &Target::exact(url));
        let (referrer, redirects) = (Some(self.referrer), RedirectPolicy::SameOrigin);
        match (Request { referrer, redirects, ..Request::new(call, target) }).fetch().await {
            Ok(Download::Fetched(fetched)) if bounds.allows(&fetched.route.end, role) => {
                if fetched.cache_status == CacheStatus::Hit {
                    self.budget.spend(fetched.route.hops.len());
                }
                Ok(fetched)
            }
            Ok(_) => Err(Failure::Absent(OUT_OF_BOUNDS.into())),
            Err(error) => {
                let is_missing = matches!(error, Error::Status { status: 404 | 410, .. });
                let failure = self.failure(error);
                if is_missing
                    && !is_private(url)
                    && let Failure::Absent(reason) = &failure
                {
                    cache.borrow_mut().store_miss(
                        url,
                        reason,
                        call.host.now_ms() + MISS_LIFETIME_MS,
                    );
                }
                Err(failure)
            }
        }
    }

    /// Holds each redirect and retry to the bounds and the budget. The first request is paid for.
    fn restriction(
        &self,
        role: &Role,
        bounds: &Bounds,
    ) -> impl Fn(&Url) -> Result<(), Error> + use<> {
        let (role, bounds, budget) = (role.clone(), bounds.clone(), self.budget.clone());
        let is_paid = Cell::new(true);
        move |url| {
            if !bounds.allows(url, &role) {
                Err(Error::Unusable(OUT_OF_BOUNDS.into()))
            } else if (is_paid.take() && budget.stopped().is_none()) || budget.take() {
                Ok(())
            } else {
                Err(Error::Unusable("no request was left for it".into()))
            }
        }
    }

    async fn read(
        &self,
        fetched: Fetched,
        role: &Role,
        scope: &Scope,
    ) -> Result<Surveyed<LoadedDocument>, Failure> {
        let (call, url, payload) = (self.call, &fetched.route.end, &fetched.payload);
        let BodyKind::Source(kind) = payload.kind else {
            return Err(Failure::Absent("it is not text".into()));
        };
        let load = async {
            let kind = match role {
                Role::Page => kind,
                Role::FullText if kind != SourceKind::Html => SourceKind::LlmsTxt,
                _ => return Ok(None),
            };
            read::load(call, &fetched, kind, read::extent(call, kind, url)).await.map(Some)
        };
        let (survey, page) = join(self.survey(url, payload, role, scope), load).await;
        let (survey, page) = (survey?, page.map_err(|error| self.failure(error))?);
        if let Some(failure) = page.as_ref().and_then(unread) {
            return Err(failure);
        }
        Ok(Surveyed { url: url.clone(), survey, page, is_cut: payload.cut_at.is_some() })
    }

    pub async fn survey(
        &self,
        url: &Url,
        payload: &Payload,
        role: &Role,
        scope: &Scope,
    ) -> Result<Survey, Failure> {
        let request = SurveyRequest {
            url: url.clone(),
            is_html: payload.kind == BodyKind::Source(SourceKind::Html),
            role: role.clone(),
            scope: scope.clone(),
            wordings: self.wordings.to_vec(),
        };
        let (content_type, was_cut) = (payload.content_type.clone(), payload.cut_at.is_some());
        let job = SurveyJob { request, content_type, was_cut };
        match self.call.host.work(job, payload.bytes.clone()).await {
            Ok(Some(survey)) => Ok(survey),
            Ok(None) if was_cut => Err(Failure::Absent("it is too large".into())),
            Ok(None) => Err(Failure::Absent("its format is unknown".into())),
            Err(error) => Err(self.failure(error)),
        }
    }

    /// Also stops the search if the error calls for that.
    pub fn failure(&self, error: Error) -> Failure {
        if matches!(
            error,
            Error::Status { status: 429, .. }
                | Error::Status { status: 403, is_rate_limited: true, .. }
        ) {
            self.budget.stop(Stop::RateLimit);
        }
        let is_outage = error.is_connection_failure()
            || matches!(error, Error::Status { status: 429 | 500.., .. });
        match error.into_reason() {
            Ok(reason) if is_outage => Failure::Unreachable(reason),
            Ok(reason) => Failure::Absent(reason),
            Err(_) => {
                self.budget.stop(Stop::Refusal);
                Failure::Skipped
            }
        }
    }
}

/// Why a page is not the content, if it is a wall or an empty shell.
pub fn unread(page: &LoadedDocument) -> Option<Failure> {
    use smartfetch_html::quality::Signal;
    let reason = match page.converted.verdict()? {
        Signal::BotChallenge => "a bot check",
        Signal::ConsentRequired => "it asks for consent to cookies",
        Signal::LoginRequired => "it requires a login",
        _ => "it needs JavaScript",
    };
    Some(Failure::Absent(reason.into()))
}
