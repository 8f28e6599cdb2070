//! Turns what a page draws into runs of text and rules, with the page turned upright.

mod content;
mod glyphs;
mod orientation;
mod runs;
mod strokes;

use crate::font::FontStyle;
pub use content::{PageContent, Turned};

use crate::extraction::{Extraction, PageFault, PdfPage, UNKNOWN};
use crate::geometry::Rules;
use crate::ledger::Ledger;
use orientation::{Direction, Orientation};
use runs::{Run, Surroundings};

/// These bound the memory and the time of the layout.
const MAX_PAGE_GLYPHS: usize = 400_000;
const MAX_PAGE_RUNS: usize = 30_000;
const MAX_RUNS: usize = 800_000;

/// A page whose glyphs have been joined into words.
pub struct Page<'a> {
    source: &'a PdfPage,
    orientation: Orientation,
    runs: Vec<Run>,
    rules: Rules,
    pub fault: Option<PageFault>,
}

impl<'a> Page<'a> {
    /// Reads the file's pages, up to the limit on runs. Each comes with the ledger of what it draws.
    pub fn all(extraction: &'a Extraction) -> (Vec<Self>, Vec<Ledger>) {
        let styles: Vec<FontStyle> = extraction.fonts.iter().map(FontStyle::of).collect();
        let mut runs = 0;
        let within_limit = |source| {
            let page = (runs < MAX_RUNS).then(|| Self::new(source, extraction, &styles))?;
            runs += page.0.runs.len();
            Some(page)
        };
        extraction.pages.iter().map_while(within_limit).unzip()
    }

    fn new(source: &'a PdfPage, extraction: &Extraction, styles: &[FontStyle]) -> (Self, Ledger) {
        let orientation = Orientation::of(source);
        let (mut glyphs, mut follows_space, mut ledger) = (Vec::new(), false, Ledger::default());
        for string in &source.strings {
            let index = string.4 as usize / 2;
            let Some(font) = extraction.fonts.get(index) else { continue };
            let placed =
                glyphs::place(string, (font, styles[index]), &orientation, &mut follows_space);
            glyphs.extend(placed.take(MAX_PAGE_GLYPHS - glyphs.len()));
        }
        let has_all_glyphs = glyphs.len() < MAX_PAGE_GLYPHS;
        glyphs.iter().for_each(|glyph| ledger.draw(glyph.text));
        source.fields.iter().for_each(|field| ledger.draw(&field.text));
        glyphs::omit_outside(&mut glyphs, &orientation, &mut ledger);
        glyphs::omit_overprinted(&mut glyphs, &mut ledger);
        let mut turned: Vec<Direction> = glyphs
            .iter()
            .map(|glyph| glyph.pen.direction)
            .filter(|&direction| direction != orientation.main && !direction.is_slanted)
            .collect();
        turned.sort_unstable();
        turned.dedup();
        for direction in turned {
            strokes::apply(&mut glyphs, &source.drawing, &orientation.facing(direction));
        }
        let rules = strokes::apply(&mut glyphs, &source.drawing, &orientation);
        let around =
            Surroundings { orientation: &orientation, rules: &rules, links: &source.links };
        let mut runs = runs::join(&mut glyphs, &around, &mut ledger);
        let is_whole = has_all_glyphs && runs.len() <= MAX_PAGE_RUNS;
        runs.truncate(MAX_PAGE_RUNS);
        runs.shrink_to_fit();
        let fault = if is_whole { source.fault } else { Some(PageFault::TooComplex) };
        (Self { source, orientation, runs, rules, fault }, ledger)
    }

    /// Flags the page if it draws something that is neither in the written texts nor left out by a rule.
    pub fn check<'t>(&mut self, mut ledger: Ledger, written: impl Iterator<Item = &'t str>) {
        written.for_each(|text| ledger.write(text));
        self.fault = self.fault.or(ledger.has_loss().then_some(PageFault::Unexpected));
    }

    pub fn has_text(&self) -> bool {
        !(self.runs.is_empty() && self.source.fields.is_empty())
    }

    pub fn has_unknown_text(&self) -> bool {
        self.runs.iter().any(|run| run.text.contains(UNKNOWN))
    }
}
