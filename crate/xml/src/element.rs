//! Walks the tree.

use crate::tree::{Node, NodeKind, Xml};
use quick_xml::events::attributes::Attributes;
use std::borrow::Cow;
use std::str::FromStr;

/// An element of a tree.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    xml: &'a Xml,
    index: usize,
}

/// A child of an element.
pub enum Content<'a> {
    /// An element.
    Element(Element<'a>),
    /// A text, with its character references resolved.
    Text(Cow<'a, str>),
}

impl Xml {
    /// The first element, if there is any.
    pub fn root(&self) -> Option<Element<'_>> {
        (0..self.nodes.len()).find_map(|index| self.element(index))
    }

    fn element(&self, index: usize) -> Option<Element<'_>> {
        (self.nodes[index].kind == NodeKind::Element).then_some(Element { xml: self, index })
    }

    fn own_text(&self, index: usize) -> &str {
        let own = &self.nodes[index].own;
        &self.text[own.start as usize..own.end as usize]
    }

    fn content(&self, index: usize) -> Content<'_> {
        match self.nodes[index].kind {
            NodeKind::Element => Content::Element(Element { xml: self, index }),
            NodeKind::Text => Content::Text(unescaped(self.own_text(index))),
            NodeKind::CData => Content::Text(self.own_text(index).into()),
        }
    }
}

/// Files use HTML's entities without declaring them. These rules leave a URL's `&copy=1` alone.
fn unescaped(text: &str) -> Cow<'_, str> {
    htmlize::unescape_attribute(text)
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.xml.nodes[self.index]
    }

    /// Its name without the prefix.
    pub fn name(self) -> &'a str {
        let node = self.node();
        &self.xml.own_text(self.index)[node.prefix_bytes.into()..node.name_bytes.into()]
    }

    /// The prefix of its name, which is empty if there is none.
    pub fn prefix(self) -> &'a str {
        &self.xml.own_text(self.index)[..self.node().prefix_bytes.saturating_sub(1).into()]
    }

    /// The name of each attribute with its prefix, and its value as it is written.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let mut all =
            Attributes::html(self.xml.own_text(self.index), self.node().name_bytes.into());
        all.with_checks(false);
        all.map_while(Result::ok).map(|attribute| (attribute.key.0, attribute.value))
    }

    /// The value of the first attribute with this name after any prefix.
    pub fn attr(self, name: &str) -> Option<Cow<'a, str>> {
        self.attr_where(name, |prefix| prefix.is_empty() || prefix.ends_with(':'))
    }

    /// Like [`attr`](Self::attr), but only with a prefix, which tells `r:id` from `id`.
    pub fn prefixed_attr(self, name: &str) -> Option<Cow<'a, str>> {
        self.attr_where(name, |prefix| prefix.ends_with(':'))
    }

    fn attr_where(self, name: &str, fits: fn(&str) -> bool) -> Option<Cow<'a, str>> {
        let is_wanted = |prefix| fits(prefix) && prefix != "xmlns:";
        let found =
            self.attributes().find(|(key, _)| key.strip_suffix(name).is_some_and(is_wanted));
        match found?.1 {
            Cow::Borrowed(value) => Some(unescaped(value)),
            Cow::Owned(value) => Some(unescaped(&value).into_owned().into()),
        }
    }

    /// Whether an attribute has one of these values.
    pub fn attr_is(self, name: &str, values: &[&str]) -> bool {
        self.attr(name).is_some_and(|value| values.contains(&&*value))
    }

    /// The value of an attribute, if it is a number of this type.
    pub fn number<T: FromStr>(self, name: &str) -> Option<T> {
        self.attr(name)?.trim().parse().ok()
    }

    fn child_indices(self) -> impl Iterator<Item = usize> + Clone + 'a {
        let inside = move |index: usize| (index < self.node().next as usize).then_some(index);
        let following = move |&index: &usize| inside(self.xml.nodes[index].next as usize);
        std::iter::successors(inside(self.index + 1), following)
    }

    /// Its elements and texts, in order.
    pub fn contents(self) -> impl Iterator<Item = Content<'a>> {
        self.child_indices().map(move |index| self.xml.content(index))
    }

    /// Its elements, in order.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.child_indices().filter_map(move |index| self.xml.element(index))
    }

    /// Its children with this name.
    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    /// Its first child with this name.
    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// The element that these names lead to, each being a child of the one before.
    pub fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |element, name| element.child(name))
    }

    /// The elements at any depth inside it, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.node().next as usize).filter_map(move |index| self.xml.element(index))
    }

    /// The elements with this name at any depth inside it.
    pub fn find_all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |element| element.name() == name)
    }

    /// The first element with this name at any depth inside it.
    pub fn find(self, name: &'static str) -> Option<Self> {
        self.find_all(name).next()
    }

    /// All the text inside it.
    pub fn text(self) -> Cow<'a, str> {
        let mut joined = Cow::from("");
        for index in self.index + 1..self.node().next as usize {
            match self.xml.content(index) {
                Content::Text(text) if joined.is_empty() => joined = text,
                Content::Text(text) => joined.to_mut().push_str(&text),
                Content::Element(_) => {}
            }
        }
        joined
    }

    /// What stands between its tags, as it is written.
    pub fn inner_source(self) -> &'a str {
        let node = self.node();
        self.xml.text.get(node.own.end as usize + 1..node.content_end as usize).unwrap_or("")
    }
}

#[cfg(test)]
mod tests {
    use crate::{Fault, Xml};

    #[test]
    fn names_attributes_and_texts_are_found_without_their_prefixes() {
        let source = "\u{feff}<?xml version='1.0'?><w:a xmlns:id='n' id='1' r:id='2&amp;'>x &lt; y & \
            z<w:b/><![CDATA[&lt;]]><c>&eacute;</c></w:a>";
        let xml = Xml::parse(source.into());
        let root = xml.root().unwrap();
        assert_eq!((root.prefix(), root.name(), xml.fault), ("w", "a", None));
        assert_eq!((root.number("id"), root.prefixed_attr("id").unwrap()), (Some(1), "2&".into()));
        assert_eq!(root.text(), "x < y & z&lt;é");
        assert_eq!(root.children().map(|child| child.name()).collect::<Vec<_>>(), ["b", "c"]);
        assert_eq!(root.child("c").unwrap().inner_source(), "&eacute;");
    }

    #[test]
    fn a_faulty_text_gives_what_came_before_the_fault() {
        let xml = Xml::parse("<a><b>1 < 2<br></b></i><b>two</b><b x='".into());
        let texts: Vec<_> = xml.root().unwrap().all("b").map(|element| element.text()).collect();
        assert_eq!(
            (texts, xml.fault),
            (vec!["1 < 2".into(), "two".into()], Some(Fault::Malformed))
        );
    }

    #[test]
    fn declared_entities_are_not_expanded() {
        let xml = Xml::parse("<!DOCTYPE a [<!ENTITY big 'many'>]><a>&big;</a>".into());
        assert_eq!(xml.root().unwrap().text(), "&big;");
    }
}
