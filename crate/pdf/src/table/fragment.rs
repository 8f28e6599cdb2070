//! Cuts the lines of a table into the stretches that may each be a cell, or one line of a cell.

use crate::geometry::{Area, NEAR, Rules, between};
use crate::line::Line;
use crate::lists;
use crate::page::Turned;
use crate::piece::{Piece, Script};
use crate::tags::{Tag, Tags};
use std::ops::Range;

/// The narrowest gap that may lie between two columns, in font sizes.
const MIN_GAP: f32 = 0.42;

/// The longest step between two lines of one cell, in font sizes.
pub const MAX_WRAP_STEP: f32 = 1.45;

/// A part of a line with no wide gap or rule in it.
#[derive(Clone)]
pub struct Fragment<'a> {
    /// If it is turned, its place is that of its middle, but its pieces keep their own.
    pub line: Line<'a>,
    pub text: String,
    pub is_numeric: bool,
    pub is_turned: bool,
    pub tag: Tag,
    /// The columns that it covers, once those are known.
    pub columns: Range<usize>,
}

impl<'a> Fragment<'a> {
    pub fn new(mut line: Line<'a>, tags: &Tags) -> Self {
        let level = line.pieces.iter().filter(|piece| piece.script == Script::Level);
        let main = *level.max_by_key(|piece| piece.text.len()).unwrap_or(&line.pieces[0]);
        line.baseline = main.baseline;
        let text = line.text();
        Self {
            is_numeric: is_numeric(&text),
            text,
            is_turned: false,
            tag: tags.of(main.element),
            line,
            columns: 0..0,
        }
    }

    pub fn center(&self) -> f32 {
        (self.line.left + self.line.right) / 2.0
    }

    /// The height of the middle of its letters.
    pub fn middle(&self) -> f32 {
        self.line.baseline - 0.3 * self.line.size
    }

    pub fn shares_column_with(&self, other: &Self) -> bool {
        self.columns.start < other.columns.end && other.columns.start < self.columns.end
    }

    /// Adds the next fragment of its line.
    pub fn append(&mut self, next: &Self) {
        self.line.pieces.extend(&next.line.pieces);
        self.line.right = self.line.right.max(next.line.right);
        self.text.extend([" ", &next.text]);
        self.is_numeric = is_numeric(&self.text);
        self.columns.end = self.columns.end.max(next.columns.end);
    }

    /// Whether the words show that it goes on from the fragment above.
    pub fn continues(&self, above: &Self) -> bool {
        let is_word = |text: &str| text.matches(char::is_alphabetic).count() > 1;
        let is_broken =
            is_word(&above.text) && above.text.ends_with(['-', '\u{ad}', '/', '&', '_', ',']);
        let is_phrase = above.text.contains(' ') && !above.is_numeric;
        let starts_small = self.text.chars().take(2).all(char::is_lowercase)
            && is_word(&self.text)
            && !self.line.pieces[0].font.is_fixed;
        let is_open = above.text.matches('(').count() > above.text.matches(')').count();
        is_broken
            || is_open
            || (starts_small && is_phrase)
            || (self.text.starts_with(['(', '_'])
                && !above.is_numeric
                && !above.text.starts_with(['(', '_']))
    }
}

/// Whether it is a number, perhaps with a sign or a short unit.
pub fn is_numeric(text: &str) -> bool {
    let digits = text.trim_start_matches([
        '-', '−', '–', '+', '±', '<', '>', '≤', '≥', '∼', '$', '(', '[', '.', ' ',
    ]);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && (text.matches(char::is_alphabetic).count() <= 3 || digits.starts_with("0x"))
}

/// The fragments of each line, from top to bottom. Turned text makes lines of its own.
pub fn lines_of<'a>(
    pieces: &[Piece<'a>],
    turned: &[Turned<'a>],
    rules: &Rules,
    tags: &Tags,
) -> Vec<Vec<Fragment<'a>>> {
    let lines = Line::all(pieces.iter().flat_map(|&piece| numbers_apart(piece)).collect());
    let mut lines: Vec<Vec<Fragment>> = lines
        .iter()
        .map(|line| split_at_rules(line, rules).iter().flat_map(|part| split(part, tags)).collect())
        .collect();
    for phrase in turned.chunk_by(|a, b| is_one_phrase(a, b, rules)) {
        let center = phrase.iter().map(|text| Area::of_point(text.center)).reduce(Area::union);
        let (x, y) = center.unwrap_or_default().center();
        let Some(mut line) = Line::all(phrase.iter().map(|text| text.piece).collect()).pop() else {
            continue;
        };
        line.pieces = phrase.iter().map(|text| text.piece).collect();
        let mut fragment = Fragment { is_turned: true, ..Fragment::new(line, tags) };
        let half = 0.3 * fragment.line.size;
        (fragment.line.left, fragment.line.right, fragment.line.baseline) =
            (x - half, x + half, y + half);
        lines.push(vec![fragment]);
    }
    lines.sort_by(|a, b| baseline(a).total_cmp(&baseline(b)));
    lines
}

/// The mean baseline of a line's fragments.
pub fn baseline(line: &[Fragment]) -> f32 {
    line.iter().map(|fragment| fragment.line.baseline).sum::<f32>() / line.len() as f32
}

fn is_one_phrase(a: &Turned, b: &Turned, rules: &Rules) -> bool {
    let area = Area::of_point(a.center).union(Area::of_point(b.center));
    a.direction == b.direction
        && (b.piece.baseline - a.piece.baseline).abs() < 0.5 * a.piece.size
        && (b.piece.left - a.piece.right).abs() < a.piece.size
        && !rules.has_level(area.top..area.bottom, area.left)
}

/// In a font of fixed pitch, one space may be all that is between the numbers of two columns.
fn numbers_apart(piece: Piece) -> Vec<Piece> {
    let is_long_number = |word: &str| word.len() > 3 && is_numeric(word);
    if !(piece.font.is_fixed && piece.text.is_ascii() && piece.text.split(' ').all(is_long_number))
    {
        return vec![piece];
    }
    let (pitch, mut left) = ((piece.right - piece.left) / piece.text.len() as f32, piece.left);
    let word = |text| {
        let word = Piece { text, left, right: left + pitch * text.len() as f32, ..piece };
        left = word.right + pitch;
        word
    };
    piece.text.split(' ').map(word).collect()
}

/// Text that runs over its cell's edge stays whole, and belongs where it starts.
fn split_at_rules<'a>(line: &Line<'a>, rules: &Rules) -> Vec<Line<'a>> {
    let mut drawn = line.pieces.clone();
    drawn.sort_by_key(|piece| piece.order);
    // Each piece comes with the x of the rule that ends its cell.
    let mut placed: Vec<(f32, Piece)> = Vec::new();
    for piece in drawn {
        let (middle, y) = piece.area().center();
        let is_touched = |(_, last): &&(f32, Piece)| {
            last.order + 1 == piece.order
                && (piece.left - last.right).abs() < 0.05 * piece.size
                && !rules.has_upright(piece.left - 0.3..piece.left + 0.3, y)
        };
        let ahead = between(&rules.upright, (piece.left + 0.4 * piece.size).min(middle)..f32::MAX);
        let own_edge =
            || ahead.iter().find(|rule| rule.covers(y)).map_or(f32::MAX, |rule| rule.across);
        placed.push((
            placed.last().filter(is_touched).map_or_else(own_edge, |(edge, _)| *edge),
            piece,
        ));
    }
    placed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let cell = |own: &[(f32, Piece<'a>)]| {
        let mut pieces: Vec<Piece> = own.iter().map(|&(_, piece)| piece).collect();
        pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
        let edge = own[0].0 - 0.5;
        let whole = Line { pieces, ..*line }.part(0..own.len());
        Line { right: whole.right.min(edge).max(whole.left), ..whole }
    };
    placed.chunk_by(|a, b| b.0 - a.0 < NEAR).map(cell).collect()
}

fn split<'a>(line: &Line<'a>, tags: &Tags) -> Vec<Fragment<'a>> {
    let (mut fragments, mut start, mut right) = (Vec::new(), 0, f32::MIN);
    for (index, piece) in line.pieces.iter().enumerate() {
        if index > 0 {
            let before = &line.pieces[index - 1];
            let gap = (piece.left - right) / line.size;
            let cells = [before, piece].map(|piece| tags.of(piece.element).cell);
            let is_prefix = index == start + 1
                && (lists::is_bullet(before.text) && gap < 2.5 && piece.text.len() > 3
                    || matches!(before.text, "$" | "€" | "£") && is_numeric(piece.text));
            let is_apart = if cells.contains(&0) {
                gap >= MIN_GAP && !is_prefix && piece.left < line.right
            } else {
                cells[0] != cells[1]
            };
            if is_apart {
                fragments.push(Fragment::new(line.part(start..index), tags));
                start = index;
            }
        }
        right = right.max(piece.right);
    }
    fragments.push(Fragment::new(line.part(start..line.pieces.len()), tags));
    fragments
        .iter_mut()
        .for_each(|fragment| fragment.line.right = fragment.line.right.min(line.right));
    fragments
}
