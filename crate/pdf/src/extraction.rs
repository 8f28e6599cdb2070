//! What the shim takes out of a file. Lengths are in points, from the top left of the shown page.

use serde::Deserialize;
use smartfetch_document::text::{shorten, single_line};
use std::fmt;
use ts_rs::TS;

/// The most characters that the shim takes out of one file.
pub const MAX_CHARACTERS: usize = 10_000_000;

/// Stands for glyphs that their font maps to no character.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

const MAX_ERROR_BYTES: usize = 200;

/// All that is known of a file.
#[derive(Default, Deserialize, TS)]
pub struct Extraction {
    /// The title in the file's metadata, which is often empty.
    pub title: String,
    pub(crate) pages: Vec<PdfPage>,
    pub(crate) fonts: Vec<Font>,
    pub(crate) elements: Vec<Element>,
    pub(crate) bookmarks: Vec<Bookmark>,
    pub(crate) cut: Option<PdfLimit>,
    pub(crate) error: Option<PdfFailure>,
}

/// What a page draws, and what lies over it.
#[derive(Default, Deserialize, TS)]
pub struct PdfPage {
    pub width: f32,
    pub height: f32,
    pub strings: Vec<GlyphString>,
    pub drawing: Drawing,
    /// The text of a link is its address.
    pub links: Vec<Overlay>,
    /// The values of form fields, and the notes that were typed onto the page.
    pub fields: Vec<Overlay>,
    pub fault: Option<PageFault>,
}

/// Glyphs that are drawn one after another, in one font and on one baseline. It is a tuple, since
/// that is far shorter in JSON.
#[derive(Deserialize, TS)]
pub struct GlyphString(
    /// A character for each glyph: `#` for the first of its font, `$` for the second, and so on. A
    /// space applies the next shift. So does `!`, where the content stream placed the text anew.
    pub String,
    /// The shifts along the baseline, in hundredths of an em.
    pub Vec<i32>,
    /// The point where the baseline starts, and the unit vector along it.
    pub [f32; 4],
    /// The font size, the length of an em along the baseline, and the space added after each glyph.
    pub [f32; 3],
    /// Twice its font's index, plus 1 if it is stroked to look bold.
    pub u32,
    /// Its element in the structure tree, counted from 1.
    pub u32,
);

/// The left, top, right and bottom of each shape on a page.
#[derive(Default, Deserialize, TS)]
pub struct Drawing {
    /// Thin lines that are level or upright.
    pub rules: Vec<[f32; 4]>,
    /// Shapes with a curved or slanted side.
    pub curves: Vec<[f32; 4]>,
}

/// What a font's dictionary says of it, and the glyphs that the file draws in it.
#[derive(Default, Deserialize, TS)]
pub struct Font {
    pub name: String,
    pub weight: u32,
    pub flags: u32,
    /// The text of each glyph, and its width in ems.
    pub glyphs: Vec<(String, f32)>,
}

/// An annotation's text, and the left, top, right and bottom of what it covers.
#[derive(Deserialize, TS)]
pub struct Overlay {
    pub text: String,
    pub area: [f32; 4],
}

/// A node of the structure tree: its role, and its parent counted from 1.
#[derive(Deserialize, TS)]
pub struct Element(pub String, pub u32);

/// An entry of the outline. `depth` and `page` count from 0.
#[derive(Deserialize, TS)]
pub struct Bookmark {
    pub title: String,
    pub depth: usize,
    pub page: usize,
    pub top: f32,
}

/// Why some of a page's text may be missing.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PageFault {
    Damaged,
    TooComplex,
    /// The reader went wrong, and the file may be sound.
    Unexpected,
}

/// Why the later pages were not read.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PdfLimit {
    Characters,
    Work,
}

/// Why a file gives no text.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum PdfFailure {
    /// It needs a password.
    Encrypted,
    /// It breaks the format.
    Damaged,
    /// It exceeds a limit on memory or work.
    TooComplex,
    /// Its pages draw no glyphs.
    NoText,
    /// Its fonts do not say which characters their glyphs are.
    Undecodable,
    /// The reader went wrong with this error, and the file may be sound.
    Unexpected(String),
}

impl PdfFailure {
    /// Whether a model that sees the pages could read them all the same.
    pub fn is_legible(&self) -> bool {
        matches!(self, Self::NoText | Self::Undecodable | Self::Unexpected(_))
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
            Self::Unexpected(error) => {
                let error = shorten(&single_line(error), MAX_ERROR_BYTES);
                return write!(
                    formatter,
                    "the PDF reader failed, and the file may be sound ({error})"
                );
            }
        })
    }
}

impl Extraction {
    /// Reads the shim's JSON. If that fails, the fault is ours, and [`failure`](Self::failure) says so.
    pub fn parse(json: &[u8]) -> Self {
        serde_json::from_str(&String::from_utf8_lossy(json)).unwrap_or_else(|error| Self {
            error: Some(PdfFailure::Unexpected(error.to_string())),
            ..Self::default()
        })
    }

    /// Why there is nothing to write, if there is nothing.
    pub fn failure(&self) -> Option<PdfFailure> {
        let glyphs = self.fonts.iter().flat_map(|font| &font.glyphs).map(|(text, _)| text);
        let values = self.pages.iter().flat_map(|page| &page.fields).map(|field| &field.text);
        let mut characters = glyphs.chain(values).flat_map(|text| text.chars());
        if self.error.is_some() || characters.clone().any(|c| c != UNKNOWN && c != ' ') {
            return self.error.clone();
        }
        Some(match self.pages.iter().find_map(|page| page.fault) {
            Some(PageFault::TooComplex) => PdfFailure::TooComplex,
            Some(PageFault::Damaged) => PdfFailure::Damaged,
            Some(PageFault::Unexpected) => PdfFailure::Unexpected("no page could be read".into()),
            None if self.cut.is_some() => PdfFailure::TooComplex,
            None if characters.any(|c| c == UNKNOWN) => PdfFailure::Undecodable,
            None => PdfFailure::NoText,
        })
    }
}
