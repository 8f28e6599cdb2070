//! What stands in a page for another document: a frame's `srcdoc`, and scripts that write one.

use super::arena::{Arena, DOCUMENT, Id, NONE};
use crate::dom::names::Tag;
use crate::dom::tree::Span;

/// Whether the script at this address writes a snippet or a recording where it stands.
pub fn is_embedding_script(address: &str) -> bool {
    let Some((_, rest)) = address.split_once("//") else { return false };
    ["gist.", "asciinema.org/a/", "pastebin.com/embed", "gitlab.com/-/snippets/", "jsfiddle.net/"]
        .iter()
        .any(|start| rest.starts_with(start))
}

/// Makes the frame a box with the document `inner` in it, unless that has no text.
#[inline(never)]
pub fn fill_frame(arena: &mut Arena, frame: Id, inner: Arena) {
    // These would speak for the outer page.
    let is_head = |id| matches!(inner.node(id).tag, Tag::Title | Tag::Meta | Tag::Base | Tag::Link);
    let body = inner.node(DOCUMENT).first_child;
    let mut nodes = inner.descendants(body, |id| !is_head(id));
    nodes.retain(|&id| !is_head(id));
    if !nodes.iter().any(|&id| inner.text(id).contains(char::is_alphanumeric)) {
        return;
    }
    let moved = |span: Span, by: usize| Span::new(span.range().start + by, span.range().end + by);
    let (first_byte, first_entry) = (arena.text.len(), arena.attributes.len());
    arena.text += &inner.text;
    let entries = inner.attributes.iter().map(|&(name, value)| (name, moved(value, first_byte)));
    arena.attributes.extend(entries);
    let mut copies = vec![frame; inner.nodes.len()];
    for id in nodes {
        let node = inner.node(id);
        let shift = if node.tag == Tag::Text { first_byte } else { first_entry };
        copies[id as usize] = arena.create(node.tag, moved(node.data, shift));
        arena.insert(copies[node.parent as usize], NONE, copies[id as usize]);
    }
    arena.node_mut(frame).tag = Tag::Div;
}
