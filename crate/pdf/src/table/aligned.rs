//! Finds the tables whose cells only stand under one another.

use super::grid::{MAX_COLUMNS, Rows, Table, is_numeric};
use crate::line::{Line, MIN_CELL_GAP};
use crate::piece::Area;
use std::cmp::Reverse;
use std::ops::Range;

/// These are in font sizes.
const MIN_GUTTER: f32 = 0.45;
const WIDE_GUTTER: f32 = 1.4;
const MAX_ROW_STEP: f32 = 3.4;
const MAX_WRAP_STEP: f32 = 1.45;

/// How far a table is followed without a line of several cells.
const MAX_LONE_LINES: usize = 25;
const MAX_LINES: usize = 300;

/// What else a line may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Text,
    /// These can be rows, but start no table.
    Code,
    Labelled,
    /// The rest of a sentence, whose spaces may be stretched.
    Wrapped,
    /// It is no part of any table.
    Apart,
}

/// Lines with wide gaps.
pub enum Aligned<'a> {
    Table(Table<'a>),
    /// Their cells make no clear columns.
    Unsure,
}

/// The left and right edges of each column.
#[derive(Default)]
struct Columns(Vec<(f32, f32)>);

impl Columns {
    fn under(&self, cell: &Line) -> Range<usize> {
        let gutter = MIN_GUTTER * cell.size;
        self.0.partition_point(|it| it.1 + gutter <= cell.left)
            ..self.0.partition_point(|it| it.0 - gutter < cell.right)
    }

    fn is_spanned_by(&self, cell: &Line) -> bool {
        self.under(cell).len() > 1
    }

    fn add(&mut self, cell: &Line) {
        let under = self.under(cell);
        match &mut self.0[under.clone()] {
            [] => self.0.insert(under.start, (cell.left, cell.right)),
            [column] => *column = (column.0.min(cell.left), column.1.max(cell.right)),
            _ => {}
        }
    }

    fn of(&self, cell: &Line) -> usize {
        self.under(cell).start.min(self.0.len() - 1)
    }
}

fn cells_of<'a>(line: &Line<'a>) -> Vec<Line<'a>> {
    line.split(MIN_CELL_GAP).into_iter().map(|part| line.part(part)).collect()
}

/// The table that starts at the first line, and how many lines it takes.
pub fn at_start<'a>(
    lines: &[Line<'a>],
    roles: &[Role],
    rules: &[Area],
) -> Option<(usize, Aligned<'a>)> {
    if roles[0] != Role::Text || lines[0].split(MIN_CELL_GAP).len() < 2 {
        return None;
    }
    let cells = follow(lines, roles);
    let (count, lines) = (cells.len(), &lines[..cells.len()]);
    let mut fullest: Vec<&Vec<Line>> = cells.iter().collect();
    fullest.sort_by_key(|row| Reverse(row.len()));
    let mut columns = Columns::default();
    fullest.iter().copied().flatten().for_each(|cell| columns.add(cell));
    let full = cells.iter().filter(|row| row.len() > 1).count();
    let widest_gutter = columns.0.windows(2).map(|pair| pair[1].0 - pair[0].1).fold(0.0, f32::max);
    let is_wide = widest_gutter >= WIDE_GUTTER * lines[0].size;
    if full < 2 || (!is_wide && full < 3) || is_justified(&cells, lines) {
        return None;
    }
    let is_crowded =
        |row: &&Vec<Line>| row.windows(2).any(|pair| columns.of(&pair[0]) == columns.of(&pair[1]));
    let is_spanning = |row: &&Vec<Line>| row.iter().any(|cell| columns.is_spanned_by(cell));
    let irregular = cells.iter().skip(1).filter(|row| is_crowded(row) || is_spanning(row)).count();
    let filled: usize = cells.iter().filter(|row| row.len() > 1).map(Vec::len).sum();
    let mut heights = vec![0; columns.0.len()];
    cells.iter().flatten().for_each(|cell| heights[columns.of(cell)] += 1);
    let is_scattered =
        full > 2 && 2 * heights.iter().filter(|&&it| it == 1).count() > heights.len();
    if is_scattered
        || 3 * irregular > count
        || 5 * filled < 2 * full * columns.0.len()
        || columns.0.len() > MAX_COLUMNS
    {
        return Some((count, Aligned::Unsure));
    }
    let area = lines.iter().map(Line::area).reduce(Area::union)?;
    let is_ruled = ruled_above(lines, rules, area);
    let mut rows: Rows = Vec::new();
    for (row, starts_row) in cells.iter().zip(row_starts(lines, &cells, &columns, &is_ruled)) {
        if starts_row {
            rows.push(vec![Vec::new(); columns.0.len()]);
        }
        for cell in row {
            rows.last_mut()?[columns.of(cell)].extend(&cell.pieces);
        }
    }
    join_header_columns(&mut rows, &columns);
    let mut table = Table::new(rows, area)?;
    // A list of terms and what they mean has no header.
    let head = &table.rows()[0];
    let is_term = |last: &Vec<_>| {
        head[0].iter().any(|it| it.font.is_fixed || it.text.ends_with(':'))
            || Line::all(last.clone()).iter().map(Line::characters).sum::<usize>() > 40
    };
    table.has_header =
        lines[0].is_bold() || is_ruled[1] || head.len() > 2 || !head.last().is_some_and(is_term);
    Some((count, Aligned::Table(table)))
}

/// The cells of each line, for as long as they leave the gutters of the lines above open.
fn follow<'a>(lines: &[Line<'a>], roles: &[Role]) -> Vec<Vec<Line<'a>>> {
    let (mut rows, mut columns, mut end) = (Vec::new(), Columns::default(), 0);
    for (at, line) in lines.iter().enumerate().take(MAX_LINES) {
        let cells = cells_of(line);
        let step = if at == 0 { 0.0 } else { lines[at - 1].step_to(line) };
        let is_resized = (line.size / lines[at.min(1)].size - 1.0).abs() > 0.15;
        let spanning = cells.iter().filter(|cell| columns.is_spanned_by(cell)).count();
        let width = columns.0.last().map_or(0.0, |last| last.1 - columns.0[0].0);
        let may_span = columns.0.len() > 2
            && if cells.len() == 1 {
                at == end && line.right - line.left < 0.6 * width
            } else {
                spanning < cells.len()
            };
        let is_outside = cells.len() > 1
            && at > 0
            && cells.iter().filter(|it| !columns.under(it).is_empty()).count() < 2
            && at > 1;
        let is_foreign = matches!(roles[at], Role::Code | Role::Labelled)
            && cells.len() == 1
            && step > MAX_WRAP_STEP;
        let is_heading =
            roles[at] == Role::Labelled && (line.is_bold() || columns.0.len() > 2 && step > 2.0);
        if roles[at] == Role::Apart
            || is_foreign
            || is_heading
            || is_outside
            || step > MAX_ROW_STEP
            || is_resized
            || (spanning > 0 && !may_span)
            || at > end + MAX_LONE_LINES
        {
            break;
        }
        let is_wrapped = at == end
            && step <= MAX_WRAP_STEP
            && spanning == 0
            && at > 0
            && (columns.under(line).start > 0 || line.starts_with(char::is_lowercase));
        if cells.len() > 1 || is_wrapped {
            end = at + 1;
        } else if step > 2.2 && line.is_bold() && columns.0.len() < 3 {
            break;
        }
        cells.iter().for_each(|cell| columns.add(cell));
        rows.push(cells);
    }
    rows.truncate(end);
    rows
}

/// The stretched spaces of a narrow column may line up by chance.
fn is_justified(rows: &[Vec<Line>], lines: &[Line]) -> bool {
    let is_even = |row: &Vec<Line>| {
        let gaps = || row.windows(2).map(|pair| pair[1].left - pair[0].right);
        let is_words = row.iter().all(|it| !it.text().contains(' ') && !is_numeric(&it.text()));
        row.len() > 2
            && is_words
            && gaps().fold(0.0, f32::max) < 1.4 * gaps().fold(f32::MAX, f32::min)
    };
    let is_level = |a: &Line, b: &Line| (a.left - b.left).abs() < 0.5;
    let has_column = rows
        .iter()
        .all(|row| row.len() < 2 || rows[0][1..].iter().any(|cell| is_level(cell, &row[1])));
    if has_column {
        return false;
    }
    if lines.len() < 4
        && lines[0].step_to(&lines[1]) < MAX_WRAP_STEP
        && !lines[0].is_bold()
        && is_even(&rows[0])
        && rows[0].len() != rows[1].len()
    {
        return true;
    }
    let cells = || rows.iter().flatten();
    let is_flush = rows.windows(2).take(2).all(|pair| {
        (pair[0][pair[0].len() - 1].right - pair[1][pair[1].len() - 1].right).abs() < 0.5
    });
    is_flush
        && rows.len() < 5
        && 3 * cells().filter(|it| it.starts_with(char::is_lowercase)).count() > 2 * cells().count()
}

/// Whether a rule crosses most of the table above each line.
fn ruled_above(lines: &[Line], rules: &[Area], area: Area) -> Vec<bool> {
    let mut covered = vec![0.0; lines.len() + 1];
    for rule in rules
        .iter()
        .filter(|it| it.width() > it.height() && (area.top..area.bottom).contains(&it.top))
    {
        covered[lines.partition_point(|it| it.baseline < rule.top)] +=
            (rule.right.min(area.right) - rule.left.max(area.left)).max(0.0);
    }
    covered.iter().map(|&width| width > 0.7 * area.width()).collect()
}

/// Whether each line starts a row, or else holds more of the cells above.
fn row_starts(
    lines: &[Line],
    cells: &[Vec<Line>],
    columns: &Columns,
    is_ruled: &[bool],
) -> Vec<bool> {
    let step = |at: usize| lines[at - 1].step_to(&lines[at]);
    let tightest = (1..lines.len()).map(step).filter(|&it| it > 0.9).fold(MAX_WRAP_STEP, f32::min);
    let is_spaced = |at: usize| step(at) > 1.17 * tightest;
    let has_key = |at: usize| columns.of(&cells[at][0]) == 0;
    let keyed = || (1..lines.len()).filter(|&at| has_key(at) && cells[at].len() > 1);
    let mostly = |test: &dyn Fn(usize) -> bool| {
        keyed().filter(|&at| test(at)).count()
            >= 2.max(keyed().count() * 7 / 10 + 1).min(keyed().count().max(2))
    };
    let (has_rules, has_spaces) = (mostly(&|at| is_ruled[at]), mostly(&is_spaced));
    let goes_on = |at: usize, cell: &Line| {
        let column = columns.of(cell);
        let above = cells[at - 1].iter().find(|it| columns.of(it) == column);
        let is_words = |it: &&Line| it.text().contains([' ', '-']) && !is_numeric(&it.text());
        above.filter(is_words).is_some_and(|it| it.is_full(cell, columns.0[column].1))
            && !is_numeric(&cell.text())
    };
    let starts = |at: usize| match &cells[at][..] {
        _ if at == 0 || is_ruled[at] => true,
        _ if has_rules || step(at) < 0.85 => false,
        _ if is_spaced(at) => true,
        [cell] if has_key(at) => {
            let continues = goes_on(at, cell) && cell.starts_with(|c| c.is_lowercase() || c == '(');
            !has_spaces && !continues
        }
        [cell] => is_numeric(&cell.text()) && columns.0.len() > 2,
        // Units under the names of the columns.
        row if at == 1 && row.iter().all(|it| it.starts_with(|c| "([".contains(c))) => false,
        row if has_key(at) => !has_spaces || row.iter().any(|it| is_numeric(&it.text())),
        row => !row.iter().all(|cell| goes_on(at, cell)),
    };
    (0..lines.len()).map(starts).collect()
}

/// A centred name may stand beside the short values of its column.
fn join_header_columns(rows: &mut Rows, columns: &Columns) {
    let [head, body @ ..] = &mut rows[..] else { return };
    for at in 0..head.len() {
        let is_unused = |at: usize| body.iter().all(|row| row[at].is_empty());
        let distance = |other: &usize| {
            (columns.0[*other].0 - columns.0[at].1).max(columns.0[at].0 - columns.0[*other].1)
        };
        let beside = [at.wrapping_sub(1), at + 1]
            .into_iter()
            .filter(|&it| it > 0 && it < head.len() && head[it].is_empty() && !is_unused(it));
        if let Some(other) = beside.min_by(|a, b| distance(a).total_cmp(&distance(b)))
            && is_unused(at)
        {
            head.swap(at, other);
        }
    }
}
