//! The surveys of a site's files, so that another question about the site parses nothing again.

use super::byte_lru::{ByteLru, Cost};
use crate::loaded::LoadedDocument;
use smartfetch_crawl::{Failure, FileKind, Survey, Surveyed};
use std::rc::Rc;
use url::Url;

const CAPACITY_BYTES: usize = 20 << 20;

/// What came of fetching a file of a site.
pub type Outcome = Result<Surveyed<LoadedDocument>, Failure>;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The numbers of the downloads that were surveyed, and the URL and kind that they were read as.
    Downloads(Vec<u64>, Url, FileKind),
    Recent(Url, FileKind),
}

enum Entry {
    /// `None` if the file was not of its kind.
    Survey(Option<Rc<Survey>>),
    Recent {
        outcome: Box<Outcome>,
        until_ms: f64,
    },
}

/// The cache of surveys.
pub struct Surveys {
    entries: ByteLru<Key, Entry>,
}

impl Default for Surveys {
    fn default() -> Self {
        Self { entries: ByteLru::new(CAPACITY_BYTES) }
    }
}

impl Surveys {
    pub(super) fn bytes(&self) -> usize {
        self.entries.bytes()
    }

    /// Returns the result of surveying these very downloads, if it was kept.
    pub fn of(
        &mut self,
        downloads: &[u64],
        url: &Url,
        kind: &FileKind,
    ) -> Option<Option<Rc<Survey>>> {
        match self.entries.get(&Key::Downloads(downloads.into(), url.clone(), kind.clone()))? {
            Entry::Survey(survey) => Some(survey.clone()),
            Entry::Recent { .. } => None,
        }
    }

    /// Keeps the result of surveying these downloads.
    pub fn keep(
        &mut self,
        downloads: &[u64],
        url: &Url,
        kind: &FileKind,
        survey: Option<Rc<Survey>>,
    ) {
        let (key, cost) = (
            Key::Downloads(downloads.into(), url.clone(), kind.clone()),
            cost(url, kind, survey.as_ref()),
        );
        self.entries.insert(key, Entry::Survey(survey), cost);
    }

    /// Returns what fetching a file gave a short while ago, whatever its headers said about reuse.
    pub fn recent(&mut self, url: &Url, kind: &FileKind, now_ms: f64) -> Option<Outcome> {
        match self.entries.get(&Key::Recent(url.clone(), kind.clone()))? {
            Entry::Recent { outcome, until_ms } if now_ms < *until_ms => Some(*outcome.clone()),
            _ => None,
        }
    }

    /// Keeps an outcome that holds no page, for [`Self::recent`].
    pub fn keep_recent(&mut self, url: &Url, kind: &FileKind, outcome: &Outcome, until_ms: f64) {
        let cost = cost(url, kind, outcome.as_ref().ok().map(|file| &file.survey));
        let entry = Entry::Recent { outcome: Box::new(outcome.clone()), until_ms };
        self.entries.insert(Key::Recent(url.clone(), kind.clone()), entry, cost);
    }
}

fn cost(url: &Url, kind: &FileKind, survey: Option<&Rc<Survey>>) -> Cost {
    let shared = survey.map(|survey| (Rc::as_ptr(survey).addr(), survey.heap_bytes()));
    Cost { own_bytes: 2 * url.as_str().len() + kind.heap_bytes(), shared }
}
