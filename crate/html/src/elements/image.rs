//! Where an image really is, when a script would put its address in place.

use super::embed::is_tracking_pixel;
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use smartfetch_document::search::has_any;

/// Parts of the file names of the blank images that stand in until a script loads the real one.
const PLACEHOLDER_WORDS: [&str; 10] = [
    "blank",
    "placeholder",
    "spacer",
    "loading",
    "lazy",
    "pixel",
    "transparent",
    "1x1",
    "grey.",
    "empty",
];

/// Returns the image's real address, or else that of its placeholder.
pub fn address(page: &Page, image: NodeId) -> Option<&str> {
    real_address(page, image).or_else(|| usable(page.tree.attr(image, Attr::Src)?))
}

fn real_address(page: &Page, image: NodeId) -> Option<&str> {
    let tree = &page.tree;
    let one = |name| usable(tree.attr(image, name)?);
    let of_set = |id| {
        [Attr::LazySrcset, Attr::Srcset].into_iter().find_map(|name| largest(tree.attr(id, name)?))
    };
    let in_picture = || {
        let mut sources = tree
            .children(tree.parent(image))
            .take(16)
            .filter(|&node| tree.tag(node) == Tag::Source);
        sources.find_map(of_set)
    };
    one(Attr::LazySrc)
        .or_else(|| one(Attr::Src).filter(|address| !is_placeholder(address)))
        .or_else(|| one(Attr::OtherSrc).filter(|address| address.contains(['/', '.'])))
        .or_else(|| of_set(image))
        .or_else(in_picture)
}

fn usable(address: &str) -> Option<&str> {
    let address = address.trim();
    (!address.is_empty() && !address.starts_with("data:")).then_some(address)
}

fn is_placeholder(address: &str) -> bool {
    let file = address.rsplit('/').next().unwrap_or(address);
    has_any(file, &PLACEHOLDER_WORDS)
}

/// Returns the last address of a `srcset`, since sets are nearly always written from small to
/// large.
fn largest(set: &str) -> Option<&str> {
    let is_size =
        |part: &str| part.ends_with(['w', 'x']) && part[..part.len() - 1].parse::<f32>().is_ok();
    let parts = usable(set)?.split_ascii_whitespace().map(|part| match part.split_once(',') {
        Some((size, address)) if is_size(size) => address,
        _ => part.trim_end_matches(','),
    });
    parts.rev().find(|part| !part.is_empty() && !is_size(part))
}

/// Finds the image beside a `<noscript>` that a script would turn into the one inside it.
fn lazy_copy(page: &Page, noscript: NodeId) -> Option<NodeId> {
    let tree = &page.tree;
    let inner = image_in(page, noscript)?;
    let near = (noscript.saturating_sub(8)..noscript)
        .rev()
        .chain((tree.end(noscript)..tree.len()).take(4));
    near.filter(|&node| tree.tag(node) == Tag::Img && tree.tag(tree.parent(node)) != Tag::Noscript)
        .find(|&node| tree.attr(node, Attr::Alt) == tree.attr(inner, Attr::Alt))
}

fn image_in(page: &Page, noscript: NodeId) -> Option<NodeId> {
    let tree = &page.tree;
    tree.subtree(noscript)
        .take(12)
        .find(|&node| tree.tag(node) == Tag::Img && !is_tracking_pixel(page, node))
}

/// Whether a `<noscript>` holds an image that is nowhere else.
pub fn is_only_in(page: &Page, noscript: NodeId) -> bool {
    page.measures.words(noscript) == 0
        && page.measures.holds(noscript, Holds::IMAGE)
        && image_in(page, noscript).is_some()
        && lazy_copy(page, noscript).is_none_or(|copy| real_address(page, copy).is_none())
}

/// Finds the placeholder that the image in a `<noscript>` replaces.
pub fn placeholder_of(page: &Page, noscript: NodeId) -> Option<NodeId> {
    lazy_copy(page, noscript).filter(|&copy| real_address(page, copy).is_none())
}
