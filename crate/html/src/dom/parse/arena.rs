//! The tree while it is being built: linked, because parsing moves nodes about.

use super::MAX_NODES;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::Span;

/// A node's place in the order of creation.
pub type Id = u32;

/// The document is nobody's child or sibling, so its id also serves as "none" in those links.
pub const DOCUMENT: Id = 0;
pub const NONE: Id = 0;
const DETACHED: Id = Id::MAX;

/// Room for the nodes that have no tag of their own, such as the document's.
const SPARE_NODES: usize = 16;

/// A node with its links to its neighbours.
pub struct Linked {
    pub tag: Tag,
    pub parent: Id,
    pub first_child: Id,
    last_child: Id,
    previous: Id,
    pub next: Id,
    pub data: Span,
}

/// All nodes that have been created, attached or not.
pub struct Arena {
    pub nodes: Vec<Linked>,
    /// The text and the attributes that the nodes point into. Both are empty until parsing ends.
    pub text: String,
    pub attributes: Vec<(Attr, Span)>,
}

impl Arena {
    pub fn new(html: &str) -> Self {
        // Few pages have more nodes than tags, and a list that grows leaves its copies in memory.
        let tags = memchr::memchr_iter(b'<', html.as_bytes()).count();
        let mut arena = Self {
            nodes: Vec::with_capacity(tags.min(MAX_NODES) + SPARE_NODES),
            text: String::new(),
            attributes: Vec::new(),
        };
        arena.create(Tag::Html, Span::default());
        arena
    }

    pub fn node(&self, id: Id) -> &Linked {
        &self.nodes[id as usize]
    }

    pub fn node_mut(&mut self, id: Id) -> &mut Linked {
        &mut self.nodes[id as usize]
    }

    pub fn attr(&self, id: Id, name: Attr) -> Option<&str> {
        let node = Some(self.node(id)).filter(|node| node.tag != Tag::Text)?;
        let (_, value) = self.attributes[node.data.range()].iter().find(|(key, _)| *key == name)?;
        Some(&self.text[value.range()])
    }

    /// Returns a text node's text, and an empty string for an element.
    pub fn text(&self, id: Id) -> &str {
        let node = self.node(id);
        if node.tag == Tag::Text { &self.text[node.data.range()] } else { "" }
    }

    pub fn is_named(&self, id: Id, name: &str) -> bool {
        self.attr(id, Attr::ElementName).is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(linked(self.node(id).first_child), |&id| linked(self.node(id).next))
    }

    /// The descendants in document order, without those of the nodes that `is_entered` refuses.
    pub fn descendants(&self, id: Id, is_entered: impl Fn(Id) -> bool) -> Vec<Id> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(self.children(id).next()));
        while let Some(id) = waiting.pop() {
            found.push(id);
            waiting.extend(linked(self.node(id).next));
            if is_entered(id) {
                waiting.extend(self.children(id).next());
            }
        }
        found
    }

    /// Stores a text that is not in the source, and returns its place.
    pub fn add_text(&mut self, text: &str) -> Span {
        self.text += text;
        Span::new(self.text.len() - text.len(), self.text.len())
    }

    /// Sets an attribute, in place of any value that the element has for it.
    pub fn set_attr(&mut self, id: Id, name: Attr, value: &str) {
        let (first, value) = (self.attributes.len(), self.add_text(value));
        self.attributes.push((name, value));
        self.attributes.extend_from_within(self.node(id).data.range());
        self.node_mut(id).data = Span::new(first, self.attributes.len());
    }

    pub fn remove_children(&mut self, id: Id) {
        while self.node(id).first_child != NONE {
            self.detach(self.node(id).first_child);
        }
    }

    pub fn parent(&self, id: Id) -> Option<Id> {
        Some(self.node(id).parent).filter(|&parent| parent != DETACHED)
    }

    pub fn create(&mut self, tag: Tag, data: Span) -> Id {
        let (first_child, last_child, previous, next) = (NONE, NONE, NONE, NONE);
        self.nodes.push(Linked {
            tag,
            parent: DETACHED,
            first_child,
            last_child,
            previous,
            next,
            data,
        });
        self.nodes.len() as Id - 1
    }

    /// Inserts before the child `before`, or last if that is `NONE`.
    pub fn insert(&mut self, parent: Id, before: Id, id: Id) {
        self.detach(id);
        let previous = self.previous_of(parent, before);
        self.node_mut(id).parent = parent;
        self.link(parent, previous, id);
        self.link(parent, id, before);
    }

    pub fn detach(&mut self, id: Id) {
        let &Linked { parent, previous, next, .. } = self.node(id);
        if parent != DETACHED {
            self.link(parent, previous, next);
            self.node_mut(id).parent = DETACHED;
        }
    }

    pub fn move_children(&mut self, from: Id, parent: Id, before: Id) {
        while self.node(from).first_child != NONE {
            self.insert(parent, before, self.node(from).first_child);
        }
    }

    pub fn previous_of(&self, parent: Id, before: Id) -> Id {
        if before == NONE { self.node(parent).last_child } else { self.node(before).previous }
    }

    fn link(&mut self, parent: Id, left: Id, right: Id) {
        match left {
            NONE => self.node_mut(parent).first_child = right,
            _ => self.node_mut(left).next = right,
        }
        match right {
            NONE => self.node_mut(parent).last_child = left,
            _ => self.node_mut(right).previous = left,
        }
    }
}

/// Turns a link between nodes into `None` where it leads to no node.
pub fn linked(id: Id) -> Option<Id> {
    (id != NONE).then_some(id)
}
