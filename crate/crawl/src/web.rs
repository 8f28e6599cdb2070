//! What a crawl needs of its caller.

use crate::robots::Robots;
use crate::scope::{MAX_URL_BYTES, Scope};
use crate::survey::{Role, Survey};
use std::rc::Rc;
use url::Url;

/// Fetches and surveys files.
#[expect(async_fn_in_trait, reason = "a call runs on one thread")]
pub trait Web {
    type Page;

    /// Asks for all of these at once, ahead of fetching some of them.
    async fn permit(&self, urls: &[&Url]);

    /// One outcome for each, in order. No redirect may leave the bounds.
    async fn fetch(
        &self,
        wanted: &[Wanted],
        bounds: &Bounds,
    ) -> Vec<Result<Surveyed<Self::Page>, Failure>>;

    /// 0 once the search has to stop, for whatever reason.
    fn requests_left(&self) -> usize;
}

/// A file to fetch.
#[derive(Clone)]
pub struct Wanted {
    pub url: Url,
    pub role: Role,
}

/// A file that was fetched and surveyed.
pub struct Surveyed<Page> {
    /// After redirects.
    pub url: Url,
    pub survey: Survey,
    /// If its role is to be read.
    pub page: Option<Page>,
    /// Whether its end is missing.
    pub is_cut: bool,
}

/// Why a file was not read, in a few words.
#[derive(Debug, Clone)]
pub enum Failure {
    /// It is not there, or not for us.
    Absent(String),
    /// The server or the network failed.
    Unreachable(String),
    /// The search had stopped before its turn.
    Skipped,
}

/// Where a crawl may go.
#[derive(Clone)]
pub struct Bounds {
    pub scope: Scope,
    pub(crate) robots: Rc<Robots>,
}

impl Bounds {
    /// Text comes only from the folder. A list of pages may be anywhere on the origin.
    pub fn allows(&self, url: &Url, role: &Role) -> bool {
        let is_inside =
            if role.is_read() { self.scope.holds(url) } else { self.scope.shares_origin(url) };
        is_inside && url.as_str().len() <= MAX_URL_BYTES && self.robots.allows(url)
    }
}
