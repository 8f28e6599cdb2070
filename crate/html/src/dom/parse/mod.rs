//! Parses HTML into the blocks that a browser would show, within limits.
//! <https://html.spec.whatwg.org/multipage/parsing.html>
//!
//! It departs from the standard where a reader loses nothing: there is no `<head>`, comments and
//! scripts leave no node, and inline formatting that a block's end has closed is not reopened.

mod arena;
mod builder;
mod elements;
mod flatten;
mod open;
mod store;
mod streamed;
mod tables;
mod tokens;

use crate::dom::tree::Tree;
use builder::Builder;
use smartfetch_document::text::without_controls;
use std::borrow::Cow;
use store::Store;
use tokens::Tokenizer;

const TOKENS_BETWEEN_HEARTBEATS: usize = 4096;

/// About 100 MB of memory while the page is converted.
const MAX_NODES: usize = 1_000_000;

pub fn parse(html: &str, heartbeat: fn()) -> Tree {
    let html = with_plain_white_space(html);
    let source = without_controls(&html);
    let mut tokenizer = Tokenizer::new(&source);
    let mut builder = Builder::new(Store::new(&source));
    let mut was_cut = false;
    for count in 1.. {
        let Some((text, markup)) = tokenizer.next(&mut builder.store) else { break };
        if builder.arena.nodes.len() >= MAX_NODES {
            was_cut = true;
            break;
        }
        builder.add(text, markup, &mut tokenizer);
        if count % TOKENS_BETWEEN_HEARTBEATS == 0 {
            heartbeat();
        }
    }
    let mut arena = builder.finish();
    streamed::move_into_place(&mut arena);
    flatten::flatten(arena, was_cut)
}

/// Every line end becomes a line feed, and a form feed a space.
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
