//! Undoes Cloudflare's e-mail protection, as its script does. It rewrites `name@1.2.3` too.

use super::arena::{Arena, Id};
use crate::dom::names::{Attr, Tag};
use smartfetch_document::text::without_controls;

const LINK_PATH: &str = "/cdn-cgi/l/email-protection#";

#[inline(never)]
pub fn reveal(arena: &mut Arena, id: Id) {
    if let Some(text) = arena.attr(id, Attr::CfEmail).and_then(decode) {
        let text = arena.add_text(&text);
        arena.remove_children(id);
        let node = arena.node_mut(id);
        (node.tag, node.data) = (Tag::Text, text);
    } else if let Some((path, hex)) = arena.attr(id, Attr::Href).and_then(split_fragment)
        && path.ends_with(LINK_PATH)
        && let Some(address) = decode(hex)
    {
        arena.set_attr(id, Attr::Href, &format!("mailto:{address}"));
    }
}

fn split_fragment(href: &str) -> Option<(&str, &str)> {
    Some(href.split_at(memchr::memchr(b'#', href.as_bytes())? + 1))
}

/// Decodes Cloudflare's hexadecimal form: the first byte is a key, and each later one is a byte of
/// UTF-8 XORed with it.
fn decode(hex: &str) -> Option<String> {
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    let mut bytes = hex.as_bytes().chunks(2).map(byte);
    let key = bytes.next()??;
    let text = String::from_utf8(bytes.map(|byte| Some(byte? ^ key)).collect::<Option<_>>()?);
    Some(without_controls(&text.ok()?).into_owned())
}
