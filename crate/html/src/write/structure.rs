//! Writes what goes on lines of its own: paragraphs, headings, quotations and code.

use super::layout::Container;
use super::{Place, TextWriter};
use crate::Role;
use crate::analyze::roles::{is_struck, missing_callout_title};
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::elements::{code, language};
use crate::measure::Holds;
use smartfetch_document::write::tex::without_commented_tex;
use smartfetch_document::write::{Context, Style, Wrapper, code_block, heading_marker};

/// A heading with more words was left unclosed, and holds the text that follows it.
const MAX_HEADING_WORDS: u32 = 80;

impl TextWriter<'_> {
    pub(super) fn children(&mut self, parent: NodeId) {
        for id in self.page.tree.children(parent) {
            self.node(id);
        }
    }

    pub(super) fn node(&mut self, id: NodeId) {
        let page = self.page;
        let tag = page.tree.tag(id);
        if !self.selection.keeps(id) {
            return self.skip(id);
        }
        if tag == Tag::Text {
            let text = page.tree.text(id);
            self.inline.text(&without_commented_tex(text));
            if !text.trim_start().is_empty() {
                self.last_node = id;
            }
        } else {
            self.struck_if(is_struck(page, id), |writer| writer.element(id));
        }
    }

    pub(super) fn struck_if(&mut self, is_struck: bool, write: impl FnOnce(&mut Self)) {
        self.inline.open(if is_struck { Wrapper::Styled(Style::Deleted) } else { Wrapper::Inert });
        write(self);
        self.inline.close();
    }

    fn element(&mut self, id: NodeId) {
        let (page, tag) = (self.page, self.page.tree.tag(id));
        match page.role(id) {
            Role::Math => self.formula(id),
            Role::Embed => self.embed(id),
            Role::Icon | Role::Badge | Role::MissingTabs => self.status(id),
            Role::NoteReference | Role::InlineNote | Role::TooltipNote => self.note_mark(id),
            Role::Code if self.place == Place::Heading => self.code_span(id),
            _ if self.place == Place::Heading && tag.is_block() => self.paragraphs(id),
            Role::Code => self.code_block(id),
            Role::Grid => self.grid(id),
            Role::Records => self.records(id),
            Role::Callout => self.quotation(id, missing_callout_title(page, id)),
            Role::Note | Role::NotePart => self.note(id),
            Role::TabPanel => {
                self.end_paragraph();
                self.last_node = id;
                self.caption(page.roles.label(id).filter(|label| self.growth.allows(label.len())));
                self.paragraphs(id);
            }
            _ if tag.is_block() => self.block(id),
            _ => self.phrase(id),
        }
    }

    fn skip(&mut self, id: NodeId) {
        let (page, tag) = (self.page, self.page.tree.tag(id));
        if page.role(id) == Role::Hidden {
            return;
        }
        if tag.is_block() || page.measures.holds(id, Holds::BLOCK) {
            self.end_paragraph();
        } else if tag == Tag::Text || page.measures.words(id) > 0 {
            self.inline.space();
        }
        if tag == Tag::Hr && self.place == Place::Flow && self.is_markdown() {
            self.layout.rule();
        }
    }

    fn block(&mut self, id: NodeId) {
        let (page, tag) = (self.page, self.page.tree.tag(id));
        let is_one_line = !page.measures.holds(id, Holds::PRE | Holds::TABLE | Holds::HEADING);
        match tag.heading_level() {
            Some(level)
                if is_one_line
                    && self.place == Place::Flow
                    && (page.measures.words(id) <= MAX_HEADING_WORDS
                        || !page.measures.holds(id, Holds::BLOCK)) =>
            {
                self.heading(id, level)
            }
            _ if page.role(id) == Role::Signature => {
                self.end_paragraph();
                self.code_span(id);
                self.end_paragraph();
            }
            _ if tag == Tag::Section
                && let Some(signature) = self.leading_signature(id) =>
            {
                self.node(signature);
                page.tree
                    .children(id)
                    .filter(|&child| child != signature)
                    .for_each(|child| self.node(child));
                self.end_paragraph();
            }
            _ if tag.is_list() => self.list(id),
            _ if tag == Tag::Li => {
                self.inside(Container::list_item("- ", "", false), |writer| writer.children(id))
            }
            _ if tag == Tag::Blockquote => self.quotation(id, None),
            _ if matches!(tag, Tag::Dt | Tag::Summary) && is_one_line => {
                self.inline.open(Wrapper::Styled(Style::Strong));
                self.paragraphs(id);
                self.inline.close();
            }
            _ => self.paragraphs(id),
        }
    }

    /// Finds a section's signature, to write it first. rustdoc puts an item's version before it,
    /// where the version would seem to end the item above.
    fn leading_signature(&self, id: NodeId) -> Option<NodeId> {
        let tree = &self.page.tree;
        let first_block = tree.children(id).find(|&child| tree.tag(child).is_block());
        first_block.filter(|&block| self.page.role(block) == Role::Signature)
    }

    pub(super) fn paragraphs(&mut self, id: NodeId) {
        self.end_paragraph();
        self.children(id);
        self.end_paragraph();
    }

    pub(super) fn end_paragraph(&mut self) {
        let paragraph = match self.place {
            Place::Heading => return self.inline.space(),
            Place::Flow => self.inline.take(Context::Paragraph),
            Place::Cell => self.inline.take(Context::Phrase),
        };
        self.put(&paragraph);
        if self.place == Place::Flow {
            self.write_waiting_notes();
        }
    }

    /// Writes a bold line that names what follows, such as a tab's label.
    pub(super) fn caption(&mut self, text: Option<&str>) {
        self.end_paragraph();
        self.inline.open(Wrapper::Styled(Style::Strong));
        self.inline.text(text.unwrap_or(""));
        self.inline.close();
        self.end_paragraph();
    }

    fn heading(&mut self, id: NodeId, level: u8) {
        self.end_paragraph();
        self.place = Place::Heading;
        if self.page.role(id) == Role::Signature {
            self.code_span(id);
        } else {
            let link = self.card_link.take().map_or(Wrapper::Inert, Wrapper::Link);
            self.wrapped(id, link);
        }
        self.place = Place::Flow;
        self.last_node = self.page.tree.end(id) - 1;
        let mut text = self.inline.take(Context::Heading);
        if !text.is_empty() {
            text.insert_str(0, heading_marker(level, self.format));
        }
        self.put(&text);
    }

    fn code_block(&mut self, id: NodeId) {
        self.end_paragraph();
        self.last_node = id;
        self.caption(self.page.roles.label(id).filter(|label| !language::is_known(label)));
        let code::CodeBlock { text, language } = code::read(self.page, id);
        self.put_framed(id, code_block(&text, &language.unwrap_or_default(), self.format));
    }

    pub(super) fn inside(&mut self, container: Container, write: impl FnOnce(&mut Self)) {
        self.end_paragraph();
        self.layout.open(container);
        write(self);
        self.end_paragraph();
        self.layout.close();
    }

    fn quotation(&mut self, id: NodeId, title: Option<&str>) {
        let sign = if self.is_markdown() && self.place == Place::Flow { "> " } else { "" };
        self.inside(Container { marker: sign.into(), indent: sign, is_tight: false }, |writer| {
            writer.caption(title);
            writer.children(id);
        });
    }
}
