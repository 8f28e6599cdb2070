//! Writes what goes inside a line: text, emphasis, links, images, code spans and formulas.

use super::link;
use super::{Place, TextWriter};
use crate::Page;
use crate::analyze::measure::Holds;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::embed;
use smartfetch_document::write::{self, Style, Wrapper};

impl TextWriter<'_> {
    pub(super) fn phrase(&mut self, id: NodeId) {
        let page = self.page;
        match page.tree.tag(id) {
            Tag::Br if self.place == Place::Heading => self.inline.space(),
            Tag::Br => {
                if !self.inline.line_break() {
                    self.end_paragraph();
                }
            }
            Tag::Img => self.image(id),
            Tag::A => self.link(id),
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
        if page.tree.next_element(id).is_some_and(|next| are_set_apart(page, id, next)) {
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

    /// A badge or the name of an icon, with spaces that a style sheet would give it.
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
        let next = (tree.end(id)..tree.len()).take(8).find_map(|it| tree.text(it).chars().next());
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

fn is_autolink(text: &str, target: &str) -> bool {
    text.starts_with("http")
        && text.contains("://")
        && (text == target || target.strip_suffix('/') == Some(text))
}

/// 10⁶ is not 106, but 1ˢᵗ is 1st, and a raised link or trademark sign is plain enough.
fn changes_meaning(page: &Page, id: NodeId) -> bool {
    if page.measures.holds(id, Holds::LINK | Holds::BLOCK) {
        return false;
    }
    let Some(text) = page.short_text(id) else { return true };
    text.contains(char::is_alphanumeric)
        && !matches!(text.as_str(), "st" | "nd" | "rd" | "th" | "TM")
}

/// Whether two touching elements are separate items that a style sheet spaces out, such as tags
/// or a label and its value, and not two parts of one word.
pub(super) fn are_set_apart(page: &Page, left: NodeId, right: NodeId) -> bool {
    let tree = &page.tree;
    let is_box = |id| {
        matches!(
            tree.tag(id),
            Tag::A | Tag::Span | Tag::Time | Tag::Label | Tag::Button | Tag::Small | Tag::Other
        )
    };
    if tree.end(left) != right || !is_box(left) || !is_box(right) {
        return false;
    }
    let last = tree.subtree(left).rev().take(8).find_map(|id| tree.text(id).chars().next_back());
    let first = tree.subtree(right).take(8).find_map(|id| tree.text(id).chars().next());
    let (Some(last), Some(first)) = (last, first) else { return false };
    let are_controls = [left, right].iter().all(|&id| tree.tag(id) != Tag::Span);
    let class = |id| tree.attr(id, Attr::Class);
    let is_initial = || {
        tree.subtree(left).take(8).map(|id| tree.text(id).len()).sum::<usize>() <= last.len_utf8()
    };
    let differ_in_kind = class(left).zip(class(right)).is_some_and(|(a, b)| a != b)
        && last.is_ascii()
        && !is_initial();
    let starts_anew = (last.is_lowercase() && (first.is_uppercase() || first.is_numeric()))
        || (last.is_numeric() && first.is_uppercase());
    // A field's name and its type, which are all that their box holds.
    let fill_box = || {
        let parent = tree.parent(left);
        let tag = tree.tag(page.measures.owner(parent));
        (matches!(tag, Tag::Div | Tag::Dt) || tag.heading_level().is_some())
            && tree
                .children(parent)
                .take(8)
                .all(|id| tree.tag(id) != Tag::Text || tree.is_blank(id))
            && last.is_ascii()
            && !is_initial()
    };
    starts_anew
        || ((are_controls || differ_in_kind || fill_box())
            && last.is_alphanumeric()
            && first.is_alphanumeric())
}
