//! Lays out one page: its tables, then its columns, then the blocks of each column.

mod code;
mod columns;
mod flow;
mod lists;
mod prose;

use crate::block::{Block, Content, Paragraph};
use crate::bookmarks;
use crate::extraction::Bookmark;
use crate::inline;
use crate::line::Line;
use crate::piece::{Piece, Sheet};
use crate::table::{Table, ruled, tagged};
use columns::Item;
pub use flow::Context;

pub fn blocks_of(mut sheet: Sheet, bookmarks: &[&Bookmark], context: &Context) -> Vec<Block> {
    let mut tables = tagged::take(&mut sheet, context.tags);
    tables.extend(ruled::take(&mut sheet));
    let Sheet { pieces, mut turned, rules, bare_links, .. } = sheet;
    let mut flows = flows_of(pieces, tables, context);
    turned.sort_by_key(|it| it.turns);
    for group in turned.chunk_by(|a, b| a.turns == b.turns) {
        flows.push((Line::all(group.iter().map(|it| it.piece).collect()), Vec::new()));
    }
    let mut lines: Vec<&mut Line> = flows.iter_mut().flat_map(|flow| &mut flow.0).collect();
    let missing = bookmarks::mark(bookmarks, &mut lines);
    let mut blocks = Vec::new();
    for (lines, tables) in flows {
        flow::add_blocks(&lines, tables, &rules, context, &mut blocks);
    }
    missing.into_iter().for_each(|it| bookmarks::insert(it, &mut blocks, context.format));
    blocks.extend(bare_links.into_iter().map(|url| {
        let paragraph =
            Paragraph { text: inline::bare_link(url, context.format), list_depth: 0, title: None };
        Block { baseline: f32::MAX, content: Content::Paragraph(paragraph) }
    }));
    blocks
}

/// The stretches of the page that are each read from top to bottom.
fn flows_of<'a>(
    pieces: Vec<Piece<'a>>,
    tables: Vec<Table<'a>>,
    context: &Context,
) -> Vec<(Vec<Line<'a>>, Vec<Table<'a>>)> {
    let block = |element| context.tags.of(element).block;
    let text = pieces.iter().map(|it| (it.area(), it.order, block(it.element), Some(it)));
    let grids = tables.iter().map(|it| (it.area, it.order, block(it.element), None));
    let item = |(index, (area, order, block, piece))| Item { index, area, order, block, piece };
    let items: Vec<Item> = text.chain(grids).enumerate().map(item).collect();
    let groups = columns::in_reading_order(items, context.survey.body_size);
    let mut tables: Vec<Option<Table>> = tables.into_iter().map(Some).collect();
    let flow = |indices: Vec<usize>| {
        let lines = Line::all(indices.iter().filter_map(|&it| pieces.get(it).copied()).collect());
        (
            lines,
            indices.iter().filter_map(|it| tables[it.checked_sub(pieces.len())?].take()).collect(),
        )
    };
    groups.into_iter().map(flow).collect()
}
