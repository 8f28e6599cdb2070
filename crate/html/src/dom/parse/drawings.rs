//! Replaces the shapes of an `<svg>` with what a reader can take from it: its name and its text.

use super::arena::{Arena, Id};
use crate::dom::names::{Attr, Tag};
use smartfetch_document::text::collapse_whitespace;

/// Only this much of a path's outline is kept, which is enough to recognise a known shape.
const MAX_SHAPE_BYTES: usize = 64;

#[inline(never)]
pub fn summarize(arena: &mut Arena, svg: Id) {
    let is_any = |id, names: &[&str]| names.iter().any(|name| arena.is_named(id, name));
    let is_text = |id| is_any(id, &["text", "foreignobject"]);
    let is_unseen = |id| is_any(id, &["defs", "symbol", "style", "script", "metadata", "desc"]);
    let parts = arena.descendants(svg, |id| !is_text(id) && !is_unseen(id));
    if parts.iter().take(8).any(|&id| arena.attr(id, Attr::MathNode).is_some()) {
        return;
    }
    let mut drawn = String::new();
    for &id in parts.iter().filter(|&&id| is_text(id)) {
        // A `<switch>` draws only the first of its children.
        let is_fallback = arena.parent(id).is_some_and(|parent| {
            arena.is_named(parent, "switch")
                && arena.children(parent).take(3).find(|&child| is_text(child)) != Some(id)
        });
        if !is_fallback {
            drawn.extend([" ", &text_in(arena, id)]);
        }
    }
    let title = arena.children(svg).find(|&id| arena.is_named(id, "title"));
    let title = title.map(|title| text_in(arena, title));
    let outline = |&id: &Id| arena.attr(id, Attr::Shape).or(arena.attr(id, Attr::Href));
    let shape = [svg].iter().chain(&parts).find_map(outline);
    let shape = shape.map(|shape| shape[..shape.floor_char_boundary(MAX_SHAPE_BYTES)].to_owned());
    for (name, value) in
        [(Attr::DrawnText, Some(drawn)), (Attr::Title, title), (Attr::Shape, shape)]
    {
        if let Some(value) = value.filter(|value| !value.trim().is_empty()) {
            arena.set_attr(svg, name, &collapse_whitespace(&value));
        }
    }
    // A drawing inside this one's text has been read with it.
    for id in arena.descendants(svg, |_| true) {
        arena.detach(id);
    }
}

fn text_in(arena: &Arena, element: Id) -> String {
    let is_shown = |id| !arena.is_named(id, "title") && !arena.is_named(id, "style");
    let piece = |id| match arena.node(id).tag {
        tag if tag.is_block() || tag == Tag::Br || arena.is_named(id, "tspan") => " ",
        _ => arena.text(id),
    };
    arena.descendants(element, is_shown).into_iter().map(piece).collect()
}
