//! Writes tables of data.

use super::{Place, TextWriter, link};
use crate::analyze::roles::{is_struck, wordless_cell_text};
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::elements::table::{self, Slot};
use rustc_hash::FxHashMap;
use smartfetch_document::text::single_line;
use smartfetch_document::write::{self, Wrapper};

/// A longer value of a merged cell is written once, and its other slots stay empty.
const MAX_REPEATED_BYTES: usize = 200;

impl TextWriter<'_> {
    pub(super) fn grid(&mut self, id: NodeId) {
        let page = self.page;
        self.table_caption(id);
        let rows = table::rows(page, id);
        let has_header = rows
            .first()
            .is_some_and(|&row| table::is_header_row(page, row) || table::is_bold_row(page, row));
        let mut texts = self.cell_texts(table::grid(page, &rows));
        if texts.iter().flatten().all(String::is_empty) {
            return;
        }
        texts.retain(|row| !row.is_empty());
        let table = write::table(&texts, has_header, self.format);
        // The cells of a large table take more memory than its text, which is copied once more.
        drop(texts);
        self.put_framed(id, table);
    }

    /// Writes each row as its values under their column's names, for a table whose cells hold
    /// blocks, which GFM's cannot.
    pub(super) fn records(&mut self, id: NodeId) {
        let page = self.page;
        self.table_caption(id);
        let grid = table::grid(page, &table::rows(page, id));
        let Some((header, body)) = grid.split_first() else { return };
        let mut names: Vec<Option<String>> = Vec::new();
        for slot in header {
            names.push(match *slot {
                Slot::Cell(cell) => Some(single_line(&page.text_of(cell))),
                Slot::Copy(_) => names.last().cloned().flatten(),
                Slot::Empty => None,
            });
        }
        for slots in body {
            for (column, slot) in slots.iter().enumerate() {
                let is_written = |&cell: &NodeId| {
                    let continues_down = column == 0 || slots[column - 1].cell() != Some(cell);
                    self.selection.keeps(cell)
                        && (*slot == Slot::Cell(cell)
                            || (continues_down
                                && page.tree.subtree(cell).len() <= 8
                                && page.measures.words(cell) <= 20
                                && page.is_short(cell)
                                && self.growth.allows(MAX_REPEATED_BYTES)))
                };
                if let Some(cell) = slot.cell().filter(is_written) {
                    let name = names.get(column).and_then(Option::as_deref);
                    self.caption(name.filter(|name| self.growth.allows(name.len())));
                    self.paragraphs(cell);
                }
            }
            if self.is_markdown() {
                self.layout.rule();
            }
        }
    }

    fn table_caption(&mut self, table: NodeId) {
        let tree = &self.page.tree;
        self.end_paragraph();
        tree.children(table)
            .filter(|&child| tree.tag(child) == Tag::Caption)
            .for_each(|caption| self.node(caption));
    }

    fn cell_texts(&mut self, grid: Vec<Vec<Slot>>) -> Vec<Vec<String>> {
        let merged = grid.iter().flatten().filter(|slot| matches!(slot, Slot::Copy(_)));
        let mut repeated: FxHashMap<NodeId, String> =
            merged.filter_map(|slot| Some((slot.cell()?, String::new()))).collect();
        let mut text_of = |slot: &Slot| match *slot {
            Slot::Empty => String::new(),
            Slot::Copy(cell) if self.growth.allows(repeated[&cell].len()) => {
                repeated[&cell].clone()
            }
            Slot::Copy(_) => String::new(),
            Slot::Cell(cell) => {
                let text = self.cell(cell);
                if let Some(value) = repeated.get_mut(&cell)
                    && text.len() <= MAX_REPEATED_BYTES
                {
                    value.clone_from(&text);
                }
                text
            }
        };
        grid.into_iter().map(|slots| slots.iter().map(&mut text_of).collect()).collect()
    }

    fn cell(&mut self, id: NodeId) -> String {
        let outer =
            (std::mem::take(&mut self.layout), std::mem::replace(&mut self.place, Place::Cell));
        let page = self.page;
        let is_struck = is_struck(page, id) || is_struck(page, page.tree.parent(id));
        // In a table that is made of other elements, a cell or a whole row can be a link.
        let row = page.tree.parent(id);
        let is_first = page.tree.child_elements(row).next() == Some(id);
        let mut links = [id].into_iter().chain(is_first.then_some(row));
        let target = links.find_map(|element| link::target(page, &self.growth, element));
        self.inline.open(target.map_or(Wrapper::Inert, Wrapper::Link));
        self.struck_if(is_struck, |writer| writer.paragraphs(id));
        self.inline.close();
        if self.layout.len() == 0
            && page.role(id) != crate::Role::Hidden
            && page.is_short(id)
            && let Some(text) = wordless_cell_text(page, id)
        {
            self.inline.text(&text);
            self.end_paragraph();
        }
        let text = std::mem::replace(&mut self.layout, outer.0).finish();
        self.place = outer.1;
        text
    }
}
