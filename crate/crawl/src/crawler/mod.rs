//! The order in which a site's files are fetched: its rules, a page that shows how it was built, its
//! lists of pages, and then the pages. Each of the three public functions uses these steps its own way.

mod fetch;
mod full_text;
mod index;
mod lists;
mod pages;
pub mod report;
mod start;

use crate::candidates::Candidates;
use crate::editions::languages::of_question;
use crate::editions::markers::is_version;
use crate::focus::Focus;
use crate::indexes::{IndexLocation, Reliability};
use crate::likeness::{MIN_LIKENESS, PathWords, SAME_NAME};
use crate::root;
use crate::scope::{Scope, page_key};
use crate::survey::Survey;
use crate::web::{Bounds, Surveyed, Web};
use pages::{HUB_ROUNDS, INDEXED_ROUNDS, LINKED_ROUNDS, Round, SlashHabit};
use report::{Crawl, ListedPage, ReadPage, Report};
use smartfetch_document::pace::Pace;
use smartfetch_document::query::Query;
use std::rc::Rc;
use url::Url;

const MAX_SUGGESTIONS: usize = 3;

/// A page is suggested only if it has this share of the best one's likeness.
const SUGGESTION_SHARE: f32 = 0.7;

/// For a `Pace`: comparing one page with a wrong URL.
const LIKENESS_WORK: usize = 10_000;

/// The URL that a crawl starts from.
pub struct Start<'a, Page> {
    /// The URL as the caller gave it, but on the origin that it led to.
    pub asked: &'a Url,
    /// What it led to, if there is a page.
    pub first: Option<Surveyed<Page>>,
}

/// The state of one crawl.
struct Crawler<'a, 'p, W: Web> {
    web: &'a W,
    query: &'a Query,
    pace: &'a Pace<'p>,
    bounds: Bounds,
    candidates: Candidates<'a, 'p>,
    /// The folder that the site was built for.
    site: Scope,
    /// The survey of the page that the root was found from.
    landing: Rc<Survey>,
    /// The root to narrow to once it is known to have pages, if the given URL has no page.
    narrower: Option<Scope>,
    /// The indexes that pages have led to and that are not yet read, and the first files of all.
    indexes: Vec<IndexLocation>,
    seen_indexes: Vec<Vec<String>>,
    has_index: bool,
    frames: Vec<Url>,
    slashes: SlashHabit,
    pages: Vec<(ReadPage<W::Page>, Rc<Survey>)>,
    full_text: Option<(Url, W::Page)>,
    report: Report,
}

/// Reads the pages that are most likely to answer a question. `wordings` are the question and its
/// variants.
pub async fn search<W: Web>(
    web: &W,
    wordings: &[String],
    start: Start<'_, W::Page>,
    pace: &Pace<'_>,
) -> Crawl<W::Page> {
    let query = Query::new(wordings);
    let mut crawler = Crawler::new(web, &query, start.asked, pace);
    let language = of_question(wordings.first().map_or("", String::as_str));
    if crawler.begin(start, Some(language)).await {
        crawler.read_full_text().await;
        crawler.read_index_or_lists().await;
        crawler.divide_full_text().await;
        crawler.read_pages(if crawler.has_index { INDEXED_ROUNDS } else { LINKED_ROUNDS }).await;
    }
    crawler.divide_full_text().await;
    crawler.finish().await;
    let Crawler { pages, candidates, report, .. } = crawler;
    let is_kept = |url: &Url| candidates.get(url).is_none_or(|page| !page.is_excluded);
    let kept = pages.into_iter().map(|(page, _)| page).filter(|page| is_kept(&page.url));
    let weighed = kept.map(|page| ReadPage { weight: candidates.weight(&page.url), ..page });
    Crawl { pages: weighed.collect(), report }
}

/// Lists a site's pages, in the order that it names them in.
pub async fn outline<W: Web>(
    web: &W,
    start: Start<'_, W::Page>,
    pace: &Pace<'_>,
) -> (Vec<ListedPage>, Report) {
    let query = Query::new(&[""]);
    let mut crawler = Crawler::new(web, &query, start.asked, pace);
    if crawler.begin(start, None).await {
        crawler.read_index_or_lists().await;
        if crawler.report.lists.is_empty() {
            crawler.read_pages(LINKED_ROUNDS).await;
        } else if !crawler.has_index {
            // A sitemap has no titles, and the menus of a few pages have many.
            crawler.read_pages(HUB_ROUNDS).await;
        }
    }
    crawler.finish().await;
    let listed = crawler.candidates.iter().filter(|page| !page.is_missing);
    let listed =
        listed.map(|page| ListedPage { path: page.path.clone(), title: page.title.clone() });
    (listed.collect(), crawler.report)
}

/// Returns the pages that a URL with no page was most likely meant for, best first.
pub async fn mend<W: Web>(web: &W, wrong: &Url, pace: &Pace<'_>) -> Vec<Url> {
    let (query, words) = (Query::new(&[PathWords::question(wrong)]), PathWords::of(wrong.path()));
    let mut crawler = Crawler::new(web, &query, wrong, pace);
    if !crawler.begin(Start { asked: wrong, first: None }, None).await {
        return Vec::new();
    }
    // The mistake may be in the very name of the docs' folder, so all of the site is looked at.
    crawler.narrower = None;
    if crawler.indexes.first().is_some_and(|index| index.reliability == Reliability::Stated) {
        crawler.read_index().await;
    }
    let is_sure = |best: &[(f32, Url)]| best.first().is_some_and(|page| page.0 >= SAME_NAME);
    let mut best = crawler.most_alike(&words).await;
    if !crawler.has_index {
        crawler.indexes.retain(|index| index.reliability != Reliability::ByQuery);
        // Docsify has no other list, and its page has no links.
        if crawler.indexes.first().is_some_and(|index| index.shown_page.is_some()) {
            crawler.read_index().await;
        }
        if !crawler.has_index {
            crawler.read_lists(true).await;
        }
        best = crawler.most_alike(&words).await;
    }
    while !is_sure(&best) && crawler.report.lists.is_empty() && web.requests_left() > 0 {
        let left = web.requests_left();
        crawler.read_pages(&[Round { pages: 1, hub_worth: 1.0 }]).await;
        best = crawler.most_alike(&words).await;
        if web.requests_left() == left {
            break;
        }
    }
    best.into_iter().map(|(_, url)| url).collect()
}

impl<'a, 'p, W: Web> Crawler<'a, 'p, W> {
    fn new(web: &'a W, query: &'a Query, asked: &Url, pace: &'a Pace<'p>) -> Self {
        let root::Root { scope, site, .. } = root::of_missing(asked, None);
        let focus = Focus { scope: scope.clone(), home: asked.clone(), languages: Vec::new() };
        Self {
            web,
            query,
            pace,
            bounds: Bounds { scope: scope.clone(), rules: Rc::default() },
            candidates: Candidates::new(query, pace, focus),
            site,
            landing: Rc::default(),
            narrower: None,
            indexes: Vec::new(),
            seen_indexes: Vec::new(),
            has_index: false,
            frames: Vec::new(),
            slashes: SlashHabit::Unknown,
            pages: Vec::new(),
            full_text: None,
            report: Report::new(scope),
        }
    }

    async fn read_index_or_lists(&mut self) {
        self.read_index().await;
        if !self.has_index {
            self.read_lists(false).await;
        }
        if let Some(scope) = self.narrower.take()
            && self.candidates.iter().any(|page| !page.is_missing && scope.holds_path(&page.path))
        {
            (self.bounds.scope, self.candidates.focus.scope) = (scope.clone(), scope);
        }
    }

    /// Makes a page of each part of the `llms-full.txt`, which then need not be fetched.
    async fn divide_full_text(&mut self) {
        let Some((file, page)) = self.full_text.take() else { return };
        self.candidates.rank().await;
        let parts =
            full_text::parts(self.web.document(&page), &file, &self.candidates, self.pace).await;
        for (url, part) in parts {
            let scope = &self.bounds.scope;
            let is_own_page = url != file && scope.shares_origin(&url);
            if !is_own_page || (scope.holds(&url) && self.take_for_part(&url)) {
                let read = ReadPage { url, page: page.clone(), part: Some(part), weight: 1.0 };
                self.pages.push((read, Rc::default()));
                self.report.add_list(lists::FULL_TEXT);
            }
        }
    }

    /// Returns whether the page's text is still wanted. It is not if the page itself has been read.
    fn take_for_part(&mut self, url: &Url) -> bool {
        let is_whole = |read: &ReadPage<W::Page>| {
            read.part.is_none() && page_key(read.url.path()) == page_key(url.path())
        };
        self.candidates.take(url) || !self.pages.iter().any(|(read, _)| is_whole(read))
    }

    /// Completes the report.
    async fn finish(&mut self) {
        self.candidates.rank().await;
        let (Candidates { focus, copies, .. }, report) = (&self.candidates, &mut self.report);
        report.scope = focus.scope.clone();
        report.unread = self.candidates.iter().filter(|page| !page.is_taken).count();
        if self.candidates.is_full && report.cut.is_empty() {
            report.cut.push(focus.scope.folder().clone());
        }
        let kept = self.pages.iter().filter(|(read, _)| {
            self.candidates.get(&read.url).is_some_and(|page| !page.is_excluded)
        });
        let surveys = [&self.landing].into_iter().chain(kept.map(|(_, survey)| survey));
        let mut facts = surveys.filter_map(|survey| survey.facts.as_ref());
        let version_in = |url: &Url| {
            url.path().rsplit('/').skip(1).find(|name| is_version(name)).map(str::to_owned)
        };
        report.version = match version_in(focus.scope.folder()) {
            // The canonical link gives the number that an alias such as `latest` stands for.
            Some(name) if !name.contains(|c: char| c.is_ascii_digit()) => {
                let number = facts.next().and_then(|facts| version_in(facts.canonical.as_ref()?));
                number.filter(|number| number.contains('.')).or(Some(name))
            }
            Some(name) => Some(name),
            None => copies.version.clone().map(|name| match name.is_empty() {
                true => facts.find_map(|facts| facts.version.clone()).unwrap_or("current".into()),
                false => name,
            }),
        };
        let stated = || focus.languages.last().cloned();
        report.language = copies
            .language
            .clone()
            .and_then(|name| if name.is_empty() { stated() } else { Some(name) });
    }

    /// Returns the pages that are most like a wrong URL, best first, each with its likeness.
    async fn most_alike(&mut self, wrong: &PathWords) -> Vec<(f32, Url)> {
        self.candidates.rank().await;
        let mut best = Vec::new();
        for page in self.candidates.iter().filter(|page| !page.is_missing) {
            self.pace.spend(LIKENESS_WORK).await;
            let likeness = wrong.likeness(page);
            if likeness >= MIN_LIKENESS {
                best.insert(
                    best.partition_point(|&(other, _)| other >= likeness),
                    (likeness, page),
                );
                best.truncate(MAX_SUGGESTIONS);
            }
        }
        let least = best.first().map_or(0.0, |&(likeness, _)| SUGGESTION_SHARE * likeness);
        best.retain(|&(likeness, _)| likeness >= least);
        best.into_iter()
            .map(|(likeness, page)| (likeness, self.bounds.scope.at(&page.path)))
            .collect()
    }
}
