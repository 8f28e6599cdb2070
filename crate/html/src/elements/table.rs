//! Tells tables of data from tables for layout, and lays a table's cells on a grid.

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, Role};

/// A cell with more words, in a table without headers, is a column of the page.
const MAX_DATA_CELL_WORDS: u32 = 120;

const MAX_LABEL_WORDS: u32 = 12;
const MAX_SIGNATURE_WORDS: u32 = 200;

/// A merged cell is copied no further right than this column, and a table gets at most `MAX_COPIES`
/// copies.
const MAX_SPANNED_COLUMNS: usize = 64;
const MAX_COPIES: usize = 20_000;

/// Decides whether a `<table>` is data, a signature or layout.
#[inline(never)]
pub fn role(page: &Page, table: NodeId) -> Role {
    let (tree, measures) = (&page.tree, &page.measures);
    let rows = rows(page, table);
    let width = rows.iter().map(|&row| cells(page, row).count()).max().unwrap_or(0);
    let has_header = rows.first().is_some_and(|&row| is_header_row(page, row));
    let all_cells = || rows.iter().flat_map(|&row| cells(page, row));
    let is_for_layout = matches!(tree.attr(table, Attr::AriaRole), Some("presentation" | "none"))
        || measures.holds(table, Holds::H1 | Holds::MAIN);
    if width == 0 || (is_for_layout && !has_header) {
        return Role::Plain;
    }
    if !has_header && is_signature(page, table, &rows) {
        return Role::Signature;
    }
    if measures.holds(table, Holds::PRE | Holds::TABLE) {
        // Records repeat the header as labels, and write it nowhere else.
        let is_labels = |row| {
            measures.words(row) < measures.words(table)
                && !measures.holds(row, Holds::PRE | Holds::TABLE)
                && cells(page, row).all(|cell| measures.words(cell) <= MAX_LABEL_WORDS)
        };
        return if has_header && width > 1 && is_labels(rows[0]) {
            Role::Records
        } else {
            Role::Plain
        };
    }
    let is_page_column = |cell| {
        measures.words(cell) > MAX_DATA_CELL_WORDS
            || (measures.holds(cell, Holds::HEADING) && measures.words(cell) > 20)
            || (measures.holds(cell, Holds::BLOCK)
                && tree.subtree(cell).any(|node| page.has_hint(node, Hints::COMMENT | Hints::POST)))
    };
    let is_data = (has_header && (width > 1 || rows.len() > 1))
        || (width > 1 && all_cells().any(|cell| tree.tag(cell) == Tag::Th))
        || (width > 1 && rows.len() > 1 && !all_cells().any(is_page_column));
    if is_data { Role::Grid } else { Role::Plain }
}

/// Whether the table is a declaration with its parameters lined up, as Doxygen and DocBook write
/// them: a parenthesis opens in the first row and closes in the last.
fn is_signature(page: &Page, table: NodeId, rows: &[NodeId]) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    if measures.words(table) > MAX_SIGNATURE_WORDS
        || measures.holds(table, Holds::PRE | Holds::TABLE | Holds::HEADING)
    {
        return false;
    }
    // `memname` is Doxygen's class, and `funcprototype` is DocBook's.
    let is_named =
        tree.has_class_word(table, &["memname", "prototype", "funcprototype", "signature"]);
    let mut depth = 0;
    let mut spans_cells = false;
    for (index, &row) in rows.iter().enumerate() {
        if index > 0 && depth == 0 {
            return is_named && spans_cells;
        }
        for cell in cells(page, row) {
            for sign in tree.subtree(cell).flat_map(|node| tree.text(node).bytes()) {
                depth += i32::from(sign == b'(') - i32::from(sign == b')');
            }
            spans_cells |= depth > 0;
        }
    }
    is_named || (spans_cells && depth == 0)
}

/// Returns the visible rows in the order shown: a `<tfoot>` comes last wherever it is written.
pub fn rows(page: &Page, table: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    let (mut rows, mut id) = (Vec::new(), table + 1);
    while id < tree.end(table) {
        let (tag, is_shown) = (tree.tag(id), page.role(id) != Role::Hidden);
        if is_shown && tag == Tag::Tr {
            rows.push(id);
        }
        // In a table that is made of other elements, groups of rows can nest.
        let is_group = matches!(tag, Tag::Thead | Tag::Tbody | Tag::Tfoot);
        id = if is_shown && is_group { id + 1 } else { tree.end(id) };
    }
    rows.sort_by_key(|&row| tree.tag(tree.parent(row)) == Tag::Tfoot);
    rows
}

fn cells(page: &Page, row: NodeId) -> impl Iterator<Item = NodeId> {
    page.tree.children(row).filter(|&cell| page.tree.tag(cell).is_cell())
}

pub fn is_header_row(page: &Page, row: NodeId) -> bool {
    let tree = &page.tree;
    let is_heading = |cell| tree.tag(cell) == Tag::Th;
    tree.tag(tree.parent(row)) == Tag::Thead
        || (cells(page, row).any(is_heading)
            && cells(page, row).all(|cell| is_heading(cell) || page.measures.words(cell) == 0))
}

/// Whether all of a row is bold, which is how editors without header cells mark a header.
pub fn is_bold_row(page: &Page, row: NodeId) -> bool {
    let is_bold = |&node: &NodeId| matches!(page.tree.tag(node), Tag::B | Tag::Strong);
    let bold_words: u32 =
        page.tree.subtree(row).filter(is_bold).map(|node| page.measures.words(node)).sum();
    bold_words > 0 && bold_words >= page.measures.words(row)
}

/// A place in a table's grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Empty,
    Cell(NodeId),
    /// The place is covered by a merged cell that starts elsewhere.
    Copy(NodeId),
}

impl Slot {
    pub fn cell(&self) -> Option<NodeId> {
        match *self {
            Self::Empty => None,
            Self::Cell(cell) | Self::Copy(cell) => Some(cell),
        }
    }
}

/// Lays the cells on a grid, and returns the slots of each row. Rows may differ in length.
pub fn grid(page: &Page, rows: &[NodeId]) -> Vec<Vec<Slot>> {
    // LaTeXML's cells of spans have these numbers in a class.
    let span = |cell, name, class_prefix: &str| {
        let in_class =
            || page.tree.classes(cell).find_map(|class| class.strip_prefix(class_prefix));
        page.tree.attr(cell, name).or_else(in_class)?.trim().parse::<usize>().ok()
    };
    let mut grid: Vec<Vec<Slot>> = vec![Vec::new(); rows.len()];
    let mut copies_left = MAX_COPIES;
    for (top, &row) in rows.iter().enumerate() {
        let mut left = 0;
        for cell in cells(page, row) {
            while grid[top].get(left).is_some_and(|&slot| slot != Slot::Empty) {
                left += 1;
            }
            let room = if copies_left == 0 { 0 } else { MAX_SPANNED_COLUMNS.saturating_sub(left) };
            let width = span(cell, Attr::Colspan, "ltx_colspan_").unwrap_or(1).min(room).max(1);
            // A span ends with its row group, and 0 means just that far.
            let stated_height = span(cell, Attr::Rowspan, "ltx_rowspan_")
                .map_or(1, |height| if height == 0 { usize::MAX } else { height });
            let below = rows[top..].iter().take(if room == 0 {
                1
            } else {
                stated_height.min(copies_left / width + 1)
            });
            let height = below
                .take_while(|&&other| page.tree.parent(other) == page.tree.parent(row))
                .count();
            for slots in &mut grid[top..top + height] {
                slots.resize(slots.len().max(left + width), Slot::Empty);
                slots[left..left + width].fill(Slot::Copy(cell));
            }
            grid[top][left] = Slot::Cell(cell);
            copies_left = copies_left.saturating_sub(width * height - 1);
        }
    }
    // `colspan="100"` means "to the end", and adds no columns.
    let last_cell =
        |slots: &Vec<Slot>| slots.iter().rposition(|slot| matches!(slot, Slot::Cell(_)));
    let width = grid.iter().filter_map(last_cell).max().map_or(0, |last| last + 1);
    grid.iter_mut().for_each(|slots| slots.truncate(width));
    grid
}
