//! The model's inputs: one small number for each feature of each block. They are stored feature
//! by feature, so that a tree tests sixteen blocks in one SIMD instruction.

use std::ops::Range;

/// A feature's values are below this.
pub const LEVELS: usize = 64;
const TOP: f32 = (LEVELS - 1) as f32;

/// A column for each feature, with a row for each block.
#[derive(Clone)]
pub struct Columns {
    rows: usize,
    values: Vec<u8>,
}

impl Columns {
    pub(super) fn new(rows: usize) -> Self {
        Self { rows, values: Vec::with_capacity(rows * 200) }
    }

    /// The number of blocks.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.values.len().checked_div(self.rows).unwrap_or(0)
    }

    /// One feature's value for each block.
    pub fn column(&self, feature: usize) -> &[u8] {
        &self.values[feature * self.rows..][..self.rows]
    }

    /// Returns a feature's values from this row on. Those past the last row are padding.
    #[inline]
    pub(super) fn window<const ROWS: usize>(&self, feature: usize, row: usize) -> [u8; ROWS] {
        let rest = &self.values[feature * self.rows + row..];
        let padded = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        rest.first_chunk().copied().unwrap_or_else(padded)
    }

    pub(super) fn push(&mut self, value: impl FnMut(usize) -> u8) {
        self.values.extend((0..self.rows).map(value));
    }

    /// Adds a feature of a range of blocks around each block. It is computed once for neighbours
    /// that share their range.
    pub(super) fn push_of_ranges<'a>(
        &mut self,
        range: impl Fn(usize) -> &'a Range<usize>,
        value: impl Fn(&Range<usize>) -> u8,
    ) {
        let mut last = (0..0, 0);
        self.push(|row| {
            if *range(row) != last.0 {
                last = (range(row).clone(), value(range(row)));
            }
            last.1
        });
    }

    pub(super) fn push_flag(&mut self, mut flag: impl FnMut(usize) -> bool) {
        self.push(|row| flag(row).into());
    }

    pub(super) fn push_constant(&mut self, value: u8) {
        self.values.resize(self.values.len() + self.rows, value);
    }

    /// Adds the last feature again as seen at each of these distances, and 0 past the page's ends.
    pub(super) fn push_neighbours(&mut self, distances: &[isize]) {
        let source = self.values.len() - self.rows;
        for &distance in distances {
            let missing = distance.unsigned_abs().min(self.rows);
            let (before, after) = if distance < 0 { (missing, 0) } else { (0, missing) };
            self.values.resize(self.values.len() + before, 0);
            self.values.extend_from_within(source + after..source + self.rows - before);
            self.values.resize(self.values.len() + after, 0);
        }
    }
}

/// Puts a quantity on a logarithmic scale, with four levels to each doubling.
pub fn amount(value: f32) -> u8 {
    (((value.max(0.0) + 1.0).to_bits() >> 21) - (127 << 2)).min(LEVELS as u32 - 1) as u8
}

pub fn count(value: usize) -> u8 {
    amount(value as f32)
}

/// Puts a distance that may be negative on a logarithmic scale, with 0 at the middle level.
pub fn signed(value: f32) -> u8 {
    let half = amount(value.abs()) / 2;
    if value < 0.0 { 31 - half } else { 32 + half }
}

/// Spreads a value from 0 to 1 evenly over the levels.
pub fn fraction(value: f32) -> u8 {
    ((value * TOP + 0.5) as i32).clamp(0, TOP as i32) as u8
}

pub fn ratio(part: f32, whole: f32) -> u8 {
    fraction(part / whole.max(1e-3))
}

/// Spreads log-odds from -6 to 6 evenly over the levels.
pub fn odds(value: f32) -> u8 {
    fraction(value / 12.0 + 0.5)
}

/// Prefix sums of a quantity, which give its total over any range of blocks at once.
pub struct Sums(Vec<f32>);

impl Sums {
    pub fn of(rows: usize, value: impl Fn(usize) -> f32) -> Self {
        let mut before = Vec::with_capacity(rows + 1);
        let mut total = 0.0;
        before.push(total);
        before.extend((0..rows).map(|row| {
            total += value(row);
            total
        }));
        Self(before)
    }

    pub fn over(&self, rows: &Range<usize>) -> f32 {
        self.0[rows.end] - self.0[rows.start]
    }

    pub fn before(&self, row: usize) -> f32 {
        self.0[row]
    }

    pub fn total(&self) -> f32 {
        self.0[self.0.len() - 1]
    }
}
