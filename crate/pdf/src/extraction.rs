//! What the shim takes out of a file. Lengths are in points, from the top left of the shown page.

use serde::{Deserialize, Serialize};
use std::fmt;
use ts_rs::TS;

/// The shim stops extracting at this many.
pub const MAX_CHARACTERS: usize = 10_000_000;

/// Stands for glyphs that their font maps to no character.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// All that is known of a file.
#[derive(Default, Deserialize, TS)]
pub struct Extraction {
    pub title: String,
    pub(crate) pages: Vec<PdfPage>,
    pub(crate) fonts: Vec<Font>,
    pub(crate) elements: Vec<Element>,
    pub(crate) bookmarks: Vec<Bookmark>,
    pub(crate) cut: Option<PdfLimit>,
    error: Option<PdfFailure>,
}

/// What a page draws, and what lies over it.
#[derive(Deserialize, TS)]
pub struct PdfPage {
    pub width: f32,
    pub height: f32,
    pub runs: Vec<Run>,
    /// The left, top, right and bottom of each thin line.
    pub rules: Vec<[f32; 4]>,
    pub links: Vec<String>,
    pub fields: Vec<FormField>,
    pub fault: Option<PageFault>,
}

/// Words that are drawn together.
#[derive(Deserialize, TS)]
pub struct Run(
    /// It starts with a space if one was drawn before it.
    pub String,
    /// Where its baseline starts.
    pub f32,
    pub f32,
    /// Its length, and its font size.
    pub f32,
    pub f32,
    /// Twice its font's index, plus 1 if it is stroked to look bold.
    pub u32,
    /// Its clockwise quarter turns, plus 4 if it is at a slant.
    pub u8,
    /// Its link and its element, which count from 1.
    pub u32,
    pub u32,
);

/// The traits of a font that tell what its text is.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, TS)]
pub struct Font {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_fixed: bool,
}

/// The value of a field, or a note that was typed onto the page.
#[derive(Deserialize, TS)]
pub struct FormField {
    pub text: String,
    pub area: [f32; 4],
}

/// A node of the structure tree: its role, its parent counted from 1, and the columns and rows
/// that it spans.
#[derive(Deserialize, TS)]
pub struct Element(pub String, pub u32, pub u8, pub u8);

/// An entry of the outline. `depth` and `page` count from 0.
#[derive(Deserialize, TS)]
pub struct Bookmark {
    pub title: String,
    pub depth: usize,
    pub page: usize,
    pub top: f32,
}

/// Why some of a page's text may be missing.
#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PageFault {
    Damaged,
    TooComplex,
}

/// Why the later pages were not read.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PdfLimit {
    Characters,
    Work,
}

/// Why a file gives no text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PdfFailure {
    Encrypted,
    Damaged,
    TooComplex,
    NoText,
    Undecodable,
    /// The job did not end, for this reason.
    #[ts(skip)]
    Unfinished(String),
}

impl PdfFailure {
    /// Whether a model that sees the pages could read them all the same.
    pub fn is_legible(&self) -> bool {
        matches!(self, Self::NoText | Self::Undecodable)
    }
}

impl fmt::Display for PdfFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Encrypted => "it is encrypted, and needs a password",
            Self::Damaged => "it is damaged, or not a valid PDF",
            Self::TooComplex => {
                "it is too complex, and exceeds the limit on memory or work for a PDF"
            }
            Self::NoText => "it has no text, and may be a scan",
            Self::Undecodable => "its fonts have no character maps, so its text cannot be decoded",
            Self::Unfinished(reason) => reason,
        })
    }
}

impl Extraction {
    pub fn parse(json: &[u8]) -> Self {
        let parsed = str::from_utf8(json).ok().and_then(|json| serde_json::from_str(json).ok());
        parsed.unwrap_or_else(|| Self { error: Some(PdfFailure::Damaged), ..Self::default() })
    }

    pub fn failure(&self) -> Option<PdfFailure> {
        let mut texts = self.pages.iter().flat_map(PdfPage::texts);
        let has_text = texts.any(|text| text.contains(|c: char| c != UNKNOWN && c != ' '));
        if self.error.is_some() || has_text {
            return self.error.clone();
        }
        Some(match self.pages.iter().find_map(|page| page.fault) {
            Some(PageFault::TooComplex) => PdfFailure::TooComplex,
            Some(PageFault::Damaged) => PdfFailure::Damaged,
            None if self.cut.is_some() => PdfFailure::TooComplex,
            None if self.pages.iter().any(PdfPage::has_unknown_text) => PdfFailure::Undecodable,
            None => PdfFailure::NoText,
        })
    }
}

impl PdfPage {
    fn texts(&self) -> impl Iterator<Item = &str> {
        let values = self.fields.iter().map(|field| field.text.as_str());
        self.runs.iter().map(|run| run.0.as_str()).chain(values)
    }

    pub fn has_unknown_text(&self) -> bool {
        self.texts().any(|text| text.contains(UNKNOWN))
    }
}
