//! Places each glyph of a page, in the direction in which it is read.

use super::orientation::{Direction, Orientation};
use crate::extraction::{Font, GlyphString};
use crate::font::FontStyle;
use crate::ledger::Ledger;
use crate::piece::Stroke;

/// The codes of a `GlyphString`.
const SHIFT: char = ' ';
const MOVE: char = '!';
const FIRST_GLYPH: usize = '#' as usize;

/// More space than this between all letters, in font sizes, sets words or cells apart.
const MAX_TRACKING: f32 = 0.35;

/// Glyphs whose baselines differ by less than this, in font sizes, are on the same one.
const MAX_DRIFT: f32 = 0.08;

/// How many glyphs back a glyph's first copy is looked for.
const OVERPRINT_REACH: usize = 200;

/// What the glyphs of one string share.
#[derive(Clone, Copy, PartialEq)]
pub struct Pen {
    pub font: u32,
    pub style: FontStyle,
    pub size: f32,
    pub direction: Direction,
    pub element: u32,
}

/// A glyph that shows ink. `left` and `baseline` are measured with its own text upright.
#[derive(Clone, Copy)]
pub struct Glyph<'a> {
    pub text: &'a str,
    pub pen: Pen,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    /// Its middle, on the page as it is shown.
    pub center: (f32, f32),
    /// The even space between the letters of its word.
    pub tracking: f32,
    pub follows_space: bool,
    /// Whether the content stream placed it anew, as it does for each cell of a table.
    pub has_moved: bool,
    pub stroke: Stroke,
}

impl Glyph<'_> {
    pub fn is_level_with(&self, other: &Self) -> bool {
        self.pen.direction == other.pen.direction
            && (self.baseline - other.baseline).abs() < MAX_DRIFT * other.pen.size
    }

    /// The white space between the glyph before and this one, in font sizes.
    pub fn gap_after(&self, before: &Self) -> f32 {
        (self.left - before.right - self.tracking) / self.pen.size
    }
}

/// The glyphs of one string, without its blanks. `follows_space` carries a blank to the next string.
pub fn place<'a>(
    string: &GlyphString,
    (font, mut style): (&'a Font, FontStyle),
    orientation: &Orientation,
    follows_space: &mut bool,
) -> impl Iterator<Item = Glyph<'a>> {
    let &GlyphString(ref codes, ref shifts, [x, y, dx, dy], [size, em, spacing], face, element) =
        string;
    style.is_bold |= face % 2 == 1;
    let (direction, size) = (Direction::of(dx, dy), size.max(0.1));
    let pen = Pen { font: face, style, size, direction, element };
    // Some writers space a few glyphs widely to save an operator, and that is no tracking.
    let is_tracked = spacing > 0.0
        && spacing < MAX_TRACKING * em
        && codes.split([SHIFT, MOVE]).any(|word| word.len() > 3);
    let tracking = if is_tracked { spacing } else { 0.0 };
    let (mut shifts, mut along, mut has_moved) = (shifts.iter(), 0.0, true);
    codes.chars().filter_map(move |code| {
        if code == SHIFT || code == MOVE {
            along += *shifts.next()? as f32 * em / 100.0;
            has_moved |= code == MOVE;
            return None;
        }
        let (text, width) = font.glyphs.get((code as usize).checked_sub(FIRST_GLYPH)?)?;
        let (start, width) = ((x + dx * along, y + dy * along), width * em);
        along += width + spacing;
        if text.bytes().all(|byte| byte == b' ') || (width == 0.0 && text == "\u{ad}") {
            *follows_space |= text.starts_with(' ');
            return None;
        }
        let (left, baseline) = orientation.along(direction, (dx, dy), start);
        Some(Glyph {
            text,
            pen,
            left,
            right: left + width.abs(),
            baseline,
            center: (
                start.0 + dx * width / 2.0 + dy * 0.3 * size,
                start.1 + dy * width / 2.0 - dx * 0.3 * size,
            ),
            tracking,
            follows_space: std::mem::take(follows_space),
            has_moved: std::mem::take(&mut has_moved),
            stroke: Stroke::None,
        })
    })
}

/// Leaves out what lies outside the page, which no viewer shows. A long line of code that runs over
/// the edge stays whole.
pub fn omit_outside(glyphs: &mut Vec<Glyph>, orientation: &Orientation, ledger: &mut Ledger) {
    let mut last: Option<Glyph> = None;
    glyphs.retain(|glyph| {
        let is_kept = orientation.shown().padded(glyph.pen.size).holds(glyph.center)
            || last.is_some_and(|last| glyph.is_level_with(&last));
        if is_kept {
            last = Some(*glyph);
        } else {
            ledger.omit(glyph.text);
        }
        is_kept
    });
}

/// Leaves out a glyph that is drawn again over itself. Drawn a hair apart, it imitates bold.
pub fn omit_overprinted(glyphs: &mut Vec<Glyph>, ledger: &mut Ledger) {
    // Only a glyph that starts before the furthest start on its line can be a copy.
    let (mut kept, mut furthest) = (0usize, f32::MIN);
    for index in 0..glyphs.len() {
        let glyph = glyphs[index];
        let reach = (0.1 * glyph.pen.size).min((glyph.right - glyph.left) / 3.0);
        let is_on_line = |other: &Glyph| {
            other.pen.direction == glyph.pen.direction
                && (other.baseline - glyph.baseline).abs() < 0.15 * glyph.pen.size
        };
        if !glyphs[..kept].last().is_some_and(is_on_line) {
            furthest = f32::MIN;
        }
        let depth = if glyph.left < furthest + reach { OVERPRINT_REACH } else { 0 };
        let line =
            glyphs[..kept].iter_mut().rev().take(depth).take_while(|other| is_on_line(other));
        let mut copies = line
            .filter(|other| (other.left - glyph.left).abs() < reach && other.text == glyph.text);
        if let Some(first) = copies.next() {
            first.pen.style.is_bold |= (first.left - glyph.left).abs() > 0.05;
            ledger.omit(glyph.text);
        } else {
            glyphs[kept] = glyph;
            kept += 1;
            furthest = furthest.max(glyph.left);
        }
    }
    glyphs.truncate(kept);
}
