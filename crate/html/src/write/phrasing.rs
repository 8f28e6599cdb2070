//! Writes what goes inside a line: text, emphasis, links, images, code spans and formulas.

use super::emphasis::Style;
use super::inline::Wrapper;
use super::link;
use super::{Place, Writer, escape};
use crate::Page;
use crate::analyze::measure::Holds;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::math;

impl Writer<'_> {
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
            Tag::Del | Tag::S | Tag::Strike => self.wrapped(id, Wrapper::Styled(Style::Deleted)),
            tag @ (Tag::Sup | Tag::Sub) if changes_meaning(page, id) => {
                if !self.is_markdown {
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
        let is_own_anchor = self.place == Place::Heading
            && tree.attr(id, Attr::Href).is_some_and(|href| href.starts_with('#'));
        let Some(target) = (self.is_markdown && !is_own_anchor)
            .then(|| link::target(page, &self.growth, id))
            .flatten()
        else {
            return self.children(id);
        };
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
        let source = link::image_source(self.page, &self.growth, id)
            .filter(|_| self.is_markdown && !link::is_emoji(&alt));
        if let Some(source) = source {
            self.last_node = id;
            self.inline.markup(&format!(
                "![{}]({})",
                escape::label(&alt),
                escape::destination(&source)
            ));
        } else if link::stands_for_text(self.page, id, &alt) {
            self.inline.text(&alt);
        }
    }

    pub(super) fn code_span(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        let code = self.selection.text_of(page, id);
        let whole_link = tree.all(id, Tag::A).next().filter(|&link| {
            page.measures.words(link) == page.measures.words(id) && tree.tag(id).is_inline_code()
        });
        let mut pieces =
            tree.subtree(id).map(|node| tree.text(node)).filter(|piece| !piece.is_empty());
        let first = pieces.next();
        if first.is_some_and(|piece| piece.starts_with(char::is_whitespace)) {
            self.inline.space();
        }
        if !code.is_empty() {
            self.last_node = tree.end(id) - 1;
            self.inline.open(
                whole_link
                    .and_then(|link| link::target(page, &self.growth, link))
                    .map_or(Wrapper::Inert, Wrapper::Link),
            );
            self.inline.code(&code);
            self.inline.close();
        }
        if pieces.next_back().or(first).is_some_and(|piece| piece.ends_with(char::is_whitespace)) {
            self.inline.space();
        }
    }

    pub(super) fn formula(&mut self, id: NodeId) {
        let Some(math::Formula { tex, is_display }) = math::formula(self.page, id) else { return };
        if is_display && self.place == Place::Flow {
            self.end_paragraph();
            self.last_node = id;
            self.put(&format!("$${tex}$$"));
        } else {
            self.last_node = id;
            self.inline.markup(&format!("${tex}$"));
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
    let text = page.text_of(id);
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
    starts_anew
        || ((are_controls || differ_in_kind) && last.is_alphanumeric() && first.is_alphanumeric())
}
