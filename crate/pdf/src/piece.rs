//! The unit of text that the layout works with.

use crate::font::FontStyle;
use crate::geometry::Area;
use smartfetch_document::text::is_unspaced;

/// A line that is drawn with text and changes its meaning.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stroke {
    #[default]
    None,
    /// It marks a signal that is active when low, or a complement.
    Over,
    /// It marks text that no longer holds.
    Through,
}

/// Whether text is raised or lowered from its line.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Level,
    Raised,
    Lowered,
}

/// A run of text, placed as it is read.
#[derive(Clone, Copy, Default)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    pub font: FontStyle,
    pub stroke: Stroke,
    pub script: Script,
    pub follows_space: bool,
    pub is_field: bool,
    pub link: Option<&'a str>,
    pub element: u32,
    /// Its place in the order of drawing.
    pub order: u32,
}

impl Piece<'_> {
    /// Counts its characters, with a wide one as two, so that lengths compare across scripts.
    pub fn characters(&self) -> usize {
        if self.text.is_ascii() {
            return self.text.len();
        }
        self.text.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum()
    }

    pub fn area(&self) -> Area {
        let (top, bottom) = (self.baseline - 0.7 * self.size, self.baseline + 0.1 * self.size);
        Area { left: self.left, top, right: self.right, bottom }
    }
}
