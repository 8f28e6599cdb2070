//! mdBook's `searchindex.js`, which has the text of every section.

use super::script::{data, value_of};
use super::{Generator, Location};
use crate::clues::{Clues, Mention};
use serde::Deserialize;
use std::collections::BTreeMap;

pub(super) const GENERATOR: Generator = Generator { name: "mdBook", locate, read };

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
    /// By their places in `doc_urls`.
    docs: BTreeMap<usize, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    title: String,
    breadcrumbs: String,
    body: String,
}

fn locate(html: &str) -> Option<Location> {
    let root = value_of(html, "path_to_root")?;
    // Newer versions put a hash in the name.
    let stated = value_of(html, "path_to_searchindex_js").map(str::to_owned);
    Some(Location::at(stated.unwrap_or_else(|| format!("{root}searchindex.js"))))
}

fn read(index: &str, _: &str, clues: &mut Clues) -> Option<()> {
    let (query, Book { doc_urls, index }) = (clues.query, data(index)?);
    for (place, Entry { title, breadcrumbs, body }) in index.document_store.docs {
        if let Some(page) = doc_urls.get(place).and_then(|reference| clues.page(reference)) {
            let names = Mention::default().name(query, &title, 1.0).name(query, &breadcrumbs, 0.6);
            clues.mention(page, names.text(query, &body));
        }
    }
    Some(())
}
