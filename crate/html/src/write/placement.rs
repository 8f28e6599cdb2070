//! Tells where in the written text each heading, definition and id of the page ended up.

use super::spacing::are_set_apart;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, Role, Selection};
use rustc_hash::FxHashMap;
use smartfetch_document::structure::{Frame, Structure, StructureBuilder};
use std::ops::Range;

/// A term with more words is a question or a paragraph, set in a definition list for its looks.
const MAX_TERM_WORDS: u32 = 80;

const MAX_TITLE_NODES: usize = 256;
const MAX_TITLE_TEXT_BYTES: usize = 1024;

/// Where a writer put each block, noted as it goes.
#[derive(Default)]
pub struct Placement {
    /// Each block of text: the last node written by its end, and the offset of its start.
    blocks: Vec<(NodeId, usize)>,
    builder: StructureBuilder,
}

impl Placement {
    pub fn block(&mut self, last_node: NodeId, start: usize) {
        match self.blocks.last_mut() {
            Some((known, known_start)) if *known_start == start => *known = last_node.max(*known),
            Some(&mut (known, _)) if last_node <= known => {}
            _ => self.blocks.push((last_node, start)),
        }
    }

    pub fn frame(&mut self, frame: Frame) {
        self.builder.frame(frame);
    }

    pub fn finish(self, page: &Page, selection: &Selection, text_bytes: usize) -> Structure {
        let (tree, Self { blocks, mut builder }) = (&page.tree, self);
        let offset = |id: NodeId| {
            let block = blocks.get(blocks.partition_point(|&(last_node, _)| last_node < id));
            block.map_or(text_bytes, |&(_, start)| start.min(text_bytes))
        };
        let bare_ends = bare_anchor_ends(page, offset, text_bytes);
        let mut unit_end = 0;
        for id in (0..tree.len()).filter(|&id| tree.tag(id) != Tag::Text) {
            let tag = tree.tag(id);
            if tree.anchors(id).next().is_some() && has_place(page, selection, id) {
                for name in tree.anchors(id) {
                    match bare_ends.get(&id) {
                        Some(&end) => builder.bare_anchor(offset(id)..end, name),
                        None => builder.anchor(offset(id)..offset(tree.end(id)), name),
                    }
                }
            }
            if id < unit_end || !selection.keeps(id) || builder.is_full() {
                continue;
            }
            if let Some(level) = tag.heading_level() {
                builder.heading(offset(id), level, &title(page, selection, id));
            } else if tag == Tag::Dt && page.measures.words(id) <= MAX_TERM_WORDS {
                let (terms, end) = definition(page, id);
                let mut term = title(page, selection, id);
                let mut next = tree.end(id);
                while let Some(other) = (next..terms.end).find(|&node| tree.tag(node) == Tag::Dt) {
                    term.extend([", ", &title(page, selection, other)]);
                    next = tree.end(other);
                }
                builder.definition(offset(id)..offset(end), &term);
                unit_end = terms.end;
            } else if matches!(page.role(id), Role::Code | Role::Grid) {
                unit_end = tree.end(id);
            }
        }
        builder.finish(text_bytes)
    }
}

/// Returns the text of a heading or a term. Only its start is read, since headings can nest.
fn title(page: &Page, selection: &Selection, id: NodeId) -> String {
    let nodes = page.tree.subtree(id).take(MAX_TITLE_NODES).filter(|&node| selection.keeps(node));
    let is_in_reach = |&node: &NodeId| {
        page.tree.text(node).len() <= MAX_TITLE_TEXT_BYTES || page.measures.owner(node) == id
    };
    let tree = &page.tree;
    let starts_item = |node| {
        page.has_hint(node, Hints::BLOCK)
            || (tree.tag(node) != Tag::Text
                && tree.previous(node).is_some_and(|left| are_set_apart(page, left, node)))
    };
    page.join_text_apart(nodes.take_while(is_in_reach), starts_item)
}

/// Where the part ends that each `<a name>` marks: at the next one of its kind in a later block.
fn bare_anchor_ends(
    page: &Page,
    offset: impl Fn(NodeId) -> usize,
    text_bytes: usize,
) -> FxHashMap<NodeId, usize> {
    let tree = &page.tree;
    let is_bare = |&id: &NodeId| {
        tree.anchors(id).next().is_some()
            && tree.attr(id, Attr::Href).is_none()
            && !page.measures.holds(id, Holds::BLOCK)
    };
    // For each class: the start and the end of the part that follows.
    let mut following: FxHashMap<Option<&str>, (usize, usize)> = FxHashMap::default();
    let anchors = (0..tree.len()).rev().filter(|&id| tree.tag(id) == Tag::A).filter(is_bare);
    let with_end = |id| {
        let part = following.entry(tree.attr(id, Attr::Class)).or_insert((text_bytes, text_bytes));
        if offset(id) < part.0 {
            *part = (offset(id), part.0);
        }
        (id, part.1)
    };
    anchors.map(with_end).collect()
}

/// Whether an element's anchor leads into the output: the element is kept, or it is empty and comes
/// just before kept content.
fn has_place(page: &Page, selection: &Selection, id: NodeId) -> bool {
    const REACH_NODES: usize = 64;
    let tree = &page.tree;
    selection.keeps(id)
        || (page.measures.words(id) == 0 && {
            let mut ahead = page.visible(tree.end(id)..tree.len().min(tree.end(id) + REACH_NODES));
            ahead
                .find(|&node| tree.tag(node) == Tag::Text && page.measures.words(node) > 0)
                .is_none_or(|node| selection.keeps(node))
        })
}

/// The nodes of the terms that share the description after `first`, and where that ends.
fn definition(page: &Page, first: NodeId) -> (Range<NodeId>, NodeId) {
    let tree = &page.tree;
    let mut members = std::iter::successors(Some(first), |&id| tree.next_element(id)).peekable();
    let mut end_of = |tag| {
        std::iter::from_fn(|| members.next_if(|&id| tree.tag(id) == tag))
            .last()
            .map(|id| tree.end(id))
    };
    let terms_end = end_of(Tag::Dt).unwrap_or(first);
    (first..terms_end, end_of(Tag::Dd).unwrap_or(terms_end))
}
