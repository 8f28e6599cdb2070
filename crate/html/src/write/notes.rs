//! Writes footnotes and their marks.

use super::TextWriter;
use super::layout::Container;
use crate::Role;
use crate::analyze::roles::tooltip_text;
use crate::dom::tree::NodeId;
use smartfetch_document::write::Inline;

const INDENT: &str = "    ";

impl TextWriter<'_> {
    pub(super) fn note_mark(&mut self, id: NodeId) {
        self.inline.markup(&format!("[^{}]", self.page.roles.label(id).unwrap_or("")));
        if self.page.role(id) != Role::NoteReference {
            self.waiting_notes.push(id);
        }
    }

    pub(super) fn write_waiting_notes(&mut self) {
        if self.waiting_notes.is_empty() {
            return;
        }
        // A link or emphasis that is still open does not reach into them.
        let outer = std::mem::replace(&mut self.inline, Inline::new(self.format));
        let last_node = self.last_node;
        std::mem::take(&mut self.waiting_notes).into_iter().for_each(|note| self.note(note));
        (self.inline, self.last_node) = (outer, last_node);
    }

    pub(super) fn note(&mut self, id: NodeId) {
        let page = self.page;
        let marker = page.roles.label(id).map_or(INDENT.into(), |label| format!("[^{label}]: "));
        self.inside(Container { marker, indent: INDENT, is_tight: false }, |writer| {
            if page.role(id) == Role::TooltipNote {
                writer.inline.text(&tooltip_text(page, id));
            } else {
                writer.children(id);
            }
        });
    }
}
