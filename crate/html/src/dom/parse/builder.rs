//! Builds the tree from tokens, closing what authors leave open.
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>

use super::arena::{Arena, DOCUMENT, Id, NONE};
use super::elements::{Category, category, is_integration_point, leaves_foreign_content};
use super::embedded::is_embedding_script;
use super::open::{Element, OpenElements};
use super::store::Store;
use super::tables::{holds_no_text, is_table_part};
use super::tokens::{Markup, TagToken, Tokenizer};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{MAX_DEPTH, Span};
use htmlize::Context;

/// A `<div>` or similar wrapper deeper than this is closed at once, which leaves depth for the
/// tables, lists and code inside it.
const MAX_WRAPPER_DEPTH: usize = MAX_DEPTH - 64;

/// The standard's limit on the blocks that one end tag moves out of its formatting element.
const MAX_ADOPTIONS: usize = 8;

const PARAGRAPH_SCOPE: Category = Category::SCOPE.union(Category::BUTTON);

/// The state of tree construction.
pub struct Builder<'a> {
    pub store: Store<'a>,
    pub arena: Arena,
    pub(super) open: OpenElements,
    /// Whether the page is XHTML, where `<script/>` is a whole element.
    is_xml: bool,
    follows_block_tag: bool,
    awaits_form_end: bool,
    /// For each tag, how many elements were closed early and still have an end tag coming.
    closed_early: [u32; 256],
}

impl<'a> Builder<'a> {
    pub fn new(store: Store<'a>) -> Self {
        let mut arena = Arena::new(store.source);
        let id = arena.create(Tag::Body, Span::default());
        arena.insert(DOCUMENT, NONE, id);
        let body =
            Element { id, tag: Tag::Body, category: category(Tag::Body), name: Span::default() };
        Self {
            is_xml: store.source.starts_with("<?xml"),
            store,
            arena,
            open: OpenElements::new(body),
            follows_block_tag: true,
            awaits_form_end: false,
            closed_early: [0; 256],
        }
    }

    pub fn add(&mut self, text: Span, markup: Markup, tokenizer: &mut Tokenizer) {
        let is_block_tag =
            matches!(markup, Markup::Start(token) | Markup::End(token) if token.tag.is_block());
        let is_between_blocks =
            std::mem::replace(&mut self.follows_block_tag, is_block_tag) && is_block_tag;
        if !text.range().is_empty() && !self.is_indentation(text, is_between_blocks) {
            self.text(text);
        }
        match markup {
            Markup::Start(token) => self.start(token, tokenizer),
            Markup::End(token) => self.end(token),
            Markup::Marker(tag) => _ = self.insert(tag, Span::default()),
            Markup::Nothing => {}
        }
        let current = self.open.current();
        let holds_html = current.tag == Tag::Other && current.category.contains(Category::SCOPE);
        tokenizer.allows_cdata = holds_html || self.is_in_foreign_content();
    }

    pub fn finish(mut self) -> Arena {
        (self.arena.text, self.arena.attributes) = self.store.finish();
        self.arena
    }

    /// Whether a text is white space that only lays out the source. Dropping it saves a third of
    /// many pages' nodes.
    fn is_indentation(&self, text: Span, is_between_blocks: bool) -> bool {
        let is_in_code =
            || [Tag::Pre, Tag::Code, Tag::Listing].iter().any(|&tag| self.open.has(tag));
        (holds_no_text(self.open.current().tag) || (is_between_blocks && !is_in_code()))
            && self.store.get(text).trim_ascii_start().is_empty()
    }

    fn is_in_foreign_content(&self) -> bool {
        self.open.current().category.contains(Category::FOREIGN)
    }

    fn text(&mut self, text: Span) {
        let (parent, before) = self.place_for(Tag::Text, self.open.depth() - 1);
        let previous = self.arena.node_mut(self.arena.previous_of(parent, before));
        match (previous.tag == Tag::Text).then(|| self.store.joined(previous.data, text)) {
            Some(Some(joined)) => previous.data = joined,
            _ => _ = self.insert(Tag::Text, text),
        }
    }

    fn insert(&mut self, tag: Tag, data: Span) -> Id {
        let (parent, before) = self.place_for(tag, self.open.depth() - 1);
        let id = self.arena.create(tag, data);
        self.arena.insert(parent, before, id);
        id
    }

    pub(super) fn open_element(&mut self, token: TagToken) {
        self.open_as(token, category(token.tag));
    }

    fn open_as(&mut self, TagToken { tag, name, attributes, .. }: TagToken, category: Category) {
        let id = self.insert(tag, attributes);
        // Many rules search the open elements, so unbounded depth would make parsing quadratic.
        let is_wrapper =
            matches!(tag, Tag::Div | Tag::Span | Tag::Font | Tag::Section | Tag::Other);
        let limit = if is_wrapper { MAX_WRAPPER_DEPTH } else { MAX_DEPTH - 8 };
        if self.open.depth() < limit || is_table_part(tag) {
            self.open.push(Element { id, tag, category, name });
        } else {
            self.closed_early[tag as usize] += 1;
        }
    }

    #[inline(never)]
    fn start(&mut self, token: TagToken, tokenizer: &mut Tokenizer) {
        let (tag, category) = (token.tag, category(token.tag));
        while self.is_in_foreign_content() && leaves_foreign_content(tag) {
            self.open.close_current();
        }
        if self.is_in_foreign_content() {
            return self.start_foreign(token);
        }
        match tag {
            Tag::Html | Tag::Head => return,
            Tag::Body => return self.start_body(token),
            Tag::Form if std::mem::replace(&mut self.awaits_form_end, true) => return,
            _ if is_table_part(tag) => return self.start_table_part(token),
            _ => self.close_implied_by(tag, category),
        }
        let is_empty = category.contains(Category::VOID)
            || (token.is_self_closing && (self.is_xml || category.contains(Category::FOREIGN)))
            || (tag == Tag::Form && holds_no_text(self.open.current().tag));
        if is_empty {
            self.insert(tag, token.attributes);
        } else if category.contains(Category::RAW_TEXT) {
            self.raw_text(token, tokenizer);
        } else {
            self.open_as(token, category);
            if tag.is_preformatted() {
                tokenizer.skip_newline();
            }
        }
    }

    fn start_body(&mut self, token: TagToken) {
        let attributes = &mut self.arena.node_mut(self.open.at(0).id).data;
        if attributes.range().is_empty() {
            *attributes = token.attributes;
        }
        if self.open.depth() == 2 {
            self.open.close_tag(Tag::Noscript, Category::SCOPE);
        }
    }

    fn start_foreign(&mut self, mut token: TagToken) {
        // A drawing can hold thousands of shapes. The first is enough to recognise an icon, so the
        // rest are dropped, unless they are the glyphs of a formula.
        let parent = self.arena.node(self.open.current().id);
        if token.is_self_closing
            && self.open.has(Tag::Svg)
            && parent.first_child != NONE
            && self.store.value(parent.data, Attr::MathNode).is_none()
        {
            return;
        }
        // With its HTML tag, an element such as `<tr>` would be mistaken for the real one.
        let tag = if token.tag == Tag::Annotation { token.tag } else { Tag::Other };
        if tag != token.tag {
            self.store.attributes.push((Attr::ElementName, token.name));
            token.attributes.end += 1;
        }
        let holds_html = is_integration_point(self.store.get(token.name));
        if token.is_self_closing {
            self.insert(tag, token.attributes);
        } else {
            self.open_as(
                TagToken { tag, ..token },
                if holds_html { Category::SCOPE } else { Category::FOREIGN },
            );
        }
    }

    fn close_implied_by(&mut self, tag: Tag, category: Category) {
        match tag {
            Tag::Li => _ = self.open.close_tag(Tag::Li, Category::ITEM_SCOPE),
            Tag::Dt | Tag::Dd => {
                _ = self.open.close_tag(Tag::Dt, Category::ITEM_SCOPE)
                    || self.open.close_tag(Tag::Dd, Category::ITEM_SCOPE)
            }
            Tag::Rt | Tag::Rp if matches!(self.open.current().tag, Tag::Rt | Tag::Rp) => {
                self.open.close_current()
            }
            Tag::Button | Tag::Option => _ = self.open.close_tag(tag, Category::SCOPE),
            Tag::Input | Tag::Select | Tag::Textarea => {
                _ = self.open.close_tag(Tag::Select, Category::SCOPE)
            }
            Tag::Table if self.is_between_cells() => {
                _ = self.open.close_tag(tag, Category::TABLE_SCOPE)
            }
            Tag::A => self.end_formatting(tag),
            _ => {}
        }
        if category.contains(Category::CLOSES_PARAGRAPH) {
            self.open.close_tag(Tag::P, PARAGRAPH_SCOPE);
        }
        if tag.heading_level().is_some() && self.open.current().tag.heading_level().is_some() {
            self.open.close_current();
        }
    }

    #[inline(never)]
    fn raw_text(&mut self, TagToken { tag, attributes, .. }: TagToken, tokenizer: &mut Tokenizer) {
        let range = tokenizer.raw_text(tag);
        let holds_tex = || {
            self.store
                .value(attributes, Attr::Type)
                .is_some_and(|kind| kind.starts_with("math/tex"))
        };
        let text = match tag {
            Tag::Title | Tag::Textarea => self.store.unescaped(range, Context::General),
            Tag::Xmp | Tag::Plaintext => Span::new(range.start, range.end),
            Tag::Script if holds_tex() => Span::new(range.start, range.end),
            Tag::Script
                if self.store.value(attributes, Attr::Src).is_some_and(is_embedding_script) =>
            {
                self.insert(Tag::Embed, attributes);
                return;
            }
            Tag::Iframe => {
                self.insert(tag, attributes);
                return;
            }
            _ => return,
        };
        let (element, text) = (self.insert(tag, attributes), self.arena.create(Tag::Text, text));
        self.arena.insert(element, NONE, text);
    }

    #[inline(never)]
    fn end(&mut self, token: TagToken) {
        let (tag, category) = (token.tag, category(token.tag));
        if self.closed_early[tag as usize] > 0 {
            self.closed_early[tag as usize] -= 1;
            return if tag.is_block() {
                _ = self.insert(tag, Span::default())
            };
        }
        let may_be_foreign = self.open.has(Tag::Svg) || self.open.has(Tag::Math);
        if (tag == Tag::Other || may_be_foreign) && self.end_by_name(token.name) {
            return;
        }
        match tag {
            Tag::Html | Tag::Body | Tag::Other => {}
            Tag::P if self.open.close_tag(tag, PARAGRAPH_SCOPE) => {}
            Tag::P | Tag::Br => _ = self.insert(tag, Span::default()),
            Tag::Li => _ = self.open.close_tag(tag, Category::SCOPE | Category::LIST),
            Tag::Template => _ = self.open.close_tag(tag, Category::empty()),
            Tag::Form => self.end_form(),
            _ if tag.heading_level().is_some() => {
                let heading =
                    self.open.find(Category::SCOPE, |open| open.tag.heading_level().is_some());
                heading.into_iter().for_each(|level| self.open.close_from(level));
            }
            _ if category.contains(Category::TABLE_PART) => {
                _ = self.open.close_tag(tag, Category::TABLE_SCOPE)
            }
            _ if category.contains(Category::SPECIAL) => {
                _ = self.open.close_tag(tag, Category::SCOPE)
            }
            _ if category.contains(Category::FORMATTING) => self.end_formatting(tag),
            _ => _ = self.open.close_tag(tag, Category::SPECIAL),
        }
    }

    /// Closes a custom or foreign element, and returns whether there was one.
    fn end_by_name(&mut self, name: Span) -> bool {
        let name = self.store.get(name);
        let is_named = |open: &Element| {
            open.tag == Tag::Other && self.store.get(open.name).eq_ignore_ascii_case(name)
        };
        let found = self.open.has(Tag::Other).then(|| self.open.find(Category::SPECIAL, is_named));
        found.flatten().map(|level| self.open.close_from(level)).is_some()
    }

    fn end_form(&mut self) {
        self.awaits_form_end = false;
        let Some(level) = self.open.find_tag(Tag::Form, Category::SCOPE) else { return };
        while matches!(self.open.current().tag, Tag::P | Tag::Li | Tag::Dt | Tag::Dd) {
            self.open.close_current();
        }
        self.open.remove(level);
    }

    /// In `<a><div>one</a>two`, the block moves out of the link and takes a copy of it around "one".
    /// <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>
    #[inline(never)]
    fn end_formatting(&mut self, tag: Tag) {
        let Some(level) = self.open.find_tag(tag, Category::SCOPE) else { return };
        let attributes = self.arena.node(self.open.at(level).id).data;
        let inner = (level + 1..self.open.depth()).map(|inner| self.open.at(inner));
        let blocks: Vec<Element> =
            inner.filter(|open| open.category.contains(Category::SPECIAL)).collect();
        if blocks.len() > MAX_ADOPTIONS {
            return self.open.remove(level);
        }
        self.open.close_from(level);
        for block in blocks {
            let copy = self.arena.create(tag, attributes);
            let (parent, before) = self.place_for(block.tag, self.open.depth() - 1);
            self.arena.insert(parent, before, block.id);
            self.arena.move_children(block.id, copy, NONE);
            self.arena.insert(block.id, NONE, copy);
            self.open.push(block);
        }
    }
}
