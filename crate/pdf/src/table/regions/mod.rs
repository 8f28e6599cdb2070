//! Takes the tables that tags or rules show out of a page.

mod grids;
mod stacks;

use super::cells::Table;
use super::fragment::{self, Fragment, MAX_WRAP_STEP};
use crate::geometry::{Area, NEAR};
use crate::layout::lists;
use crate::line::{Line, MIN_CELL_GAP};
use crate::page::{PageContent, Turned};
use crate::piece::Piece;
use crate::tags::Tags;

/// A page with more rules in one direction is a drawing.
const MAX_RULES: usize = 1500;
const MAX_REGIONS: usize = 80;

/// A cell with more is a frame around a part of the page.
const MAX_CELL_BYTES: usize = 2000;

/// How far outside its rules a table may have a line, and a column, in font sizes.
const MAX_STEP_OUTSIDE: f32 = 2.1;
const MAX_GAP_OUTSIDE: f32 = 14.0;

/// Removes their text from the page.
pub fn take<'a>(content: &mut PageContent<'a>, tags: &Tags) -> Vec<Table<'a>> {
    let is_drawing = content.rules.level.len().max(content.rules.upright.len()) > MAX_RULES;
    let grids = if is_drawing { Vec::new() } else { grids::find(content.rules) };
    let with_grids = |area: Area| {
        let is_part =
            |grid: &&Area| grid.overlaps(&area) && grid.width() < 1.5 * area.width() + 100.0;
        grids.iter().filter(is_part).copied().fold(area, Area::union)
    };
    let mut tables = Vec::new();
    for area in tagged_areas(content, tags).into_iter().take(MAX_REGIONS) {
        tables.extend(take_one(content, with_grids(area), true, tags));
    }
    let stacks = if is_drawing { Vec::new() } else { stacks::find(content) };
    let ruled: Vec<Area> =
        stacks.into_iter().map(with_grids).chain(grids.iter().copied()).take(MAX_REGIONS).collect();
    for &area in &ruled {
        let area = grown(area, content, &ruled);
        tables.extend(take_one(content, area, false, tags));
    }
    tables
}

fn tagged_areas(content: &PageContent, tags: &Tags) -> Vec<Area> {
    let tag = |piece: &Piece| tags.of(piece.element);
    let mut pieces: Vec<&Piece> =
        content.pieces.iter().filter(|piece| tag(piece).cell != 0).collect();
    pieces.sort_by_key(|piece| (tag(piece).table, tag(piece).cell));
    let area = |own: &[&Piece]| {
        // A table with headings in it only lays out the page.
        let is_layout = own
            .iter()
            .any(|piece| tag(piece).heading_level.is_some() && tag(piece).row != tag(own[0]).row);
        let has_cells = tag(own[0]).cell != tag(own[own.len() - 1]).cell;
        own.iter().map(|piece| piece.area()).reduce(Area::union).filter(|_| has_cells && !is_layout)
    };
    pieces.chunk_by(|a, b| tag(a).table == tag(b).table).filter_map(area).collect()
}

fn take_one<'a>(
    content: &mut PageContent<'a>,
    area: Area,
    is_tagged: bool,
    tags: &Tags,
) -> Option<Table<'a>> {
    let holds = |piece: &Piece| area.holds(piece.area().center());
    let holds_turned = |text: &Turned| area.holds(text.center);
    let pieces: Vec<Piece> = content.pieces.iter().copied().filter(holds).collect();
    let turned: Vec<Turned> = content.turned.iter().copied().filter(holds_turned).collect();
    let rules = content.rules.within(area.padded(NEAR));
    let lines: Vec<Vec<Fragment>> = fragment::lines_of(&pieces, &turned, &rules, tags);
    let table = Table::new(lines, &rules, area)?;
    let bytes = |cell: &Vec<Piece>| cell.iter().map(|piece| piece.text.len()).sum::<usize>();
    let is_frame = table.rows.iter().flatten().any(|cell| bytes(cell) > MAX_CELL_BYTES);
    let is_box = table.rows.len() == 1 && table.rows[0].len() < 3;
    let is_figure =
        has_figure(area, &content.curves, pieces.first().map_or(0.0, |piece| piece.size))
            && (table.density() < 0.6 || table.rows.len() < 3);
    if !is_tagged
        && (is_frame
            || is_box
            || is_figure
            || table.is_scattered()
            || 3 * table.rows_with_pairs() < table.rows.len())
    {
        return None;
    }
    content.pieces.retain(|piece| !holds(piece));
    content.turned.retain(|text| !holds_turned(text));
    Some(table)
}

/// Whether curves that are larger than a letter lie in the area. One alone may divide a header's cell.
pub fn has_figure(area: Area, curves: &[Area], size: f32) -> bool {
    let is_drawn = |curve: &&Area| {
        curve.overlaps(&area)
            && curve.width().max(curve.height()) > 1.5 * size
            && (curve.width() < area.width() || curve.height() < area.height())
    };
    curves.iter().filter(is_drawn).nth(1).is_some()
}

/// Rules may frame only a part of a table, such as the names of a register's bits. This adds the
/// lines above and below that keep to its columns, and the labels that are level with its lines.
fn grown(mut area: Area, content: &PageContent, others: &[Area]) -> Area {
    let inside: Vec<Piece> =
        content.pieces.iter().copied().filter(|piece| area.holds(piece.area().center())).collect();
    let mut lines = Line::all(inside);
    let Some(size) = lines.first().map(|line| line.size) else { return area };
    let is_free = |piece: &&Piece| !others.iter().any(|other| other.holds(piece.area().center()));
    let free: Vec<Piece> = content.pieces.iter().filter(is_free).copied().collect();
    let is_across = |piece: &Piece| piece.right > area.left && piece.left < area.right;
    let across = Line::all(free.iter().copied().filter(is_across).collect());
    let (above, below) =
        across.split_at(across.partition_point(|line| line.baseline < area.center().1));
    let cells = |line: &Line<'_>| {
        line.split(MIN_CELL_GAP).into_iter().map(|part| line.part(part).area()).collect::<Vec<_>>()
    };
    let fullest = lines.iter().map(cells).max_by_key(Vec::len).unwrap_or_default();
    let frame = area;
    let continues = |line: &Line, last: &Line| {
        let own = cells(line);
        let spans_columns = |cell: &Area| {
            fullest
                .iter()
                .filter(|other| other.left < cell.right && cell.left < other.right)
                .count()
                > 1
        };
        last.step_to(line).abs()
            <= MAX_STEP_OUTSIDE + f32::from(frame.holds(last.area().center())) * 0.4
            && own.len() >= (2 * fullest.len()).div_ceil(3).max(2)
            && !own.iter().any(spans_columns)
            && (line.size / size - 1.0).abs() < 0.2
            && !lists::is_labelled(line, size)
            && !stacks::is_caption(line)
            && (own.len() > 2
                || last.step_to(line).abs() <= MAX_WRAP_STEP + 0.4
                    && own.iter().all(|cell| cell.width() < frame.width() / 2.0))
    };
    for (outside, mut last) in [
        (above.iter().rev().collect::<Vec<_>>(), lines[0].clone()),
        (below.iter().collect(), lines[lines.len() - 1].clone()),
    ] {
        for line in outside {
            if !continues(line, &last) {
                break;
            }
            area = area.union(line.area());
            lines.push(line.clone());
            last = line.clone();
        }
    }
    for is_left in [true, false] {
        let is_beside = |piece: &Piece| {
            let (x, y) = piece.area().center();
            (area.top..area.bottom).contains(&y)
                && if is_left { x < area.left } else { x >= area.right }
        };
        let beside = Line::all(free.iter().copied().filter(is_beside).collect());
        let nearest = |line: &Line<'_>| {
            if is_left { cells(line).pop() } else { cells(line).first().copied() }
        };
        let is_label = |line: &Line| {
            lines.iter().any(|own| own.step_to(line).abs() < 0.3)
                && line.characters() < 40
                && line.text().matches(' ').count() < 4
                && nearest(line).is_some_and(|cell| {
                    (area.left - cell.right).max(cell.left - area.right) < MAX_GAP_OUTSIDE * size
                })
        };
        // The column of text beside a table has lines above or below it too.
        let labels = beside.iter().map(Line::area).reduce(Area::union);
        let is_alone = |labels: &Area| {
            let around = Area { top: area.top - size, bottom: area.bottom + size, ..*labels };
            !free.iter().any(|piece| {
                !is_beside(piece)
                    && piece.area().overlaps(&around)
                    && !is_across_frame(piece, &frame)
            })
        };
        if let Some(labels) = labels.filter(is_alone).filter(|_| beside.iter().all(is_label)) {
            area = area.union(labels);
        }
    }
    area
}

fn is_across_frame(piece: &Piece, frame: &Area) -> bool {
    piece.right > frame.left && piece.left < frame.right
}
