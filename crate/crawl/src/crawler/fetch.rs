//! Fetches a batch of files within the rules, and takes in what they say.

use super::Crawler;
use super::report::ReadPage;
use crate::scope::{page_key, path_of};
use crate::survey::{FileKind, Survey};
use crate::web::{Content, Failure, Surveyed, Wanted, Web};
use url::Url;

const MAX_INDEXES: usize = 2;

/// Whether a file that is missing is worth a word in the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Expected,
    Guessed,
}

impl<W: Web> Crawler<'_, '_, W> {
    /// Whether the bounds allow a file. Nothing is allowed once the crawl has to stop, since rules
    /// with many wildcards take long to match.
    pub(super) async fn allows(&self, url: &Url, kind: &FileKind) -> bool {
        self.pace.spend(self.bounds.robots().work(url)).await;
        self.web.requests_left() > 0 && self.bounds.allows(url, kind)
    }

    /// Returns what came of each file, in order, and reports failures and cuts.
    pub(super) async fn fetch(
        &mut self,
        wanted: Vec<Wanted>,
        presence: Presence,
    ) -> Vec<Result<Surveyed<W::Page>, Failure>> {
        let (mut batch, mut verdicts) = (Vec::new(), Vec::new());
        for wanted in wanted {
            let mut is_allowed = true;
            for url in wanted.urls() {
                is_allowed = is_allowed && self.allows(url, &wanted.kind).await;
            }
            verdicts.push(is_allowed);
            batch.extend(is_allowed.then_some(wanted));
        }
        self.web.permit(&batch.iter().flat_map(Wanted::urls).collect::<Vec<_>>()).await;
        let outcomes = self.web.fetch(&batch, &self.bounds).await;
        for (Wanted { url, .. }, outcome) in batch.into_iter().zip(&outcomes) {
            match outcome {
                Ok(surveyed) => self.note_cut(surveyed),
                Err(Failure::Skipped) => {}
                Err(Failure::Absent(_)) if presence == Presence::Guessed => {}
                Err(Failure::Absent(reason) | Failure::Unreachable(reason)) => {
                    self.report.failures.push((url, reason.clone()));
                }
            }
        }
        let mut outcomes = outcomes.into_iter();
        let outcome = |is_allowed: bool| is_allowed.then(|| outcomes.next()).flatten();
        verdicts
            .into_iter()
            .map(outcome)
            .map(|found| found.unwrap_or(Err(Failure::Skipped)))
            .collect()
    }

    /// Fetches one file that may well be missing.
    pub(super) async fn try_file(&mut self, url: Url, kind: FileKind) -> Option<Surveyed<W::Page>> {
        self.fetch(vec![Wanted::new(url, kind)], Presence::Guessed).await.pop()?.ok()
    }

    pub(super) fn note_cut(&mut self, file: &Surveyed<W::Page>) {
        if file.is_cut || file.survey.listing.is_cut {
            self.report.cut.push(file.url.clone());
        }
    }

    /// Takes in a page: its links, the index that it leads to, and its content.
    pub(super) async fn record_page(
        &mut self,
        Surveyed { url, survey, content, .. }: Surveyed<W::Page>,
    ) {
        // Links in Markdown may follow a generator's own rules, so an index is trusted over them.
        let awaits_sidebar = self.indexes.iter().any(|index| index.shown_page.is_some());
        if survey.facts.is_some() || !(self.has_index || awaits_sidebar) {
            self.candidates.add(&survey.listing).await;
        }
        self.candidates.take(&url);
        let index = survey.facts.as_ref().and_then(|facts| facts.index.as_ref());
        if let Some(index) = index
            && let Some(first) = index.requests.last()
            && !self.seen_indexes.contains(&first.urls)
            && self.seen_indexes.len() < MAX_INDEXES
        {
            self.seen_indexes.push(first.urls.clone());
            self.indexes.push(index.clone());
        }
        self.frames.extend(survey.facts.iter().flat_map(|facts| facts.frames.clone()));
        match (content, index.and_then(|index| index.shown_page.as_ref())) {
            (_, Some(shown)) => self.frames.push(shown.clone()),
            (Content::Page(page), _) if !self.has_read(&url, &survey, &page) => {
                self.pages.push((ReadPage { url, page, part: None, weight: 1.0 }, survey));
            }
            (Content::Refresh(to), _) if self.bounds.scope.holds(&to) => {
                self.candidates.add_hub(&to)
            }
            (Content::Unread(reason), _) => self.report.failures.push((url, reason.into())),
            _ => {}
        }
    }

    /// Whether the page has been read under this or another URL. Some sites give every page the same
    /// canonical link by mistake, so such pages are one only if their first headings agree too.
    fn has_read(&self, url: &Url, survey: &Survey, page: &W::Page) -> bool {
        let canonical = |survey: &Survey| survey.facts.as_ref()?.canonical.clone();
        let heading =
            |page| self.web.document(page).structure.sections.first().map(|top| &top.title);
        let (key, own) = (page_key(path_of(url)), canonical(survey));
        self.pages.iter().filter(|(read, _)| read.part.is_none()).any(|(read, other)| {
            let is_same_heading = heading(page).is_some() && heading(page) == heading(&read.page);
            page_key(path_of(&read.url)) == key
                || (own.is_some() && own == canonical(other) && is_same_heading)
        })
    }
}
