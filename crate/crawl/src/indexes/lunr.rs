//! The JSON that themes publish for Lunr and for libraries like it, which has each page's text.

use super::script::{file_name, file_references};
use super::{Found, IndexFile, Next, Reliability, SiteIndex, records};
use crate::editions::markers::is_version;
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use crate::names::squashed;
use crate::scope::Scope;
use serde::{Deserialize, Serialize};
use url::Url;

/// A class or an id of a search box, and the file that its theme or plugin writes in the site's root.
const SEARCH_BOXES: [(&str, &str); 4] = [
    // @easyops-cn/docusaurus-search-local, docusaurus-lunr-search and @cmfcmf/docusaurus-search-local.
    (VERSIONED_SEARCH_BOX, "search-index.json"),
    ("search_input_react", "search-doc.json"),
    ("dsla-search-wrapper", "search-index-docs-default-current.json"),
    // Quarto.
    ("quarto-search", "search.json"),
];

/// This plugin writes an index in the folder of each version but the current one.
const VERSIONED_SEARCH_BOX: &str = "searchBarContainer";

/// A script with one of these in its name, punctuation aside, is data and not code.
const DATA_SCRIPTS: [&str; 3] = ["searchindex", "searchdata", "indexsearch"];

#[derive(Serialize, Deserialize)]
pub enum Lunr {
    /// A script that names the data, as the Book theme for Hugo has.
    Loader {
        root: Url,
    },
    Data {
        root: Url,
    },
}

impl SiteIndex for Lunr {
    const NAME: &'static str = "search index";
    const RELIABILITY: Reliability = Reliability::Guessed;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let root = page.asset_folder().or_else(|| page.resolve("/"))?;
        let loader = page.assets().find(|asset| file_name(asset).contains(".search."));
        let file = match data_url(page, &root, loader) {
            Some(url) => Next::at(url, Self::Data { root }),
            None => Next::at(page.resolve(loader?)?, Self::Loader { root }),
        };
        Some(Found { root: None, shown_page: None, files: vec![file] })
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        match self {
            Self::Loader { root } => {
                let url = file.url.join(file_references(file.text).find(|name| is_data(name))?);
                Some(vec![Next::at(url.ok()?, Self::Data { root })])
            }
            Self::Data { root } => records::read(file.text, &root, lister).map(|()| Vec::new()),
        }
    }
}

fn data_url(page: &PageSource, root: &Url, loader: Option<&str>) -> Option<Url> {
    let beside = |script: &str, name: &str| page.resolve(script)?.join(name).ok();
    if let Some(script) = page.assets().find(|asset| file_name(asset) == "just-the-docs.js") {
        return beside(script, "search-data.json");
    }
    if let Some(script) = loader.filter(|_| page.html.contains("hextra")) {
        let language = file_name(script).split('.').next()?;
        return beside(script, &format!("{language}.search-data.json"));
    }
    if let Some((mark, name)) = SEARCH_BOXES.iter().find(|(mark, _)| page.html.contains(mark)) {
        let folders = Scope::named_by(page.url).ancestors();
        let version = folders.iter().find(|folder| is_version(folder.name()));
        let version = version.filter(|_| *mark == VERSIONED_SEARCH_BOX);
        return version.map_or(root, Scope::folder).join(name).ok();
    }
    // Hugo links to the JSON form of the front page, which themes fill with all the pages.
    let forms = page.tags.iter().filter(|tag| tag.is_link("alternate")).map(|tag| tag.get("href"));
    let mut stated = (file_references(page.html).filter(|reference| is_data(reference)))
        .chain(forms.filter(|reference| file_name(reference) == "index.json"));
    stated.find_map(|reference| page.resolve(reference))
}

fn is_data(reference: &str) -> bool {
    let name = squashed(file_name(reference));
    (reference.ends_with(".json") && name.contains("search"))
        || DATA_SCRIPTS.iter().any(|mark| name.contains(mark))
}
