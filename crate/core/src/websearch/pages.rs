//! Reads the pages of a search's best results, for `read: true`.

use super::results::SearchResult;
use crate::cache::Cache;
use crate::error::Error;
use crate::fetch::{FetchOptions, Fetcher, document};
use crate::http::target::Target;
use crate::loaded::{LoadedDocument, Located};
use crate::options::Options;
use crate::output::notice;
use crate::runtime::caller::Caller;
use crate::runtime::host::Host;
use futures_util::future::join_all;
use smartfetch_document::Format;
use std::cell::RefCell;
use url::Url;

/// How long reading may take. The pages are read at the same time, so each has all of it.
pub const TIMEOUT_SECONDS: f64 = 6.0;

const MAX_PAGES: usize = 5;

/// A page, or why it was not read.
pub type Reading = Result<LoadedDocument, String>;

/// All that is needed to read results.
pub struct PageReader<'a> {
    /// It reaches no private address, since strangers chose the URLs.
    pub host: Host,
    /// The rules and headers of `webfetch`, which hold here too.
    pub options: &'a Options,
    /// The cache of `webfetch`, so that reading a result again costs no request.
    pub cache: &'a RefCell<Cache>,
    /// The host that made the call.
    pub caller: &'a Caller,
    /// Whether the cache is bypassed.
    pub refresh: bool,
}

impl PageReader<'_> {
    /// Reads the best results, and returns each with its place among `results`. Of the copies of a
    /// page, only the best is returned.
    pub async fn read(&self, results: &[SearchResult]) -> Vec<(usize, Reading)> {
        let chosen: Vec<_> =
            best(results).into_iter().map(|(place, url)| (place, self.plan(url))).collect();
        let plans = chosen.iter().filter_map(|(_, plan)| plan.as_ref().ok());
        let targets: Vec<Target> = plans.flat_map(document::first_targets).collect();
        let urls: Vec<&Url> = targets.iter().flat_map(Target::first_urls).collect();
        // A rule that denies one URL denies the whole ask, and each is then asked for by itself.
        let declined = match self.host.permit(&urls).await {
            Err(error @ Error::Refused { is_personal: true }) => Some(error.to_string()),
            _ => None,
        };
        let readings = join_all(chosen.iter().map(async |(place, plan)| match (plan, &declined) {
            (Err(reason), _) | (_, Some(reason)) => (*place, Err(reason.clone())),
            (Ok(wanted), None) => (*place, self.page(wanted).await),
        }));
        without_copies(readings.await)
    }

    /// How to fetch `url`, or why it may not be. A URL that is refused here is never asked for.
    fn plan(&self, url: &Url) -> Result<FetchOptions, String> {
        let target = Target::parse(url.as_str()).map_err(|problem| problem.to_string())?;
        let guard = self.host.guard();
        let objection = guard.broken_rule(url, &[]).or(guard.zone_objection(url, true, &[]));
        if let Some(reason) = objection {
            return Err(reason.into());
        }
        Ok(FetchOptions {
            target,
            format: Format::Markdown,
            extract_main: true,
            save_binary: false,
            refresh: self.refresh,
            section: None,
            is_searched: true,
            has_search_terms: true,
            max_text_bytes: None,
            has_link_targets: true,
        })
    }

    async fn page(&self, wanted: &FetchOptions) -> Reading {
        let Self { options, cache, caller, .. } = *self;
        let (host, cookies) = (self.host.clone(), &RefCell::default());
        let fetcher = Fetcher { host, options, cache, cookies, wanted, caller };
        // The cache may hold what `webfetch` read from a name with a private address.
        self.host.authorize(&wanted.target.url, None).await.map_err(reason_of)?;
        match document::read(&fetcher).await.map_err(reason_of)? {
            Located::Document(loaded) => match loaded.converted.verdict() {
                Some(signal) => Err(notice::verdict_reason(signal).into()),
                None if loaded.converted.word_count == 0 => Err("it has no text".into()),
                None => Ok(loaded),
            },
            Located::File(_, Some(unreadable)) => Err(unreadable.reason),
            Located::Blocked(_) => Err("it redirects to another site".into()),
            Located::File(..) | Located::NoLlms(_) => Err("it is not text".into()),
        }
    }
}

fn reason_of(error: Error) -> String {
    match error {
        Error::Address { reason, .. } | Error::UrlRule { reason, .. } => reason.into(),
        other => other.into_reason().unwrap_or_else(|refusal| refusal.to_string()),
    }
}

/// The places and URLs of the first results that name different pages.
fn best(results: &[SearchResult]) -> Vec<(usize, &Url)> {
    let mut chosen: Vec<(usize, &Url)> = Vec::new();
    for (place, result) in results.iter().enumerate() {
        if let Some(url) = &result.url
            && chosen.len() < MAX_PAGES
            && chosen.iter().all(|(_, other)| !is_same_page(url, other))
        {
            chosen.push((place, url));
        }
    }
    chosen
}

/// Whether two URLs differ only in ways that a server ignores, or redirects between.
pub fn is_same_page(one: &Url, other: &Url) -> bool {
    let key = |url: &Url| {
        let host = url.host_str().unwrap_or("").trim_start_matches("www.").to_owned();
        let query = url.query_pairs().filter(|(name, _)| !name.starts_with("utm_"));
        let query: Vec<_> = query.map(|(name, value)| format!("{name}={value}")).collect();
        // Some sites route by a fragment that starts with a slash.
        let route = url.fragment().filter(|fragment| fragment.starts_with('/')).map(str::to_owned);
        (host, url.port(), smartfetch_crawl::page_key(url.path()), query, route)
    };
    key(one) == key(other)
}

fn without_copies(readings: Vec<(usize, Reading)>) -> Vec<(usize, Reading)> {
    let mut fingerprints = Vec::new();
    let is_first = |(_, reading): &(usize, Reading)| {
        let Ok(loaded) = reading else { return true };
        let is_new = !fingerprints.contains(&loaded.converted.fingerprint);
        fingerprints.push(loaded.converted.fingerprint);
        is_new
    };
    readings.into_iter().filter(is_first).collect()
}
