//! Gathers a table's lines into rows.
//!
//! A line *floats* if it lies between the lines of other cells, as a label does that is centred
//! beside two rows. The other lines are *main* lines, and each either starts a row or continues
//! one. Level rules divide the main lines into *bands*.

use super::columns::Columns;
use super::fragment::{Fragment, MAX_WRAP_STEP, baseline};
use crate::geometry::{Rules, between};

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

type Fragments<'a> = Vec<Fragment<'a>>;

fn step(above: &[Fragment], line: &[Fragment]) -> f32 {
    (baseline(line) - baseline(above)) / above[0].line.size.max(line[0].line.size)
}

/// How much of the table's width the rules between two lines cover, from 0 to 1.
pub fn ruled_share(above: &[Fragment], line: &[Fragment], columns: &Columns, rules: &Rules) -> f32 {
    let heights =
        baseline(above) - 0.3 * above[0].line.size..baseline(line) - 0.3 * line[0].line.size;
    let rules = between(&rules.level, heights);
    let used = columns.extents.iter().filter(|extent| extent.start < extent.end);
    let is_covered = |extent: &&std::ops::Range<f32>| {
        let margin = (extent.end - extent.start) / 5.0;
        rules
            .iter()
            .any(|rule| rule.covers(extent.start + margin) && rule.covers(extent.end - margin))
    };
    used.clone().filter(is_covered).count() as f32 / used.count().max(1) as f32
}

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
                row.bottom = y;
            }
            _ => rows.push(Row { fragments: line, top: y, bottom: y, is_ruled_above }),
        }
    }
    for fragment in floating {
        let (y, size) = (fragment.line.baseline, fragment.line.size);
        let next = rows.partition_point(|row| row.top <= y);
        let cost = |&index: &usize| {
            let nearest = y.clamp(rows[index].top, rows[index].bottom);
            let heights = y.min(nearest) - 0.2 * size..y.max(nearest) - 0.3 * size;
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
    order.sort_by_key(|&at| std::cmp::Reverse(rank(at)));
    for at in order {
        let is_main = |other: usize| !floats[upright[other]];
        floats[upright[at]] = is_between(at)
            || (overlaps(at) && is_main(at - 1))
            || (overlaps(at + 1) && is_main(at + 1));
    }
    floats
}

/// Whether `cell` is a number of its own under another, and not the rest of a range or a remark.
pub fn is_second_value(above: &Fragment, cell: &Fragment) -> bool {
    above.is_numeric
        && cell.is_numeric
        && above.shares_column_with(cell)
        && !above.text.ends_with([',', '-', '–', '/'])
        && (above.text.starts_with('(') || !cell.text.starts_with('('))
}

/// Decides which main lines start a row.
struct RowStarts<'t, 'a> {
    lines: &'t [Fragments<'a>],
    is_ruled: &'t [bool],
    columns: &'t Columns,
    /// A longer step than this is more than the lines of one cell are apart.
    wrap_step: f32,
    /// Whether the table sets its rows further apart than the lines of a cell.
    has_spaced_rows: bool,
}

impl<'t, 'a> RowStarts<'t, 'a> {
    fn new(lines: &'t [Fragments<'a>], is_ruled: &'t [bool], columns: &'t Columns) -> Self {
        let unruled = (1..lines.len()).filter(|&at| !is_ruled[at]);
        let step_to = |at: usize| step(&lines[at - 1], &lines[at]);
        let tightest =
            unruled.clone().map(step_to).filter(|&step| step > 0.9).fold(MAX_WRAP_STEP, f32::min);
        let wrap_step = 1.17 * tightest;
        let keyed = unruled.filter(|&at| lines[at].len() > 1 && lines[at][0].columns.start == 0);
        let spaced = keyed.clone().filter(|&at| step_to(at) > wrap_step).count();
        Self {
            lines,
            is_ruled,
            columns,
            wrap_step,
            has_spaced_rows: spaced >= 2 && 10 * spaced > 7 * keyed.count(),
        }
    }

    fn all(&self) -> Vec<bool> {
        let count = self.lines.len();
        let by_text: Vec<bool> =
            (0..count).map(|at| !self.is_ruled[at] && self.starts_by_text(at)).collect();
        let is_record = |&at: &usize| by_text[at] && self.lines[at].len() > 1;
        let bands = self.is_ruled.iter().filter(|&&is_ruled| is_ruled).count();
        let is_grid = 2 * self.columns.ruled >= self.columns.dividers.len();
        let has_ruled_rows = (is_grid && bands >= 3)
            || (bands >= 2 && 2 * (0..count).filter(is_record).count() < bands);
        let mut starts = vec![true; count];
        let mut first = 0;
        while first < count {
            let end = (first + 1..count).find(|&at| self.is_ruled[at]).unwrap_or(count);
            let inner = first + 1..end;
            // Where rules divide the rows, a band is still several rows if nearly all its lines look so.
            let records = inner.clone().filter(is_record).count();
            let wraps =
                inner.clone().filter(|&at| self.lines[at].len() > 1 && self.is_wrapped(at)).count();
            let least =
                if inner.clone().all(|at| self.lines[at][0].columns.start == 0) { 2 } else { 3 };
            let is_list =
                records >= least && 10 * records >= 6 * inner.len() && 4 * wraps < records;
            for at in inner {
                let tagged = [at - 1, at].map(|at| {
                    self.lines[at].iter().map(|fragment| fragment.tag.row).max().unwrap_or(0)
                });
                starts[at] = if !has_ruled_rows && tagged.iter().all(|&row| row != 0) {
                    tagged[0] != tagged[1] || self.has_second_value(at)
                } else if has_ruled_rows && !is_list {
                    self.has_second_value(at) || self.is_full_row(at) || self.is_spaced_record(at)
                } else {
                    by_text[at]
                };
            }
            first = end;
        }
        starts
    }

    /// Each fragment of a line that has another right above it, with that one.
    fn pairs(
        &self,
        at: usize,
    ) -> impl Iterator<Item = (&'t Fragment<'a>, &'t Fragment<'a>)> + Clone {
        let above = &self.lines[at - 1];
        self.lines[at].iter().filter_map(|cell| {
            Some((above.iter().find(|other| other.shares_column_with(cell))?, cell))
        })
    }

    fn is_wrapped(&self, at: usize) -> bool {
        self.pairs(at).any(|(above, cell)| cell.continues(above))
    }

    /// Whether the line has a number under a number, which one cell would run together.
    fn has_second_value(&self, at: usize) -> bool {
        let seconds = self.pairs(at).filter(|(above, cell)| is_second_value(above, cell)).count();
        seconds > 1 || (seconds == 1 && self.lines[at].len() > 1 && !self.is_wrapped(at))
    }

    /// Whether the line and the one above each fill nearly all columns, with no sign of wrapping.
    fn is_full_row(&self, at: usize) -> bool {
        let pairs = self.pairs(at);
        let is_spaced = step(&self.lines[at - 1], &self.lines[at]) > MAX_WRAP_STEP;
        let least = (self.columns.count() * if is_spaced { 5 } else { 8 } / 10)
            .max(4 - usize::from(is_spaced));
        let wraps = pairs
            .clone()
            .filter(|(above, cell)| cell.continues(above) || self.is_full(above, cell))
            .count();
        pairs.clone().count() >= least && 4 * wraps < pairs.count()
    }

    /// Whether the line has a first cell and others of its own, further down than text wraps.
    fn is_spaced_record(&self, at: usize) -> bool {
        let line = &self.lines[at];
        step(&self.lines[at - 1], line) > MAX_WRAP_STEP
            && line[0].columns.start == 0
            && self.pairs(at).count() > 1
            && self
                .pairs(at)
                .next()
                .is_some_and(|(above, cell)| above.columns.start == 0 && !cell.continues(above))
            && !self
                .pairs(at)
                .any(|(above, cell)| cell.continues(above) && self.is_full(above, cell))
    }

    /// Whether the first word of `cell` would not have fitted after `above`.
    fn is_full(&self, above: &Fragment, cell: &Fragment) -> bool {
        above.text.contains([' ', '-'])
            && !above.is_numeric
            && !cell.is_numeric
            && above.line.is_full(&cell.line, self.columns.extents[cell.columns.end - 1].end)
    }

    fn starts_by_text(&self, at: usize) -> bool {
        let (above, line) = (&self.lines[at - 1], &self.lines[at]);
        let is_key = |line: &[Fragment]| line[0].columns.start == 0;
        let is_label = |line: &[Fragment]| line.len() == 1 && is_key(line);
        let has_number = line.iter().any(|cell| cell.is_numeric);
        let continues = |(above, cell): (&Fragment, &Fragment)| cell.continues(above);
        if step(above, line) > self.wrap_step
            || self.has_second_value(at)
            || self.is_spaced_record(at)
        {
            return true;
        }
        if self.has_spaced_rows {
            return is_key(line) && has_number && above.len() > 1 && !self.is_wrapped(at);
        }
        let mut pairs = self.pairs(at);
        match (is_key(line), &line[..]) {
            // A label of several lines may have its values beside the last.
            _ if is_label(above) && line.len() > 1 => {
                !(is_key(line) && line[0].continues(&above[0]) && !above[0].line.is_bold())
            }
            (true, _) => !(pairs.clone().count() == line.len() && pairs.all(continues)),
            (false, [cell]) => {
                (cell.is_numeric && self.columns.count() > 2 && !self.is_wrapped(at))
                    || (cell.columns.len() > 1 && !self.is_wrapped(at))
            }
            (false, _) => {
                pairs.clone().count() < line.len()
                    || !pairs
                        .all(|(above, cell)| cell.continues(above) || self.is_full(above, cell))
            }
        }
    }
}
