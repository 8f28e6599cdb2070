//! Lets `html5ever` build into the arena.

use super::arena::{Arena, DOCUMENT, Id, NONE};
use crate::html::names::Tag;
use crate::html::tree::Span;
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{Attribute, ExpandedName, LocalName, Namespace, QualName, local_name, ns};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};

/// Carries its name, which the tree builder reads far more often than anything else.
#[derive(Clone)]
pub struct Handle {
    id: Id,
    ns: Namespace,
    local: LocalName,
}

impl Handle {
    fn unnamed(id: Id) -> Self {
        Self { id, ns: ns!(), local: local_name!("") }
    }
}

pub struct Sink {
    pub arena: RefCell<Arena>,
    /// The start tag that the tree builder is working on.
    announced: RefCell<(LocalName, Tag, Span)>,
    /// The attributes of each `<a>`. The tree builder reopens unclosed links, and each copy must
    /// keep its target, so a link carries its index here as its one attribute.
    links: RefCell<Vec<Span>>,
    new_depth: Cell<usize>,
}

impl Sink {
    pub fn new(arena: Arena) -> Self {
        Self {
            arena: RefCell::new(arena),
            announced: RefCell::new((local_name!(""), Tag::Other, Span::default())),
            links: RefCell::default(),
            new_depth: Cell::new(0),
        }
    }

    /// Returns the attributes to send with the tag.
    pub fn announce(&self, name: &LocalName, tag: Tag, attributes: Span) -> Vec<Attribute> {
        self.announced.replace((name.clone(), tag, attributes));
        self.new_depth.set(0);
        if tag != Tag::A {
            return Vec::new();
        }
        let mut links = self.links.borrow_mut();
        let value = links.len().to_string().into();
        links.push(attributes);
        vec![Attribute { name: QualName::new(None, ns!(), local_name!("id")), value }]
    }

    /// The depth of the element that the announced tag made, or 0 if it made none.
    pub fn take_new_depth(&self) -> usize {
        self.new_depth.take()
    }

    fn insert(&self, parent: Id, before: Id, child: NodeOrText<Handle>) {
        let mut arena = self.arena.borrow_mut();
        match child {
            NodeOrText::AppendText(text) => arena.insert_text(parent, before, &text),
            NodeOrText::AppendNode(Handle { id, .. }) => {
                arena.insert(parent, before, id);
                self.new_depth.set(arena.node(id).depth.into());
            }
        }
    }
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a> = ExpandedName<'a>;

    fn get_document(&self) -> Handle {
        Handle::unnamed(DOCUMENT)
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> ExpandedName<'a> {
        ExpandedName { ns: &target.ns, local: &target.local }
    }

    fn create_element(&self, name: QualName, attrs: Vec<Attribute>, _: ElementFlags) -> Handle {
        let link = attrs.first().and_then(|index| index.value.parse::<usize>().ok());
        let (tag, attributes) = match (link, &*self.announced.borrow()) {
            (Some(index), _) => (Tag::A, self.links.borrow()[index]),
            (None, (announced, tag, attributes)) if *announced == name.local => (*tag, *attributes),
            _ => (Tag::from_name(name.local.as_bytes()), Span::default()),
        };
        let id = self.arena.borrow_mut().create(tag, attributes);
        Handle { id, ns: name.ns, local: name.local }
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        Handle::unnamed(self.arena.borrow_mut().create(self.announced.borrow().1, Span::default()))
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Handle {
        unreachable!("only XML has processing instructions")
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.insert(parent.id, NONE, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append_based_on_parent_node(sibling, sibling, child);
    }

    fn append_based_on_parent_node(
        &self,
        table: &Handle,
        above: &Handle,
        child: NodeOrText<Handle>,
    ) {
        let parent = self.arena.borrow().parent(table.id);
        match parent {
            Some(parent) => self.insert(parent, table.id, child),
            None => self.insert(above.id, NONE, child),
        }
    }

    fn get_template_contents(&self, template: &Handle) -> Handle {
        template.clone()
    }

    fn same_node(&self, x: &Handle, y: &Handle) -> bool {
        x.id == y.id
    }

    fn add_attrs_if_missing(&self, target: &Handle, _: Vec<Attribute>) {
        let mut arena = self.arena.borrow_mut();
        let data = &mut arena.node_mut(target.id).data;
        if data.range().is_empty() {
            *data = self.announced.borrow().2;
        }
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.arena.borrow_mut().detach(target.id);
    }

    fn reparent_children(&self, from: &Handle, to: &Handle) {
        self.arena.borrow_mut().move_children(from.id, to.id, NONE);
    }

    fn finish(self) {}
    fn parse_error(&self, _: Cow<'static, str>) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
}
