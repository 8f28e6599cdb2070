//! What a crawl returns.

use crate::scope::Scope;
use std::ops::Range;
use url::Url;

/// The pages that a search read, and how it came by them.
pub struct Crawl<Page> {
    /// The given page is the first, if it could be read.
    pub pages: Vec<ReadPage<Page>>,
    /// What was and was not read.
    pub report: Report,
}

/// A page to search.
pub struct ReadPage<Page> {
    /// What its passages cite.
    pub url: Url,
    /// The page, or the `llms-full.txt` that has its text.
    pub page: Page,
    /// Where in an `llms-full.txt` its text is.
    pub part: Option<Part>,
    /// Multiplies the scores of its passages.
    pub weight: f32,
}

/// The place of one page in an `llms-full.txt`.
pub struct Part {
    /// Its bytes in the converted text.
    pub range: Range<usize>,
    /// Its first heading, if it is a known page.
    pub title: Option<String>,
}

/// A page that a site lists or links to.
pub struct ListedPage {
    /// Its path on the site's origin, with its query string.
    pub path: String,
    /// What a list or a link calls it.
    pub title: Option<String>,
}

/// What a crawl covered, and what it could not.
pub struct Report {
    /// The root of the docs.
    pub scope: Scope,
    /// Whether the root was guessed from links, and not taken from how the site was built.
    pub is_root_guessed: bool,
    /// The version that was read, if the site has several.
    pub version: Option<String>,
    /// The language that was read, if others were left out.
    pub language: Option<String>,
    /// The lists that named the pages, such as "sitemap".
    pub lists: Vec<String>,
    /// How many pages were heard of and not fetched.
    pub unread: usize,
    /// How many sitemaps were named and not fetched.
    pub unread_sitemaps: usize,
    /// The files whose ends are missing, or that named more pages than are kept.
    pub cut: Vec<Url>,
    /// The files that should have been there, with why they were not read.
    pub failures: Vec<(Url, String)>,
    /// How many pages would have been read but for `robots.txt`.
    pub disallowed: usize,
}

impl Report {
    pub(super) fn new(scope: Scope) -> Self {
        let (version, language, lists, cut, failures) = Default::default();
        let (unread, unread_sitemaps, disallowed) = (0, 0, 0);
        Self {
            scope,
            is_root_guessed: true,
            version,
            language,
            lists,
            unread,
            unread_sitemaps,
            cut,
            failures,
            disallowed,
        }
    }

    pub(super) fn add_list(&mut self, name: &str) {
        if !self.lists.iter().any(|known| known == name) {
            self.lists.push(name.into());
        }
    }
}
