//! Takes the tables that the structure tree names.

use super::grid::{MAX_COLUMNS, Rows, Table};
use crate::piece::{Area, Piece, Sheet};
use crate::tags::Tags;
use rustc_hash::FxHashSet;

/// Removes their pieces from the sheet.
pub fn take<'a>(sheet: &mut Sheet<'a>, tags: &Tags) -> Vec<Table<'a>> {
    let all = sheet.pieces.iter().chain(sheet.turned.iter().map(|it| &it.piece));
    let mut pieces: Vec<Piece> = all.filter(|it| tags.of(it.element).cell != 0).copied().collect();
    pieces.sort_by_key(|it| (tags.of(it.element).table, tags.of(it.element).cell));
    let (mut tables, mut taken) = (Vec::new(), FxHashSet::default());
    let upright: FxHashSet<u32> = if pieces.is_empty() {
        FxHashSet::default()
    } else {
        sheet.pieces.iter().map(|it| it.order).collect()
    };
    for own in pieces.chunk_by(|a, b| tags.of(a.element).table == tags.of(b.element).table) {
        // One with headings in it lays out the page.
        let is_layout = own.iter().any(|it| {
            tags.of(it.element).heading_level.is_some()
                && tags.of(it.element).row != tags.of(own[0].element).row
        });
        let area = own
            .iter()
            .filter(|it| upright.contains(&it.order))
            .map(Piece::area)
            .reduce(Area::union);
        if let Some(table) = area.and_then(|area| Table::new(rows(own, tags)?, area))
            && !is_layout
        {
            taken.insert(tags.of(own[0].element).table);
            tables.push(table);
        }
    }
    let is_left = |piece: &Piece| {
        tags.of(piece.element).cell == 0 || !taken.contains(&tags.of(piece.element).table)
    };
    sheet.pieces.retain(is_left);
    sheet.turned.retain(|it| is_left(&it.piece));
    tables
}

/// `pieces` are in the order of their cells.
fn rows<'a>(pieces: &[Piece<'a>], tags: &Tags) -> Option<Rows<'a>> {
    let mut rows = Vec::new();
    // For each column, how many more rows a cell from above covers.
    let mut covered = [0usize; MAX_COLUMNS];
    for mut rest in pieces.chunk_by(|a, b| tags.of(a.element).row == tags.of(b.element).row) {
        let mut row = Vec::new();
        for (cell, columns, depth) in tags.cells_of(tags.of(rest[0].element).row) {
            while *covered.get(row.len())? > 0 {
                row.push(Vec::new());
            }
            covered.get_mut(row.len()..row.len() + columns.max(1))?.fill(depth);
            let own;
            (own, rest) =
                rest.split_at(rest.partition_point(|it| tags.of(it.element).cell <= cell));
            row.push(own.to_vec());
            row.extend((1..columns).map(|_| Vec::new()));
        }
        if !rest.is_empty() {
            return None;
        }
        covered.iter_mut().for_each(|it| *it = it.saturating_sub(1));
        rows.push(row);
    }
    Some(rows)
}
