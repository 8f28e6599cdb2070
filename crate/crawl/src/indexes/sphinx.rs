//! Sphinx's `searchindex.js`: the titles and API objects of each page, and which stems it has.

use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::{self, Name, Title};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use std::collections::{BTreeMap, BTreeSet};

/// How much each of these says of a page, beside 1 for its title: a heading or an API object, a word
/// anywhere in a heading, and a word anywhere in the text.
const ENTRY_STRENGTH: f32 = 0.9;
const HEADING_WORD_STRENGTH: f32 = 0.7;
const WORD_STRENGTH: f32 = 0.5;

/// A long page has most words somewhere, so each says less of it.
const PAGE_LENGTH_POWER: f32 = 0.1;

const MAX_PREFIX_BYTES: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct Sphinx {
    /// Whether each page is a folder, as the `dirhtml` builder makes it.
    has_folders: bool,
}

#[derive(Deserialize)]
struct Index {
    docnames: Vec<String>,
    titles: Vec<String>,
    terms: Terms,
    #[serde(default)]
    titleterms: Terms,
    /// The API objects, by the prefix of their names.
    #[serde(default)]
    objects: BTreeMap<String, Value>,
    /// Each text with its places, which start with a page's number.
    #[serde(default)]
    alltitles: BTreeMap<String, Value>,
    #[serde(default)]
    indexentries: BTreeMap<String, Value>,
}

type Terms = BTreeMap<String, Pages>;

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

impl SiteIndex for Sphinx {
    const NAME: &'static str = "Sphinx search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let scripts = ["_static/documentation_options.js", "_static/doctools.js"];
        let stated = Some(page.root_attribute("data-content_root")).filter(|root| !root.is_empty());
        let root = (scripts.iter().find_map(|script| page.folder_before(script)))
            .or_else(|| page.folder(stated?))?;
        let own_pages =
            page.tags.iter().filter(|tag| tag.is_link("search") || tag.is_link("index"));
        let mut own_pages = own_pages.filter_map(|tag| page.resolve(tag.get("href")));
        let has_folders = own_pages.any(|url| {
            matches!(url.as_str().strip_prefix(root.as_str()), Some("search/" | "genindex/"))
        });
        Found::under(root, "searchindex.js", Self { has_folders })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let literal = file.text.get(file.text.find('{')?..=file.text.rfind('}')?)?;
        // Before version 5, keys have no quotes.
        let index: Index = jsonc_parser::parse_to_serde_value(literal, &Default::default()).ok()?;
        let references: Vec<String> =
            index.docnames.iter().map(|name| self.reference(name)).collect();
        add_names(&index, &references, lister);
        add_words(&index, &references, lister);
        Some(Vec::new())
    }
}

impl Sphinx {
    fn reference(&self, name: &str) -> String {
        match format!("./{name}") {
            path if !self.has_folders => path + ".html",
            path => format!("{}/", path.strip_suffix("/index").unwrap_or(&path)),
        }
    }
}

fn add_names(index: &Index, references: &[String], lister: &mut Lister) {
    let mut add = |number: Option<u64>, kind: LabelKind, name: &str| {
        if let Some(reference) = number.and_then(|number| references.get(number as usize)) {
            lister.entry(reference, &[(kind, name)]);
        }
    };
    for (number, title) in (0..).zip(&index.titles) {
        add(Some(number), Title, title);
    }
    for (name, places) in index.alltitles.iter().chain(&index.indexentries) {
        places.items().iter().for_each(|place| add(place[0].as_u64(), Name(ENTRY_STRENGTH), name));
    }
    for (prefix, objects) in &index.objects {
        let prefix = &prefix[..prefix.floor_char_boundary(MAX_PREFIX_BYTES)];
        // Before version 4.3 they are a map by name.
        let listed = objects.items().iter().map(|object| (object[4].text(), object));
        for (name, object) in listed.chain(objects.entries()) {
            add(object[0].as_u64(), Name(ENTRY_STRENGTH), &format!("{prefix}.{name}"));
        }
    }
}

fn add_words(index: &Index, references: &[String], lister: &mut Lister) {
    let mut word_counts = vec![0.0_f32; references.len()];
    for &number in index.terms.values().flat_map(Pages::numbers) {
        if let Some(count) = word_counts.get_mut(number) {
            *count += 1.0;
        }
    }
    let shortness =
        word_counts.iter().map(|count| (300.0 / (300.0 + count)).powf(PAGE_LENGTH_POWER));
    let pages: Vec<_> = references.iter().map(|page| lister.page(page)).zip(shortness).collect();
    let fields = [(&index.terms, WORD_STRENGTH), (&index.titleterms, HEADING_WORD_STRENGTH)];
    for stem in index.terms.keys().chain(index.titleterms.keys()).collect::<BTreeSet<_>>() {
        let found = fields.iter().flat_map(|(terms, strength)| {
            let numbers = terms.get(stem).map_or(&[][..], Pages::numbers).iter();
            let known = numbers.filter_map(|&number| pages.get(number));
            known.filter_map(move |&(page, shortness)| Some((page?, strength * shortness)))
        });
        lister.postings().push(stem, found);
    }
}
