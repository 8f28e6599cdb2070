//! Takes the tables whose cells are drawn with rules.

use super::grid::{MAX_COLUMNS, Rows, Table, is_numeric};
use crate::line::Line;
use crate::piece::{Area, Piece, Sheet};

/// In points. Rules this near are one, or meet.
const NEAR: f32 = 2.5;

/// In each direction, after joining. A page with more is a drawing.
const MAX_RULES: usize = 600;
const MAX_GRIDS: usize = 40;

/// A cell with more is a frame around a part of the page.
const MAX_CELL_BYTES: usize = 2000;

/// A straight line, in either direction.
#[derive(Clone, Copy)]
struct Rule {
    across: f32,
    start: f32,
    end: f32,
}

impl Rule {
    fn covers(&self, along: f32) -> bool {
        (self.start - NEAR..=self.end + NEAR).contains(&along)
    }
}

/// Removes their pieces from the sheet.
pub fn take<'a>(sheet: &mut Sheet<'a>) -> Vec<Table<'a>> {
    let (wide, tall): (Vec<&Area>, Vec<&Area>) =
        sheet.rules.iter().partition(|it| it.width() > it.height());
    let level =
        joined(wide.iter().map(|it| Rule { across: it.center().1, start: it.left, end: it.right }));
    let upright =
        joined(tall.iter().map(|it| Rule { across: it.center().0, start: it.top, end: it.bottom }));
    if level.len().max(upright.len()) > MAX_RULES {
        return Vec::new();
    }
    let mut grids = connected(level, upright);
    // A table within a frame comes first.
    grids.sort_by(|a, b| {
        (a.area.width() * a.area.height()).total_cmp(&(b.area.width() * b.area.height()))
    });
    let mut tables = Vec::new();
    for grid in grids.iter().take(MAX_GRIDS) {
        let level = sheet.pieces.iter().map(|it| (*it, it.area().center()));
        let all = level.chain(sheet.turned.iter().map(|it| (it.piece, it.center)));
        if let Some(table) = grid.table(all.filter(|it| grid.area.holds(it.1)).collect()) {
            sheet.pieces.retain(|it| !grid.area.holds(it.area().center()));
            sheet.turned.retain(|it| !grid.area.holds(it.center));
            tables.push(table);
        }
    }
    tables
}

/// Many writers draw each side of each cell by itself.
fn joined(rules: impl Iterator<Item = Rule>) -> Vec<Rule> {
    let mut rules: Vec<Rule> = rules.collect();
    rules.sort_by(|a, b| a.across.total_cmp(&b.across));
    let mut whole: Vec<Rule> = Vec::new();
    for group in rules.chunk_by_mut(|a, b| b.across - a.across < 1.0) {
        let (first, across) = (whole.len(), group[0].across);
        group.sort_by(|a, b| a.start.total_cmp(&b.start));
        for rule in group {
            match whole[first..].last_mut() {
                Some(last) if rule.start <= last.end + NEAR => last.end = last.end.max(rule.end),
                _ => whole.push(Rule { across, ..*rule }),
            }
        }
    }
    whole
}

fn connected(mut level: Vec<Rule>, mut upright: Vec<Rule>) -> Vec<Grid> {
    let meet = |a: &Rule, b: &Rule| a.covers(b.across) && b.covers(a.across);
    let mut grids = Vec::new();
    while let Some(seed) = upright.pop() {
        let (mut rows, mut columns) = (Vec::new(), vec![seed]);
        let (mut rows_done, mut columns_done) = (0, 0);
        while columns_done < columns.len() {
            rows.extend(
                level.extract_if(.., |it| {
                    columns[columns_done..].iter().any(|other| meet(it, other))
                }),
            );
            columns_done = columns.len();
            columns.extend(
                upright.extract_if(.., |it| rows[rows_done..].iter().any(|other| meet(it, other))),
            );
            rows_done = rows.len();
        }
        grids.extend(Grid::new(rows, columns));
    }
    grids
}

/// Rules that meet, and the edges of the columns and rows that they make.
struct Grid {
    level: Vec<Rule>,
    upright: Vec<Rule>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    area: Area,
}

impl Grid {
    fn new(mut level: Vec<Rule>, mut upright: Vec<Rule>) -> Option<Self> {
        // A table may be open at its sides, or go on from the page before.
        let edges = |rules: &mut Vec<Rule>, crossing: &[Rule]| {
            rules.sort_by(|a, b| a.across.total_cmp(&b.across));
            let ends = [
                crossing.iter().map(|it| it.start).reduce(f32::min)?,
                crossing.iter().map(|it| it.end).reduce(f32::max)?,
            ];
            let mut edges: Vec<f32> = rules.iter().map(|it| it.across).chain(ends).collect();
            edges.sort_by(f32::total_cmp);
            edges.dedup_by(|next, last| *next - *last < 1.5 * NEAR);
            Some(edges)
        };
        let (xs, ys) = (edges(&mut upright, &level)?, edges(&mut level, &upright)?);
        let area = Area { left: xs[0], top: ys[0], right: *xs.last()?, bottom: *ys.last()? };
        ((3..=MAX_COLUMNS).contains(&xs.len()) && ys.len() > 1).then_some(Self {
            level,
            upright,
            xs,
            ys,
            area,
        })
    }

    /// The first row or column of the cell that holds a point. `along` is its other coordinate.
    fn first_of(edges: &[f32], rules: &[Rule], across: f32, along: f32) -> usize {
        let before = &rules[..rules.partition_point(|it| it.across <= across)];
        let side = before.iter().rfind(|it| (it.start..=it.end).contains(&along));
        side.map_or(0, |side| {
            edges.partition_point(|&edge| edge <= side.across).clamp(1, edges.len() - 1) - 1
        })
    }

    fn table<'a>(&self, pieces: Vec<(Piece<'a>, (f32, f32))>) -> Option<Table<'a>> {
        let mut bands: Rows = vec![vec![Vec::new(); self.xs.len() - 1]; self.ys.len() - 1];
        let mut last: Option<(Piece, usize, usize)> = None;
        for (piece, (x, y)) in pieces {
            for (part, x) in self.divide(piece, (x, y)) {
                // A word that runs over its cell stays whole.
                let touches = |(it, ..): &(Piece, usize, usize)| {
                    it.order + 1 == part.order
                        && it.baseline == part.baseline
                        && (part.left - it.right).abs() < 0.05 * part.size
                };
                let own = || {
                    (
                        Self::first_of(&self.ys, &self.level, y, x),
                        Self::first_of(&self.xs, &self.upright, x, y),
                    )
                };
                let (row, column) =
                    last.filter(touches).map_or_else(own, |(_, row, column)| (row, column));
                bands[row][column].push(part);
                last = Some((part, row, column));
            }
        }
        let bytes = |cell: &Vec<Piece>| cell.iter().map(|it| it.text.len()).sum::<usize>();
        bands.retain(|band| band.iter().any(|cell| !cell.is_empty()));
        let is_sparse = bands.len() <= 3;
        let rows: Rows = bands.into_iter().flat_map(|band| rows_of(band, is_sparse)).collect();
        let has_columns = |cell: &Vec<Piece>| {
            Line::all(cell.clone()).iter().any(|line| {
                line.split(1.5).iter().any(|part| {
                    part.start > 1 || (part.start == 1 && line.pieces[0].text.len() > 3)
                })
            })
        };
        let is_coarse =
            2 * rows.iter().filter(|row| row.iter().any(has_columns)).count() > rows.len();
        if is_coarse || rows.iter().flatten().any(|cell| bytes(cell) > MAX_CELL_BYTES) {
            return None;
        }
        let table = Table::new(rows, self.area)?;
        let is_filled =
            |row: &&Vec<Vec<Piece>>| row.iter().filter(|cell| !cell.is_empty()).count() > 1;
        let (filled, count) = (table.rows().iter().filter(is_filled).count(), table.rows().len());
        let is_box = count == 1 && table.rows()[0].len() < 3;
        (3 * filled >= count && !is_box).then_some(table)
    }

    /// Cells with little padding may have been taken for the words of one run. Each part comes with a place in its cell.
    fn divide<'a>(&self, mut piece: Piece<'a>, (x, y): (f32, f32)) -> Vec<(Piece<'a>, f32)> {
        let mut parts = Vec::new();
        let is_turned = piece.area().center() != (x, y);
        if is_turned {
            return vec![(piece, x)];
        }
        for rule in self.upright.iter().filter(|it| (it.start..=it.end).contains(&y)) {
            let place = |at: usize| {
                piece.left
                    + (piece.right - piece.left) * (at as f32 + 0.5) / piece.text.len() as f32
            };
            if !(piece.left..piece.right).contains(&rule.across) {
                continue;
            }
            let distance = |at: &usize| (place(*at) - rule.across).abs();
            let space = piece
                .text
                .match_indices(' ')
                .map(|it| it.0)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(at) = space.filter(|at| distance(at) < piece.size) {
                parts.push(Piece { text: &piece.text[..at], right: rule.across, ..piece });
                piece = Piece { text: piece.text[at..].trim_start(), left: rule.across, ..piece };
            }
        }

        parts.push(piece);
        // Text that runs over its cell belongs where it starts.
        let start = |it: &Piece| (it.left + 0.4 * it.size).min(it.area().center().0);
        parts.into_iter().map(|it| (it, start(&it))).collect()
    }
}

/// What lies between two rules is several rows if a column of it has a number on each line, or if
/// the table has no rules between its rows.
fn rows_of(band: Vec<Vec<Piece>>, is_sparse: bool) -> Rows {
    let cells: Vec<Vec<Line>> = band.iter().map(|cell| Line::all(cell.clone())).collect();
    let is_level = |lines: &[Line], other: &[Line]| {
        let has_partner = |line: &&Line| {
            other
                .get(other.partition_point(|it| it.baseline < line.baseline - 1.5))
                .is_some_and(|it| it.baseline < line.baseline + 1.5)
        };
        !std::ptr::eq(lines, other)
            && lines.iter().filter(has_partner).count() >= 2.max(lines.len() * 2 / 3)
    };
    let is_key = |(at, lines): &(usize, &Vec<Line>)| {
        let is_names = is_sparse
            && *at == 0
            && lines.len() > 2
            && lines
                .iter()
                .all(|it| it.text().matches(' ').count() < 4 && !it.ends_with(&['-', ',']));
        (is_names || lines.iter().all(|it| is_numeric(&it.text())))
            && cells.iter().any(|other| is_level(lines, other))
    };
    let keys = cells.iter().filter(|lines| !lines.is_empty()).enumerate().filter(is_key);
    let Some((_, key)) = keys.max_by_key(|(_, lines)| lines.len()) else { return vec![band] };
    let mut rows: Rows = vec![vec![Vec::new(); band.len()]; key.len()];
    for (column, line) in
        cells.iter().enumerate().flat_map(|(at, lines)| lines.iter().map(move |it| (at, it)))
    {
        let row = key.partition_point(|it| it.baseline < line.baseline + 0.3 * line.size);
        rows[row.max(1) - 1][column].extend(&line.pieces);
    }
    rows
}
