//! What a crawl needs of its caller.

use crate::robots::Robots;
use crate::scope::{MAX_URL_BYTES, Scope};
use crate::survey::{FileKind, Survey};
use smartfetch_document::Document;
use std::rc::Rc;
use url::Url;

/// Fetches and surveys files.
#[expect(async_fn_in_trait, reason = "a call runs on one thread")]
pub trait Web {
    /// A page that has been converted, ready to be searched.
    type Page: Clone;

    /// Returns the names that a `robots.txt` can address the caller by.
    fn agents(&self) -> Vec<String>;

    /// Asks the user for all of these at once, ahead of fetching some of them.
    async fn permit(&self, urls: &[&Url]);

    /// Returns one outcome for each wanted file, in order. No redirect may leave the bounds.
    async fn fetch(
        &self,
        wanted: &[Wanted],
        bounds: &Bounds,
    ) -> Vec<Result<Surveyed<Self::Page>, Failure>>;

    /// Returns how many more requests may be made, which is 0 once the crawl has to stop.
    fn requests_left(&self) -> usize;

    /// Returns the text and the headings of a page.
    fn document<'a>(&self, page: &'a Self::Page) -> Document<'a>;
}

/// A file to fetch.
#[derive(Clone)]
pub struct Wanted {
    /// Where it is.
    pub url: Url,
    /// Further files that are surveyed as one with it, in this order and each on a new line.
    pub joined: Vec<Url>,
    /// What it is fetched as.
    pub kind: FileKind,
}

impl Wanted {
    pub(crate) fn new(url: Url, kind: FileKind) -> Self {
        Self { url, joined: Vec::new(), kind }
    }

    /// Returns every URL that fetching it takes.
    pub fn urls(&self) -> impl Iterator<Item = &Url> {
        [&self.url].into_iter().chain(&self.joined)
    }
}

/// A file that was fetched and surveyed.
#[derive(Clone)]
pub struct Surveyed<Page> {
    /// Where it was found, after redirects.
    pub url: Url,
    /// What it says about the site.
    pub survey: Rc<Survey>,
    /// What it has to read.
    pub content: Content<Page>,
    /// Whether its end is missing.
    pub is_cut: bool,
}

/// What a file has to read.
#[derive(Clone)]
pub enum Content<Page> {
    /// Passages may come from it.
    Page(Page),
    /// It is a page that only sends a browser on to this URL.
    Refresh(Url),
    /// It is a wall or an empty shell, and this says which in a few words.
    Unread(&'static str),
    /// It is a list or an index, or the caller has no use for pages.
    None,
}

/// Why a file was not read, in a few words.
#[derive(Debug, Clone)]
pub enum Failure {
    /// It is not there, or not for us.
    Absent(String),
    /// The server or the network failed.
    Unreachable(String),
    /// The crawl had stopped before its turn.
    Skipped,
}

/// Where a crawl may go.
#[derive(Clone)]
pub struct Bounds {
    pub(crate) scope: Scope,
    /// The survey of `robots.txt`.
    pub(crate) rules: Rc<Survey>,
}

impl Bounds {
    pub(crate) fn robots(&self) -> &Robots {
        &self.rules.robots
    }

    /// Whether a file of this kind may be fetched from this URL. A page has to be under the root, and
    /// a list may be anywhere on the origin. `robots.txt` may redirect to any host.
    pub fn allows(&self, url: &Url, kind: &FileKind) -> bool {
        let is_inside = match kind {
            FileKind::Robots { .. } => return true,
            FileKind::Page => self.scope.holds(url),
            _ => self.scope.shares_origin(url),
        };
        is_inside && url.as_str().len() <= MAX_URL_BYTES && self.robots().allows(url)
    }
}
