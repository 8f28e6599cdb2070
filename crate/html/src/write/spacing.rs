//! Guesses where a style sheet puts space between elements that touch in the source.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;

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
        || (last.is_numeric() && first.is_uppercase())
        || (matches!(last, '.' | '!' | '?')
            && first.is_uppercase()
            && page.measures.words(left) > 2);
    // Two elements that are all that their parent holds are like a field's name and its type.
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
