//! Parses one fetched file for what it says about the rest of the site. This is the only code of a
//! site search that reads fetched bytes, and it runs in a worker.

pub(crate) mod page;
mod sitemap;

use crate::indexes::{self, IndexRequest, IndexStep};
use crate::listing::entries::Listing;
use crate::listing::lister::Lister;
use crate::listing::markdown;
use crate::robots::Robots;
use page::PageFacts;
use serde::{Deserialize, Serialize};
use smartfetch_document::llms;
use url::Url;

/// What a file is fetched as.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FileKind {
    /// A page that was linked or listed.
    Page,
    /// A page that is fetched for its menus and scripts, which tell where the site's lists are.
    FrontPage,
    /// `llms-full.txt`.
    FullText,
    /// A file of a generator's search index.
    Index(IndexStep),
    /// `llms.txt`.
    LinkList,
    /// A sitemap or an index of sitemaps.
    Sitemap {
        /// The folder that the site is served from, which the sitemap may be wrong about.
        site: Url,
    },
    /// `robots.txt`.
    Robots {
        /// The names that a site can address us by.
        agents: Vec<String>,
    },
}

impl FileKind {
    /// Estimates the memory that it holds.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Index(step) => step.heap_bytes(),
            Self::Sitemap { site } => site.as_str().len(),
            _ => 0,
        }
    }

    /// Whether the file is an ordinary page of the site.
    pub fn is_page(&self) -> bool {
        matches!(self, Self::Page | Self::FrontPage)
    }
}

/// All that a survey needs besides the file's content.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SurveyRequest {
    /// The file's URL, after redirects.
    pub url: Url,
    /// Whether the server sent HTML.
    pub is_html: bool,
    /// What the file was fetched as.
    pub kind: FileKind,
}

/// What one file says about the site. It does not depend on the query, so it can be cached, and
/// its size is bounded whatever the file's.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    pub(crate) listing: Listing,
    /// Only a page of HTML has these.
    pub(crate) facts: Option<PageFacts>,
    /// The sitemaps that a `robots.txt` or an index of sitemaps names.
    pub(crate) sitemaps: Vec<String>,
    /// The files that a file of a search index leads to.
    pub(crate) next: Vec<IndexRequest>,
    pub(crate) robots: Robots,
    is_link_list: bool,
}

impl Survey {
    /// Whether the file is Markdown that is mostly a list of links, and so has little to read.
    pub fn is_link_list(&self) -> bool {
        self.is_link_list
    }

    /// Estimates the memory that the survey holds.
    pub fn heap_bytes(&self) -> usize {
        self.listing.heap_bytes()
            + self.robots.heap_bytes()
            + self.sitemaps.iter().map(|url| size_of::<String>() + url.len()).sum::<usize>()
            + self.next.iter().map(IndexRequest::heap_bytes).sum::<usize>()
            + self.facts.as_ref().map_or(0, |_| page::MAX_FACTS_BYTES)
    }
}

/// Surveys a file. `text` is `body` decoded, which every kind but a binary index reads. Returns
/// `None` if the file is not of its kind, as when a site answers every path with one page.
pub fn survey(request: &SurveyRequest, body: &[u8], text: &str) -> Option<Survey> {
    let SurveyRequest { url, is_html, kind } = request;
    let (mut lister, mut survey) = (Lister::new(url), Survey::default());
    match kind {
        FileKind::Page | FileKind::FrontPage if *is_html => {
            survey.facts = Some(page::read(text, url, &mut lister));
        }
        // Servers give these any type, and a page in their place has no rules or entries.
        FileKind::Robots { agents } => {
            (survey.robots, survey.sitemaps) = Robots::parse(text, agents)
        }
        FileKind::Sitemap { site } => {
            survey.sitemaps = sitemap::read(text, url, site, &mut lister)?
        }
        _ if *is_html => return None,
        FileKind::FullText | FileKind::LinkList if llms::fault(text).is_some() => return None,
        FileKind::Page | FileKind::FrontPage | FileKind::FullText | FileKind::LinkList => {
            survey.is_link_list = markdown::read(text, &mut lister, |link| link.into());
        }
        FileKind::Index(step) => survey.next = indexes::read(step, url, body, text, &mut lister)?,
    }
    survey.listing = lister.finish();
    Some(survey)
}
