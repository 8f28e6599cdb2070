//! Notes that are written in the sentence that they belong to: pop-ups, tooltips and sidenotes.

use super::{Labels, first_text, is_named, mark, with_wrappers};
use crate::analyze::roles::{Role, visibility};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::measure::Holds;
use crate::vocabulary::Hints;
use crate::{Page, parse};
use smartfetch_document::text::{collapse_whitespace, count_words};

/// A shorter `title` on a mark says "See footnote 1", and is not the note.
const MIN_TITLE_WORDS: u32 = 5;

#[inline(never)]
pub fn assign(page: &mut Page, labels: &mut Labels) {
    let mut id = 1;
    while id < page.tree.len() {
        let (tag, parent) = (page.tree.tag(id), page.tree.parent(id));
        let is_near_name = page.has_hint(id, Hints::FOOTNOTE | Hints::POPUP)
            || page.has_hint(parent, Hints::FOOTNOTE)
            || tag == Tag::Sup
            || page.tree.tag(parent) == Tag::Sup;
        if tag.is_preformatted()
            || matches!(
                page.role(id),
                Role::Note | Role::NoteReference | Role::InlineNote | Role::Hidden
            )
        {
            id = page.tree.end(id);
            continue;
        }
        if is_near_name && tag != Tag::Text && !tag.is_block() {
            if let Some(own_mark) = tooltip_mark(page, id) {
                page.roles.set_labelled(id, Role::TooltipNote, labels.unique(own_mark));
            } else if is_note(page, id) {
                let shown = mark_before(page, id);
                let own_mark =
                    shown.and_then(|node| mark(page, node)).unwrap_or_else(|| labels.next_number());
                let repeated = first_text(page, id)
                    .map(|node| page.tree.parent(node))
                    .filter(|&node| node != id && mark(page, node).as_ref() == Some(&own_mark));
                shown
                    .into_iter()
                    .chain(repeated)
                    .for_each(|node| page.roles.set(node, Role::Hidden));
                page.roles.set_labelled(id, Role::InlineNote, labels.unique(own_mark));
            }
        }
        id = if page.role(id) == Role::Plain { id + 1 } else { page.tree.end(id) };
    }
}

fn is_note(page: &Page, id: NodeId) -> bool {
    let (tree, measures, parent) = (&page.tree, &page.measures, page.tree.parent(id));
    let owner = measures.owner(id);
    let follows_text = first_text(page, owner).is_some_and(|first| {
        first < id && (mark(page, first).is_none() || tree.text(first).len() > 4)
    });
    if matches!(tree.tag(id), Tag::A | Tag::Button | Tag::Label)
        || !follows_text
        || measures.words(id) < 2
        || mark(page, id).is_some()
        || measures.holds(id, Holds::HEADING | Holds::PRE)
        || is_named(page, owner)
    {
        return false;
    }
    let is_popup = |node| page.has_hint(node, Hints::POPUP) || visibility::is_concealed(page, node);
    let is_spoken = |node| page.has_hint(node, Hints::SCREEN_READER);
    // A wrapper of the mark and the note leaves the choice to its children.
    let wraps_both = tree.children(id).take(4).any(|child| {
        tree.tag(child) != Tag::Text
            && mark(page, child).is_none()
            && measures.words(child) > 0
            && (is_popup(child) || is_named(page, child))
    });
    let is_marked = || {
        mark_before(page, id).is_some_and(|node| {
            is_named(page, node)
                || tree.tag(node) == Tag::Sup
                || tree.tag(parent) == Tag::Sup
                || is_named(page, parent)
        })
    };
    let is_list_of_marks = measures.link_words(id) == measures.words(id)
        && tree.has_class_word(id, &["ref", "reference", "references"]);
    !wraps_both
        && !is_spoken(id)
        && !is_list_of_marks
        && (is_named(page, id) || (is_popup(id) && is_marked()))
}

/// Finds the mark that is shown before a note. There is none where a style sheet numbers the notes.
fn mark_before(page: &Page, note: NodeId) -> Option<NodeId> {
    let tree = &page.tree;
    let before = std::iter::successors(tree.previous(note), |&node| tree.previous(node));
    let shown =
        before.take(3).find(|&node| !tree.is_blank(node) && tree.tag(node) != Tag::Input)?;
    let is_set_off = match tree.tag(shown) {
        Tag::Text => shown == tree.parent(note) + 1 && !tree.tag(shown - 1).is_block(),
        tag => matches!(tag, Tag::Sup | Tag::A | Tag::Button | Tag::Label | Tag::Span),
    };
    let is_number = |mark: String| mark.chars().count() == 1 || mark.parse::<u16>().is_ok();
    (is_set_off && page.role(shown) == Role::Plain && mark(page, shown).is_some_and(is_number))
        .then_some(shown)
}

/// The mark of an element that has its note in an attribute.
fn tooltip_mark(page: &Page, id: NodeId) -> Option<String> {
    let tree = &page.tree;
    let text = tree
        .attr(id, Attr::Tooltip)
        .or(tree.attr(id, Attr::Title).filter(|title| count_words(title) >= MIN_TITLE_WORDS))?;
    let leads_elsewhere =
        tree.attr(id, Attr::Href).is_some_and(|href| !href.starts_with(['#', 'j']));
    let whole = with_wrappers(page, id);
    let is_called_note = is_named(page, id) || is_named(page, whole);
    let is_raised = tree.subtree(whole).take(4).any(|node| tree.tag(node) == Tag::Sup);
    if leads_elsewhere || count_words(text) < 2 || !(is_called_note || is_raised) {
        return None;
    }
    mark(page, id)
        .or_else(|| (is_called_note && page.measures.words(id) == 0).then(|| "note".into()))
}

/// The note of a [`Role::TooltipNote`], which may be written as HTML.
pub fn tooltip_text(page: &Page, id: NodeId) -> String {
    let text = page.tree.attr(id, Attr::Tooltip).or(page.tree.attr(id, Attr::Title)).unwrap_or("");
    let is_html = text.contains("</") || text.contains("<br");
    if !is_html {
        return collapse_whitespace(text);
    }
    let tree = parse(text);
    let piece = |node| {
        if tree.tag(node).is_block() || tree.tag(node) == Tag::Br { " " } else { tree.text(node) }
    };
    collapse_whitespace(&tree.subtree(ROOT).map(piece).collect::<String>())
}
