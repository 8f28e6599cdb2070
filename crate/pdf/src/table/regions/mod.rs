//! Takes the tables that tags or rules show out of a page.

mod grids;
mod outskirts;
mod stacks;

use super::cells::Table;
use super::fragment::{self, Fragment};
use crate::geometry::{Area, NEAR};
use crate::page::{PageContent, Turned};
use crate::piece::Piece;
use crate::tags::Tags;

/// A page with more rules in one direction is a drawing.
const MAX_RULES: usize = 1500;
const MAX_REGIONS: usize = 80;

/// A cell with more is a frame around a part of the page.
const MAX_CELL_BYTES: usize = 2000;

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
        let area = outskirts::add(area, &content.pieces, &ruled);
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
    let is_figure = !table.is_regular() && has_curves(area, &content.curves, 0.0);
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

/// Whether curves longer than `least`, such as arrows, lie in the area. One alone may divide a
/// header's cell, and those around the area are its frame.
pub fn has_curves(area: Area, curves: &[Area], least: f32) -> bool {
    let is_drawn = |curve: &&Area| {
        let is_corner = [curve.left - area.left, area.right - curve.right]
            .iter()
            .any(|gap| gap.abs() < 1.0)
            && [curve.top - area.top, area.bottom - curve.bottom].iter().any(|gap| gap.abs() < 1.0);
        curve.overlaps(&area.padded(2.0 * NEAR))
            && curve.width().max(curve.height()) > least
            && !is_corner
            && (curve.width() < area.width() || curve.height() < area.height())
    };
    curves.iter().filter(is_drawn).nth(1).is_some()
}
