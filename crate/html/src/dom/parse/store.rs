//! Holds a page's text and attribute values as places in its source, so that few are copied.

use crate::dom::names::Attr;
use crate::dom::tree::Span;
use htmlize::Context;
use smartfetch_document::text::without_controls;
use std::ops::Range;

/// Adjacent texts are joined only while the first is this short, since each join copies it.
const MAX_MOVED_BYTES: usize = 64;

/// The source, and the strings that were made from it.
pub struct Store<'a> {
    pub source: &'a str,
    /// Strings that differ from the source. Their places count on from its end.
    rewritten: String,
    pub attributes: Vec<(Attr, Span)>,
}

impl<'a> Store<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, rewritten: String::new(), attributes: Vec::with_capacity(source.len() / 64) }
    }

    pub fn get(&self, span: Span) -> &str {
        match (span.start as usize).checked_sub(self.source.len()) {
            Some(start) => &self.rewritten[start..][..span.range().len()],
            None => &self.source[span.range()],
        }
    }

    pub fn value(&self, attributes: Span, name: Attr) -> Option<&str> {
        let (_, value) =
            self.attributes[attributes.range()].iter().find(|(key, _)| *key == name)?;
        Some(self.get(*value))
    }

    /// A part of the source with its character references resolved.
    pub fn unescaped(&mut self, range: Range<usize>, context: Context) -> Span {
        self.add(&without_controls(&htmlize::unescape_in(&self.source[range], context)))
    }

    pub fn add(&mut self, text: &str) -> Span {
        let start = self.end();
        self.rewritten += text;
        Span::new(start, self.end())
    }

    /// Joins two texts into one, or returns `None` if the first is too long to copy.
    pub fn joined(&mut self, first: Span, second: Span) -> Option<Span> {
        let is_short = first.range().len() <= MAX_MOVED_BYTES;
        is_short.then(|| self.add(&[self.get(first), self.get(second)].concat()))
    }

    /// Returns the one string that all spans point into, and the attributes.
    pub fn finish(self) -> (String, Vec<(Attr, Span)>) {
        ([self.source, &self.rewritten].concat(), self.attributes)
    }

    fn end(&self) -> usize {
        self.source.len() + self.rewritten.len()
    }
}
