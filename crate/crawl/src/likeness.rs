//! Measures how likely a page is to be the one that a wrong URL was meant for.

use crate::candidates::Candidate;
use crate::names::squashed;
use percent_encoding::percent_decode_str;
use smartfetch_document::llms::page_path;
use smartfetch_document::query::words::stems;
use url::Url;

/// The likeness of a page with the very name that was asked for, before its folders count.
pub const SAME_NAME: f32 = 1.0;

/// A page that is less like the wrong URL than this is not offered.
pub const MIN_LIKENESS: f32 = 0.4;

/// What the same words are worth in a page's name and in its title, beside 1 for the same name.
const NAME_WORDS_WORTH: f32 = 0.8;
const TITLE_WORDS_WORTH: f32 = 0.75;

/// Names that share less than this of their letter pairs are not misspellings of each other.
const MIN_SHARED_PAIRS: f32 = 0.6;
const SPELLING_WORTH: f32 = 0.75;

/// What the same folders and a match in the site's index add, which decides between like names.
const FOLDERS_WORTH: f32 = 0.12;
const INDEX_WORTH: f32 = 0.03;

/// Endings that a guessed URL may have and the page's may lack, apart from those of `page_path`.
const ENDINGS: [&str; 6] = [".php", ".aspx", ".rst", ".adoc", ".txt", ".xhtml"];

/// The parts of a path that are compared.
pub struct PathWords {
    path: String,
    folders: Vec<String>,
    name: String,
    stems: Vec<String>,
}

impl PathWords {
    pub fn of(path: &str) -> Self {
        let path = percent_decode_str(page_path(path)).decode_utf8_lossy().into_owned();
        let (folders, name) = path.rsplit_once('/').unwrap_or_default();
        let name = ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
        let folders = folders.split('/').skip(1).map(squashed).collect();
        Self { folders, name: squashed(name), stems: stems(name), path }
    }

    /// Returns the words of the last name in a URL's path, as a query.
    pub fn question(url: &Url) -> String {
        Self::of(url.path()).path.rsplit('/').next().unwrap_or("").replace(['-', '_'], " ")
    }

    /// Returns a number from 0 to a little over [`SAME_NAME`].
    pub fn likeness(&self, page: &Candidate) -> f32 {
        let other = Self::of(&page.path);
        let title = page.title.as_deref().map(stems).unwrap_or_default();
        let spelling = overlap(&pairs(&self.name), &pairs(&other.name));
        // What was taken for a page may be a section of the page above it.
        let is_parent = self.path.rsplit_once('/').is_some_and(|(parent, _)| parent == other.path);
        let by_name = [
            if self.name == other.name && !self.name.is_empty() { SAME_NAME } else { 0.0 },
            NAME_WORDS_WORTH * overlap(&self.stems, &other.stems),
            TITLE_WORDS_WORTH * overlap(&self.stems, &title),
            if spelling >= MIN_SHARED_PAIRS { SPELLING_WORTH * spelling } else { 0.0 },
            if is_parent && page.score > 0.0 { MIN_LIKENESS } else { 0.0 },
        ];
        let by_name = by_name.into_iter().fold(0.0, f32::max);
        by_name + FOLDERS_WORTH * overlap(&self.folders, &other.folders) + INDEX_WORTH * page.score
    }
}

fn pairs(name: &str) -> Vec<&[u8]> {
    name.as_bytes().windows(2).take(60).collect()
}

/// Returns the share of their items that two lists have in common, which is Dice's coefficient.
fn overlap<T: PartialEq>(own: &[T], other: &[T]) -> f32 {
    let found = |list: &[T], among: &[T]| list.iter().filter(|item| among.contains(item)).count();
    (found(own, other) + found(other, own)) as f32 / (own.len() + other.len()).max(1) as f32
}
