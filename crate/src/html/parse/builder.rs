//! Feeds `html5ever`'s tree builder, and keeps a hostile page from making it slow or large.
//!
//! Attributes go round the tree builder, not through it. That saves their copies, and makes all
//! unclosed `<b>` look alike, so that the standard's limit of three reopened copies applies.

use super::arena::Arena;
use super::sink::{Handle, Sink};
use crate::document::text::without_controls;
use crate::html::names::{Attr, Tag};
use crate::html::tree::{MAX_DEPTH, Span};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{self, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{LocalName, local_name};
use html5gum::State;
use rustc_hash::FxHashMap;

/// About 100 MB of memory while the page is converted.
const MAX_NODES: usize = 1_000_000;

/// Past this depth wrappers are closed at once, which leaves room for tables, lists and code.
const MAX_WRAPPER_DEPTH: usize = MAX_DEPTH - 64;

/// Interning is slow, and real pages have a few dozen names of their own.
const MAX_OTHER_NAMES: usize = 512;

pub struct StartTag<'a> {
    pub tag: Tag,
    pub name: &'a [u8],
    pub attributes: Span,
    pub is_self_closing: bool,
}

pub struct Builder {
    tree_builder: TreeBuilder<Handle, Sink>,
    pub attributes: Vec<(Attr, Span)>,
    values: Vec<u8>,
    known_names: Vec<LocalName>,
    other_names: FxHashMap<Vec<u8>, LocalName>,
    /// For each tag, how many elements were closed early and still have an end tag coming.
    closed_early: [u32; 256],
}

impl Builder {
    pub fn new(html_bytes: usize) -> Self {
        // With scripting off, `<noscript>` holds elements: some forums put the whole thread there.
        let options = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
        Self {
            tree_builder: TreeBuilder::new(Sink::new(Arena::new(html_bytes)), options),
            attributes: Vec::with_capacity(html_bytes / 64),
            values: Vec::with_capacity(html_bytes / 3),
            known_names: Tag::NAMED.iter().map(|tag| tag.name().into()).collect(),
            other_names: FxHashMap::default(),
            closed_early: [0; 256],
        }
    }

    pub fn start_attribute(&mut self, name: Attr) {
        self.attributes.push((name, Span::new(self.values.len(), self.values.len())));
    }

    pub fn extend_attribute(&mut self, piece: &[u8]) {
        self.values.extend_from_slice(piece);
        if let Some((_, value)) = self.attributes.last_mut() {
            value.end = self.values.len() as u32;
        }
    }

    pub fn value(&self, attributes: Span, name: Attr) -> Option<&[u8]> {
        let (_, value) =
            self.attributes[attributes.range()].iter().find(|(key, _)| *key == name)?;
        Some(&self.values[value.range()])
    }

    /// Returns the tokenizer's next state, if the element holds raw text.
    pub fn start(&mut self, start: &StartTag) -> Option<State> {
        let name = self.intern(start.tag, start.name);
        let attrs = self.tree_builder.sink.announce(&name, start.tag, start.attributes);
        let token = tokenizer::Tag {
            attrs,
            self_closing: start.is_self_closing,
            ..bare(TagKind::StartTag, name)
        };
        match self.send(Token::TagToken(token)) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            _ => {
                self.limit_depth(start);
                None
            }
        }
    }

    /// The tree builder searches its open elements for most tags, so depth makes it quadratic.
    fn limit_depth(&mut self, &StartTag { tag, name, .. }: &StartTag) {
        let depth = self.tree_builder.sink.take_new_depth();
        if depth <= MAX_WRAPPER_DEPTH || matches!(tag, Tag::Br | Tag::Hr | Tag::Img | Tag::Input) {
            return;
        }
        let is_wrapper =
            matches!(tag, Tag::Div | Tag::Span | Tag::Font | Tag::Section | Tag::Other);
        if is_wrapper || depth >= MAX_DEPTH - 1 {
            self.close(tag, name);
            self.closed_early[tag as usize] += 1;
        }
    }

    pub fn end(&mut self, tag: Tag, name: &[u8]) {
        if self.closed_early[tag as usize] == 0 {
            return self.close(tag, name);
        }
        self.closed_early[tag as usize] -= 1;
        if tag.is_block() {
            self.text(b" ");
        }
    }

    fn close(&mut self, tag: Tag, name: &[u8]) {
        let token = bare(TagKind::EndTag, self.intern(tag, name));
        let _ = self.send(Token::TagToken(token));
    }

    pub fn text(&mut self, bytes: &[u8]) {
        let text = str::from_utf8(bytes).expect("tags split text between characters");
        // A form feed is white space in HTML, and removing it would join two words.
        let text = match without_controls(text) {
            cleaned if cleaned.len() == text.len() => cleaned,
            _ => without_controls(&text.replace('\x0c', " ")).into_owned().into(),
        };
        let _ = self.send(Token::CharacterTokens(text.as_ref().into()));
    }

    pub fn marker(&mut self, marker: Tag) {
        self.tree_builder.sink.announce(&local_name!(""), marker, Span::default());
        let _ = self.send(Token::CommentToken("".into()));
    }

    pub fn is_full(&self) -> bool {
        self.tree_builder.sink.arena.borrow().nodes.len() >= MAX_NODES
    }

    pub fn is_in_foreign_content(&self) -> bool {
        self.tree_builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    pub fn finish(self) -> Arena {
        let _ = self.send(Token::EOFToken);
        let mut arena = self.tree_builder.sink.arena.into_inner();
        arena.attributes = self.attributes;
        arena.values = String::from_utf8(self.values).expect("values are whole characters");
        arena
    }

    fn send(&self, token: Token) -> TokenSinkResult<Handle> {
        self.tree_builder.process_token(token, 1)
    }

    fn intern(&mut self, tag: Tag, name: &[u8]) -> LocalName {
        if let Some(known) =
            self.known_names.get(tag as usize).or_else(|| self.other_names.get(name))
        {
            return known.clone();
        }
        if self.other_names.len() == MAX_OTHER_NAMES {
            return LocalName::from("x-other");
        }
        let interned = LocalName::from(String::from_utf8_lossy(name));
        self.other_names.insert(name.to_vec(), interned.clone());
        interned
    }
}

fn bare(kind: TagKind, name: LocalName) -> tokenizer::Tag {
    tokenizer::Tag {
        kind,
        name,
        self_closing: false,
        attrs: Vec::new(),
        had_duplicate_attributes: false,
    }
}
