//! Tells a line that starts a row from one that holds more of the cells above it.

use super::columns::Columns;
use super::fragment::{Fragment, MAX_WRAP_STEP};
use super::rows::{Fragments, step};

/// Whether `cell` is a number of its own under another, and not the rest of a range or a remark.
pub fn is_second_value(above: &Fragment, cell: &Fragment) -> bool {
    above.is_numeric
        && cell.is_numeric
        && above.shares_column_with(cell)
        && !above.text.ends_with([',', '-', '–', '/'])
        && (above.text.starts_with('(') || !cell.text.starts_with('('))
}

/// Decides which main lines start a row.
pub struct RowStarts<'t, 'a> {
    lines: &'t [Fragments<'a>],
    is_ruled: &'t [bool],
    columns: &'t Columns,
    /// A longer step than this is more than the lines of one cell are apart.
    wrap_step: f32,
    /// Whether the table sets its rows further apart than the lines of a cell.
    has_spaced_rows: bool,
}

impl<'t, 'a> RowStarts<'t, 'a> {
    /// `is_ruled` says for each line whether a rule lies above it.
    pub fn new(lines: &'t [Fragments<'a>], is_ruled: &'t [bool], columns: &'t Columns) -> Self {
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

    /// Whether each line starts a row.
    pub fn all(&self) -> Vec<bool> {
        let count = self.lines.len();
        let by_text: Vec<bool> =
            (0..count).map(|at| !self.is_ruled[at] && self.starts_by_text(at)).collect();
        let is_record = |&at: &usize| by_text[at] && self.lines[at].len() > 1;
        let bands = self.is_ruled.iter().filter(|&&is_ruled| is_ruled).count();
        let has_ruled_rows = (self.columns.is_grid() && bands >= 3)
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
                } else if !is_list
                    && (has_ruled_rows
                        || (self.columns.is_grid() && self.lines[at][0].columns.start > 0))
                {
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
        let is_own = |(above, cell): &(&Fragment, &Fragment)| {
            !cell.continues(above) && !self.is_full(above, cell)
        };
        seconds > 1
            || (seconds == 1
                && self.lines[at].len() > 1
                && (!self.is_wrapped(at) || self.pairs(at).filter(is_own).count() > 1))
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

    /// Whether the line looks like a new row, for a table in which rules do not say.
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
