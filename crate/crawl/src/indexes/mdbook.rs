//! mdBook's `searchindex.js`, which has the text of every section.

use super::script::data;
use super::{Found, IndexFile, Next, Reliability, SiteIndex};
use crate::listing::entries::LabelKind::{Name, Text, Title};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use smartfetch_document::script::{setting, string_at, values};
use std::collections::BTreeMap;

/// How much the titles above a section say of it, beside 1 for its own.
const BREADCRUMB_STRENGTH: f32 = 0.6;

#[derive(Serialize, Deserialize)]
pub struct MdBook;

#[derive(Deserialize)]
struct Book {
    doc_urls: Vec<String>,
    index: Index,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Index {
    document_store: Store,
}

#[derive(Deserialize)]
struct Store {
    /// The sections, by their places in `doc_urls`.
    docs: BTreeMap<usize, Section>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    title: String,
    breadcrumbs: String,
    body: String,
}

impl SiteIndex for MdBook {
    const NAME: &'static str = "mdBook search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let stated =
            values(page.html, "path_to_root").find(|value| value.starts_with(['"', '\'']))?;
        let root = page.folder(&string_at(stated).unwrap_or_default())?;
        // Newer versions put a hash in the name.
        let hashed = setting(page.html, "path_to_searchindex_js").and_then(|to| page.resolve(&to));
        Found::under(root, hashed.as_ref().map_or("searchindex.js", |url| url.as_str()), Self)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        let Book { doc_urls, index } = data(file.text)?;
        let mut last_page = "";
        for (place, Section { title, breadcrumbs, body }) in index.document_store.docs {
            let Some(section) = doc_urls.get(place) else { continue };
            // The first section of a page has the page's title.
            let page = section.split('#').next().unwrap_or(section);
            let reference =
                if page == std::mem::replace(&mut last_page, page) { section } else { page };
            let texts =
                [(Title, &*title), (Name(BREADCRUMB_STRENGTH), &breadcrumbs), (Text, &body)];
            lister.entry(reference, &texts);
        }
        Some(Vec::new())
    }
}
