//! Text for screen readers that a reader without eyes needs too: the meaning of an icon.

use super::status::{has_letters, is_status, is_telling};
use super::visibility::is_not_displayed;
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;

const MAX_LABEL_WORDS: u32 = 16;

/// How many elements up from a label its cell, link or button is looked for.
const MAX_LEVELS_UP: usize = 5;

/// Whether the element is text for screen readers that says what the visible words do not. Most
/// such text only repeats its neighbours or describes a control, as "opens in a new tab" does.
#[inline(never)]
pub fn is_needed_label(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    if !page.has_hint(id, Hints::SCREEN_READER)
        || !matches!(tree.tag(id), Tag::Span | Tag::Div | Tag::P | Tag::Other)
        || page.measures.words(id) > MAX_LABEL_WORDS
        || page.measures.holds(id, Holds::LINK | Holds::BLOCK)
        || !page.is_short(id)
        || !has_letters(page, id)
        || is_not_displayed(page, id)
        || tree.attr_is(id, Attr::AriaHidden, "true")
    {
        return false;
    }
    let text = tree.raw_text(id);
    let neighbours = || [tree.previous_element(id), touching_next(page, id)].into_iter().flatten();
    let repeats = |other| page.is_short(other) && tree.raw_text(other).trim() == text.trim();
    if neighbours().any(repeats) {
        return false;
    }
    let around = || tree.lineage(id).skip(1).take(MAX_LEVELS_UP);
    let is_in_control = around().any(|node| {
        matches!(tree.tag(node), Tag::A | Tag::Button | Tag::Summary | Tag::Label)
            || tree.attr_is(node, Attr::AriaRole, "button")
    });
    let is_beside_icon = || neighbours().any(|other| is_icon(page, other));
    let is_in_cell = around().any(|node| tree.tag(node).is_cell());
    let is_beside_text = || {
        let line = page.measures.owner(tree.parent(id));
        page.measures.words(tree.parent(line)) > page.measures.words(id)
    };
    let first_word = text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
    // Without its label, a link that shows only an icon would vanish with its address.
    let is_all_of_link = |node| {
        tree.attr(node, Attr::Href).is_some_and(|href| !href.contains('#'))
            && page.measures.words(node) == page.measures.words(id)
            && !page.measures.holds(node, Holds::IMAGE)
    };
    if is_in_control {
        return is_beside_icon()
            && ((first_word.is_some_and(is_status) && is_telling(&text))
                || around().any(is_all_of_link));
    }
    (is_in_cell && !neighbours().any(|other| is_shown_in_words(page, other)))
        || (is_telling(&text)
            && is_beside_text()
            && (first_word.is_some_and(is_status) || is_beside_icon()))
}

/// The next sibling element, if at most white space lies before it.
fn touching_next(page: &Page, id: NodeId) -> Option<NodeId> {
    page.tree.next_element(id).filter(|&next| page.tree.previous_element(next) == Some(id))
}

/// Whether the element is a picture, a symbol or a glyph that gives no words of its own.
fn is_icon(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_picture = match tree.tag(id) {
        Tag::Svg => true,
        Tag::Img => tree.attr(id, Attr::Alt).is_none_or(str::is_empty),
        _ => page.has_hint(id, Hints::ICON) || tree.attr_is(id, Attr::AriaHidden, "true"),
    };
    let is_wrapped_drawing = tree.end(id) == id + 2 && tree.tag(id + 1) == Tag::Svg;
    page.has_hint(id, Hints::ICON_FONT)
        || ((is_picture || is_wrapped_drawing) && page.is_short(id) && !has_letters(page, id))
}

/// Whether the element is the visible form of a text that is written twice, as a price may be.
fn is_shown_in_words(page: &Page, id: NodeId) -> bool {
    page.tree.attr_is(id, Attr::AriaHidden, "true") && !is_icon(page, id)
}
