//! Downloads, converts and surveys the files that a crawl asks for.

use super::budget::{Budget, Stop};
use super::survey::survey;
use crate::cache::Miss;
use crate::cache::surveys::Outcome;
use crate::error::Error;
use crate::fetch::download::{Download, Request};
use crate::fetch::{FetchOptions, Fetcher, page, read};
use crate::http::address::is_private;
use crate::http::route::{RedirectPolicy, Route};
use crate::http::target::Target;
use crate::loaded::{CacheStatus, Fetched, LoadedDocument, Located};
use crate::output::notice;
use futures_util::{StreamExt, TryStreamExt, stream};
use smartfetch_crawl::{Bounds, Content, Failure, FileKind, Surveyed, Wanted, Web};
use smartfetch_document::Document;
use smartfetch_formats::ContentLocation;
use smartfetch_formats::kind::{BodyKind, SourceKind};
use std::cell::Cell;
use std::rc::Rc;
use url::Url;

/// The name that a `robots.txt` can address us by, beside that of the program that we run in.
const AGENT: &str = "opencode-smartfetch";

const AT_A_TIME: usize = 4;

/// A longer page is cut, so that those under way together stay within the text that a search holds.
const MAX_PAGE_BYTES: usize = 5 << 20;

/// One slow page is not worth the rounds that wait for it. A list, which may be megabytes, is.
const PAGE_TIMEOUT_MS: f64 = 6000.0;

/// The most that the files of one index may have together, if they are read as one.
const MAX_JOINED_BYTES: usize = 12 << 20;

/// How long the lists of a site serve to mend its URLs. Developers add pages to their own sites often.
const MENDING_LIFETIME_MS: f64 = 15.0 * 60_000.0;
const PRIVATE_MENDING_LIFETIME_MS: f64 = 30_000.0;

const OUT_OF_BOUNDS: &str = "it redirects out of the root, or to what robots.txt disallows";

/// What a crawl is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The text of the pages is wanted.
    Search,
    /// Only their URLs and titles are wanted.
    Outline,
    /// Only their URLs are wanted, and lists that were fetched lately will do.
    Mend,
}

/// The web as one crawl sees it.
pub struct SiteWeb<'a> {
    /// The call's fetcher, with the crawl's deadline.
    pub fetcher: &'a Fetcher<'a>,
    /// What the crawl is for.
    pub purpose: Purpose,
    /// The first page, which all the others were found from.
    pub referrer: &'a Url,
    /// What the crawl may still spend.
    pub budget: Rc<Budget>,
}

impl Web for SiteWeb<'_> {
    type Page = LoadedDocument;

    fn agents(&self) -> Vec<String> {
        let program = self.fetcher.caller.user_agent.split(['/', ' ']).next();
        [AGENT].into_iter().chain(program).map(str::to_owned).collect()
    }

    async fn permit(&self, urls: &[&Url]) {
        // If a rule refuses one of them, each is asked for again by itself, and the others pass.
        if self.requests_left() > 0
            && let Err(error) = self.fetcher.host.permit(urls).await
        {
            self.failure(error);
        }
    }

    async fn fetch(&self, wanted: &[Wanted], bounds: &Bounds) -> Vec<Outcome> {
        if !wanted.is_empty() && self.purpose != Purpose::Mend {
            let progress = format!("Searching the site: {} requests made", self.budget.spent());
            self.fetcher.host.progress(progress);
        }
        let outcomes = stream::iter(wanted.iter().enumerate())
            .map(async |(place, wanted)| (place, self.recent_or_new(wanted, bounds).await));
        let mut outcomes: Vec<_> = outcomes.buffer_unordered(AT_A_TIME).collect().await;
        outcomes.sort_unstable_by_key(|(place, _)| *place);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }

    fn requests_left(&self) -> usize {
        if self.budget.left() > 0 && self.fetcher.host.remaining_ms() <= 0.0 {
            self.budget.stop(Stop::Timeout);
        }
        self.budget.left()
    }

    fn document<'a>(&self, page: &'a LoadedDocument) -> Document<'a> {
        page.converted.document(self.fetcher.wanted.format)
    }
}

impl SiteWeb<'_> {
    /// Many hosts forbid reuse without asking again. A guess at a URL loses nothing by that, so a
    /// model that guesses wrong several times pays for the lists once.
    async fn recent_or_new(&self, wanted: &Wanted, bounds: &Bounds) -> Outcome {
        let (Fetcher { host, cache, .. }, Wanted { url, kind, .. }) = (self.fetcher, wanted);
        if self.purpose != Purpose::Mend || self.requests_left() == 0 {
            return self.new_outcome(wanted, bounds).await;
        }
        host.permit(&[url]).await.map_err(|error| self.failure(error))?;
        let recent = cache.borrow_mut().surveys.recent(url, kind, host.now_ms());
        if let Some(outcome) = recent.filter(|_| !self.fetcher.wanted.refresh) {
            self.budget.spend(1);
            return outcome;
        }
        let outcome = self.new_outcome(wanted, bounds).await;
        if matches!(outcome, Ok(_) | Err(Failure::Absent(_))) {
            let lifetime_ms =
                if is_private(url) { PRIVATE_MENDING_LIFETIME_MS } else { MENDING_LIFETIME_MS };
            cache.borrow_mut().surveys.keep_recent(
                url,
                kind,
                &outcome,
                host.now_ms() + lifetime_ms,
            );
        }
        outcome
    }

    async fn new_outcome(&self, wanted: &Wanted, bounds: &Bounds) -> Outcome {
        let kind = &wanted.kind;
        if kind.is_page() {
            let load = async |request: Request<'_>| {
                let request =
                    if *kind == FileKind::FrontPage { request.for_html() } else { request };
                page::load(&request).await
            };
            return match self.request(&wanted.url, kind, bounds, load).await? {
                Located::Document(loaded) => {
                    self.accept(
                        &loaded.provenance.route,
                        loaded.provenance.cache_status,
                        kind,
                        bounds,
                    )?;
                    self.surveyed_page(loaded.provenance.route.end.clone(), loaded).await
                }
                Located::Blocked(_) => Err(Failure::Absent(OUT_OF_BOUNDS.into())),
                _ => Err(Failure::Absent("it is not text".into())),
            };
        }
        let (mut files, mut bytes) = (Vec::<Fetched>::new(), 0);
        let downloads = stream::iter(wanted.urls()).map(|url| self.download(url, kind, bounds));
        let mut downloads = downloads.buffered(AT_A_TIME);
        while let Some(file) = downloads.try_next().await? {
            bytes += file.payload.bytes.len();
            files.push(file);
            if files.len() > 1 && bytes > MAX_JOINED_BYTES {
                return Err(Failure::Absent("it is too large".into()));
            }
        }
        self.surveyed_list(&files, kind).await
    }

    async fn download(
        &self,
        url: &Url,
        kind: &FileKind,
        bounds: &Bounds,
    ) -> Result<Fetched, Failure> {
        let fetch = async |request: Request<'_>| request.for_html().fetch().await;
        match self.request(url, kind, bounds, fetch).await? {
            Download::Fetched(file) => {
                self.accept(&file.route, file.cache_status, kind, bounds).map(|()| file)
            }
            // Rules that we may not fetch could forbid anything.
            Download::Blocked(_) if matches!(kind, FileKind::Robots { .. }) => {
                Err(Failure::Unreachable("its redirect was not followed".into()))
            }
            Download::Blocked(_) => Err(Failure::Absent(OUT_OF_BOUNDS.into())),
        }
    }

    /// Has `send` make a request that keeps to the crawl's budget, time and bounds.
    async fn request<T>(
        &self,
        url: &Url,
        kind: &FileKind,
        bounds: &Bounds,
        send: impl AsyncFnOnce(Request<'_>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        if self.requests_left() == 0 {
            return Err(Failure::Skipped);
        }
        self.budget.spend(1);
        if let Some(reason) = self.fetcher.known_miss(url).filter(|_| *kind != FileKind::Page) {
            return Err(Failure::Absent(reason));
        }
        let (host, is_robots) = (&self.fetcher.host, matches!(kind, FileKind::Robots { .. }));
        let timeout_ms = match self.purpose {
            Purpose::Mend => host.remaining_ms(),
            _ if kind.is_page() || is_robots => PAGE_TIMEOUT_MS,
            _ => host.remaining_ms() / 2.0,
        };
        // <https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1.2>
        let may_leave =
            is_robots && self.fetcher.options.webfetch.redirects != RedirectPolicy::SameOrigin;
        let redirects = if may_leave { RedirectPolicy::Ask } else { RedirectPolicy::SameOrigin };
        let host = host.within(timeout_ms).restricted(self.restriction(kind, bounds));
        let max_text_bytes = kind.is_page().then_some(MAX_PAGE_BYTES);
        let wanted = &FetchOptions { max_text_bytes, ..self.fetcher.wanted.clone() };
        let (fetcher, target) = (&Fetcher { host, wanted, ..*self.fetcher }, &Target::exact(url));
        let request =
            Request { referrer: Some(self.referrer), redirects, ..Request::new(fetcher, target) };
        send(request).await.map_err(|error| {
            // A redirect or a retry found the budget spent. The file counts as not reached.
            if matches!(error, Error::Unusable(_)) && self.budget.left() == 0 {
                return Failure::Skipped;
            }
            let is_missing = matches!(error, Error::Status { status: 404 | 410, .. });
            let failure = self.failure(error);
            if let (true, Failure::Absent(reason)) = (is_missing, &failure) {
                self.fetcher.remember_miss(url, reason, Miss::Absent);
            }
            failure
        })
    }

    /// Holds a route that the cache answered to the budget and the bounds, as a new one was held.
    fn accept(
        &self,
        route: &Route,
        status: CacheStatus,
        kind: &FileKind,
        bounds: &Bounds,
    ) -> Result<(), Failure> {
        if status == CacheStatus::Hit {
            self.budget.spend(route.hops.len());
        }
        let is_allowed = route.hops.is_empty() || bounds.allows(&route.end, kind);
        if is_allowed { Ok(()) } else { Err(Failure::Absent(OUT_OF_BOUNDS.into())) }
    }

    /// Holds each redirect and retry to the bounds and the budget. The first request is paid for.
    fn restriction(
        &self,
        kind: &FileKind,
        bounds: &Bounds,
    ) -> impl Fn(&Url) -> Result<(), Error> + use<> {
        let (kind, bounds, budget) = (kind.clone(), bounds.clone(), self.budget.clone());
        let is_first = Cell::new(true);
        move |url| {
            if !bounds.allows(url, &kind) {
                Err(Error::Unusable(OUT_OF_BOUNDS.into()))
            } else if (is_first.take() && budget.stopped().is_none()) || budget.take() {
                Ok(())
            } else {
                Err(Error::Unusable("no request was left for it".into()))
            }
        }
    }

    /// Surveys a page. `url` is where it was found, with any fragment that is a route.
    pub async fn surveyed_page(&self, url: Url, mut page: LoadedDocument) -> Outcome {
        let payload =
            page.payload.take().filter(|payload| matches!(payload.kind, BodyKind::Source(_)));
        let kind =
            if page.kind == SourceKind::LlmsTxt { FileKind::FullText } else { FileKind::Page };
        let found = match payload {
            Some(payload) => survey(self.fetcher, &url, &kind, &[payload]).await,
            None => Ok(None),
        };
        let survey = found.map_err(|error| self.failure(error))?.unwrap_or_default();
        let (url, is_cut) = (page.provenance.route.end.clone(), page.is_cut());
        let content = match (&page.converted.location, page.converted.verdict()) {
            (Some(ContentLocation::Refresh(to)), _) => Content::Refresh(to.clone()),
            (_, Some(signal)) => Content::Unread(notice::verdict_reason(signal)),
            (_, None) => self.content(page),
        };
        self.budget.hold(survey.heap_bytes());
        Ok(Surveyed { url, survey, content, is_cut })
    }

    /// Surveys the files of a list, and converts an `llms-full.txt`.
    async fn surveyed_list(&self, files: &[Fetched], kind: &FileKind) -> Outcome {
        let payloads: Vec<_> = files.iter().map(|file| file.payload.clone()).collect();
        let (url, is_cut) =
            (&files[0].route.end, payloads.iter().any(|payload| payload.is_partial()));
        let survey = survey(self.fetcher, url, kind, &payloads)
            .await
            .map_err(|error| self.failure(error))?;
        let unknown = if is_cut { "it came cut" } else { "its format is unknown" };
        let survey = survey.ok_or_else(|| Failure::Absent(unknown.into()))?;
        let mut content = Content::None;
        if *kind == FileKind::FullText && !survey.is_link_list() {
            let extent = read::extent(self.fetcher, SourceKind::LlmsTxt, url);
            let text = read::load(self.fetcher, &files[0], SourceKind::LlmsTxt, extent).await;
            content = self.content(LoadedDocument {
                payload: None,
                ..text.map_err(|error| self.failure(error))?
            });
        }
        Ok(Surveyed { url: url.clone(), survey, content, is_cut })
    }

    fn content(&self, page: LoadedDocument) -> Content<LoadedDocument> {
        if self.purpose != Purpose::Search {
            return Content::None;
        }
        self.budget.hold(page.converted.content.len() + page.converted.structure.heap_bytes());
        Content::Page(page)
    }

    /// Puts an error in a few words, and stops the crawl if the error calls for that.
    pub fn failure(&self, error: Error) -> Failure {
        if error.is_rate_limit() {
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
