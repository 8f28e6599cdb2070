//! The order in which a site's files are fetched: the rules, then its lists of pages, then pages.

use crate::choice::Candidates;
use crate::scope::{Scope, page_key};
use crate::survey::Role;
use crate::web::{Bounds, Failure, Surveyed, Wanted, Web};
use smartfetch_document::pace::Pace;
use smartfetch_document::query::Query;
use std::rc::Rc;
use url::Url;

const FULL_TEXT: &str = "llms-full.txt";

/// One batch of pages. Its links inform the next, and it is one prompt at most.
struct Round {
    pages: usize,
    /// What a page that lists others is worth, beside 1 for the best match.
    curiosity: f32,
}

const fn round(pages: usize, curiosity: f32) -> Round {
    Round { pages, curiosity }
}

const ALL_LEFT: usize = usize::MAX;
const INDEXED_ROUNDS: &[Round] = &[round(12, 0.0), round(ALL_LEFT, 0.0)];

/// The last is reached only if an earlier one knew too few pages.
const LINKED_ROUNDS: &[Round] =
    &[round(4, 1.5), round(4, 0.7), round(4, 0.3), round(8, 0.1), round(ALL_LEFT, 0.1)];

/// The best this many pages are held against `robots.txt` in each round.
const MAX_CONSIDERED: usize = 200;

/// A page to search.
pub struct ReadPage<Page> {
    pub url: Url,
    pub page: Page,
    /// Whether it is an `llms-full.txt`, and so stands for many pages.
    pub is_full_text: bool,
    /// Multiplies the scores of its passages.
    pub weight: f32,
}

/// What a crawl read, and what it could not.
pub struct Crawl<Page> {
    pub scope: Scope,
    pub pages: Vec<ReadPage<Page>>,
    /// Whether it heard of pages that it did not get to.
    pub has_more: bool,
    /// The lists that pages were chosen from, such as "llms.txt".
    pub guides: Vec<String>,
    /// Files that should have been there, with why they were not read.
    pub failures: Vec<(Url, String)>,
    /// How many pages would have been read but for `robots.txt`.
    pub disallowed: usize,
}

struct Crawler<'a, 'p, W: Web> {
    web: &'a W,
    pace: &'a Pace<'p>,
    bounds: Bounds,
    candidates: Candidates<'a>,
    /// Frames and sitemaps that the last files named.
    named: Vec<Wanted>,
    has_full_text: bool,
    has_search_index: bool,
    crawl: Crawl<W::Page>,
}

/// `first` is what `asked` led to, surveyed for [`Scope::of_request`].
pub async fn crawl<W: Web>(
    web: &W,
    query: &Query,
    asked: &Url,
    first: Surveyed<W::Page>,
    pace: &Pace<'_>,
) -> Crawl<W::Page> {
    let scope = scope_of(asked, &first);
    let index = first.survey.search_index.clone();
    let index = index.map(|(url, index)| Wanted { url, role: Role::SearchIndex(index) });
    let mut crawler = Crawler {
        web,
        pace,
        bounds: Bounds { scope: scope.clone(), robots: Rc::default() },
        candidates: Candidates::new(query, scope.clone(), &first.url),
        named: Vec::new(),
        has_full_text: false,
        has_search_index: false,
        crawl: Crawl {
            scope,
            pages: Vec::new(),
            has_more: false,
            guides: Vec::new(),
            failures: Vec::new(),
            disallowed: 0,
        },
    };
    let role = if first.url.path().ends_with(FULL_TEXT) { Role::FullText } else { Role::Page };
    crawler.candidates.take(asked);
    crawler.record(&role, first).await;
    if !crawler.has_full_text && crawler.read_lists(index).await {
        crawler.read_pages().await;
    }
    let Crawler { mut candidates, mut crawl, has_full_text, .. } = crawler;
    let scores = candidates.scores(pace).await;
    for page in crawl.pages.iter_mut().filter(|page| !page.is_full_text) {
        page.weight = candidates.weight(&page.url, &scores);
    }
    Crawl { has_more: !has_full_text && candidates.has_more(), ..crawl }
}

/// `/docs` is the folder `/docs/` if it leads or links to pages there.
fn scope_of<Page>(asked: &Url, first: &Surveyed<Page>) -> Scope {
    let is_folder = |scope: &Scope| {
        let mut listed = first.survey.clues.iter().map(|clue| &clue.url).chain([&first.url]);
        scope.holds(&first.url) && listed.any(|url| url.path().starts_with(scope.folder().path()))
    };
    let choices = [Scope::named_by(asked), Scope::around(asked), Scope::named_by(&first.url)];
    choices.into_iter().find(is_folder).unwrap_or_else(|| Scope::around(&first.url))
}

impl<W: Web> Crawler<'_, '_, W> {
    /// Returns whether pages are still to be read.
    async fn read_lists(&mut self, index: Option<Wanted>) -> bool {
        let scope = self.bounds.scope.clone();
        let file = |name: &str, role: Role| Wanted { url: scope.file(name), role };
        let lists = |folder: &str| {
            let names = [("llms.txt", Role::LinkList), ("sitemap.xml", Role::Sitemap)];
            Vec::from(names.map(|(name, role)| file(&format!("{folder}{name}"), role)))
        };
        let rules = file("/robots.txt", Role::Robots);
        let mut steps = vec![vec![file(FULL_TEXT, Role::FullText)]];
        steps
            .extend(index.filter(|index| scope.shares_origin(&index.url)).map(|index| vec![index]));
        steps.push(lists(""));
        // The root's lists are long shots, and each request spent on one is a page not read.
        if scope.folder().path() != "/" && !self.candidates.has_index_page() {
            steps.push(lists("/"));
        }
        let all = [&rules].into_iter().chain(steps.iter().flatten());
        self.web.permit(&all.map(|wanted| &wanted.url).collect::<Vec<_>>()).await;

        let mut sitemaps = Vec::new();
        match self.web.fetch(std::slice::from_ref(&rules), &self.bounds).await.pop() {
            Some(Ok(Surveyed { survey, .. })) => {
                (self.bounds.robots, sitemaps) = (Rc::new(survey.robots), survey.sitemaps);
            }
            // <https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1.4>
            Some(Err(Failure::Unreachable(reason))) => {
                let reason = format!("{reason}, so no other page may be read");
                self.crawl.failures.push((rules.url, reason));
                return false;
            }
            _ => {}
        }
        // Those that the site names stand in for our guess at the root.
        let mut stated: Vec<Wanted> =
            sitemaps.into_iter().map(|url| Wanted { url, role: Role::Sitemap }).collect();
        let root_guess = (!stated.is_empty()).then(|| scope.file("/sitemap.xml"));
        for mut step in steps {
            if step.iter().any(|wanted| wanted.role == Role::Sitemap) {
                step.retain(|wanted| Some(&wanted.url) != root_guess.as_ref());
                step.retain(|wanted| stated.iter().all(|it| it.url != wanted.url));
                step.append(&mut stated);
            }
            if self.crawl.guides.is_empty() {
                self.fetch(step).await;
            }
        }
        !self.has_full_text
    }

    async fn read_pages(&mut self) {
        for round in if self.has_search_index { INDEXED_ROUNDS } else { LINKED_ROUNDS } {
            let size = round.pages.min(self.web.requests_left());
            let mut batch = std::mem::take(&mut self.named);
            if self.has_search_index {
                batch.clear();
            }
            batch.truncate(size);
            batch.retain(|wanted| self.candidates.take(&wanted.url));
            for url in self.candidates.best(MAX_CONSIDERED, round.curiosity, self.pace).await {
                if batch.len() == size {
                    break;
                }
                self.candidates.take(&url);
                if self.allows(&url, &Role::Page).await {
                    batch.push(Wanted { url, role: Role::Page });
                } else {
                    self.crawl.disallowed += 1;
                }
            }
            self.fetch(batch).await;
        }
    }

    async fn allows(&self, url: &Url, role: &Role) -> bool {
        self.pace.spend(self.bounds.robots.work(url)).await;
        self.bounds.allows(url, role)
    }

    async fn fetch(&mut self, wanted: Vec<Wanted>) {
        let mut batch = Vec::new();
        for wanted in wanted {
            if self.allows(&wanted.url, &wanted.role).await {
                batch.push(wanted);
            }
        }
        self.web.permit(&batch.iter().map(|wanted| &wanted.url).collect::<Vec<_>>()).await;
        let outcomes = self.web.fetch(&batch, &self.bounds).await;
        for (Wanted { url, role }, outcome) in batch.into_iter().zip(outcomes) {
            let is_guess = !matches!(role, Role::Page | Role::SearchIndex(_));
            match outcome {
                Ok(surveyed) => self.record(&role, surveyed).await,
                Err(Failure::Skipped) => {}
                Err(Failure::Absent(_)) if is_guess => {}
                Err(Failure::Absent(reason) | Failure::Unreachable(reason)) => {
                    self.crawl.failures.push((url, reason));
                }
            }
        }
    }

    async fn record(&mut self, role: &Role, surveyed: Surveyed<W::Page>) {
        let Surveyed { url, survey, page, is_cut } = surveyed;
        let has_pages = !survey.clues.is_empty();
        let is_full_text = *role == Role::FullText && !survey.is_link_list;
        self.has_full_text |= is_full_text && !is_cut;
        self.has_search_index |= has_pages && matches!(role, Role::SearchIndex(_));
        self.crawl.guides.extend(match role {
            Role::FullText if self.has_full_text || (has_pages && !is_full_text) => {
                Some(FULL_TEXT.into())
            }
            Role::SearchIndex(index) if has_pages => Some(format!("{} search index", index.name())),
            Role::LinkList if has_pages => Some("llms.txt".into()),
            Role::Sitemap if has_pages => Some("sitemap".into()),
            _ => None,
        });
        self.crawl.guides.dedup();
        let frames = survey.frames.into_iter().map(|url| Wanted { url, role: Role::Page });
        let sitemaps = survey.sitemaps.into_iter().map(|url| Wanted { url, role: Role::Sitemap });
        self.named.extend(frames.chain(sitemaps));
        self.candidates.add(survey.clues, self.pace).await;
        self.candidates.take(&url);
        let is_new = !self.crawl.pages.iter().any(|read| page_key(&read.url) == page_key(&url));
        if is_new && let Some(page) = page {
            self.crawl.pages.push(ReadPage { url, page, is_full_text, weight: 1.0 });
        }
    }
}
