//! Cuts a page into the units that are kept or dropped: runs of inline content, whole code blocks
//! and whole tables of data.

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::vocabulary::Hints;
use crate::{Page, Role};
use std::ops::Range;

/// A run of inline content, a code block or a table of data.
pub struct Block {
    /// The innermost block-level element around the content.
    pub owner: NodeId,
    /// The first node of the content, and the first node after it.
    pub start: NodeId,
    pub end: NodeId,
    pub words: u32,
    pub link_words: u32,
    pub bytes: u32,
    pub is_furniture: bool,
    /// The hints of the owner and all its ancestors.
    pub inherited: Hints,
}

impl Block {
    pub fn nodes(&self) -> Range<NodeId> {
        self.start..self.end
    }
}

/// Cuts the visible content into blocks, in document order.
#[inline(never)]
pub fn segment(page: &Page) -> Vec<Block> {
    let (tree, measures) = (&page.tree, &page.measures);
    let mut blocks: Vec<Block> = Vec::new();
    let mut inherited = vec![Hints::empty(); tree.len()];
    let (mut furniture_end, mut unit_end, mut is_open) = (0, 0, false);
    for id in page.visible(0..tree.len()) {
        let (tag, role) = (tree.tag(id), page.role(id));
        if role == Role::Furniture {
            furniture_end = furniture_end.max(tree.end(id));
        }
        if tag != Tag::Text {
            inherited[id] = inherited[tree.parent(id)] | page.naming.hints(id);
        }
        let is_whole = matches!(role, Role::Code | Role::Grid);
        if id >= unit_end {
            is_open &= !(tag.is_block() || is_whole);
            let has_content = match tag {
                Tag::Text => tree.has_text(id),
                Tag::Img => tree.attr(id, Attr::Alt).is_some_and(|alt| !alt.trim().is_empty()),
                _ => is_whole || role.is_opaque(),
            };
            if !has_content {
                continue;
            }
            let owner = if is_whole { id } else { measures.owner(id) };
            let is_furniture = id < furniture_end;
            // A button inside a sentence does not split it.
            if !(is_open
                && blocks.last().is_some_and(|last| {
                    last.owner == owner && (is_furniture || !last.is_furniture)
                }))
            {
                let inherited = inherited[owner];
                blocks.push(Block {
                    owner,
                    start: id,
                    end: id,
                    words: 0,
                    link_words: 0,
                    bytes: 0,
                    is_furniture,
                    inherited,
                });
            }
            (is_open, unit_end) = (!is_whole, tree.end(id));
        }
        let block = blocks.last_mut().expect("content has opened a block");
        block.end = unit_end;
        if tag == Tag::Text && (block.is_furniture || id >= furniture_end) {
            block.words += measures.words(id);
            block.link_words += measures.link_words(id);
            block.bytes += tree.text(id).trim_ascii().len() as u32;
        }
    }
    blocks
}
