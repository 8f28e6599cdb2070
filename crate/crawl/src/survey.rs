//! Parses one fetched file for what it says about the rest of the site.

use crate::clues::{Clue, Clues};
use crate::indexes::{self, SearchIndex};
use crate::lists;
use crate::robots::Robots;
use crate::scope::{MAX_URL_BYTES, Scope};
use serde::{Deserialize, Serialize};
use smartfetch_document::llms;
use smartfetch_document::query::Query;
use smartfetch_html::links::{base, links};
use url::Url;

const MAX_FRAMES: usize = 3;
const MAX_SITEMAPS: usize = 2;

/// What a file is fetched as.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Page,
    /// `llms-full.txt`.
    FullText,
    SearchIndex(SearchIndex),
    /// `llms.txt`.
    LinkList,
    Sitemap,
    Robots,
}

impl Role {
    /// Whether passages may come from it.
    pub fn is_read(&self) -> bool {
        matches!(self, Self::Page | Self::FullText)
    }
}

/// All that a survey needs besides the file's text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SurveyRequest {
    pub url: Url,
    pub is_html: bool,
    pub role: Role,
    pub scope: Scope,
    pub wordings: Vec<String>,
}

/// What one file says about the site. Its size is bounded, whatever the file's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Survey {
    pub(crate) clues: Vec<Clue>,
    pub(crate) frames: Vec<Url>,
    pub(crate) sitemaps: Vec<Url>,
    pub(crate) search_index: Option<(Url, SearchIndex)>,
    pub(crate) robots: Robots,
    /// Whether it is Markdown that is mostly a list of links.
    pub(crate) is_link_list: bool,
}

/// `None` if the file is not what its role says, as when a site answers every path with one page.
pub fn survey(request: &SurveyRequest, text: &str) -> Option<Survey> {
    let SurveyRequest { url, is_html, role, scope, wordings } = request;
    let query = Query::new(wordings);
    let mut clues = Clues::new(&query, scope, url.clone());
    let mut survey = Survey::default();
    match role {
        Role::Page if *is_html => {
            let tree = smartfetch_html::parse(text);
            let base = base(&tree, url);
            clues = Clues::new(&query, scope, base.clone());
            for link in links(&tree) {
                if link.is_frame
                    && survey.frames.len() < MAX_FRAMES
                    && clues.page(link.reference).is_some()
                {
                    survey.frames.extend(base.join(link.reference));
                }
                lists::add_link(&mut clues, &link);
            }
            survey.search_index = indexes::find(text, &base);
        }
        _ if *is_html => return None,
        Role::FullText | Role::LinkList if llms::fault(text).is_some() => return None,
        Role::Page | Role::FullText | Role::LinkList => {
            survey.is_link_list = lists::add_markdown(&mut clues, text);
        }
        Role::SearchIndex(index) => index.read(text, &mut clues)?,
        Role::Sitemap if text.contains("<sitemapindex") => {
            survey.sitemaps = nearest_sitemaps(lists::sitemap_locations(text), scope);
        }
        Role::Sitemap => lists::sitemap_locations(text).for_each(|it| _ = clues.page(&it)),
        Role::Robots => {
            let (robots, sitemaps) = Robots::parse(text);
            survey.robots = robots;
            survey.sitemaps = nearest_sitemaps(sitemaps.into_iter().map(str::to_owned), scope);
        }
    }
    survey.clues = clues.finish();
    Some(survey)
}

/// Those whose paths have the most of the folder's names.
fn nearest_sitemaps(references: impl Iterator<Item = String>, scope: &Scope) -> Vec<Url> {
    let short = references.filter(|reference| reference.len() <= MAX_URL_BYTES);
    let mut urls: Vec<Url> = short.filter_map(|it| scope.folder().join(&it).ok()).collect();
    urls.retain(|url| scope.shares_origin(url));
    urls.sort_by_cached_key(|url| {
        scope.folder().path().split('/').filter(|name| !url.path().contains(name)).count()
    });
    urls.truncate(MAX_SITEMAPS);
    urls
}
