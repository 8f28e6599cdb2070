//! Lays the linked tree out in document order, without the parts that never hold content.

use super::arena::{Arena, DOCUMENT, Id, NONE, linked};
use crate::dom::names::Tag;
use crate::dom::tree::{MAX_DEPTH, Node, Tree};

pub fn flatten(arena: Arena, was_cut: bool) -> Tree {
    let mut nodes: Vec<Node> = Vec::with_capacity(arena.nodes.len());
    // For each open element: its new id, and the sibling to go on with when it ends.
    let mut open: Vec<(usize, Id)> = Vec::new();
    let mut current = Some(DOCUMENT);
    loop {
        let Some(id) = current else {
            let Some((finished, next)) = open.pop() else { break };
            // An element at the depth limit stays empty: its children became its siblings.
            if open.len() < MAX_DEPTH {
                nodes[finished].end = nodes.len() as u32;
            }
            current = linked(next);
            continue;
        };
        let node = arena.node(id);
        current = linked(node.next);
        let tag = node.tag;
        if matches!(tag, Tag::Template | Tag::SuspenseStart | Tag::SuspenseEnd) {
            continue;
        }
        let parent =
            open[..open.len().min(MAX_DEPTH)].last().map_or(0, |&(parent, _)| parent as u32);
        let attributes = if tag == Tag::Text { &[] } else { &arena.attributes[node.data.range()] };
        let attribute_filter =
            attributes.iter().fold(0, |bits, (name, _)| bits | name.filter_bit());
        let end = nodes.len() as u32 + 1;
        nodes.push(Node { tag, attribute_filter, parent, end, data: node.data });
        if node.first_child != NONE {
            open.push((nodes.len() - 1, node.next));
            current = Some(node.first_child);
        }
    }
    Tree { nodes, text: arena.text, attributes: arena.attributes, was_cut }
}
