//! Writes what goes inside a line: text, emphasis, links, images, code spans and formulas.

use super::link;
use super::list::task_box;
use super::spacing::are_set_apart;
use super::{Place, TextWriter};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::{embed, field};
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, Selection};
use smartfetch_document::write::{self, Style, Wrapper};

impl TextWriter<'_> {
    pub(super) fn phrase(&mut self, id: NodeId) {
        let page = self.page;
        let is_own_line = page.has_hint(id, Hints::BLOCK);
        if is_own_line {
            self.inline.space();
        }
        match page.tree.tag(id) {
            Tag::Br if self.place == Place::Heading => self.inline.space(),
            Tag::Br => {
                if !self.inline.line_break() {
                    self.end_paragraph();
                }
            }
            Tag::Img => self.image(id),
            Tag::A => self.link(id),
            Tag::Input | Tag::Select => self.field(id),
            Tag::B | Tag::Strong if self.place != Place::Heading => {
                self.wrapped(id, Wrapper::Styled(Style::Strong))
            }
            Tag::I | Tag::Em | Tag::Var => self.wrapped(id, Wrapper::Styled(Style::Emphasis)),
            tag @ (Tag::Sup | Tag::Sub) if changes_meaning(page, id) => {
                if !self.is_markdown() {
                    self.inline.markup(if tag == Tag::Sup { "^" } else { "_" });
                }
                self.wrapped(id, Wrapper::Tag(tag.name()));
            }
            Tag::Q => self.between(id, "\"", "\""),
            Tag::Rt => self.between(id, "(", ")"),
            tag if tag.is_inline_code() && !page.measures.holds(id, Holds::PRE | Holds::TABLE) => {
                self.code_span(id)
            }
            _ => self.children(id),
        }
        if is_own_line
            || page.tree.next_element(id).is_some_and(|next| are_set_apart(page, id, next))
        {
            self.inline.space();
        }
    }

    pub(super) fn wrapped(&mut self, id: NodeId, wrapper: Wrapper) {
        self.inline.open(wrapper);
        self.children(id);
        self.inline.close();
    }

    fn between(&mut self, id: NodeId, open: &str, close: &str) {
        self.inline.text(open);
        self.children(id);
        self.inline.text(close);
    }

    fn link(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        let target = if self.is_markdown() { link::target(page, &self.growth, id) } else { None };
        let Some(target) = target else { return self.children(id) };
        if page.measures.holds(id, Holds::HEADING) && self.place == Place::Flow {
            self.card_link = Some(target);
            self.children(id);
            self.card_link = None;
        } else if tree.end(id) == id + 2
            && is_autolink(tree.text(id + 1), &target)
            && !self.inline.is_in_link()
        {
            self.last_node = id + 1;
            self.inline.markup(&format!("<{}>", tree.text(id + 1)));
        } else {
            self.wrapped(id, Wrapper::Link(target));
        }
    }

    fn field(&mut self, id: NodeId) {
        if let Some(description) = field_text(self.page, self.selection, id) {
            self.last_node = id;
            self.inline.space();
            self.inline.text(&description);
            self.inline.space();
        }
    }

    fn image(&mut self, id: NodeId) {
        let Some(alt) = link::alt_text(self.page, id) else { return };
        if self.is_markdown()
            && !link::is_emoji(&alt)
            && let Some(source) = link::image_source(self.page, &self.growth, id)
        {
            self.last_node = id;
            self.inline.unit(&write::image(&alt, &source));
        } else if link::stands_for_text(self.page, id, &alt) {
            self.inline.text(&alt);
        }
    }

    /// Writes a badge or an element's label, with the spaces around it that a style sheet would
    /// give it.
    pub(super) fn status(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        let is_block = tree.tag(id).is_block()
            || tree.attr(id, Attr::DrawnText).is_some()
                && page.measures.holds(page.measures.owner(id), Holds::BLOCK);
        if is_block {
            self.end_paragraph();
        }
        self.inline.set_apart();
        match page.roles.label(id) {
            Some(name) => {
                self.last_node = id;
                self.inline.text(name);
            }
            None if tree.tag(id) == Tag::A => self.link(id),
            None => self.children(id),
        }
        let next =
            (tree.end(id)..tree.len()).take(8).find_map(|node| tree.text(node).chars().next());
        if is_block {
            self.end_paragraph();
        } else if next.is_none_or(|next| {
            !(".,;:!?)]”’>/".contains(next) || (tree.tag(id) == Tag::A && next.is_lowercase()))
        }) {
            self.inline.space();
        }
    }

    pub(super) fn embed(&mut self, id: NodeId) {
        let Some(embed) = embed::of(self.page, id) else { return };
        let Some(address) = link::resolve(self.page, &self.growth, &embed.address) else { return };
        self.end_paragraph();
        self.last_node = id;
        let is_linked = self.is_markdown() && !self.inline.is_in_link();
        self.inline.open(Wrapper::Link(address.clone()));
        self.inline.text(&embed.label);
        self.inline.close();
        if !is_linked {
            self.inline.text(&format!(" ({address})"));
        }
        self.end_paragraph();
    }

    pub(super) fn formula(&mut self, id: NodeId) {
        let formula = self.page.roles.formula(id);
        if formula.is_display && self.place == Place::Flow {
            self.end_paragraph();
            self.last_node = id;
            self.put(&format!("$${}$$", formula.tex));
        } else {
            self.last_node = id;
            self.inline.unit(&format!("${}$", formula.tex));
        }
    }
}

/// The text for a form's field, if the selection shows fields and a task list has not shown it.
pub(super) fn field_text(page: &Page, selection: &Selection, id: NodeId) -> Option<String> {
    let owner = page.measures.owner(id);
    let is_task_box = page.tree.attr_is(id, Attr::Type, "checkbox")
        && (page.tree.lineage(owner).take(3))
            .any(|item| page.tree.tag(item) == Tag::Li && !task_box(page, item).is_empty());
    (selection.shows_fields() && !is_task_box).then(|| field::describe(page, id))?
}

fn is_autolink(text: &str, target: &str) -> bool {
    text.starts_with("http")
        && text.contains("://")
        && (text == target || target.strip_suffix('/') == Some(text))
}

/// Whether raised or lowered text would mean something else on the line. 10⁶ is not 106, but 1ˢᵗ is
/// 1st, and a raised link or trademark sign is plain enough.
fn changes_meaning(page: &Page, id: NodeId) -> bool {
    if page.measures.holds(id, Holds::LINK | Holds::BLOCK) {
        return false;
    }
    let Some(text) = page.short_text(id) else { return true };
    text.contains(char::is_alphanumeric)
        && !matches!(text.as_str(), "st" | "nd" | "rd" | "th" | "TM")
}
