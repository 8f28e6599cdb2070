//! The documents that one call searches, and the labels that say where in them a passage is.

use crate::loaded::LoadedDocument;
use smartfetch_document::query::{Passage, Source};
use smartfetch_document::{Format, outline};
use smartfetch_formats::kind::SourceKind;
use url::Url;

/// All that a call searches: one document, or the pages of a site or of a web search.
pub struct Corpus<'a> {
    /// The documents, in the order in which `find` lists their places.
    pub documents: Vec<Searchable<'a>>,
    /// How much was read, to follow "does not occur in": say, `the 14 pages that were read`.
    pub extent: String,
    /// A sentence that says where else to look, for when something is not found.
    pub advice: String,
}

/// One document of a corpus.
pub struct Searchable<'a> {
    /// Its text, and how much its passages count for.
    pub source: Source<'a>,
    /// Whether its text is HTML, and not text that is escaped in the `html` format.
    pub is_markup: bool,
    /// The page that labels cite. `None` where the call's own URL says it.
    pub origin: Option<Origin<'a>>,
    /// Whether its text is the files of an archive, whose anchors exist only in this search.
    pub holds_files: bool,
}

/// What tells a page from the others of its corpus.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// The URL that a label cites.
    pub url: &'a Url,
    /// The title of the page.
    pub title: Option<&'a str>,
}

impl<'a> Corpus<'a> {
    /// The texts to search.
    pub fn sources(&self) -> Vec<&Source<'a>> {
        self.documents.iter().map(|document| &document.source).collect()
    }
}

impl<'a> Searchable<'a> {
    /// The part of a document that is in focus. `weight` multiplies the scores of its passages.
    pub fn new(
        loaded: &'a LoadedDocument,
        format: Format,
        origin: Option<Origin<'a>>,
        weight: f32,
    ) -> Self {
        let url = origin.map_or(&loaded.provenance.route.end, |origin| origin.url);
        let title = origin.and_then(|origin| origin.title).or(loaded.converted.title.as_deref());
        let path = url.path().trim_end_matches('/').trim_end_matches(".html");
        let source = Source {
            document: loaded.converted.document(format),
            range: loaded.range(),
            name: format!("{} {}", title.unwrap_or(""), path.rsplit('/').next().unwrap_or(path)),
            weight,
        };
        let holds_files = loaded.kind.traits().holds_files;
        Self { source, is_markup: loaded.kind == SourceKind::Html, origin, holds_files }
    }

    /// The URL and title of the page, unless the call's own URL says it.
    pub fn page(&self) -> Option<(Url, Option<&str>)> {
        self.origin.map(|Origin { url, title }| (url.clone(), title))
    }

    /// Whether a passage's label has a line number.
    pub fn is_placed_by_line(&self, passage: &Passage) -> bool {
        self.source.document.structure.is_source()
            || (passage.section.is_none()
                && self.pdf_page(passage).is_none()
                && self.origin.is_none())
    }

    /// Where a passage is: at its URL, under its headings, on its page of a PDF, or at its line.
    /// If `is_page_named`, an earlier label has the page's URL and title, and this one leaves them out.
    pub fn label(&self, passage: &Passage, line: Option<usize>, is_page_named: bool) -> String {
        let structure = self.source.document.structure;
        let Passage { ref range, section, opens_section } = *passage;
        let url = if is_page_named { None } else { self.page().map(|(url, _)| url) };
        let mut parts = Vec::new();
        match (section, url) {
            (Some(section), url) if structure.is_json() => {
                let is_part = *range != structure.sections[section].range;
                let part = if is_part { "Part of " } else { "" };
                parts.extend(url.map(String::from));
                parts.push(format!("{part}{}", outline::path(structure, section)));
            }
            (Some(section), url) if self.holds_files => {
                parts.extend(url.map(String::from));
                parts.push(outline::outermost_and_nearest(structure, section));
            }
            (Some(section), url) => {
                // A passage that starts with its heading needs only the headings above that.
                let last =
                    if opens_section { structure.sections[section].parent } else { Some(section) };
                let titles = outline::titles(structure, last, is_page_named);
                let anchor = &structure.sections[section].anchor;
                let label = match url {
                    Some(mut url) if url.fragment().is_none() => {
                        url.set_fragment(Some(anchor));
                        if titles.is_empty() { url.into() } else { format!("{url} in {titles}") }
                    }
                    Some(url) if titles.is_empty() => format!("{url} (#{anchor})"),
                    Some(url) => format!("{url} in {titles} (#{anchor})"),
                    None => format!("{titles} (#{anchor})"),
                };
                parts.push(label.trim_start().to_owned());
            }
            (None, url) => parts.extend(url.map(String::from)),
        }
        parts.extend(self.pdf_page(passage).map(|anchor| format!("#{anchor}")));
        let from = if parts.is_empty() { "From" } else { "from" };
        parts.extend(line.map(|line| format!("{from} line {line}")));
        if parts.is_empty() { "The same page".into() } else { parts.join(", ") }
    }

    /// The anchor of the page of a PDF on which a passage starts.
    pub fn pdf_page(&self, passage: &Passage) -> Option<&str> {
        let anchors = &self.source.document.structure.anchors;
        let before = anchors.partition_point(|anchor| anchor.range.start <= passage.range.start);
        let name = &anchors[..before].last()?.name;
        name.starts_with("page=").then_some(name)
    }
}
