//! Does what React's inline scripts do with streamed server rendering: late content arrives in a
//! hidden `id="S:1"`, and replaces the placeholder `id="B:1"` or `id="P:1"` and its fallback.

use super::arena::{Arena, Id, NONE};
use crate::dom::names::{Attr, Tag};
use rustc_hash::FxHashMap;

#[inline(never)]
pub fn move_into_place(arena: &mut Arena) {
    let mut placeholders: FxHashMap<(String, String), Id> = FxHashMap::default();
    for id in 0..arena.nodes.len() as Id {
        let tag = arena.node(id).tag;
        if !matches!(tag, Tag::Template | Tag::Div | Tag::Table | Tag::Tbody | Tag::Tr) {
            continue;
        }
        let Some((kind, key)) = arena.attr(id, Attr::Id).and_then(segment) else { continue };
        match (kind, tag) {
            ("B" | "P", Tag::Template) => drop(placeholders.insert(key, id)),
            ("S", _) => match placeholders.remove(&key) {
                Some(placeholder) if !holds(arena, id, placeholder) => {
                    replace(arena, placeholder, id)
                }
                // Without its attributes the container is no longer hidden.
                _ => arena.node_mut(id).data = Default::default(),
            },
            _ => {}
        }
    }
}

/// Splits an id into its kind and what it shares with its counterpart.
fn segment(id: &str) -> Option<(&str, (String, String))> {
    let (head, number) = id.rsplit_once(':')?;
    let (prefix, kind) = head.split_at_checked(head.len().checked_sub(1)?)?;
    let is_numbered = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_numbered.then(|| (kind, (prefix.to_owned(), number.to_owned())))
}

/// Also true for a chain too long to check, so that no page can make the tree a cycle.
fn holds(arena: &Arena, ancestor: Id, id: Id) -> bool {
    let lineage = std::iter::successors(Some(id), |&id| arena.parent(id));
    lineage.enumerate().any(|(steps, id)| id == ancestor || steps > crate::dom::tree::MAX_DEPTH)
}

fn replace(arena: &mut Arena, placeholder: Id, content: Id) {
    let Some(parent) = arena.parent(placeholder) else { return };
    let has_fallback =
        arena.attr(placeholder, Attr::Id).and_then(segment).is_some_and(|(kind, _)| kind == "B");
    if has_fallback {
        fallback(arena, placeholder).into_iter().for_each(|node| arena.detach(node));
    }
    arena.move_children(content, parent, placeholder);
}

/// The siblings up to the end of the boundary. None if its closing comment is missing.
fn fallback(arena: &Arena, placeholder: Id) -> Vec<Id> {
    const MAX_FALLBACK_NODES: usize = 256;
    let (mut nodes, mut open_boundaries) = (Vec::new(), 1);
    let mut node = arena.node(placeholder).next;
    while node != NONE && nodes.len() < MAX_FALLBACK_NODES {
        match arena.node(node).tag {
            Tag::SuspenseStart => open_boundaries += 1,
            Tag::SuspenseEnd if open_boundaries == 1 => return nodes,
            Tag::SuspenseEnd => open_boundaries -= 1,
            _ => {}
        }
        nodes.push(node);
        node = arena.node(node).next;
    }
    Vec::new()
}
