//! The stack of open elements.

use super::arena::Id;
use super::elements::Category;
use crate::dom::names::Tag;
use crate::dom::tree::Span;

/// An element that waits for its end tag.
#[derive(Clone, Copy)]
pub struct Element {
    pub id: Id,
    pub tag: Tag,
    pub category: Category,
    pub name: Span,
}

/// The open elements, from the outside in. Never empty: `<body>` stays open.
pub struct OpenElements {
    stack: Vec<Element>,
    /// For each tag, how many elements are open, so that most searches of the stack can be skipped.
    counts: [u16; 256],
}

impl OpenElements {
    pub fn new(body: Element) -> Self {
        Self { stack: vec![body], counts: [0; 256] }
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    pub fn at(&self, level: usize) -> Element {
        self.stack[level]
    }

    pub fn current(&self) -> Element {
        self.at(self.depth() - 1)
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.counts[tag as usize] > 0
    }

    pub fn push(&mut self, element: Element) {
        self.counts[element.tag as usize] += 1;
        self.stack.push(element);
    }

    /// Closes the element at `level` and all inside it.
    pub fn close_from(&mut self, level: usize) {
        for element in self.stack.drain(level..) {
            self.counts[element.tag as usize] -= 1;
        }
    }

    pub fn close_current(&mut self) {
        self.close_from(self.depth() - 1);
    }

    /// Closes the element at `level`, and leaves those inside it open.
    pub fn remove(&mut self, level: usize) {
        self.counts[self.stack.remove(level).tag as usize] -= 1;
    }

    /// The level of the innermost element that `is_wanted`, unless a `barrier` comes first.
    pub fn find(&self, barrier: Category, is_wanted: impl Fn(&Element) -> bool) -> Option<usize> {
        let stops = |element: &Element| is_wanted(element) || element.category.intersects(barrier);
        self.stack
            .iter()
            .rposition(stops)
            .filter(|&level| level > 0 && is_wanted(&self.stack[level]))
    }

    pub fn find_tag(&self, tag: Tag, barrier: Category) -> Option<usize> {
        self.has(tag).then(|| self.find(barrier, |element| element.tag == tag))?
    }

    /// Closes the innermost element with this tag, and returns whether there was one.
    pub fn close_tag(&mut self, tag: Tag, barrier: Category) -> bool {
        self.find_tag(tag, barrier).map(|level| self.close_from(level)).is_some()
    }
}
