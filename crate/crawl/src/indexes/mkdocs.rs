//! MkDocs' `search_index.json`, which has the text of every section.

use super::{Found, IndexFile, Next, Reliability, SiteIndex, records};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};
use smartfetch_document::script::{setting, values};
use url::Url;

#[derive(Serialize, Deserialize)]
pub struct MkDocs;

impl SiteIndex for MkDocs {
    const NAME: &'static str = "MkDocs search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let is_plain_theme = (page.html.contains("search/main.js") || page.html.contains("mkdocs"))
            && values(page.html, "base_url").any(|value| value.starts_with(['"', '\'']));
        let plain_root = || page.folder(&setting(page.html, "base_url").unwrap_or_default());
        let root = material_root(page).or_else(|| is_plain_theme.then(plain_root).flatten())?;
        Found::under(root, "search/search_index.json", Self)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        records::read(file.text, &file.url.join("..").ok()?, lister).map(|()| Vec::new())
    }
}

/// Returns the site's root as the settings of the Material theme state it.
pub fn material_root(page: &PageSource) -> Option<Url> {
    page.tags.iter().find(|tag| tag.get("id") == "__config")?;
    page.folder(&setting(page.html.rsplit_once("__config")?.1, "base")?)
}
