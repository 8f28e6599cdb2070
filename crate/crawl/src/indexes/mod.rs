//! The search indexes that documentation generators publish. A new kind is one file and one line
//! in [`GENERATORS`].

mod mdbook;
mod mkdocs;
mod rustdoc;
mod script;
mod sphinx;

use crate::clues::Clues;
use crate::scope::MAX_URL_BYTES;
use serde::{Deserialize, Serialize};
use url::Url;

const GENERATORS: [Generator; 4] =
    [rustdoc::GENERATOR, mdbook::GENERATOR, sphinx::GENERATOR, mkdocs::GENERATOR];

/// How to find and read one generator's index.
struct Generator {
    name: &'static str,
    /// From the source of any page.
    locate: fn(html: &str) -> Option<Location>,
    /// References in the index are resolved against its own URL. `None` if it is no such index.
    read: fn(index: &str, page_ending: &str, clues: &mut Clues) -> Option<()>,
}

/// Where a page says that its site's index is.
struct Location {
    reference: String,
    /// What follows a page's name in its URL, if the index leaves that out.
    page_ending: &'static str,
}

impl Location {
    fn at(reference: String) -> Self {
        Self { reference, page_ending: "" }
    }
}

/// The kind of a site's search index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchIndex {
    generator: usize,
    page_ending: String,
}

impl SearchIndex {
    pub(crate) fn name(&self) -> &'static str {
        GENERATORS[self.generator].name
    }

    pub(crate) fn read(&self, text: &str, clues: &mut Clues) -> Option<()> {
        (GENERATORS[self.generator].read)(text, &self.page_ending, clues)
    }
}

/// The index of the site that a page belongs to.
pub fn find(html: &str, base: &Url) -> Option<(Url, SearchIndex)> {
    GENERATORS.iter().enumerate().find_map(|(generator, Generator { locate, .. })| {
        let Location { reference, page_ending } = locate(html)?;
        let url = base.join(&reference).ok().filter(|url| url.as_str().len() <= MAX_URL_BYTES)?;
        Some((url, SearchIndex { generator, page_ending: page_ending.to_owned() }))
    })
}
