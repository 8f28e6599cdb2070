//! Reads pages in rounds. The links of one round inform the next, and a round is one prompt at most.

use super::Crawler;
use super::fetch::Presence;
use crate::survey::FileKind;
use crate::web::{Failure, Wanted, Web};
use url::Url;

/// One batch of pages.
pub struct Round {
    pub pages: usize,
    /// What a page that lists others is worth, beside 1 for the best match.
    pub hub_worth: f32,
}

const fn round(pages: usize, hub_worth: f32) -> Round {
    Round { pages, hub_worth }
}

const ALL_LEFT: usize = usize::MAX;

/// The rounds for a site whose index says what each page is about.
pub const INDEXED_ROUNDS: &[Round] = &[round(12, 0.0), round(ALL_LEFT, 0.0)];

/// The rounds for any other site. The last is reached only if an earlier one knew too few pages.
pub const LINKED_ROUNDS: &[Round] =
    &[round(4, 1.5), round(4, 0.7), round(4, 0.3), round(8, 0.1), round(ALL_LEFT, 0.1)];

/// The rounds for when only the menus of a few pages are wanted.
pub const HUB_ROUNDS: &[Round] = &[round(4, 1.0)];

/// At most this many of the best pages are held against `robots.txt` in each round.
const MAX_CONSIDERED: usize = 200;

/// An index that a later page leads to is read only while this many requests are left.
const MIN_REQUESTS_FOR_INDEX: usize = 8;

/// What a site does about the slash at the end of a page's URL. Its lists may have it otherwise, and
/// then every page would cost a second request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlashHabit {
    Unknown,
    Adds,
    Drops,
    /// The site takes URLs as they are listed, or has no one habit.
    None,
}

impl SlashHabit {
    /// Returns the URL that a site with this habit would redirect to, if that is another.
    fn applied(self, url: &Url) -> Option<Url> {
        let (path, mut changed) = (url.path(), url.clone());
        let name = path.rsplit('/').next().unwrap_or(path);
        match self {
            Self::Adds if !name.is_empty() && !name.contains('.') => {
                changed.set_path(&format!("{path}/"))
            }
            Self::Drops if name.is_empty() && path != "/" => {
                changed.set_path(&path[..path.len() - 1])
            }
            _ => return None,
        }
        Some(changed)
    }

    /// Returns the habit that explains a redirect.
    fn of_redirect(from: &Url, to: &Url) -> Option<Self> {
        [Self::Adds, Self::Drops].into_iter().find(|habit| habit.applied(from).as_ref() == Some(to))
    }
}

impl<W: Web> Crawler<'_, '_, W> {
    pub(super) async fn read_pages(&mut self, rounds: &[Round]) {
        for round in rounds {
            if self.web.requests_left() >= MIN_REQUESTS_FOR_INDEX && !self.has_index {
                self.read_index().await;
            }
            let mut batch = self.choose(round).await;
            self.web.permit(&batch.iter().collect::<Vec<_>>()).await;
            if let Some(probe) = self.slash_probe(&batch) {
                self.read_batch(vec![batch.remove(probe)]).await;
                if self.slashes == SlashHabit::Unknown {
                    self.slashes = SlashHabit::None;
                }
            }
            self.read_batch(batch).await;
        }
    }

    /// Takes the frames of the pages that were read, and then the best pages.
    async fn choose(&mut self, round: &Round) -> Vec<Url> {
        let size = round.pages.min(self.web.requests_left());
        if size == 0 {
            return Vec::new();
        }
        self.candidates.rank().await;
        let mut frames = std::mem::take(&mut self.frames);
        frames.retain(|url| self.bounds.scope.holds(url));
        let mut batch = Vec::new();
        for url in frames.into_iter().chain(self.candidates.best(MAX_CONSIDERED, round.hub_worth)) {
            let is_allowed = batch.len() < size && self.allows(&url, &FileKind::Page).await;
            if batch.len() == size || self.web.requests_left() == 0 {
                break;
            }
            match self.candidates.take(&url) {
                true if is_allowed => batch.push(url),
                true => self.report.disallowed += 1,
                false => {}
            }
        }
        batch
    }

    /// Returns the place of a page to fetch alone, if it may teach a habit that several others would
    /// pay for. They are suspect if the first page is a folder and their URLs have no slash.
    fn slash_probe(&self, batch: &[Url]) -> Option<usize> {
        let may_redirect = |url: &Url| SlashHabit::Adds.applied(url).is_some();
        let is_suspect = self.slashes == SlashHabit::Unknown
            && self.candidates.focus.home.path().ends_with('/')
            && batch.iter().filter(|url| may_redirect(url)).count() > 2;
        batch.iter().position(may_redirect).filter(|_| is_suspect)
    }

    async fn read_batch(&mut self, listed: Vec<Url>) {
        let misled = self.read_with_habit(listed).await;
        if !misled.is_empty() {
            self.slashes = SlashHabit::None;
            self.read_with_habit(misled).await;
        }
    }

    /// Returns the listed URLs whose pages were not where the habit put them.
    async fn read_with_habit(&mut self, listed: Vec<Url>) -> Vec<Url> {
        let habit = self.slashes;
        let wanted =
            |url: &Url| Wanted::new(habit.applied(url).unwrap_or(url.clone()), FileKind::Page);
        let outcomes = self.fetch(listed.iter().map(wanted).collect(), Presence::Guessed).await;
        let mut misled = Vec::new();
        for (url, outcome) in listed.into_iter().zip(outcomes) {
            let changed = habit.applied(&url);
            match outcome {
                Ok(page) => {
                    match SlashHabit::of_redirect(changed.as_ref().unwrap_or(&url), &page.url) {
                        Some(learnt) if habit == SlashHabit::Unknown => self.slashes = learnt,
                        Some(_) => self.slashes = SlashHabit::None,
                        None => {}
                    }
                    self.record_page(page).await;
                }
                Err(Failure::Absent(_)) if changed.is_some() => misled.push(url),
                Err(Failure::Absent(reason)) => {
                    self.candidates.note_missing(&url);
                    self.report.failures.push((url, reason));
                }
                Err(Failure::Unreachable(_)) => {}
                Err(Failure::Skipped) => self.candidates.put_back(&url),
            }
        }
        misled
    }
}
