//! The rules of tree construction that apply inside tables.

use super::arena::{Id, NONE};
use super::builder::Builder;
use super::elements::Category;
use super::tokens::TagToken;
use crate::dom::names::Tag;

impl Builder<'_> {
    /// Closes what cannot hold this part of a table, and opens what the author left out.
    pub(super) fn start_table_part(&mut self, token: TagToken) {
        let Some(table) = self.open.find_tag(Tag::Table, Category::TABLE_SCOPE) else { return };
        let parents: &[Tag] = match token.tag {
            Tag::Td | Tag::Th => &[Tag::Tbody, Tag::Tr],
            Tag::Tr => &[Tag::Tbody],
            _ => &[],
        };
        for (level, &parent) in (table + 1..).zip(parents) {
            let open = (level < self.open.depth()).then(|| self.open.at(level).tag);
            if !(open == Some(parent) || (parent == Tag::Tbody && open.is_some_and(is_row_group))) {
                self.open.close_from(level);
                self.open_element(TagToken::implied(parent));
            }
        }
        self.open.close_from(table + 1 + parents.len());
        if !matches!(token.tag, Tag::Col | Tag::Colgroup) {
            self.open_element(token);
        }
    }

    /// Whether the innermost table is open but none of its cells.
    pub(super) fn is_between_cells(&self) -> bool {
        self.open.find_tag(Tag::Table, Category::SCOPE).is_some()
    }

    /// The parent of a new child of the element at `level`, and the sibling that it goes before.
    /// What stands between cells is moved before their table.
    pub(super) fn place_for(&self, tag: Tag, level: usize) -> (Id, Id) {
        let parent = self.open.at(level);
        let may_stand_in_table = || {
            is_table_part(tag)
                || matches!(tag, Tag::Template | Tag::Form | Tag::SuspenseStart | Tag::SuspenseEnd)
        };
        if !holds_no_text(parent.tag) || may_stand_in_table() {
            return (parent.id, NONE);
        }
        let table = (0..=level)
            .rev()
            .map(|level| self.open.at(level))
            .find(|element| element.tag == Tag::Table);
        table
            .and_then(|table| Some((self.arena.parent(table.id)?, table.id)))
            .unwrap_or((parent.id, NONE))
    }
}

pub fn is_table_part(tag: Tag) -> bool {
    is_row_group(tag)
        || tag.is_cell()
        || matches!(tag, Tag::Tr | Tag::Caption | Tag::Col | Tag::Colgroup)
}

pub fn holds_no_text(tag: Tag) -> bool {
    is_row_group(tag) || matches!(tag, Tag::Table | Tag::Tr)
}

fn is_row_group(tag: Tag) -> bool {
    matches!(tag, Tag::Tbody | Tag::Thead | Tag::Tfoot)
}
