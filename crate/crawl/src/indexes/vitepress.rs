//! VitePress's local search, which has the words of every section, and the menus in its pages' data.
//! The index has a hash in its name, which only the search box's script knows, which in turn only
//! the theme's script knows.

use super::script::{data, file_name, file_references};
use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::{Name, Text, Title};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use std::collections::BTreeMap;

/// How much the titles above a section or a link say of it, beside 1 for its own.
const PARENT_STRENGTH: f32 = 0.6;

/// The number of the field that has a section's text.
const TEXT_FIELD: usize = 2;

/// More repeats of a word add little to its score.
const MAX_REPEATS: usize = 3;

/// Each script is read with the name of the page's first folder, which may be a locale's.
#[derive(Serialize, Deserialize)]
pub enum VitePress {
    Theme(String),
    SearchBox(String),
    Index,
}

/// The saved form of a MiniSearch index.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Index {
    document_ids: BTreeMap<usize, String>,
    stored_fields: BTreeMap<usize, Section>,
    index: Vec<(String, Counts)>,
}

/// How often a word occurs, by field and then by section.
type Counts = BTreeMap<usize, BTreeMap<usize, usize>>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    title: String,
    titles: Vec<String>,
    #[serde(skip)]
    words: String,
}

impl SiteIndex for VitePress {
    const NAME: &'static str = "VitePress search index";
    const RELIABILITY: Reliability = Reliability::Guessed;

    fn locate(page: &PageSource, lister: &mut Lister) -> Option<Found<Self>> {
        if !page.is_built_by("vitepress") {
            return None;
        }
        let root = page.folder_before("assets/app.")?;
        let stated = page.html.split_once("__VP_SITE_DATA__").and_then(|(_, script)| data(script));
        let site: Value = stated.unwrap_or_default();
        let ending = if site["cleanUrls"] == true { "" } else { ".html" };
        Menus { lister, root: root.as_str(), ending }.add(&site, "", "");

        let theme = page.assets().find(|asset| file_name(asset).starts_with("theme."));
        let theme = theme.filter(|_| page.html.contains("local-search"));
        let folder =
            page.url.path().strip_prefix(root.path()).and_then(|rest| rest.split('/').next());
        let index = Self::Theme(folder.unwrap_or("").into());
        let file = theme.and_then(|theme| page.resolve(theme)).map(|url| Next::at(url, index));
        Some(Found { root: Some(root), shown_page: None, files: Vec::from_iter(file) })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let chunk = |start: &str| {
            let name =
                file_references(file.text).map(file_name).find(|name| name.starts_with(start));
            file.url.join(&format!("./{}", name?)).ok()
        };
        let index = |locale: &str| chunk(&format!("@localSearchIndex{locale}."));
        Some(vec![match self {
            Self::Theme(folder) => Next::at(chunk("VPLocalSearchBox.")?, Self::SearchBox(folder)),
            Self::SearchBox(folder) => {
                Next::at(index(&folder).or_else(|| index("root"))?, Self::Index)
            }
            Self::Index => return data(file.text).map(|index| add_sections(index, lister)),
        }])
    }
}

fn add_sections(index: Index, lister: &mut Lister) -> Vec<Next<VitePress>> {
    let Index { document_ids, stored_fields: mut sections, index: words } = index;
    for (word, counts) in &words {
        for (number, &count) in counts.get(&TEXT_FIELD).into_iter().flatten() {
            if let Some(section) = sections.get_mut(number) {
                let word = &word[..word.floor_char_boundary(60)];
                section.words += &format!("{word} ").repeat(count.min(MAX_REPEATS));
            }
        }
    }
    for (number, Section { title, titles, words }) in sections {
        let Some(section) = document_ids.get(&number) else { continue };
        // A section with no title above it has the page's title.
        let page = section.split('#').next().filter(|_| titles.is_empty());
        let texts = [(Title, &*title), (Name(PARENT_STRENGTH), &titles.join(" ")), (Text, &words)];
        lister.entry(page.unwrap_or(section), &texts);
    }
    Vec::new()
}

/// Lists the links of the navigation bar and of every sidebar. A page shows only its own sidebar.
struct Menus<'a> {
    lister: &'a mut Lister,
    root: &'a str,
    /// What follows a page's name in its URL.
    ending: &'static str,
}

impl Menus<'_> {
    /// `base` is what the enclosing group puts before its links, and `group` is that group's title.
    fn add(&mut self, value: &Value, base: &str, group: &str) {
        // The site has a `base` too, but no `items`. That one is the root.
        let own_base = value["base"].as_str().filter(|_| value["items"].is_array());
        let (base, title) = (own_base.unwrap_or(base), value["text"].text());
        if let Some(link) = value["link"].as_str().filter(|link| !link.contains(':')) {
            let path = format!("{base}{link}").replace("//", "/");
            let path = path.split('#').next().unwrap_or("").trim_start_matches('/');
            let path = path.trim_end_matches(".md").trim_end_matches(".html");
            let ending = if path.is_empty() || path.ends_with('/') { "" } else { self.ending };
            let reference = format!("{}{path}{ending}", self.root);
            self.lister.entry(&reference, &[(Title, title), (Name(PARENT_STRENGTH), group)]);
        }
        value.items().iter().for_each(|item| self.add(item, base, group));
        for (_, member) in value.entries() {
            self.add(member, base, title);
        }
    }
}
