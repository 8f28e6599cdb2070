//! What a tool wants of one fetch.

use crate::http::target::Target;
use smartfetch_document::{Format, lines};
use smartfetch_formats::kind::SourceKind;
use smartfetch_formats::{Extent, Rendition};
use smartfetch_http::fragment::anchor_of;

/// The URL to fetch, and how to read it.
#[derive(Clone)]
pub struct FetchOptions {
    pub target: Target,
    pub format: Format,
    /// Whether a page's navigation and other furniture are left out.
    pub extract_main: bool,
    /// Whether links and images keep their targets.
    pub has_link_targets: bool,
    pub save_binary: bool,
    /// Whether the cache is bypassed.
    pub refresh: bool,
    /// The part that will be shown, if the tool was given one by name.
    pub section: Option<String>,
    /// Whether the document will be searched or outlined, which needs its structure.
    pub is_searched: bool,
    /// Whether words will be looked for in it, for which an archive gives the text of its files.
    pub has_search_terms: bool,
    /// A limit on text that is lower than its format's own.
    pub max_text_bytes: Option<usize>,
}

impl FetchOptions {
    /// What the URL's fragment names.
    pub fn anchor(&self) -> Option<String> {
        anchor_of(&self.target.requested)
    }

    /// How to read a body in this format.
    pub fn rendition(&self, kind: SourceKind, extent: Extent) -> Rendition {
        // Lines are numbered as the file has them, so none of its markup is taken out.
        match self.format {
            Format::Text if kind == SourceKind::Markdown && self.wants_lines() => {
                Rendition::new(kind, Format::Markdown, extent)
            }
            format => Rendition {
                kind,
                format,
                extent,
                has_link_targets: self.has_link_targets || self.wants_lines(),
            },
        }
    }

    /// Whether the part that will be shown is named by its line numbers.
    pub fn wants_lines(&self) -> bool {
        self.section.clone().or_else(|| self.anchor()).as_deref().and_then(lines::numbers).is_some()
    }

    /// Whether another form of the page, such as an API's, may stand in for it.
    pub fn takes_other_forms(&self) -> bool {
        self.extract_main && self.format != Format::Html
    }

    /// Whether the call is after the page's HTML, unaltered.
    pub fn wants_source(&self) -> bool {
        !self.extract_main && self.format == Format::Html
    }
}
