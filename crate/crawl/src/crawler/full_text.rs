//! Divides an `llms-full.txt` into the pages that it was made from.

use crate::candidates::Candidates;
use crate::crawler::report::Part;
use crate::names::squashed;
use rustc_hash::FxHashMap;
use smartfetch_document::pace::Pace;
use smartfetch_document::{Document, llms};
use url::Url;

/// What follows this many pages stays with the file.
const MAX_PARTS: usize = 3000;

/// A page starts with a heading of this level or above.
const MAX_PAGE_LEVEL: u8 = 2;

/// For a `Pace`: looking for a source near one heading, or noting one page's names.
const STEP_WORK: usize = 2000;

/// Returns parts that cover the whole text, each with the URL of its page. A part whose page is not
/// known has the file's URL.
pub async fn parts(
    document: Document<'_>,
    file: &Url,
    known: &Candidates<'_, '_>,
    pace: &Pace<'_>,
) -> Vec<(Url, Part)> {
    let sections = &document.structure.sections;
    let mut starts = Vec::new();
    for section in sections.iter().filter(|section| section.level <= MAX_PAGE_LEVEL) {
        pace.spend(STEP_WORK).await;
        let source = llms::source_at(document.text, section.range.start);
        starts.extend(source.and_then(|source| Some((section, file.join(source).ok()?))));
    }
    if starts.is_empty() {
        let by_title = pages_by_title(known, pace).await;
        for section in sections.iter().filter(|section| section.level == 1) {
            pace.spend(STEP_WORK).await;
            let path = by_title.get(&squashed(&section.title)).copied().flatten();
            starts.push((section, path.map_or(file.clone(), |path| known.focus.scope.at(path))));
        }
    }
    if let Some((_, url)) = starts.get_mut(MAX_PARTS) {
        url.clone_from(file);
    }
    starts.truncate(MAX_PARTS + 1);

    let mut parts = vec![(file.clone(), Part { range: 0..document.text.len(), title: None })];
    for (section, url) in starts {
        let (last_url, last) = parts.last_mut().expect("there is a first part");
        if *last_url != url {
            last.range.end = section.range.start;
            let title = (url != *file).then(|| section.title.clone());
            parts.push((url, Part { range: section.range.start..document.text.len(), title }));
        }
    }
    parts.retain(|(_, part)| !part.range.is_empty());
    parts
}

/// Returns the path of each page by its title and by its file's name. A name that several pages have
/// leads to none of them.
async fn pages_by_title<'a>(
    known: &'a Candidates<'_, '_>,
    pace: &Pace<'_>,
) -> FxHashMap<String, Option<&'a str>> {
    let mut paths = FxHashMap::default();
    for page in known.iter() {
        pace.spend(STEP_WORK).await;
        for name in page.title.as_deref().into_iter().chain([page.name()]).map(squashed) {
            let path = paths.entry(name).or_insert(Some(page.path.as_str()));
            path.take_if(|path| *path != page.path);
        }
    }
    paths.remove("");
    paths
}
