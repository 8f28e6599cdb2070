//! Sphinx's `searchindex.js`: the titles and API objects of each page, and which stems it has.

use super::{Generator, Location};
use crate::clues::{Clues, Mention};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) const GENERATOR: Generator = Generator { name: "Sphinx", locate, read };

/// No stemmer takes more off a word.
const MAX_ENDING_BYTES: usize = 7;

/// Beside 1 for a page's title: a heading or an API object, and a word anywhere in a heading or
/// in the text.
const ENTRY_STRENGTH: f32 = 0.9;
const HEADING_WORD_STRENGTH: f32 = 0.7;
const WORD_STRENGTH: f32 = 0.5;

const PAGE_LENGTH_POWER: f32 = 0.1;

#[derive(Deserialize)]
struct Index {
    docnames: Vec<String>,
    titles: Vec<String>,
    terms: Postings,
    #[serde(default)]
    titleterms: Postings,
    /// By the prefix of their names.
    #[serde(default)]
    objects: BTreeMap<String, Value>,
    /// Each text with its places, which start with a page's number.
    #[serde(default)]
    alltitles: BTreeMap<String, Value>,
    #[serde(default)]
    indexentries: BTreeMap<String, Value>,
}

type Postings = FxHashMap<String, Pages>;

#[derive(Deserialize)]
#[serde(untagged)]
enum Pages {
    Several(Vec<usize>),
    Bare(usize),
}

impl Pages {
    fn numbers(&self) -> &[usize] {
        match self {
            Self::Several(numbers) => numbers,
            Self::Bare(number) => std::slice::from_ref(number),
        }
    }
}

fn locate(html: &str) -> Option<Location> {
    let scripts = ["_static/documentation_options.js", "_static/doctools.js"];
    let before = scripts.iter().find_map(|script| Some(html.split_once(script)?.0));
    let root = match before {
        Some(before) => before.rsplit(['"', '\'', '=']).next()?,
        None => super::script::value_of(html, "data-content_root")?,
    };
    // The `dirhtml` builder makes a folder of each page.
    let has_folders = ["genindex/\"", "search/\""].iter().any(|page| html.contains(page));
    let page_ending = if has_folders { "/" } else { ".html" };
    Some(Location { reference: format!("{root}searchindex.js"), page_ending })
}

fn read(script: &str, page_ending: &str, clues: &mut Clues) -> Option<()> {
    let literal = script.get(script.find('{')?..=script.rfind('}')?)?;
    // Before version 5, keys have no quotes.
    let index: Index = jsonc_parser::parse_to_serde_value(literal, &Default::default()).ok()?;
    let query = clues.query;
    let reference = |name: &str| match format!("./{name}{page_ending}") {
        path if path.ends_with("/index/") => path[..path.len() - "index/".len()].to_owned(),
        path => path,
    };
    let pages: Vec<Option<usize>> =
        index.docnames.iter().map(|it| clues.page(&reference(it))).collect();
    let page = |number: usize| pages.get(number).copied().flatten();
    let mut mention = |number: Option<u64>, name: &str, strength: f32| {
        if let Some(page) = number.and_then(|number| page(number as usize)) {
            clues.mention(page, Mention::default().name(query, name, strength));
        }
    };
    for (number, title) in (0..).zip(&index.titles) {
        mention(Some(number), title, 1.0);
    }
    for (name, places) in index.alltitles.iter().chain(&index.indexentries) {
        let name = &name[..name.floor_char_boundary(200)];
        for place in places.as_array().into_iter().flatten() {
            mention(place[0].as_u64(), name, ENTRY_STRENGTH);
        }
    }
    for (prefix, objects) in &index.objects {
        let prefix = &prefix[..prefix.floor_char_boundary(200)];
        // Before version 4.3 they are a map by name.
        let listed =
            objects.as_array().into_iter().flatten().map(|it| (it[4].as_str().unwrap_or(""), it));
        let mapped =
            objects.as_object().into_iter().flatten().map(|(name, it)| (name.as_str(), it));
        for (name, object) in listed.chain(mapped) {
            mention(object[0].as_u64(), &format!("{prefix}.{name}"), ENTRY_STRENGTH);
        }
    }
    let mut sizes = vec![0u32; pages.len()];
    for &number in index.terms.values().flat_map(Pages::numbers) {
        if let Some(size) = sizes.get_mut(number) {
            *size += 1;
        }
    }
    for (term, word) in query.spellings() {
        for (postings, strength) in
            [(&index.terms, WORD_STRENGTH), (&index.titleterms, HEADING_WORD_STRENGTH)]
        {
            for &number in pages_with(postings, &index.terms, word) {
                if let Some(page) = page(number) {
                    // A long page has most words somewhere.
                    let shortness =
                        (300.0 / (300.0 + sizes[number] as f32)).powf(PAGE_LENGTH_POWER);
                    clues.word(page, term, strength * shortness);
                }
            }
        }
    }
    Some(())
}

/// The index's stems are of the site's language, so a word's is taken to be its longest start that
/// is there, allowing for the `i` and `e` that English stems can end in.
fn pages_with<'a>(postings: &'a Postings, terms: &Postings, word: &str) -> &'a [usize] {
    let word = word.to_lowercase();
    let shortest = word
        .len()
        .saturating_sub(MAX_ENDING_BYTES)
        .max(word.len().div_ceil(2))
        .max(3)
        .min(word.len());
    let starts = (shortest..=word.len()).rev().filter_map(|end| word.get(..end));
    let mut stems = starts.flat_map(|start| {
        let with_i = start.strip_suffix('y').map(|root| format!("{root}i"));
        let with_e = (&word[start.len()..] == "ing").then(|| format!("{start}e"));
        [with_i, with_e, Some(start.to_owned())].into_iter().flatten()
    });
    let stem = stems.find(|stem| terms.contains_key(stem) || postings.contains_key(stem));
    stem.and_then(|stem| postings.get(&stem)).map_or(&[], Pages::numbers)
}
