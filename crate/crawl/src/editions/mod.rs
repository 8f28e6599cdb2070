//! Keeps one copy of each page. An *edition* is a folder with one version or one translation of
//! the docs, and a page's *twins* are the pages at the same place in the editions beside it.
//!
//! A name alone proves nothing: `/next/` may be about Next.js, and `/id/` about identifiers. So a
//! folder counts as an edition only if enough of its pages have twins.

pub mod languages;
pub mod markers;

use languages::{Certainty, fit, language_certainty};
use markers::{currency, version_certainty};
use rustc_hash::{FxHashMap, FxHashSet};
use smartfetch_document::pace::Pace;
use std::collections::BTreeMap;

/// For a `Pace`: looking at the folders of one page.
const PAGE_WORK: usize = 1500;

/// A folder whose name has other meanings needs this many twins.
const MIN_TWINS_IF_UNSURE: usize = 3;

/// Versions that were rewritten have no twins. They are known by having this many pages each.
const MIN_PAGES_WITHOUT_TWINS: usize = 8;

/// What tells the editions of a family apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Axis {
    Language,
    Version,
}

/// What decides between editions.
pub struct Preference<'a> {
    /// The path of the page that the caller gave. Its own edition always wins.
    pub home: &'a str,
    /// Whether that is a front page, which leaves the language open.
    pub is_front: bool,
    /// The tags of the wanted languages, best first.
    pub languages: &'a [String],
    /// The paths of the pages that are stated to be translations of that page.
    pub translations: &'a [&'a str],
}

/// Which pages are copies of others.
#[derive(Default)]
pub struct Copies {
    /// For each page, in the order that they were given in.
    pub is_copy: Vec<bool>,
    /// If other versions were left out, the name of the one that stays. It is empty for the version
    /// that has no folder.
    pub version: Option<String>,
    /// The same for languages.
    pub language: Option<String>,
}

/// The pages of one edition: each one's number, and its path below the edition's folder.
type Pages<'a> = Vec<(usize, &'a str)>;

/// The editions in one folder.
struct Family<'a> {
    folder: &'a str,
    axis: Axis,
    editions: BTreeMap<&'a str, (Certainty, Pages<'a>)>,
}

/// Finds the copies among pages, whose paths are as `page_path` gives them.
pub async fn copies(paths: &[&str], preference: &Preference<'_>, pace: &Pace<'_>) -> Copies {
    let stated: FxHashSet<&str> = preference
        .translations
        .iter()
        .filter_map(|path| own_folder(path, preference.home))
        .collect();
    let mut families = BTreeMap::<(&str, Axis), Family>::new();
    let mut numbers = FxHashMap::default();
    for (number, path) in paths.iter().enumerate() {
        pace.spend(PAGE_WORK).await;
        numbers.insert(*path, number);
        for (folder, name, rest) in folders(path) {
            let is_stated = stated.contains(&path[..path.len() - rest.len()]);
            let language =
                is_stated.then_some(Certainty::Sure).or_else(|| language_certainty(name));
            let marker = language.map(|certainty| (Axis::Language, certainty));
            let Some((axis, certainty)) =
                marker.or_else(|| Some((Axis::Version, version_certainty(name)?)))
            else {
                continue;
            };
            let new = || Family { folder, axis, editions: BTreeMap::new() };
            let editions = &mut families.entry((folder, axis)).or_insert_with(new).editions;
            editions.entry(name).or_insert((certainty, Vec::new())).1.push((number, rest));
        }
    }
    let mut copies = Copies { is_copy: vec![false; paths.len()], ..Copies::default() };
    for family in families.values() {
        let page_count: usize = family.editions.values().map(|(_, pages)| pages.len()).sum();
        pace.spend(PAGE_WORK * page_count).await;
        family.mark_copies(&numbers, preference, &mut copies);
    }
    copies
}

/// Splits a path at each of its names, into what is before it, the name, and what follows.
fn folders(path: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    path.match_indices('/').take(8).map(|(at, _)| {
        let after = &path[at + 1..];
        let (name, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
        (&path[..at], name, rest)
    })
}

/// Returns the folder that a translation is in, if that is all that sets its path apart.
fn own_folder<'a>(translation: &'a str, home: &str) -> Option<&'a str> {
    let (.., rest) = folders(translation).find(|&(folder, name, rest)| {
        let own_name = home.strip_prefix(folder).and_then(|below| below.strip_suffix(rest));
        own_name.is_some_and(|own| own.matches('/').count() <= 1 && own.get(1..) != Some(name))
    })?;
    Some(&translation[..translation.len() - rest.len()])
}

/// An edition whose pages have twins.
struct Edition<'a> {
    name: &'a str,
    pages: &'a Pages<'a>,
    /// Whether it has so many twins that it can be left out.
    is_copy: bool,
    /// The numbers of its twins that are in no edition's folder.
    plain_twins: Vec<usize>,
}

impl Family<'_> {
    fn mark_copies(
        &self,
        numbers: &FxHashMap<&str, usize>,
        preference: &Preference,
        copies: &mut Copies,
    ) {
        // What is in a copy's folder says nothing about the editions that stay.
        if self.editions.values().flat_map(|(_, pages)| pages).all(|page| copies.is_copy[page.0]) {
            return;
        }
        let editions = self.editions(numbers, preference.home);
        let winner = self.winner(&editions, preference);
        let mut has_copies = false;
        for Edition { name, pages, is_copy, plain_twins } in &editions {
            let left_out: Vec<usize> = match Some(*name) == winner {
                true if *is_copy => plain_twins.clone(),
                false if *is_copy => pages.iter().map(|&(number, _)| number).collect(),
                _ => continue,
            };
            has_copies |= !left_out.is_empty();
            left_out.into_iter().for_each(|number| copies.is_copy[number] = true);
        }
        let kept = match self.axis {
            Axis::Language => &mut copies.language,
            Axis::Version => &mut copies.version,
        };
        if has_copies {
            kept.get_or_insert(winner.unwrap_or("").into());
        }
    }

    fn editions(&self, numbers: &FxHashMap<&str, usize>, home: &str) -> Vec<Edition<'_>> {
        let mut holders = FxHashMap::<&str, usize>::default();
        for (_, rest) in self.editions.values().flat_map(|(_, pages)| pages) {
            *holders.entry(rest).or_default() += 1;
        }
        let is_large = |(certainty, pages): &(Certainty, Pages)| {
            *certainty == Certainty::Sure && pages.len() >= MIN_PAGES_WITHOUT_TWINS
        };
        let large_count = self.editions.values().filter(|edition| is_large(edition)).count();
        let plain_twin = |rest: &str| numbers.get(&*format!("{}{rest}", self.folder)).copied();
        let mut editions = Vec::new();
        for (name, edition @ (certainty, pages)) in &self.editions {
            let has_twin = |rest: &&str| holders[rest] > 1 || plain_twin(rest).is_some();
            let twins: Vec<&str> = pages.iter().map(|&(_, rest)| rest).filter(has_twin).collect();
            // `/migrating/v5` and `/migrating/v6` are two pages, and not two editions of one.
            let inner_twins = twins.iter().filter(|rest| !rest.is_empty()).count();
            let is_copy = match (certainty, self.axis) {
                _ if is_large(edition) && large_count > 1 => true,
                (Certainty::Sure, Axis::Language) => !twins.is_empty(),
                (Certainty::Sure, Axis::Version) => {
                    inner_twins > 0 && 3 * twins.len() >= pages.len()
                }
                _ => inner_twins >= MIN_TWINS_IF_UNSURE && 2 * twins.len() >= pages.len(),
            };
            if is_copy || !twins.is_empty() || self.name_in(home) == Some(name) {
                let plain_twins = twins.into_iter().filter_map(plain_twin).collect();
                editions.push(Edition { name, pages, is_copy, plain_twins });
            }
        }
        editions
    }

    /// Returns the name that follows the family's folder in a path.
    fn name_in<'a>(&self, path: &'a str) -> Option<&'a str> {
        path.strip_prefix(self.folder)?.strip_prefix('/')?.split('/').next()
    }

    /// Returns the edition to keep, or `None` for the one that has no folder.
    fn winner<'a>(&self, editions: &[Edition<'a>], preference: &Preference) -> Option<&'a str> {
        let names = || editions.iter().map(|edition| edition.name);
        if let Some(own) = names().find(|&name| self.name_in(preference.home) == Some(name)) {
            return Some(own);
        }
        // A front page has a twin in every edition, and is no edition by itself.
        let has_plain_edition = editions.iter().any(|Edition { pages, plain_twins, .. }| {
            plain_twins.len() > 1 && 3 * plain_twins.len() >= pages.len()
        });
        let best_for = |wanted: &str| {
            names().filter(|name| fit(name, wanted) > 0).rev().max_by_key(|name| fit(name, wanted))
        };
        let wanted = || preference.languages.iter().find_map(|wanted| best_for(wanted));
        let is_plain_home = !preference.is_front && self.name_in(preference.home).is_some();
        match self.axis {
            Axis::Version if has_plain_edition => None,
            Axis::Version => {
                let folders = editions.iter().filter(|edition| edition.pages.len() > 1);
                folders.map(|edition| edition.name).max_by_key(|name| currency(name))
            }
            Axis::Language if has_plain_edition => wanted().filter(|_| !is_plain_home),
            Axis::Language => wanted().or_else(|| best_for("en")).or_else(|| {
                let largest = editions.iter().max_by_key(|edition| edition.pages.len());
                largest.filter(|edition| edition.pages.len() > 1).map(|edition| edition.name)
            }),
        }
    }
}
