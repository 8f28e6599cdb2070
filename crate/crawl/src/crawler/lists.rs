//! Reads the lists that any site may have: `llms-full.txt`, `llms.txt` and sitemaps.

use super::Crawler;
use super::fetch::Presence;
use crate::editions::languages::{fit, language_certainty};
use crate::editions::markers::is_version;
use crate::names::{aside_words, is_among};
use crate::scope::{Scope, hosts_many_projects};
use crate::survey::FileKind;
use crate::web::{Content, Surveyed, Wanted, Web};
use std::cmp::Reverse;
use url::Url;

pub const FULL_TEXT: &str = "llms-full.txt";
const LINK_LIST: &str = "llms.txt";
const SITEMAP: &str = "sitemap.xml";

/// The most sitemaps that are fetched of those that `robots.txt` or other sitemaps name, and how many
/// of them at a time. Each is a page not read.
const MAX_NAMED_SITEMAPS: usize = 8;
const SITEMAPS_AT_ONCE: usize = 3;

/// Words in the names of sitemaps that have the documentation, and of those that have other things.
const DOCS_WORDS: &str = "api doc docs documentation guide guides manual page pages reference";
const OTHER_WORDS: &str =
    "author authors category image images post posts product products tag video videos";

impl<W: Web> Crawler<'_, '_, W> {
    /// Returns the URLs of the lists that are likely to be fetched.
    pub(super) fn planned_lists(&self, reads_pages: bool) -> Vec<Url> {
        let requests = self.indexes.iter().flat_map(|index| &index.requests);
        let indexes =
            requests.flat_map(|request| &request.urls).filter_map(|url| Url::parse(url).ok());
        let guesses = self.guesses().into_iter().flatten().map(|wanted| wanted.url);
        reads_pages
            .then(|| self.site.file(FULL_TEXT))
            .into_iter()
            .chain(indexes)
            .chain(guesses)
            .collect()
    }

    pub(super) async fn read_full_text(&mut self) {
        if self.full_text.is_none()
            && let Some(file) = self.try_file(self.site.file(FULL_TEXT), FileKind::FullText).await
        {
            self.record_full_text(file).await;
        }
    }

    pub(super) async fn record_full_text(&mut self, file: Surveyed<W::Page>) {
        if file.survey.is_link_list() {
            self.add_list(&file, FULL_TEXT).await;
        } else if let Content::Page(page) = file.content {
            self.full_text = Some((file.url, page));
        }
    }

    /// Tries the places where lists usually are, until one has named a page. With `is_frugal`, an
    /// `llms.txt` is not fetched beside a sitemap.
    pub(super) async fn read_lists(&mut self, is_frugal: bool) {
        let (mut tried, mut named_left) = (Vec::new(), MAX_NAMED_SITEMAPS);
        let mut steps = self.guesses();
        if is_frugal {
            steps = steps.into_iter().flatten().map(|wanted| vec![wanted]).collect();
        }
        // The sitemaps that `robots.txt` names stand in for our guess at the top of the origin. Under a
        // folder, the site's own sitemap is tried first, since they may be about other projects.
        let stated = self.ordered_sitemaps(&self.bounds.rules.sitemaps);
        let top = self.site.file(&format!("/{SITEMAP}"));
        let is_own = |url: &Url| self.site.holds(url);
        let stated_at = if stated.iter().any(is_own) || steps.len() == 1 { 0 } else { 1 };
        let (has_stated, mut stated) = (!stated.is_empty(), Some(stated));
        for (place, mut step) in steps.into_iter().chain([Vec::new()]).enumerate() {
            let mut named = stated.take_if(|_| place == stated_at).unwrap_or_default();
            step.retain(|wanted| {
                !(named.contains(&wanted.url) || (has_stated && wanted.url == top))
            });
            step.retain(|wanted| !tried.contains(&wanted.url));
            loop {
                named.retain(|url| !tried.contains(url));
                let room = if self.candidates.is_full {
                    0
                } else {
                    named_left.min(self.web.requests_left())
                };
                let count = named.len().min(room).min(SITEMAPS_AT_ONCE);
                named_left -= count;
                step.extend(named.drain(..count).map(|url| self.sitemap(url)));
                if step.is_empty() {
                    break;
                }
                tried.extend(step.iter().map(|wanted| wanted.url.clone()));
                let parts = self.read_step(std::mem::take(&mut step)).await;
                named.splice(..0, parts);
            }
            self.report.unread_sitemaps += named.len();
            if self.report.lists.iter().any(|name| name != FULL_TEXT) {
                break;
            }
        }
    }

    /// Fetches some lists at once, and returns the sitemaps that they name.
    async fn read_step(&mut self, step: Vec<Wanted>) -> Vec<Url> {
        let is_guess =
            |url: &Url| [SITEMAP, LINK_LIST].iter().any(|name| url.path().ends_with(name));
        let are_guesses = step.iter().any(|wanted| is_guess(&wanted.url));
        let presence = if are_guesses { Presence::Guessed } else { Presence::Expected };
        let name =
            |wanted: &Wanted| if wanted.kind == FileKind::LinkList { LINK_LIST } else { "sitemap" };
        let (names, mut parts): (Vec<_>, _) = (step.iter().map(name).collect(), Vec::new());
        for (outcome, name) in self.fetch(step, presence).await.into_iter().zip(names) {
            if let Ok(file) = outcome {
                self.add_list(&file, name).await;
                parts.extend(self.ordered_sitemaps(&file.survey.sitemaps));
            }
        }
        parts
    }

    async fn add_list(&mut self, file: &Surveyed<W::Page>, name: &str) {
        // Read the Docs has a sitemap with one entry for each version, which is no list of its pages.
        let scope = &self.bounds.scope;
        let is_front = |path: &str| scope.is_front_page(&scope.at(path));
        let has_inner_page =
            file.survey.listing.paths.iter().any(|path| scope.holds_path(path) && !is_front(path));
        self.candidates.add(&file.survey.listing).await;
        if has_inner_page {
            self.report.add_list(name);
        }
    }

    fn sitemap(&self, url: Url) -> Wanted {
        let site =
            if self.site.holds(&url) { self.site.folder().clone() } else { self.site.file("/") };
        Wanted::new(url, FileKind::Sitemap { site })
    }

    /// Returns the lists to try, in steps from the site's own folder up to the top of the origin.
    fn guesses(&self) -> Vec<Vec<Wanted>> {
        let lists = |folder: &Scope, sitemap: Option<&Url>| {
            let sitemap = self.sitemap(sitemap.cloned().unwrap_or_else(|| folder.file(SITEMAP)));
            vec![sitemap, Wanted::new(folder.file(LINK_LIST), FileKind::LinkList)]
        };
        let stated = self.landing.facts.as_ref().and_then(|facts| facts.sitemap.as_ref());
        let mut steps = vec![lists(&self.site, stated)];
        // The lists further up are long shots, and each request spent on one is a page not read.
        let above = self.site.ancestors();
        if above.len() > 1 && !self.candidates.has_index_page() {
            if above.len() > 2 {
                steps.push(vec![self.sitemap(above[1].file(SITEMAP))]);
            }
            if !hosts_many_projects(self.site.folder()) {
                steps.push(lists(&above[0], None));
            }
        }
        steps
    }

    /// Returns the sitemaps that may have the pages that are searched, the likeliest first.
    fn ordered_sitemaps(&self, references: &[String]) -> Vec<Url> {
        let focus = &self.candidates.focus;
        let urls = references
            .iter()
            .take(2000)
            .filter_map(|reference| self.site.folder().join(reference).ok());
        let urls = urls.filter(|url| self.site.shares_origin(url));
        let own: Vec<&str> = focus.home.path().split('/').filter(|name| !name.is_empty()).collect();
        let mut rated: Vec<_> = urls
            .map(|url| {
                let words: Vec<&str> = url.path().split(['/', '-', '_', '.']).collect();
                let language = words.iter().find(|word| language_certainty(word).is_some());
                let wanted = focus.languages.iter().map(String::as_str).chain(["en"]);
                let language_rank =
                    language.map(|tag| wanted.into_iter().position(|own| fit(tag, own) > 0));
                let is_other_version = own.iter().any(|name| is_version(name))
                    && url.path().split('/').any(|name| is_version(name) && !own.contains(&name));
                let mut matches = own.iter().filter(|name| url.path().contains(**name)).count();
                self.query.find(url.path(), &mut |_, _| matches += 1);
                let is_docs = words.iter().any(|word| is_among(word, DOCS_WORDS));
                let is_aside = words
                    .iter()
                    .any(|word| is_among(word, OTHER_WORDS) || aside_words(word).count() > 0);
                (language_rank, (is_other_version, Reverse(matches), is_aside, !is_docs), url)
            })
            .collect();
        // A sitemap for each language: only that of the best language is read.
        if let Some(best) = rated.iter().filter_map(|(rank, ..)| rank.flatten()).min() {
            rated.retain(|(rank, ..)| rank.is_none_or(|rank| rank == Some(best)));
        }
        rated.sort_by_key(|(_, order, _)| *order);
        rated.into_iter().map(|(.., url)| url).collect()
    }
}
