//! The search indexes that documentation generators publish. A new kind is one file with a
//! [`SiteIndex`], and one line in [`GENERATORS`].
//!
//! The host's thread handles only the plain data of this file, so no parser is linked into its module.

mod docsify;
mod javadoc;
mod lunr;
mod mdbook;
mod mkdocs;
mod pagefind;
mod records;
mod rustdoc;
mod rustdoc_columns;
mod script;
mod sphinx;
mod typedoc;
mod vitepress;
mod zensical;

use crate::listing::lister::Lister;
use crate::listing::source::PageSource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;

/// The first generator that knows a page gives its index, so those that only guess come last.
const GENERATORS: &[Generator] = &[
    Generator::of::<rustdoc_columns::RustdocColumns>(),
    Generator::of::<rustdoc::Rustdoc>(),
    Generator::of::<mdbook::MdBook>(),
    Generator::of::<sphinx::Sphinx>(),
    Generator::of::<zensical::Zensical>(),
    Generator::of::<mkdocs::MkDocs>(),
    Generator::of::<typedoc::TypeDoc>(),
    Generator::of::<javadoc::Javadoc>(),
    Generator::of::<docsify::Docsify>(),
    Generator::of::<vitepress::VitePress>(),
    Generator::of::<lunr::Lunr>(),
    Generator::of::<pagefind::Pagefind>(),
];

/// How to find and read one generator's index. A value says which of the index's files is being
/// read, and carries what earlier files said about it.
trait SiteIndex: Serialize + DeserializeOwned {
    /// Completes "found by its …" in a notice.
    const NAME: &'static str;
    /// What the index can be relied on for.
    const RELIABILITY: Reliability;

    /// Finds the index from any page of the site. It may list pages that the page's scripts name.
    fn locate(page: &PageSource, lister: &mut Lister) -> Option<Found<Self>>;

    /// Lists the pages of one file, and returns the files that it leads to. Returns `None` if the
    /// file is not what was expected.
    fn read(self, file: &IndexFile, lister: &mut Lister) -> Option<Vec<Next<Self>>>;
}

/// What an index can be relied on for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reliability {
    /// The generator always writes it, so a result says when it could not be read.
    Stated,
    /// It depends on a setting or a plugin, and may well be missing.
    Guessed,
    /// It may be missing, and names only the pages that match a query.
    ByQuery,
}

/// A fetched file of an index.
struct IndexFile<'a> {
    url: &'a Url,
    body: &'a [u8],
    text: &'a str,
}

/// Where a page says that its site's index is.
struct Found<Index> {
    root: Option<Url>,
    shown_page: Option<Url>,
    files: Vec<Next<Index>>,
}

impl<Index> Found<Index> {
    /// Describes an index that starts with one file, under the root of its site.
    fn under(root: Url, reference: &str, index: Index) -> Option<Self> {
        let files = vec![Next::at(root.join(reference).ok()?, index)];
        Some(Self { root: Some(root), shown_page: None, files })
    }
}

/// A file of an index that is still to be read, with the state to read it in.
struct Next<Index> {
    urls: Vec<Url>,
    need: Need,
    index: Index,
}

impl<Index> Next<Index> {
    fn at(url: Url, index: Index) -> Self {
        Self { urls: vec![url], need: Need::Always, index }
    }
}

/// Which queries need a file of an index.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Need {
    Always,
    /// The file has the postings of the stems up to this one, after those of the file before it.
    StemsUpTo(String),
    /// The file names the page that has this number in the postings.
    Record(u32),
}

/// Which generator reads a file, and in what state.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct IndexStep {
    generator: String,
    state: String,
}

impl IndexStep {
    pub fn heap_bytes(&self) -> usize {
        self.generator.len() + self.state.len()
    }
}

/// A file of an index to fetch.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexRequest {
    /// Several files that make sense only together are read as one, with a line end after each.
    pub urls: Vec<String>,
    pub need: Need,
    pub step: IndexStep,
}

impl IndexRequest {
    pub fn heap_bytes(&self) -> usize {
        2 * size_of::<Self>()
            + self.step.heap_bytes()
            + self.urls.iter().map(String::len).sum::<usize>()
    }
}

/// The index of the site that a page belongs to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct IndexLocation {
    pub name: String,
    pub reliability: Reliability,
    /// The folder of the pages that the generator built, if the page states it.
    pub root: Option<Url>,
    /// The file that the page's script would show, if the page has no content of its own.
    pub shown_page: Option<Url>,
    pub requests: Vec<IndexRequest>,
}

/// A [`SiteIndex`] without its type, so that all can stand in one list.
struct Generator {
    name: &'static str,
    locate: fn(&PageSource, &mut Lister) -> Option<IndexLocation>,
    read: fn(&str, &IndexFile, &mut Lister) -> Option<Vec<IndexRequest>>,
}

impl Generator {
    const fn of<Index: SiteIndex>() -> Self {
        Self {
            name: Index::NAME,
            locate: |page, lister| {
                let Found { root, shown_page, files } = Index::locate(page, lister)?;
                let (name, reliability) = (Index::NAME.into(), Index::RELIABILITY);
                Some(IndexLocation { name, reliability, root, shown_page, requests: erased(files) })
            },
            read: |state, file, lister| {
                serde_json::from_str::<Index>(state).ok()?.read(file, lister).map(erased)
            },
        }
    }
}

fn erased<Index: SiteIndex>(files: Vec<Next<Index>>) -> Vec<IndexRequest> {
    let request = |Next { urls, need, index }: Next<Index>| {
        let state = serde_json::to_string(&index).expect("a state is plain data");
        let urls = urls.into_iter().map(String::from).collect();
        IndexRequest { urls, need, step: IndexStep { generator: Index::NAME.into(), state } }
    };
    files.into_iter().map(request).collect()
}

/// Finds the index of the site that a page belongs to.
pub(crate) fn locate(page: &PageSource, lister: &mut Lister) -> Option<IndexLocation> {
    GENERATORS.iter().find_map(|generator| (generator.locate)(page, lister))
}

/// Reads one file of an index, and returns the files that it leads to.
pub(crate) fn read(
    step: &IndexStep,
    url: &Url,
    body: &[u8],
    text: &str,
    lister: &mut Lister,
) -> Option<Vec<IndexRequest>> {
    let generator = GENERATORS.iter().find(|generator| generator.name == step.generator)?;
    (generator.read)(&step.state, &IndexFile { url, body, text }, lister)
}
