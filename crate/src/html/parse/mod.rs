//! Parses HTML as a browser does, within limits: `html5gum` cuts tokens, and `html5ever` builds
//! the tree. Either alone would be slower, or would have no place to enforce the limits.

mod arena;
mod builder;
mod flatten;
mod sink;
mod streamed;
mod tokens;

use super::tree::Tree;

const TAGS_BETWEEN_HEARTBEATS: usize = 4096;

pub fn parse(html: &str, heartbeat: fn()) -> Tree {
    let mut builder = builder::Builder::new(html.len());
    let mut was_cut = false;
    for Ok(pause) in html5gum::Tokenizer::new_with_emitter(html, tokens::Tokens::new(&mut builder))
    {
        heartbeat();
        if pause == tokens::Pause::TreeIsFull {
            was_cut = true;
            break;
        }
    }
    let mut arena = builder.finish();
    streamed::move_into_place(&mut arena);
    flatten::flatten(arena, was_cut)
}
