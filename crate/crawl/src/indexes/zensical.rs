//! Zensical's `search.json`, which has the text of every section. Its pages look like those of
//! MkDocs with the Material theme.

use super::mkdocs::material_root;
use super::{Found, IndexFile, Next, Reliability, SiteIndex, records};
use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Zensical;

impl SiteIndex for Zensical {
    const NAME: &'static str = "Zensical search index";
    const RELIABILITY: Reliability = Reliability::Stated;

    fn locate(page: &PageSource, _: &mut Lister) -> Option<Found<Self>> {
        let root = material_root(page).filter(|_| page.is_built_by("zensical"))?;
        Found::under(root, "search.json", Self)
    }

    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>> {
        records::read(file.text, &file.url.join(".").ok()?, lister).map(|()| Vec::new())
    }
}
