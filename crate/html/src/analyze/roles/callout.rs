//! Notes and warnings that a page sets off from its text.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;

const KINDS: [&str; 7] = ["Warning", "Danger", "Caution", "Important", "Deprecated", "Tip", "Note"];

/// An element with more words is a container that only shares a callout's class.
const MAX_WORDS: u32 = 600;

/// How far into a callout its first word is looked for.
const MAX_LEADING_NODES: usize = 256;

pub fn is_callout(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_named = |node| page.has_hint(node, Hints::CALLOUT);
    is_named(id)
        && matches!(
            tree.tag(id),
            Tag::Div
                | Tag::Aside
                | Tag::Section
                | Tag::Blockquote
                | Tag::P
                | Tag::Details
                | Tag::Other
        )
        && (1..=MAX_WORDS).contains(&page.measures.words(id))
        && !page.measures.holds(id, Holds::H1)
        && !is_part_of_callout(page, id)
}

/// Whether the element is a callout's title or body, whose classes such as `admonition-title`
/// repeat the callout's own.
fn is_part_of_callout(page: &Page, id: NodeId) -> bool {
    let inside =
        page.tree.lineage(id).skip(1).take(3).any(|node| page.role(node) == super::Role::Callout);
    inside
        && (page.has_hint(id, Hints::TITLE | Hints::CONTENT | Hints::HEADER)
            || kind(page, id).is_none())
}

fn kind(page: &Page, id: NodeId) -> Option<&'static str> {
    let names = [Attr::Class, Attr::Type].map(|name| page.tree.attr(id, name).unwrap_or(""));
    let words = || names.iter().flat_map(|name| name.split(|c: char| !c.is_ascii_alphabetic()));
    KINDS.into_iter().find(|kind| words().any(|word| word.eq_ignore_ascii_case(kind)))
}

/// Returns the kind of a callout that shows it only by colour or icon, to be written as its title.
pub fn missing_callout_title(page: &Page, id: NodeId) -> Option<&'static str> {
    let kind = kind(page, id)?;
    let mut leading = page.visible(id + 1..page.tree.end(id).min(id + MAX_LEADING_NODES));
    let first_text =
        leading.find(|&node| page.measures.words(node) > 0 && page.tree.tag(node) == Tag::Text)?;
    let opening = page.tree.text(first_text).trim_start_matches(|c: char| !c.is_alphabetic());
    let names_kind = KINDS
        .iter()
        .any(|kind| opening.get(..kind.len()).is_some_and(|word| word.eq_ignore_ascii_case(kind)));
    let is_title =
        |node| page.has_hint(node, Hints::TITLE) || page.tree.tag(node).heading_level().is_some();
    let has_title = page.tree.lineage(first_text).take_while(|&node| node != id).any(is_title);
    (!names_kind && !has_title).then_some(kind)
}
