//! Writes inline code and signatures. What in them is not code, such as a badge, stands outside.

use super::{Place, TextWriter, link};
use crate::Role;
use crate::analyze::roles::is_struck;
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use smartfetch_document::write::Wrapper;
use std::ops::Range;

impl TextWriter<'_> {
    pub(super) fn code_span(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        let is_inline = tree.tag(id).is_inline_code();
        let whole_link = tree.subtree(id).take(8).find(|&link| {
            is_inline
                && tree.tag(link) == Tag::A
                && page.measures.words(link) == page.measures.words(id)
        });
        let target = whole_link.and_then(|link| link::target(page, &self.growth, link));
        self.inline.open(target.map_or(Wrapper::Inert, Wrapper::Link));
        let (mut start, mut node) = (id + 1, id + 1);
        while node < tree.end(id) {
            let is_outside = self.selection.keeps(node)
                && match page.role(node) {
                    Role::Badge
                    | Role::Icon
                    | Role::Math
                    | Role::NoteReference
                    | Role::InlineNote
                    | Role::TooltipNote => true,
                    _ => tree.tag(node) == Tag::Br && is_inline && self.place != Place::Heading,
                };
            let is_struck =
                self.selection.keeps(node) && !tree.tag(node).is_block() && is_struck(page, node);
            if !is_outside && !is_struck {
                node += 1;
                continue;
            }
            self.code_piece(id, start..node);
            if is_outside {
                self.node(node);
            } else {
                self.inline.space();
                self.struck_if(true, |writer| writer.code_piece(id, tree.subtree(node)));
                self.inline.space();
            }
            (start, node) = (tree.end(node), tree.end(node));
        }
        self.code_piece(id, start..tree.end(id));
        self.inline.close();
    }

    fn code_piece(&mut self, span: NodeId, nodes: Range<NodeId>) {
        let (page, tree) = (self.page, &self.page.tree);
        let mut code = page.join_text(nodes.clone().filter(|&node| self.selection.keeps(node)));
        if tree.tag(span) == Tag::Table {
            // Cells are joined by spaces, which code would not have beside these signs.
            for (spaced, tight) in [("( ", "("), (" )", ")"), (" ,", ","), ("[ ", "["), (" ]", "]")]
            {
                code = code.replace(spaced, tight);
            }
        }
        let mut pieces =
            nodes.clone().map(|node| tree.text(node)).filter(|piece| !piece.is_empty());
        let first = pieces.next();
        if first.is_some_and(|piece| piece.starts_with(char::is_whitespace)) {
            self.inline.space();
        }
        if !code.is_empty() {
            self.last_node = nodes.end - 1;
            self.inline.code(&code);
        }
        if pieces.next_back().or(first).is_some_and(|piece| piece.ends_with(char::is_whitespace)) {
            self.inline.space();
        }
    }
}
