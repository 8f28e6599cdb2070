//! The passages that a query found, and where each is.

use smartfetch_crawl::full_text::source_of;
use smartfetch_document::outline;
use smartfetch_document::paging::Cutter;
use smartfetch_document::query::{Hit, Passage, Ranking};
use smartfetch_document::text::shorten;
use url::Url;

const BEST_PAGES: usize = 5;
const MAX_TITLE_BYTES: usize = 80;

/// The best pages are those of at most this many of the best passages.
const MAX_CONSIDERED: usize = 300;

/// A ranking, with the documents that it is of.
pub struct Matches<'a> {
    pub ranking: Ranking,
    pub searched: Vec<Searched<'a>>,
}

/// A document that was searched.
pub struct Searched<'a> {
    pub cutter: Cutter<'a>,
    pub is_markup: bool,
    /// `None` if it is the only one.
    pub page: Option<SitePage<'a>>,
}

/// What tells a page from the others of its site.
#[derive(Clone, Copy)]
pub struct SitePage<'a> {
    pub url: &'a Url,
    pub title: Option<&'a str>,
    /// Whether it is an `llms-full.txt`, whose parts name the pages that they were made from.
    pub is_full_text: bool,
}

impl Matches<'_> {
    pub fn best(&self) -> &[Hit] {
        &self.ranking.hits[..self.ranking.matches]
    }

    pub fn excerpt(&self, hit: &Hit) -> String {
        self.searched[hit.source].cutter.excerpt(hit.passage.range.clone())
    }

    /// A line for each of the best pages of a site, in the order of their best passages.
    pub fn best_pages(&self) -> Vec<String> {
        let (mut urls, mut lines) = (Vec::new(), Vec::new());
        for (url, title) in
            self.best().iter().take(MAX_CONSIDERED).filter_map(|hit| self.page_of(hit))
        {
            if !urls.contains(&url) {
                let title =
                    title.map_or(String::new(), |it| format!(" {}", shorten(it, MAX_TITLE_BYTES)));
                lines.push(format!("Best page {}: {url}{title}", urls.len() + 1));
                urls.push(url);
            }
            if urls.len() == BEST_PAGES {
                break;
            }
        }
        lines
    }

    /// The URL and title of the page that a passage of a site is from.
    fn page_of(&self, hit: &Hit) -> Option<(Url, Option<&str>)> {
        let Searched { cutter, page, .. } = &self.searched[hit.source];
        let SitePage { url, title, is_full_text } = (*page)?;
        Some(match hit.passage.section {
            Some(section)
                if is_full_text
                    && let Some((top, url)) = source_of(cutter.document, section, url) =>
            {
                (url, Some(&cutter.document.structure.sections[top].title))
            }
            _ => (url.clone(), title),
        })
    }

    /// Whether its label has a line number.
    pub fn is_placed_by_line(&self, hit: &Hit) -> bool {
        let structure = self.searched[hit.source].cutter.document.structure;
        structure.is_source()
            || (hit.passage.section.is_none()
                && self.pdf_page(hit).is_none()
                && self.searched[hit.source].page.is_none())
    }

    /// Where a passage is: at its URL, under its headings, on its page of a PDF, or at its line.
    pub fn label(&self, hit: &Hit, line: Option<usize>) -> String {
        let structure = self.searched[hit.source].cutter.document.structure;
        let Passage { ref range, section, opens_section } = hit.passage;
        let mut parts = Vec::new();
        if let Some((mut url, _)) = self.page_of(hit) {
            url.set_fragment(section.map(|it| structure.sections[it].anchor.as_str()));
            parts.push(url.into());
            let last = if opens_section {
                section.and_then(|it| structure.sections[it].parent)
            } else {
                section
            };
            parts.extend(last.map(|last| format!("in {}", outline::titles(structure, last))));
            return parts.join(" ");
        } else if let Some(section) = section {
            let path = if opens_section { outline::path_above } else { outline::path };
            let is_part = structure.is_json() && *range != structure.sections[section].range;
            parts.push(format!(
                "{}{}",
                if is_part { "Part of " } else { "" },
                path(structure, section)
            ));
        }
        parts.extend(self.pdf_page(hit).map(|anchor| format!("#{anchor}")));
        let from = if parts.is_empty() { "From" } else { "from" };
        parts.extend(line.map(|line| format!("{from} line {line}")));
        parts.join(", ")
    }

    fn pdf_page(&self, hit: &Hit) -> Option<&str> {
        let anchors = &self.searched[hit.source].cutter.document.structure.anchors;
        let before =
            anchors.partition_point(|anchor| anchor.range.start <= hit.passage.range.start);
        let name = &anchors[..before].last()?.name;
        name.starts_with("page=").then_some(name)
    }
}
