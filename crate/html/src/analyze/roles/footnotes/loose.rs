//! Marks that lead nowhere. They are written as they are, and keep whatever may be their notes.

use super::{SYMBOLS, first_text, is_named, mark};
use crate::Page;
use crate::analyze::roles::{Role, visibility};
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use rustc_hash::{FxHashMap, FxHashSet};

const TITLES: [&str; 6] = ["notes", "footnotes", "endnotes", "footnote", "references", "sources"];

/// A list of notes is tied to this many of the marks before it, and stays if one of those does.
const MAX_MARKS_OF_LIST: usize = 8;

#[inline(never)]
pub fn assign(page: &mut Page) {
    let (tree, measures) = (&page.tree, &page.measures);
    let paired: FxHashSet<NodeId> = page.roles.notes.iter().map(|&(mark, _)| mark).collect();
    let mut by_text: FxHashMap<String, NodeId> = FxHashMap::default();
    let (mut marks, mut pairs, mut id) = (Vec::new(), Vec::new(), 1);
    while id < tree.len() {
        let tag = tree.tag(id);
        let mut skips = page.role(id) != Role::Plain && page.role(id) != Role::TabPanel;
        if !skips && (tag == Tag::Sup || (tag == Tag::A && is_named(page, id))) {
            let follows_text = first_text(page, measures.owner(id)).is_some_and(|first| first < id);
            if let Some(own) = mark(page, id).filter(|own| follows_text && is_countable(own))
                && !tree.subtree(id).any(|node| paired.contains(&node))
            {
                by_text.entry(own).or_insert(id);
                marks.push(id);
            }
        } else if !skips && tag.is_block() && !by_text.is_empty() && measures.words(id) > 1 {
            if is_list_of_notes(page, id) {
                pairs.extend(marks.iter().rev().take(MAX_MARKS_OF_LIST).map(|&mark| (mark, id)));
                skips = true;
            } else if let Some(&mark) = opening_mark(page, id).and_then(|own| by_text.get(&own)) {
                pairs.push((mark, id));
            }
        }
        id = if skips { tree.end(id) } else { id + 1 };
    }
    // A hidden copy of a note must not come to light.
    pairs.retain(|&(_, note)| {
        !tree.lineage(note).take(8).any(|node| visibility::is_concealed(page, node))
    });
    page.roles.notes.extend(pairs);
}

fn is_countable(mark: &str) -> bool {
    mark.parse::<u8>().is_ok() || mark.len() == 1 || mark.chars().all(|c| SYMBOLS.contains(&c))
}

/// Whether the element's name or the heading before it says that it is a list of notes.
fn is_list_of_notes(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    if tree.tag(id).heading_level().is_some() {
        return false;
    }
    let is_titled = || {
        let heading =
            tree.previous_element(id).filter(|&node| tree.tag(node).heading_level().is_some());
        let title = heading.and_then(|heading| page.short_text(heading)).unwrap_or_default();
        TITLES.iter().any(|known| known.eq_ignore_ascii_case(title.trim_end_matches(':')))
    };
    !page.measures.holds(id, Holds::H1 | Holds::MAIN) && (is_named(page, id) || is_titled())
}

/// The mark that a block of text starts with.
fn opening_mark(page: &Page, block: NodeId) -> Option<String> {
    let tree = &page.tree;
    let first = first_text(page, block).filter(|&node| page.measures.owner(node) == block)?;
    if page.measures.holds(block, Holds::HEADING) {
        return None;
    }
    if let Some(raised) = tree.lineage(first).take(3).find(|&node| tree.tag(node) == Tag::Sup) {
        return mark(page, raised);
    }
    let text = tree.text(first).trim_start();
    let signs = &text[..text.len() - text.trim_start_matches(SYMBOLS).len()];
    let number = || Some(text.strip_prefix('[')?.split_once(']')?.0);
    if signs.is_empty() { number().map(str::to_owned) } else { Some(signs.to_owned()) }
}
