//! The first steps of a crawl: reading `robots.txt`, and finding a page that tells where the root is.

use super::fetch::Presence;
use super::lists::FULL_TEXT;
use super::{Crawler, Start};
use crate::candidates::Candidates;
use crate::editions::languages::{fit, language_certainty};
use crate::focus::Focus;
use crate::root::{self, Root};
use crate::scope::Scope;
use crate::survey::FileKind;
use crate::web::{Content, Failure, Surveyed, Wanted, Web};
use smartfetch_document::llms::page_path;
use url::Url;

/// A front page may send a browser on to a version, and that to a language.
const MAX_REFRESHES: usize = 2;

impl<W: Web> Crawler<'_, '_, W> {
    /// Settles on the root, and returns whether more may be fetched. `language` is the question's.
    pub(super) async fn begin(
        &mut self,
        start: Start<'_, W::Page>,
        language: Option<&str>,
    ) -> bool {
        let Start { asked, first } = start;
        let (page, file) = match first {
            Some(first) if first.survey.facts.is_some() => (Some(first), None),
            other => (None, other),
        };
        page.iter().chain(&file).for_each(|first| self.note_cut(first));
        let has_landed = page.is_some();
        let mut translation = None;
        if let Some(page) = page {
            let wanted = language.filter(|_| leaves_language_open(asked, &page));
            translation = wanted.and_then(|wanted| translation_of(&page, wanted));
            self.settle(page, wanted).await;
        }
        let may_go_on = self.read_rules(language.is_some()).await;
        if may_go_on {
            if let Some(page) = self.front_page(translation).await {
                self.settle(page, language).await;
            } else if !has_landed {
                self.settle_above(file.as_ref().map_or(asked, |file| &file.url)).await;
            }
        }
        match file {
            Some(file) if file.url.path().ends_with(FULL_TEXT) => self.record_full_text(file).await,
            Some(file) => self.record_page(file).await,
            None if has_landed => _ = self.candidates.take(asked),
            None => self.candidates.note_missing(asked),
        }
        may_go_on
    }

    /// Returns whether other files may be fetched.
    async fn read_rules(&mut self, reads_pages: bool) -> bool {
        let agents = self.web.agents();
        let rules = Wanted::new(self.site.file("/robots.txt"), FileKind::Robots { agents });
        // The user sees one prompt for the rules and for the lists that are known by now.
        let planned =
            if self.landing.facts.is_some() { self.planned_lists(reads_pages) } else { Vec::new() };
        self.web.permit(&[&rules.url].into_iter().chain(&planned).collect::<Vec<_>>()).await;
        match self.web.fetch(std::slice::from_ref(&rules), &self.bounds).await.pop() {
            Some(Ok(file)) => self.bounds.rules = file.survey,
            // <https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1.4>
            Some(Err(Failure::Unreachable(reason))) => {
                self.report
                    .failures
                    .push((rules.url, format!("{reason}, so no other page may be read")));
                return false;
            }
            _ => {}
        }
        true
    }

    /// Starts over from this page. `language` is wanted more than the page's own.
    async fn settle(&mut self, page: Surveyed<W::Page>, language: Option<&str>) {
        let index = page.survey.facts.as_ref().and_then(|facts| facts.index.as_ref());
        let home = index.and_then(|index| index.shown_page.clone()).unwrap_or(page.url.clone());
        self.restart(root::of_page(&home, &page.survey), home, language, page).await;
    }

    /// Finds the root for a URL that has no page of HTML, from the nearest front page above it.
    async fn settle_above(&mut self, home: &Url) {
        for folder in root::front_pages(home).iter().filter(|folder| folder.folder() != home) {
            if let Some(page) = self.front_page(Some(folder.folder().clone())).await {
                let Root { site, is_guessed, .. } = root::of_page(&page.url, &page.survey);
                let own = root::of_missing(home, Some(&page.survey)).scope;
                let is_inside = site.holds(own.folder());
                let home = if site.holds(home) { home.clone() } else { page.url.clone() };
                self.restart(Root { scope: site.clone(), site, is_guessed }, home, None, page)
                    .await;
                self.narrower = is_inside.then_some(own);
                return;
            }
        }
    }

    async fn restart(
        &mut self,
        root: Root,
        home: Url,
        language: Option<&str>,
        page: Surveyed<W::Page>,
    ) {
        let stated = page.survey.facts.as_ref().and_then(|facts| facts.language.clone());
        let named = home.path().split('/').find(|name| language_certainty(name).is_some());
        let own = stated.or(named.map(str::to_ascii_lowercase));
        // A page that has the wanted language also knows which region's spelling to keep to.
        let wanted = language.filter(|wanted| own.as_ref().is_none_or(|own| fit(own, wanted) == 0));
        let languages = wanted.map(str::to_owned).into_iter().chain(own).collect();
        let focus = Focus { scope: root.scope.clone(), home, languages };
        self.candidates = Candidates::new(self.query, self.pace, focus);
        self.report.is_root_guessed = root.is_guessed;
        (self.bounds.scope, self.site, self.landing) = (root.scope, root.site, page.survey.clone());
        (self.pages, self.frames, self.indexes, self.seen_indexes) = Default::default();
        self.record_page(page).await;
    }

    /// Fetches a page of HTML, and follows it if it only sends a browser on.
    async fn front_page(&mut self, mut next: Option<Url>) -> Option<Surveyed<W::Page>> {
        for _ in 0..=MAX_REFRESHES {
            let wanted = vec![Wanted::new(next?, FileKind::FrontPage)];
            let page = self.fetch(wanted, Presence::Guessed).await.pop()?.ok()?;
            match &page.content {
                Content::Refresh(to) => next = Some(to.clone()),
                _ => return page.survey.facts.is_some().then_some(page),
            }
        }
        None
    }
}

/// Whether the caller gave a front page whose URL names no language.
fn leaves_language_open<Page>(asked: &Url, page: &Surveyed<Page>) -> bool {
    let root = root::of_page(&page.url, &page.survey).scope;
    let has_route = asked.fragment().is_some_and(|route| route.len() > 1 && route.starts_with('/'));
    Scope::named_by(asked).holds(root.folder())
        && Scope::named_by(asked).is_front_page(asked)
        && !has_route
        && !asked.path().split('/').any(|name| language_certainty(name).is_some())
}

/// Returns the same page in the wanted language, if this one is in another and names it.
fn translation_of<Page>(page: &Surveyed<Page>, wanted: &str) -> Option<Url> {
    let (listing, own) = (&page.survey.listing, page.survey.facts.as_ref()?.language.as_deref());
    if fit(own.unwrap_or("en"), wanted) > 0 {
        return None;
    }
    let stated = listing.languages.iter().find(|(_, tag)| fit(tag, wanted) > 0);
    let linked = || {
        listing.paths.iter().find(|path| {
            let name = page_path(path).rsplit('/').next().unwrap_or("");
            language_certainty(name).is_some() && fit(name, wanted) > 0
        })
    };
    let path = stated.map(|&(number, _)| listing.paths.get(number as usize)).or_else(linked)?;
    Some(Scope::around(&page.url).at(path))
}
