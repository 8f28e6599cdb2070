//! Shows a declarative shadow root in place of its host's children, which go into its slots.
//! <https://dom.spec.whatwg.org/#finding-slots-and-slotables>

use super::arena::{Arena, Id, NONE};
use crate::dom::names::{Attr, Tag};
use rustc_hash::FxHashMap;

#[inline(never)]
pub fn attach(arena: &mut Arena, template: Id) {
    if arena.attr(template, Attr::ShadowRootMode).is_none()
        || arena.children(template).next().is_none()
    {
        return;
    }
    let Some(host) = arena.parent(template) else { return };
    // The slots in another root belong to that one.
    let inside = arena.descendants(template, |id| arena.node(id).tag != Tag::Template);
    let name = |id, attribute| arena.attr(id, attribute).unwrap_or("");
    let slots = inside.into_iter().rev().filter(|&id| arena.is_named(id, "slot"));
    let slots: FxHashMap<&str, Id> = slots.map(|slot| (name(slot, Attr::Name), slot)).collect();
    let children = arena.children(host).filter(|&child| child != template);
    let assigned: Vec<(Id, Option<Id>)> =
        children.map(|child| (child, slots.get(name(child, Attr::Slot)).copied())).collect();
    for &(child, slot) in &assigned {
        // White space from the source's layout should not push a fallback out.
        let is_blank = arena.node(child).tag == Tag::Text && arena.text(child).trim().is_empty();
        if let Some(slot) = slot
            && !is_blank
        {
            arena.remove_children(slot);
        }
    }
    for (child, slot) in assigned {
        match slot {
            Some(slot) => arena.insert(slot, NONE, child),
            None => arena.detach(child),
        }
    }
    arena.node_mut(template).tag = Tag::Span;
}
