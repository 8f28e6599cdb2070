//! Finds the tables whose cells only stand under one another.

use super::cells::{Cell, Table};
use super::columns::MAX_COLUMNS;
use super::fragment::{self, MAX_WRAP_STEP, is_numeric};
use super::regions::has_curves;
use crate::geometry::{Area, Rules};
use crate::line::{Line, MIN_CELL_GAP};
use crate::lists;
use crate::piece::Piece;
use crate::tags::Tags;
use std::cmp::Reverse;
use std::ops::Range;

/// These are in font sizes.
const MIN_GUTTER: f32 = 0.45;
const WIDE_GUTTER: f32 = 1.4;
const MAX_ROW_STEP: f32 = 3.4;

/// How far a table is followed without a line of several cells.
const MAX_LONE_LINES: usize = 25;
const MAX_LINES: usize = 300;

/// What a line looks like by itself, which decides whether it can be in a table.
#[derive(Clone, Copy, PartialEq)]
pub enum LineKind {
    Text,
    /// These can be rows, but start no table.
    Code,
    Labelled,
    /// It is no part of any table.
    Apart,
}

/// What some lines with wide gaps turn out to be.
pub enum Aligned<'a> {
    Table(Table<'a>),
    /// Their cells make no clear columns.
    Unsure,
    /// They are notes with hanging labels, or a formula.
    Text,
}

/// The left and right edges of each column.
#[derive(Default)]
struct Extents(Vec<(f32, f32)>);

impl Extents {
    fn under(&self, cell: &Line) -> Range<usize> {
        let gutter = MIN_GUTTER * cell.size;
        self.0.partition_point(|column| column.1 + gutter <= cell.left)
            ..self.0.partition_point(|column| column.0 - gutter < cell.right)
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
    kinds: &[LineKind],
    rules: &Rules,
    curves: &[Area],
    tags: &Tags,
) -> Option<(usize, Aligned<'a>)> {
    if kinds[0] != LineKind::Text || lines[0].split(MIN_CELL_GAP).len() < 2 {
        return None;
    }
    let cells = follow(lines, kinds);
    let (count, lines) = (cells.len(), &lines[..cells.len()]);
    let mut fullest: Vec<&Vec<Line>> = cells.iter().collect();
    fullest.sort_by_key(|row| Reverse(row.len()));
    let mut columns = Extents::default();
    fullest.iter().copied().flatten().for_each(|cell| columns.add(cell));
    let full = cells.iter().filter(|row| row.len() > 1).count();
    let widest_gutter = columns.0.windows(2).map(|pair| pair[1].0 - pair[0].1).fold(0.0, f32::max);
    let is_wide = widest_gutter >= WIDE_GUTTER * lines[0].size;
    if full < 2 || (!is_wide && full < 3) || is_justified(&cells, lines) {
        return None;
    }
    if is_notes(&cells) || is_formula(lines) {
        return Some((count, Aligned::Text));
    }
    let area = lines.iter().map(Line::area).reduce(Area::union)?;
    let is_crowded =
        |row: &&Vec<Line>| row.windows(2).any(|pair| columns.of(&pair[0]) == columns.of(&pair[1]));
    let is_boxed = |cell: &Line| rules.has_upright(area.left..cell.left, cell.area().center().1);
    let is_spanning =
        |row: &&Vec<Line>| row.iter().any(|cell| columns.is_spanned_by(cell) && !is_boxed(cell));
    let irregular = cells.iter().skip(1).filter(|row| is_crowded(row) || is_spanning(row)).count();
    let filled: usize = cells.iter().filter(|row| row.len() > 1).map(Vec::len).sum();
    let mut heights = vec![0; columns.0.len()];
    cells.iter().flatten().for_each(|cell| heights[columns.of(cell)] += 1);
    let is_scattered =
        full > 2 && 2 * heights.iter().filter(|&&height| height == 1).count() > heights.len();
    if is_scattered
        || has_curves(area, curves, 1.5 * lines[0].size)
        || has_comment(&cells[0])
        || 3 * irregular > count
        || 5 * filled < 2 * full * columns.0.len()
        || columns.0.len() > MAX_COLUMNS
    {
        return Some((count, Aligned::Unsure));
    }
    let rules = rules.within(area.padded(lines[0].size));
    let pieces: Vec<Piece> = lines.iter().flat_map(|line| line.pieces.iter().copied()).collect();
    let mut table = Table::new(fragment::lines_of(&pieces, &[], &rules, tags), &rules, area)?;
    let is_sparse = table.density() < 0.6 && table.rows.len() < 6;
    if table.is_scattered() || (!table.is_regular() && (is_sparse || has_curves(area, curves, 0.0)))
    {
        return Some((count, Aligned::Unsure));
    }
    // A list of terms and what they mean has no header.
    let head = &table.rows[0];
    let is_term = |last: &Cell| {
        head[0].iter().any(|piece| piece.font.is_fixed || piece.text.ends_with(':'))
            || last.iter().map(Piece::characters).sum::<usize>() > 40
    };
    let is_ruled_off = rules.has_level(lines[0].baseline..lines[1].baseline, area.center().0);
    table.has_header =
        lines[0].is_bold() || is_ruled_off || head.len() > 2 || !head.last().is_some_and(is_term);
    Some((count, Aligned::Table(table)))
}

/// Whether the lines are the items of a list, of which the first may follow a word such as "Notes:".
fn is_notes(rows: &[Vec<Line>]) -> bool {
    let is_marker = |cell: &Line| lists::is_marker(&cell.text());
    let is_item = |(index, row): (usize, &Vec<Line>)| match &row[..] {
        [_] => true,
        [marker, _] if is_marker(marker) => true,
        [label, text] => index == 0 && label.ends_with(&[':']) && lists::has_marker(text),
        [label, marker, _] => index == 0 && label.characters() < 12 && is_marker(marker),
        _ => false,
    };
    rows.iter().enumerate().all(is_item)
}

/// Whether the line is code with a comment beside it.
fn has_comment(row: &[Line]) -> bool {
    let starts_comment = |piece: &Piece| {
        piece.font.is_fixed && matches!(piece.text.split(' ').next(), Some("#" | "//" | "/*"))
    };
    matches!(row, [code, .., comment] if code.pieces[0].font.is_fixed && starts_comment(&comment.pieces[0]))
}

/// Whether the lines are a displayed formula, whose parts stand over and under each other.
fn is_formula(lines: &[Line]) -> bool {
    let relations = lines
        .iter()
        .filter(|line| line.text().contains(['=', '≤', '≥', '≈', '∑', '∫', '∏', '⎛', '⎡', '⎧']))
        .count();
    let is_word = |word: &&str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    let words: usize =
        lines.iter().map(|line| line.text().split(' ').filter(is_word).count()).sum();
    let has_variables = lines
        .iter()
        .flat_map(|line| &line.pieces)
        .any(|piece| piece.font.is_italic || piece.text.starts_with(|c| ('𝐀'..='𝟋').contains(&c)));
    let is_stacked = lines.windows(2).any(|pair| pair[0].step_to(&pair[1]) < 0.9);
    let are_equations = has_variables && 2 * relations >= lines.len();
    2 * words <= lines.len()
        && (are_equations || (is_stacked && relations > 0))
        && !lines[0].is_bold()
}

/// The cells of each line, for as long as they leave the gutters of the lines above open.
fn follow<'a>(lines: &[Line<'a>], kinds: &[LineKind]) -> Vec<Vec<Line<'a>>> {
    let (mut rows, mut columns, mut end) = (Vec::new(), Extents::default(), 0);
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
            && cells.iter().filter(|cell| !columns.under(cell).is_empty()).count() < 2
            && at > 1;
        let is_foreign = matches!(kinds[at], LineKind::Code | LineKind::Labelled)
            && cells.len() == 1
            && step > MAX_WRAP_STEP;
        let is_heading = kinds[at] == LineKind::Labelled
            && (line.is_bold() || columns.0.len() > 2 && step > 2.0);
        if kinds[at] == LineKind::Apart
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

/// Whether the lines are justified prose, whose stretched spaces line up by chance.
fn is_justified(rows: &[Vec<Line>], lines: &[Line]) -> bool {
    let is_even = |row: &Vec<Line>| {
        let gaps = || row.windows(2).map(|pair| pair[1].left - pair[0].right);
        let is_words =
            row.iter().all(|cell| !cell.text().contains(' ') && !is_numeric(&cell.text()));
        row.len() > 2
            && is_words
            && gaps().fold(0.0, f32::max) < 1.4 * gaps().fold(f32::MAX, f32::min)
    };
    let is_stretched = |line: &Line| {
        let gaps = line
            .pieces
            .windows(2)
            .map(|pair| pair[1].left - pair[0].right)
            .filter(|&gap| gap > 0.4 * line.size);
        let most = gaps.clone().fold(0.0, f32::max);
        gaps.count() > 3 && most < 1.6 * line.size && line.starts_with(|c| !c.is_ascii_digit())
    };
    if lines.len() < 4
        && lines.iter().all(is_stretched)
        && (lines[0].right - lines[1].right).abs() < 0.5
        && !lines[0].is_bold()
        && lines[1].starts_with(char::is_lowercase)
    {
        return true;
    }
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
        && 3 * cells().filter(|cell| cell.starts_with(char::is_lowercase)).count()
            > 2 * cells().count()
}
