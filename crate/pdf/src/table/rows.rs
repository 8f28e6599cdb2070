//! Gathers a table's lines into rows.
//!
//! A line *floats* if it lies between the lines of other cells, as a label does that is centred
//! beside two rows. The other lines are *main* lines, and each either starts a row or continues
//! one. Level rules divide the main lines into *bands*.

use super::columns::Columns;
use super::fragment::{Fragment, baseline};
use super::row_starts::{RowStarts, is_second_value};
use crate::geometry::{Rules, between};
use std::cmp::Reverse;
use std::ops::Range;

/// Lines that are nearer than this, in font sizes, overlap.
const OVERLAP_STEP: f32 = 0.85;

/// The cells of one row, as the fragments of their lines.
#[derive(Default)]
pub struct Row<'a> {
    pub fragments: Vec<Fragment<'a>>,
    /// The baselines of its first and last main line.
    pub top: f32,
    pub bottom: f32,
    pub is_ruled_above: bool,
}

/// The fragments of one line, from left to right.
pub type Fragments<'a> = Vec<Fragment<'a>>;

/// The distance between two lines, in font sizes.
pub fn step(above: &[Fragment], line: &[Fragment]) -> f32 {
    (baseline(line) - baseline(above)) / above[0].line.size.max(line[0].line.size)
}

/// How much of the table's width the rules between two lines cover, from 0 to 1.
pub fn ruled_share(above: &[Fragment], line: &[Fragment], columns: &Columns, rules: &Rules) -> f32 {
    let heights =
        baseline(above) - 0.3 * above[0].line.size..baseline(line) - 0.3 * line[0].line.size;
    let rules = between(&rules.level, heights);
    let used = columns.extents.iter().filter(|extent| extent.start < extent.end);
    let is_covered = |extent: &&Range<f32>| {
        let margin = (extent.end - extent.start) / 5.0;
        rules
            .iter()
            .any(|rule| rule.covers(extent.start + margin) && rule.covers(extent.end - margin))
    };
    used.clone().filter(is_covered).count() as f32 / used.count().max(1) as f32
}

/// Makes rows of the lines, which are sorted from top to bottom.
pub fn gather<'a>(lines: Vec<Fragments<'a>>, columns: &Columns, rules: &Rules) -> Vec<Row<'a>> {
    let floats = floating(&lines);
    let (mut main, mut floating) = (Vec::new(), Vec::new());
    for (line, floats) in lines.into_iter().zip(floats) {
        if floats { floating.extend(line) } else { main.push(line) }
    }
    let is_ruled: Vec<bool> = (0..main.len())
        .map(|at| at == 0 || ruled_share(&main[at - 1], &main[at], columns, rules) > 0.0)
        .collect();
    let starts = RowStarts::new(&main, &is_ruled, columns).all();
    let mut rows: Vec<Row> = Vec::new();
    for ((line, starts_row), is_ruled_above) in main.into_iter().zip(starts).zip(is_ruled) {
        let y = baseline(&line);
        match rows.last_mut() {
            Some(row) if !starts_row => {
                row.fragments.extend(line);
                row.bottom = row.bottom.max(y);
            }
            _ => rows.push(Row { fragments: line, top: y, bottom: y, is_ruled_above }),
        }
    }
    for fragment in floating {
        let (y, size) = (fragment.line.baseline, fragment.line.size);
        let next = rows.partition_point(|row| row.top <= y);
        let cost = |&index: &usize| {
            let nearest = y.clamp(rows[index].top, rows[index].bottom);
            let top = rows[index].top;
            let heights = y.min(top) - 0.2 * size..y.max(top) - 0.3 * size;
            let is_ruled_off = rules.has_level(heights, fragment.center());
            // Midway between two rows, it goes to the upper one.
            (y - nearest).abs()
                + if is_ruled_off { 1000.0 } else { 0.0 }
                + if index == next { 0.2 * size } else { 0.0 }
        };
        let near = next.saturating_sub(1)..rows.len().min(next + 1);
        match near.min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            Some(index) => rows[index].fragments.push(fragment),
            None => rows.push(Row {
                fragments: vec![fragment],
                top: y,
                bottom: y,
                is_ruled_above: true,
            }),
        }
    }
    rows
}

/// Of two lines that overlap, the one with fewer numbers, or else fewer cells, floats. Lines that put two
/// numbers in one column are rows in any case.
fn floating(lines: &[Fragments]) -> Vec<bool> {
    let upright: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at][0].is_turned).collect();
    let overlaps = |at: usize| {
        (1..upright.len()).contains(&at)
            && step(&lines[upright[at - 1]], &lines[upright[at]]) < OVERLAP_STEP
    };
    let has_values = |upper: usize, lower: usize| {
        lines[upright[upper]]
            .iter()
            .any(|above| lines[upright[lower]].iter().any(|cell| is_second_value(above, cell)))
    };
    let rank = |at: usize| {
        let line = &lines[upright[at]];
        let numbers = line.iter().filter(|fragment| fragment.is_numeric).count();
        let is_one_of_two =
            (overlaps(at) && overlaps(at.wrapping_sub(1)) && has_values(at - 2, at))
                || (overlaps(at + 1) && overlaps(at + 2) && has_values(at, at + 2));
        (is_one_of_two, 2 * numbers + line.len(), overlaps(at) && overlaps(at + 1))
    };
    // In a table with tall rows, a label between two of them overlaps neither.
    let is_between = |at: usize| {
        let (Some(above), Some(below)) = (upright.get(at.wrapping_sub(1)), upright.get(at + 1))
        else {
            return false;
        };
        let (above, line, below) = (&lines[*above], &lines[upright[at]], &lines[*below]);
        let has_own_columns = line
            .iter()
            .all(|cell| !above.iter().chain(below).any(|other| other.shares_column_with(cell)));
        has_own_columns
            && line.len() < above.len().min(below.len())
            && step(above, line).max(step(line, below)) < 1.3
            && (step(above, line) - step(line, below)).abs() < 0.25
    };
    let mut floats = vec![true; lines.len()];
    let mut order: Vec<usize> = (0..upright.len()).collect();
    order.sort_by_key(|&at| Reverse(rank(at)));
    for at in order {
        let is_main = |other: usize| !floats[upright[other]];
        floats[upright[at]] = is_between(at)
            || (overlaps(at) && is_main(at - 1))
            || (overlaps(at + 1) && is_main(at + 1));
    }
    floats
}
