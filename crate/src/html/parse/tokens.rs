//! Collects the tokenizer's pieces into tags and text, copying only what extraction uses.

use super::TAGS_BETWEEN_HEARTBEATS;
use super::builder::{Builder, StartTag};
use crate::html::names::{Attr, Tag};
use crate::html::tree::Span;
use html5gum::{Emitter, Error, State};

#[derive(PartialEq, Eq)]
pub enum Pause {
    Heartbeat,
    TreeIsFull,
}

pub struct Tokens<'a> {
    builder: &'a mut Builder,
    text: Vec<u8>,
    /// Inside a script or style, whose text is not kept.
    discards_text: bool,
    name: Vec<u8>,
    last_start_name: Vec<u8>,
    is_end_tag: bool,
    is_self_closing: bool,
    first_attribute: usize,
    /// The name being read. It is looked up when its value starts or the attribute ends.
    attribute_name: Vec<u8>,
    keeps_value: bool,
    /// One bit for each [`Attr`] on this tag. The first of two duplicates wins.
    seen_attributes: u64,
    comment: Vec<u8>,
    tags_since_pause: usize,
    pause: Option<Pause>,
}

impl<'a> Tokens<'a> {
    pub fn new(builder: &'a mut Builder) -> Self {
        Self {
            builder,
            text: Vec::new(),
            discards_text: false,
            name: Vec::new(),
            last_start_name: Vec::new(),
            is_end_tag: false,
            is_self_closing: false,
            first_attribute: 0,
            attribute_name: Vec::new(),
            keeps_value: false,
            seen_attributes: 0,
            comment: Vec::new(),
            tags_since_pause: 0,
            pause: None,
        }
    }

    fn flush_text(&mut self) {
        if !self.text.is_empty() {
            self.builder.text(&self.text);
            self.text.clear();
        }
    }

    fn start_tag(&mut self, is_end_tag: bool) {
        self.name.clear();
        self.attribute_name.clear();
        self.is_end_tag = is_end_tag;
        self.is_self_closing = false;
        self.first_attribute = self.builder.attributes.len();
        self.seen_attributes = 0;
    }

    fn finish_attribute_name(&mut self) {
        if self.attribute_name.is_empty() {
            return;
        }
        let name = Attr::from_name(&self.attribute_name);
        self.attribute_name.clear();
        self.keeps_value = false;
        if let Some(name) = name.filter(|&name| self.seen_attributes & (1 << name as u8) == 0) {
            self.seen_attributes |= 1 << name as u8;
            self.keeps_value = true;
            self.builder.start_attribute(name);
        }
    }

    fn count_tag(&mut self) {
        self.tags_since_pause += 1;
        if self.builder.is_full() {
            self.pause = Some(Pause::TreeIsFull);
        } else if self.tags_since_pause == TAGS_BETWEEN_HEARTBEATS {
            self.tags_since_pause = 0;
            self.pause = Some(Pause::Heartbeat);
        }
    }

    fn emit_start_tag(&mut self, tag: Tag) -> Option<State> {
        if tag == Tag::Other {
            self.builder.start_attribute(Attr::ElementName);
            self.builder.extend_attribute(&self.name);
        }
        let attributes = Span::new(self.first_attribute, self.builder.attributes.len());
        let start =
            StartTag { tag, name: &self.name, attributes, is_self_closing: self.is_self_closing };
        let state = self.builder.start(&start);
        if state.is_some() {
            let holds_tex = || {
                self.builder
                    .value(attributes, Attr::Type)
                    .is_some_and(|kind| kind.starts_with(b"math/tex"))
            };
            self.discards_text =
                matches!(tag, Tag::Script | Tag::Style | Tag::Iframe) && !holds_tex();
            self.last_start_name.clone_from(&self.name);
        }
        state
    }
}

impl Emitter for Tokens<'_> {
    type Token = Pause;

    fn pop_token(&mut self) -> Option<Pause> {
        self.pause.take()
    }

    fn emit_string(&mut self, text: &[u8]) {
        if !self.discards_text {
            self.text.extend_from_slice(text);
        }
    }

    fn emit_eof(&mut self) {
        self.flush_text();
    }

    fn init_start_tag(&mut self) {
        self.start_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.start_tag(true);
    }

    fn push_tag_name(&mut self, piece: &[u8]) {
        self.name.extend_from_slice(piece);
    }

    fn set_self_closing(&mut self) {
        self.is_self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.finish_attribute_name();
    }

    fn push_attribute_name(&mut self, piece: &[u8]) {
        self.attribute_name.extend_from_slice(piece);
    }

    fn push_attribute_value(&mut self, piece: &[u8]) {
        self.finish_attribute_name();
        if self.keeps_value {
            self.builder.extend_attribute(piece);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.finish_attribute_name();
        self.flush_text();
        self.discards_text = false;
        let state = match Tag::from_name(&self.name) {
            // Icons hold thousands of these, and never any text.
            Tag::Path => None,
            tag if self.is_end_tag => {
                self.builder.end(tag, &self.name);
                None
            }
            tag => self.emit_start_tag(tag),
        };
        self.count_tag();
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end_tag && self.name == self.last_start_name
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.builder.is_in_foreign_content()
    }

    fn init_comment(&mut self) {
        self.comment.clear();
    }

    fn push_comment(&mut self, piece: &[u8]) {
        // Three bytes tell the comments that matter from all others.
        self.comment.extend(piece.iter().take(3usize.saturating_sub(self.comment.len())));
    }

    fn emit_current_comment(&mut self) {
        let marker = match &self.comment[..] {
            b"$" | b"$?" | b"$!" => Tag::SuspenseStart,
            b"/$" => Tag::SuspenseEnd,
            _ => return,
        };
        self.flush_text();
        self.builder.marker(marker);
        self.count_tag();
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: Error) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
