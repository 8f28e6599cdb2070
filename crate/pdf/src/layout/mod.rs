//! Lays out one page: its tables, then its columns, then the blocks of each column.

mod code;
mod columns;
mod flow;
mod gutters;
pub mod prose;

use crate::block::{Content, PageBlock, Paragraph};
use crate::bookmarks;
use crate::extraction::Bookmark;
use crate::ledger::Ledger;
use crate::line::Line;
use crate::page::PageContent;
use crate::piece::Piece;
use crate::table::{self, Table};
use columns::Item;
pub use flow::Document;
use flow::PageWriter;
use smartfetch_document::write::bare_link;

/// The blocks of a page, in reading order.
pub fn blocks_of(
    mut content: PageContent,
    bookmarks: &[&Bookmark],
    document: &Document,
    ledger: &mut Ledger,
) -> Vec<PageBlock> {
    let tables = table::take(&mut content, document.tags);
    let PageContent { pieces, mut turned, rules, curves, bare_links, .. } = content;
    let mut flows = flows_of(pieces, tables, document);
    let upright_flows = flows.len();
    turned.sort_by_key(|text| text.direction);
    for group in turned.chunk_by(|a, b| a.direction == b.direction) {
        flows.push((Line::all(group.iter().map(|text| text.piece).collect()), Vec::new()));
    }
    let mut lines: Vec<&mut Line> = flows.iter_mut().flat_map(|flow| &mut flow.0).collect();
    let missing = bookmarks::mark(bookmarks, &mut lines);
    let mut writer = PageWriter { document, rules, curves: &curves, ledger, blocks: Vec::new() };
    for (lines, tables) in flows.drain(..upright_flows) {
        writer.add_flow(&lines, tables);
    }
    let upright_blocks = writer.blocks.len();
    let no_rules = Default::default();
    (writer.rules, writer.curves) = (&no_rules, &[]);
    flows.into_iter().for_each(|(lines, tables)| writer.add_flow(&lines, tables));
    let mut blocks = writer.blocks;
    // Turned text is a label or a stamp, however large it is.
    for block in &mut blocks[upright_blocks..] {
        if let Content::Paragraph(paragraph) = &mut block.content {
            paragraph.title = None;
        }
    }
    missing
        .into_iter()
        .for_each(|bookmark| bookmarks::insert(bookmark, &mut blocks, document.format));
    blocks.extend(bare_links.into_iter().map(|url| {
        let paragraph =
            Paragraph { text: bare_link(url, document.format), list_depth: 0, title: None };
        PageBlock { baseline: f32::MAX, content: Content::Paragraph(paragraph) }
    }));
    blocks
}

/// The stretches of the page that are each read from top to bottom.
fn flows_of<'a>(
    pieces: Vec<Piece<'a>>,
    tables: Vec<Table<'a>>,
    document: &Document,
) -> Vec<(Vec<Line<'a>>, Vec<Table<'a>>)> {
    let block = |element| document.tags.of(element).block;
    let text =
        pieces.iter().map(|piece| (piece.area(), piece.order, block(piece.element), Some(piece)));
    let grids = tables.iter().map(|table| (table.area, table.order, block(table.element), None));
    let item = |(index, (area, order, block, piece))| Item { index, area, order, block, piece };
    let items: Vec<Item> = text.chain(grids).enumerate().map(item).collect();
    let groups = columns::in_reading_order(items, document.body.size);
    let mut tables: Vec<Option<Table>> = tables.into_iter().map(Some).collect();
    let flow = |indices: Vec<usize>| {
        let lines =
            Line::all(indices.iter().filter_map(|&index| pieces.get(index).copied()).collect());
        (
            lines,
            indices
                .iter()
                .filter_map(|index| tables[index.checked_sub(pieces.len())?].take())
                .collect(),
        )
    };
    groups.into_iter().map(flow).collect()
}
