//! Finds the note of each footnote mark, so that the two stay together.

mod inline;
mod linked;
mod loose;

pub use inline::tooltip_text;

use super::Role;
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::vocabulary::Hints;
use rustc_hash::FxHashSet;

const MAX_LABEL_BYTES: usize = 9;
const MAX_MARK_NODES: usize = 12;
const SYMBOLS: [char; 6] = ['*', '†', '‡', '§', '¶', '∗'];

/// Pairs marks with notes. Returns the elements around each note that do not also hold its mark,
/// since hiding or dropping one of them would lose the note and leave the mark.
pub fn assign(page: &mut Page) -> FxHashSet<NodeId> {
    let mut labels = Labels::default();
    linked::assign(page, &mut labels);
    inline::assign(page, &mut labels);
    loose::assign(page);
    let mut wrappers = FxHashSet::default();
    for &(mark, note) in &page.roles.notes {
        let outside = page.tree.lineage(note).take_while(|&node| node > mark);
        for node in outside {
            if !wrappers.insert(node) {
                break;
            }
        }
    }
    wrappers
}

/// The labels in use. Numbering may restart in each part of a page.
#[derive(Default)]
struct Labels(FxHashSet<String>);

impl Labels {
    fn next_number(&self) -> String {
        (self.0.len() + 1).to_string()
    }

    fn unique(&mut self, mark: String) -> String {
        let label = if self.0.contains(&mark) { format!("{mark}-{}", self.0.len()) } else { mark };
        self.0.insert(label.clone());
        label
    }
}

/// The number, letter or sign that is all of a node's text, without its brackets.
fn mark(page: &Page, id: NodeId) -> Option<String> {
    if page.measures.words(id) > 2
        || page.tree.subtree(id).len() > MAX_MARK_NODES
        || !page.is_short(id)
    {
        return None;
    }
    let text = page.join_text(page.visible(page.tree.subtree(id)));
    let mark = text.trim_matches(['[', ']', '(', ')', ' ', '.', ':']).replace(' ', "-");
    let is_plain = mark.chars().all(|c| c.is_alphanumeric() || c == '-' || SYMBOLS.contains(&c));
    (is_plain && (1..=MAX_LABEL_BYTES).contains(&mark.len())).then_some(mark)
}

/// Whether the element's name calls it a footnote. The hint alone is not enough, since Sphinx calls
/// every link a `reference`.
fn is_named(page: &Page, id: NodeId) -> bool {
    let says_note =
        |value: &str| value.contains("note") || value.contains("Note") || value.contains("fnref");
    page.has_hint(id, Hints::FOOTNOTE)
        && [Attr::Class, Attr::Id, Attr::AriaRole, Attr::ElementName, Attr::TestId]
            .into_iter()
            .any(|name| page.tree.attr(id, name).is_some_and(says_note))
}

/// Finds the first text of an element, if it is among the first few nodes.
fn first_text(page: &Page, id: NodeId) -> Option<NodeId> {
    let tree = &page.tree;
    tree.subtree(id)
        .take(MAX_MARK_NODES)
        .find(|&node| tree.tag(node) == Tag::Text && !tree.is_blank(node))
}

/// Widens a mark to the outermost wrapper that holds nothing else, so that no bracket or `<sup>` is
/// left over.
fn with_wrappers(page: &Page, id: NodeId) -> NodeId {
    let (tree, own) = (&page.tree, mark(page, id));
    let is_wrapper = |&node: &NodeId| {
        matches!(tree.tag(node), Tag::Sup | Tag::Span | Tag::Small)
            && page.role(node) == Role::Plain
            && mark(page, node) == own
    };
    tree.lineage(id).skip(1).take(3).take_while(is_wrapper).last().unwrap_or(id)
}
