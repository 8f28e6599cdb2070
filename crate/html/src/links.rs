//! Every link of a page with the words around it, also those of navigation and frames, which
//! extraction drops.

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT, Tree};
use crate::signals::metadata::base_url;
use smartfetch_document::text::collapse_whitespace;
use std::ops::Range;
use url::Url;

/// Each text is read from at most this many nodes and bytes, so the work for a link is bounded.
const MAX_NODES: usize = 40;
const MAX_TEXT_BYTES: usize = 300;

/// How far up the entry that holds a link, and then that entry's parent, are looked for.
const MAX_CLIMB: usize = 8;

/// A link or a frame.
pub struct Link<'a> {
    /// The address as the page writes it, which may be relative.
    pub reference: &'a str,
    /// Whether it is the source of a frame.
    pub is_frame: bool,
    /// The link's own text.
    pub text: String,
    /// The text of the list item, row or paragraph that holds the link. A term's includes its
    /// definition.
    pub entry: String,
    /// How many links share that text.
    pub entry_links: usize,
    /// The text of the entry that this one is nested in, as in an index, and of the heading above
    /// it.
    pub above: String,
}

/// The URL that the references of the links are resolved against.
pub fn base(tree: &Tree, url: &Url) -> Url {
    base_url(tree, url)
}

/// Lists the links in document order. Translations, and links that the page asks robots not to
/// follow, are left out.
pub fn links(tree: &Tree) -> impl Iterator<Item = Link<'_>> {
    let mut heading = String::new();
    tree.subtree(ROOT).filter_map(move |id| {
        let tag = tree.tag(id);
        if tag.heading_level().is_some() {
            heading = words(tree, tree.subtree(id));
        }
        let is_frame = matches!(tag, Tag::Frame | Tag::Iframe);
        let reference = match tag {
            Tag::A | Tag::Area => tree.attr(id, Attr::Href)?,
            Tag::Link if is_related_as(tree, id, &["index", "contents"]) => {
                tree.attr(id, Attr::Href)?
            }
            _ if is_frame => tree.attr(id, Attr::Src)?,
            _ => return None,
        };
        if reference.starts_with('#') || is_related_as(tree, id, &["nofollow", "alternate"]) {
            return None;
        }
        let text = match tag {
            Tag::Link => tree.attr(id, Attr::Rel)?.to_owned(),
            _ => words(tree, tree.subtree(id)),
        };
        let entry = entry_around(tree, id);
        let parent = entry.and_then(|entry| parent_entry(tree, entry));
        Some(Link {
            reference,
            is_frame,
            text,
            entry_links: entry.map_or(1, |entry| {
                own_nodes(tree, entry).filter(|&node| tree.tag(node) == Tag::A).count().max(1)
            }),
            entry: entry.map_or(String::new(), |entry| entry_text(tree, entry, id)),
            above: parent.map_or(String::new(), |entry| words(tree, own_nodes(tree, entry)))
                + " "
                + &heading,
        })
    })
}

fn is_related_as(tree: &Tree, id: NodeId, kinds: &[&str]) -> bool {
    let mut stated = tree.attr(id, Attr::Rel).unwrap_or("").split_ascii_whitespace();
    stated.any(|rel| kinds.iter().any(|kind| rel.eq_ignore_ascii_case(kind)))
}

/// Finds the block that holds a link. In a table that is the row, since the next cell often
/// describes the link.
fn entry_around(tree: &Tree, id: NodeId) -> Option<NodeId> {
    let mut blocks =
        tree.lineage(id).skip(1).take(MAX_CLIMB).filter(|&node| tree.tag(node).is_block());
    blocks.find(|&block| !tree.tag(block).is_cell())
}

fn parent_entry(tree: &Tree, entry: NodeId) -> Option<NodeId> {
    let mut above = tree.lineage(entry).skip(1).take(MAX_CLIMB);
    let item = above.find(|&node| matches!(tree.tag(node), Tag::Li | Tag::Dd))?;
    if tree.tag(item) == Tag::Li {
        return Some(item);
    }
    let mut before = (item.saturating_sub(MAX_NODES)..item).rev();
    before.find(|&node| tree.tag(node) == Tag::Dt && tree.parent(node) == tree.parent(item))
}

/// An entry's nodes up to its first nested list.
fn own_nodes(tree: &Tree, entry: NodeId) -> Range<NodeId> {
    let end = tree.end(entry).min(entry + MAX_NODES);
    let is_nested = |&id: &NodeId| tree.tag(id).is_list() || tree.tag(id) == Tag::Dl;
    entry..(entry + 1..end).find(is_nested).unwrap_or(end)
}

fn entry_text(tree: &Tree, entry: NodeId, link: NodeId) -> String {
    let mut nodes = own_nodes(tree, entry);
    if !nodes.contains(&link) {
        // In a long entry, only what is near the link speaks of it.
        nodes = link.saturating_sub(3).max(entry)..(tree.end(link) + 3).min(tree.end(entry));
    }
    let text = words(tree, nodes);
    let mut after = (tree.end(entry)..tree.end(tree.parent(entry))).take(2);
    match after.find(|&node| tree.tag(entry) == Tag::Dt && tree.tag(node) == Tag::Dd) {
        Some(definition) => text + " " + &words(tree, own_nodes(tree, definition)),
        None => text,
    }
}

fn words(tree: &Tree, nodes: Range<NodeId>) -> String {
    let mut text = String::new();
    for id in nodes.take(MAX_NODES) {
        let piece = match tree.tag(id) {
            Tag::Img => tree.attr(id, Attr::Alt).unwrap_or(""),
            tag if tag.is_block() || matches!(tag, Tag::Br | Tag::A) => " ",
            _ => tree.text(id),
        };
        text += &piece[..piece.floor_char_boundary(MAX_TEXT_BYTES - text.len())];
    }
    collapse_whitespace(&text)
}
