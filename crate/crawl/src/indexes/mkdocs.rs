//! MkDocs' `search_index.json`, which has the text of every section.

use super::script::{data, folder, value_of};
use super::{Generator, Location};
use crate::clues::{Clues, Mention};
use serde::Deserialize;

pub(super) const GENERATOR: Generator = Generator { name: "MkDocs", locate, read };

#[derive(Deserialize)]
struct Index {
    docs: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    location: String,
    #[serde(default)]
    title: String,
    #[serde(default)]
    text: String,
}

fn locate(html: &str) -> Option<Location> {
    let root = match html.split_once("__config") {
        // The Material theme.
        Some((_, config)) => value_of(config, "\"base")?,
        None if html.contains("search/main.js") || html.contains("mkdocs") => {
            value_of(html, "base_url")?
        }
        None => return None,
    };
    Some(Location::at(folder(root) + "search/search_index.json"))
}

fn read(index: &str, _: &str, clues: &mut Clues) -> Option<()> {
    let query = clues.query;
    for Entry { location, title, text } in data::<Index>(index)?.docs {
        if let Some(page) = clues.page(&format!("../{}", location.trim_start_matches('/'))) {
            clues.mention(page, Mention::default().name(query, &title, 1.0).text(query, &text));
        }
    }
    Some(())
}
