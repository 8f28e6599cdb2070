//! The parsed page as one array in document order. A node's descendants are the ids from its own
//! up to its `end`, so most passes are plain loops and sums over a subtree are two look-ups.

use crate::dom::names::{Attr, Tag};
use std::ops::Range;

/// A node's place in document order.
pub type NodeId = usize;

/// The document's own node, which comes before all others.
pub const ROOT: NodeId = 0;

/// No node lies deeper, which makes recursion over the tree safe.
pub const MAX_DEPTH: usize = 320;

/// A range of `u32`s, which takes half the memory of a `Range<usize>`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An element or a text.
pub struct Node {
    pub tag: Tag,
    /// The [`Attr::filter_bit`] of each of its attributes. Most look-ups are for an attribute that
    /// the element lacks, and this answers nearly all of those.
    pub attribute_filter: u16,
    pub parent: u32,
    pub end: u32,
    /// A text node's bytes in `text`, or an element's entries in `attributes`.
    pub data: Span,
}

/// A parsed page.
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// What all texts and attribute values point into.
    pub(crate) text: String,
    pub(crate) attributes: Vec<(Attr, Span)>,
    /// The page had more nodes than the limit, and its end is missing.
    pub(crate) was_cut: bool,
}

impl Tree {
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn tag(&self, id: NodeId) -> Tag {
        self.nodes[id].tag
    }

    /// Returns a node's parent. The root is its own parent.
    pub(crate) fn parent(&self, id: NodeId) -> NodeId {
        self.nodes[id].parent as usize
    }

    /// Returns the first node after this one's descendants.
    pub(crate) fn end(&self, id: NodeId) -> NodeId {
        self.nodes[id].end as usize
    }

    /// The node and its descendants.
    pub(crate) fn subtree(&self, id: NodeId) -> Range<NodeId> {
        id..self.end(id)
    }

    /// Returns a text node's text, and an empty string for an element.
    #[inline(always)]
    pub(crate) fn text(&self, id: NodeId) -> &str {
        let node = &self.nodes[id];
        if node.tag == Tag::Text { &self.text[node.data.range()] } else { "" }
    }

    /// Whether it is a text with more than white space.
    pub(crate) fn has_text(&self, id: NodeId) -> bool {
        // Nearly all white space is ASCII, which is far quicker to skip.
        self.text(id).trim_ascii_start().chars().any(|c| !c.is_whitespace())
    }

    pub(crate) fn attrs(&self, id: NodeId) -> impl Iterator<Item = (Attr, &str)> {
        self.entries(id).iter().map(|(name, value)| (*name, &self.text[value.range()]))
    }

    #[inline(always)]
    pub(crate) fn attr(&self, id: NodeId, name: Attr) -> Option<&str> {
        let may_have = self.nodes[id].attribute_filter & name.filter_bit() != 0;
        if may_have { self.find_attr(id, name) } else { None }
    }

    #[inline(never)]
    fn find_attr(&self, id: NodeId, name: Attr) -> Option<&str> {
        let (_, value) = self.entries(id).iter().find(|(key, _)| *key == name)?;
        Some(&self.text[value.range()])
    }

    fn entries(&self, id: NodeId) -> &[(Attr, Span)] {
        let node = &self.nodes[id];
        if node.tag == Tag::Text { &[] } else { &self.attributes[node.data.range()] }
    }

    pub(crate) fn attr_is(&self, id: NodeId, name: Attr, value: &str) -> bool {
        self.attr(id, name).is_some_and(|actual| actual.trim_ascii().eq_ignore_ascii_case(value))
    }

    pub(crate) fn classes(&self, id: NodeId) -> impl Iterator<Item = &str> {
        self.attr(id, Attr::Class).unwrap_or("").split_ascii_whitespace()
    }

    /// The names that a fragment can give to reach an element.
    pub(crate) fn anchors(&self, id: NodeId) -> impl Iterator<Item = &str> {
        let is_link = self.tag(id) == Tag::A;
        let is_anchor = move |name| name == Attr::Id || (name == Attr::Name && is_link);
        self.attrs(id).filter_map(move |(name, value)| is_anchor(name).then_some(value))
    }

    pub(crate) fn has_class(&self, id: NodeId, name: &str) -> bool {
        self.classes(id).any(|class| class == name)
    }

    /// Whether a part of a class name, between its hyphens or other signs, is one of `words`.
    pub(crate) fn has_class_word(&self, id: NodeId, words: &[&str]) -> bool {
        let Some(classes) = self.attr(id, Attr::Class) else { return false };
        let mut own = classes.split(|c: char| !c.is_alphabetic());
        own.any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
    }

    /// The value of a property in the `style` attribute.
    pub(crate) fn style(&self, id: NodeId, property: &str) -> Option<&str> {
        let style = self.attr(id, Attr::Style)?;
        let follows_property = |&colon: &usize| {
            let before = style.as_bytes()[..colon].trim_ascii_end();
            let (earlier, name) = before.split_at(before.len().saturating_sub(property.len()));
            name.eq_ignore_ascii_case(property.as_bytes())
                && matches!(earlier.trim_ascii_end(), [] | [.., b';'])
        };
        // The last declaration wins.
        let colon = memchr::memrchr_iter(b':', style.as_bytes()).find(follows_property)?;
        style[colon + 1..].split([';', '!']).next().map(str::trim_ascii)
    }

    /// The sibling just before a node.
    pub(crate) fn previous(&self, id: NodeId) -> Option<NodeId> {
        let parent = self.parent(id);
        let before = self.lineage(id.checked_sub(1)?).take_while(|&node| node != parent);
        before.last()
    }

    /// The sibling element just before a node, with at most white space between them.
    pub(crate) fn previous_element(&self, id: NodeId) -> Option<NodeId> {
        let previous = self.previous(id)?;
        let previous = if self.is_blank(previous) { self.previous(previous)? } else { previous };
        (self.tag(previous) != Tag::Text).then_some(previous)
    }

    /// Whether it is a text of white space only.
    pub(crate) fn is_blank(&self, id: NodeId) -> bool {
        self.tag(id) == Tag::Text && !self.has_text(id)
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.siblings_from(id + 1, id)
    }

    pub(crate) fn child_elements(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(id).filter(|&child| self.tag(child) != Tag::Text)
    }

    pub(crate) fn next_element(&self, id: NodeId) -> Option<NodeId> {
        self.siblings_from(self.end(id), self.parent(id)).find(|&next| self.tag(next) != Tag::Text)
    }

    fn siblings_from(&self, first: NodeId, parent: NodeId) -> impl Iterator<Item = NodeId> {
        let inside = move |id| (id < self.end(parent)).then_some(id);
        std::iter::successors(inside(first), move |&id| inside(self.end(id)))
    }

    /// Returns the node, its parent and so on up to the root.
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self.parent(id)))
    }

    /// The nodes of a subtree that have this tag.
    pub(crate) fn all(&self, id: NodeId, tag: Tag) -> impl Iterator<Item = NodeId> {
        self.subtree(id).filter(move |&node| self.tag(node) == tag)
    }

    /// All text in a subtree, hidden or not.
    pub(crate) fn raw_text(&self, id: NodeId) -> String {
        self.subtree(id).map(|node| self.text(node)).collect()
    }
}
