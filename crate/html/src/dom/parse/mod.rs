//! Parses HTML into the blocks that a browser would show, within limits.
//! <https://html.spec.whatwg.org/multipage/parsing.html>
//!
//! It departs from the standard where a reader loses nothing: there is no `<head>`, comments and
//! scripts leave no node, and inline formatting that a block's end has closed is not reopened.

mod arena;
mod builder;
mod drawings;
mod elements;
mod emails;
mod embedded;
mod flatten;
mod open;
mod shadow;
mod store;
mod streamed;
mod tables;
mod tokens;

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::Tree;
use arena::{Arena, Id};
use builder::Builder;
use smartfetch_document::text::without_controls;
use std::borrow::Cow;
use store::Store;
use tokens::Tokenizer;

/// A page is cut after this many nodes, which take about 100 MB of memory to convert.
const MAX_NODES: usize = 1_000_000;

/// How deep `srcdoc` frames are read inside one another.
const MAX_FRAME_DEPTH: usize = 2;

/// Parses a page. Broken markup is repaired as a browser would, so this cannot fail.
pub fn parse(html: &str) -> Tree {
    let (arena, was_cut) = build(html, MAX_NODES, MAX_FRAME_DEPTH);
    flatten::flatten(arena, was_cut)
}

/// Builds the nodes as a browser would show them, and says whether the limit on nodes cut them.
fn build(html: &str, max_nodes: usize, frame_depth: usize) -> (Arena, bool) {
    let html = with_plain_white_space(html);
    let source = without_controls(&html);
    let mut tokenizer = Tokenizer::new(&source);
    let mut builder = Builder::new(Store::new(&source));
    let mut was_cut = false;
    while let Some((text, markup)) = tokenizer.next(&mut builder.store) {
        if builder.arena.nodes.len() >= max_nodes {
            was_cut = true;
            break;
        }
        builder.add(text, markup, &mut tokenizer);
    }
    let mut arena = builder.finish();
    streamed::move_into_place(&mut arena);
    for id in 0..arena.nodes.len() as Id {
        match arena.node(id).tag {
            Tag::Template => shadow::attach(&mut arena, id),
            Tag::Svg => drawings::summarize(&mut arena, id),
            Tag::A | Tag::Span => emails::reveal(&mut arena, id),
            Tag::Other if arena.is_named(id, "amp-img") => arena.node_mut(id).tag = Tag::Img,
            Tag::Iframe if frame_depth > 0 => {
                let Some(inner) = arena.attr(id, Attr::Srcdoc) else { continue };
                let room = max_nodes.saturating_sub(arena.nodes.len());
                let (inner, is_cut) = build(inner, room, frame_depth - 1);
                was_cut |= is_cut;
                embedded::fill_frame(&mut arena, id, inner);
            }
            _ => {}
        }
    }
    (arena, was_cut)
}

/// Turns every line end into a line feed, and every form feed into a space.
fn with_plain_white_space(html: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for at in memchr::memchr2_iter(b'\r', b'\x0c', html.as_bytes()) {
        plain.reserve(html.len() - copied);
        plain += &html[copied..at];
        match html.as_bytes()[at..] {
            [b'\r', b'\n', ..] => {}
            [b'\r', ..] => plain.push('\n'),
            _ => plain.push(' '),
        }
        copied = at + 1;
    }
    if copied == 0 { html.into() } else { (plain + &html[copied..]).into() }
}
