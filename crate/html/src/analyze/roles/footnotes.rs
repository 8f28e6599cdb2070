//! Pairs footnote references with their notes.

use super::{Role, elements_by_id};
use crate::Page;
use crate::analyze::vocabulary::Hints;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use rustc_hash::FxHashSet;

const MAX_LABEL_BYTES: usize = 8;
const MAX_MARK_NODES: usize = 12;

pub fn assign(page: &mut Page) {
    let references: Vec<NodeId> =
        page.tree.all(0, Tag::A).filter(|&link| looks_like_reference(page, link)).collect();
    if references.is_empty() {
        return;
    }
    let by_id = elements_by_id(page);
    let note_of = |link| {
        let target = *by_id.get(page.tree.attr(link, Attr::Href)?.strip_prefix('#')?)?;
        Some((link, note_at(page, target).filter(|&note| note > link)?, mark(page, link)?))
    };
    let pairs: Vec<_> = references.into_iter().filter_map(note_of).collect();
    let mut taken = FxHashSet::default();
    for (link, note, mark) in pairs {
        if page.role(note) != Role::Note {
            hide_backlinks(page, note, &mark);
            // Numbering may restart in each part of a page.
            let label = if taken.insert(mark.clone()) {
                mark
            } else {
                format!("{mark}-{}", page.roles.notes.len())
            };
            page.roles.set_labelled(note, Role::Note, label);
        }
        let label = page.roles.label(note).unwrap_or("").to_owned();
        let parent = page.tree.parent(link);
        let fills_superscript =
            page.tree.tag(parent) == Tag::Sup && page.tree.child_elements(parent).nth(1).is_none();
        page.roles.set_labelled(
            if fills_superscript { parent } else { link },
            Role::NoteReference,
            label,
        );
        page.roles.notes.push((link, note));
    }
}

fn looks_like_reference(page: &Page, link: NodeId) -> bool {
    let tree = &page.tree;
    page.measures.jump_words(link) > 0
        && tree.subtree(link).len() <= MAX_MARK_NODES
        && (tree.tag(tree.parent(link)) == Tag::Sup
            || tree.all(link, Tag::Sup).next().is_some()
            || tree.classes(link).any(|class| class.contains("footnote"))
            || tree.attr_is(link, Attr::Role, "doc-noteref"))
}

/// The number or letter of a reference, without its brackets.
fn mark(page: &Page, id: NodeId) -> Option<String> {
    let text = page.text_of(id);
    let mark = text.trim_matches(['[', ']', '(', ')', ' ', '.']).replace(' ', "-");
    let is_plain = mark.chars().all(|c| c.is_alphanumeric() || c == '-');
    (is_plain && (1..=MAX_LABEL_BYTES).contains(&mark.len())).then_some(mark)
}

fn note_at(page: &Page, target: NodeId) -> Option<NodeId> {
    let note = page.measures.owner(target);
    let is_note = match page.tree.tag(note) {
        Tag::Li => true,
        Tag::Aside | Tag::Div | Tag::P => {
            page.tree.lineage(note).take(2).any(|node| page.has_hint(node, Hints::FOOTNOTE))
        }
        _ => false,
    };
    // An anchor in the middle of a block does not make all of that block a note.
    (is_note && target - note <= 3).then_some(note)
}

fn hide_backlinks(page: &mut Page, note: NodeId, label: &str) {
    let first_text = page.tree.subtree(note).find(|&id| !page.tree.text(id).trim().is_empty());
    for id in note + 1..page.tree.end(note) {
        let tree = &page.tree;
        let is_backlink =
            tree.classes(id).any(|class| class.contains("backref") || class.contains("backlink"))
                || (tree.attr(id, Attr::Href).is_some_and(|href| href.starts_with('#'))
                    && page.measures.words(id) == 0);
        let is_own_number = tree.tag(id) != Tag::Text
            && first_text.is_some_and(|first| tree.subtree(id).contains(&first))
            && tree.subtree(id).len() <= MAX_MARK_NODES
            && mark(page, id).as_deref() == Some(label);
        if is_backlink || is_own_number {
            page.roles.set(id, Role::Hidden);
        }
    }
}
