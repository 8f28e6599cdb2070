//! Gathers pieces into lines, by where they are and not by when they were drawn.

use crate::geometry::Area;
use crate::piece::{Piece, Script};
use std::ops::Range;

/// The least gaps between words and between cells, and the most by which the baselines of one row
/// differ, all in font sizes.
pub const MIN_WORD_GAP: f32 = 0.15;
pub const MIN_CELL_GAP: f32 = 0.75;
const SAME_BASELINE: f32 = 0.1;

/// Text this much smaller than its line may be a superscript or a subscript.
const SCRIPT_SIZE: f32 = 0.88;

/// Pieces on one baseline, with their scripts, from left to right.
#[derive(Clone)]
pub struct Line<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// The level that a bookmark or a tag gives it.
    pub heading_level: Option<u8>,
}

impl<'a> Line<'a> {
    /// Gathers the pieces into lines, from top to bottom.
    pub fn all(mut pieces: Vec<Piece<'a>>) -> Vec<Self> {
        pieces.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let mut lines = Vec::new();
        // The open line's start, and the baseline, size and length of its main row.
        let (mut start, mut baseline, mut size, mut length) = (0, 0.0, 0.0f32, 0);
        let mut at = 0;
        while let Some(first) = pieces.get(at) {
            let count = pieces[at..]
                .partition_point(|piece| {
                    piece.baseline - first.baseline <= SAME_BASELINE * first.size
                })
                .max(1);
            let row = &pieces[at..at + count];
            let (row_size, row_length) =
                (usual_size(row), row.iter().map(|piece| piece.text.len()).sum());
            let (small, large) = (size.min(row_size), size.max(row_size));
            let is_alike = small > SCRIPT_SIZE * large;
            let reach = if is_alike { 0.46 * large } else { (0.62 * large).min(0.95 * small) };
            let is_new = at == 0 || first.baseline - baseline > reach;
            if is_new && at > 0 {
                lines.push(Self::new(pieces[start..at].to_vec(), baseline, size));
                start = at;
            }
            if is_new || if is_alike { row_length > length } else { row_size > size } {
                (baseline, size, length) = (first.baseline, row_size, row_length);
            }
            at += count;
        }
        if start < at {
            lines.push(Self::new(pieces[start..].to_vec(), baseline, size));
        }
        lines
    }

    fn new(mut pieces: Vec<Piece<'a>>, baseline: f32, size: f32) -> Self {
        pieces.sort_by(|a, b| a.left.total_cmp(&b.left));
        mark_scripts(&mut pieces, baseline, size);
        let right = pieces.iter().map(|piece| piece.right).fold(f32::MIN, f32::max);
        Self { left: pieces[0].left, right, baseline, size, pieces, heading_level: None }
    }

    /// The same line, with only some of its pieces.
    pub fn part(&self, range: Range<usize>) -> Self {
        let pieces = self.pieces[range].to_vec();
        let right = pieces.iter().map(|piece| piece.right).fold(f32::MIN, f32::max);
        Self { left: pieces[0].left, right, pieces, ..*self }
    }

    /// The stretches between gaps of at least this many font sizes.
    pub fn split(&self, gap: f32) -> Vec<Range<usize>> {
        let (mut parts, mut start, mut right) = (Vec::new(), 0, self.pieces[0].right);
        for (index, piece) in self.pieces.iter().enumerate().skip(1) {
            if piece.left - right >= gap * self.size {
                parts.push(start..index);
                start = index;
            }
            right = right.max(piece.right);
        }
        parts.push(start..self.pieces.len());
        parts
    }

    /// Its words from left to right, with no marks. They serve to tell what kind of line it is.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            if self.is_spaced(index) {
                text.push(' ');
            }
            text += piece.text;
        }
        text
    }

    /// Whether a space comes before this piece.
    pub fn is_spaced(&self, index: usize) -> bool {
        let Some(before) = index.checked_sub(1).map(|index| &self.pieces[index]) else {
            return false;
        };
        let piece = &self.pieces[index];
        let gap = (piece.left - before.right) / piece.size.max(before.size);
        let least =
            if before.font.is_fixed && piece.font.is_fixed { 2.0 } else { 1.0 } * MIN_WORD_GAP;
        gap > least
            || (piece.follows_space && gap > 0.02)
            || piece.is_field
            || before.is_field
            || gap < -2.0
    }

    pub fn characters(&self) -> usize {
        self.pieces.iter().map(Piece::characters).sum()
    }

    /// The share of its characters in pieces of this kind.
    pub fn share(&self, is_counted: impl Fn(&Piece) -> bool) -> f32 {
        let counted: usize =
            self.pieces.iter().filter(|piece| is_counted(piece)).map(Piece::characters).sum();
        counted as f32 / self.characters() as f32
    }

    /// Whether its words are bold. Code and symbols do not count, since their fonts often have no bold.
    pub fn is_bold(&self) -> bool {
        let is_neutral = |piece: &Piece| {
            piece.font.is_fixed
                || piece.script != Script::Level
                || !piece.text.contains(char::is_alphanumeric)
        };
        self.pieces
            .iter()
            .any(|piece| piece.font.is_bold && piece.text.contains(char::is_alphanumeric))
            && self.pieces.iter().all(|piece| piece.font.is_bold || is_neutral(piece))
    }

    pub fn starts_with(&self, test: impl Fn(char) -> bool) -> bool {
        self.pieces[0].text.starts_with(test)
    }

    pub fn ends_with(&self, signs: &[char]) -> bool {
        let last = self.pieces.iter().rfind(|piece| piece.script == Script::Level);
        last.is_some_and(|piece| piece.text.ends_with(signs))
    }

    /// Whether the first word of `next` would not have fitted between this line and the edge.
    pub fn is_full(&self, next: &Self, edge: f32) -> bool {
        let first = &next.pieces[0];
        let word = first.text.split(' ').next().unwrap_or("").len() as f32;
        let width = (first.right - first.left) * word / first.text.len() as f32;
        self.right + width + 1.5 * self.size > edge
    }

    /// The distance to a line below, in font sizes.
    pub fn step_to(&self, next: &Self) -> f32 {
        (next.baseline - self.baseline) / self.size.max(next.size)
    }

    pub fn area(&self) -> Area {
        let (top, bottom) = (self.baseline - 0.7 * self.size, self.baseline + 0.1 * self.size);
        Area { left: self.left, top, right: self.right, bottom }
    }
}

/// The largest size that a fair part of the row has, so that small capitals count as capitals.
fn usual_size(row: &[Piece]) -> f32 {
    let longest = row.iter().max_by_key(|piece| piece.text.len()).expect("a row has a piece");
    let is_text = |piece: &&Piece| {
        piece.size < 1.3 * longest.size
            && piece.text.starts_with(char::is_uppercase)
            && !longest.text.contains(char::is_lowercase)
    };
    let is_prose =
        |piece: &&Piece| longest.font.is_fixed && !piece.font.is_fixed && piece.text.len() > 2;
    row.iter()
        .filter(|piece| is_text(piece) || is_prose(piece))
        .map(|piece| piece.size)
        .fold(longest.size, f32::max)
}

fn mark_scripts(pieces: &mut [Piece], baseline: f32, size: f32) {
    // A script is judged against the text that it touches, since cells of a row may not be level.
    let mut base: Option<Piece> = None;
    for index in 0..pieces.len() {
        let piece = pieces[index];
        let before = index
            .checked_sub(1)
            .map(|index| pieces[index])
            .filter(|other| piece.left - other.right < 0.5 * size);
        let after = pieces.get(index + 1).filter(|other| other.left - piece.right < 0.7 * size);
        let (level, full) = match base {
            Some(base) if before.is_some() => (base.baseline, base.size),
            _ if after.is_some() => (baseline, size),
            _ => (piece.baseline, piece.size),
        };
        let (rise, is_small) = ((level - piece.baseline) / full, piece.size < SCRIPT_SIZE * full);
        // The A of the LaTeX logo is tucked into its L.
        let is_tucked =
            piece.text == "A" && before.is_some_and(|other| other.right - piece.left > 0.15 * full);
        let is_number = piece.text.len() <= 4
            && piece.size <= full
            && piece.text.ends_with(|c: char| c.is_ascii_digit());
        pieces[index].script =
            if piece.is_field || is_tucked || matches!(piece.text, "®" | "™" | "°" | "′") {
                Script::Level
            } else if (is_small && rise > 0.18) || (is_number && before.is_some() && rise > 0.25) {
                Script::Raised
            } else if is_small && before.is_some() && rise < -0.08 {
                Script::Lowered
            } else {
                Script::Level
            };
        if pieces[index].script == Script::Level && (rise.abs() < 0.1 || before.is_none()) {
            base = Some(piece);
        }
    }
}

/// Whether dots lead across the line, as in a table of contents.
pub fn has_leader(line: &Line) -> bool {
    let dots: usize = line
        .pieces
        .iter()
        .filter(|piece| !piece.font.is_fixed)
        .map(|piece| piece.text.matches('.').count())
        .sum();
    dots >= 5 && line.text().replace(' ', "").contains(".....")
}
