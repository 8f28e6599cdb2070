//! What a page says about itself.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT, Tree};
use url::Url;

/// A longer address in a page's markup is ignored.
pub(super) const MAX_LINK_BYTES: usize = 2048;

/// The names of the charsets that the page declares.
pub fn charset_labels(tree: &Tree) -> impl Iterator<Item = String> {
    tree.all(ROOT, Tag::Meta).filter_map(|meta| {
        if let Some(label) = tree.attr(meta, Attr::Charset) {
            return Some(label.to_owned());
        }
        if !tree.attr_is(meta, Attr::Name, "content-type") {
            return None;
        }
        let content = tree.attr(meta, Attr::Content)?;
        Some(
            content
                .to_ascii_lowercase()
                .split_once("charset")?
                .1
                .trim_start_matches([' ', '='])
                .into(),
        )
    })
}

/// A longer `<base href>` is ignored, since it would be copied into every link.
const MAX_BASE_BYTES: usize = 2048;

pub(crate) fn base_url(tree: &Tree, url: &Url) -> Url {
    let href = tree.all(ROOT, Tag::Base).find_map(|base| tree.attr(base, Attr::Href));
    let base =
        href.filter(|href| href.len() <= MAX_BASE_BYTES).and_then(|href| url.join(href).ok());
    let base = base.filter(is_web);
    base.unwrap_or_else(|| url.clone())
}

/// The address that the page gives as its own, if it is a web address with no credentials.
pub fn canonical_url(page: &Page) -> Option<String> {
    linked_url(page, |link| page.tree.attr_is(link, Attr::Rel, "canonical"))
}

/// The address of the first `<link>` whose `rel` and `type` pass the test.
pub fn twin_url(page: &Page, is_twin: fn(&str, &str) -> bool) -> Option<String> {
    let attribute = |link, name| page.tree.attr(link, name).unwrap_or("");
    linked_url(page, |link| is_twin(attribute(link, Attr::Rel), attribute(link, Attr::Type)))
}

fn linked_url(page: &Page, is_wanted: impl Fn(NodeId) -> bool) -> Option<String> {
    let link = page.tree.all(ROOT, Tag::Link).find(|&link| is_wanted(link))?;
    let href = page
        .tree
        .attr(link, Attr::Href)
        .filter(|href| (1..=MAX_LINK_BYTES).contains(&href.len()))?;
    page.base.join(href).ok().filter(is_web).map(String::from)
}

pub(super) fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
        && url.username().is_empty()
        && url.password().is_none()
}

/// The name of the software that made the page, or an empty string if it gives none.
pub fn generator(page: &Page) -> &str {
    meta(&page.tree, "generator").unwrap_or("")
}

/// Where an immediate `<meta http-equiv="refresh">` leads. One that is only for browsers without
/// scripts counts if the page has nothing else.
/// <https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps>
pub fn refresh_url(page: &Page, is_stub: bool) -> Option<Url> {
    let tree = &page.tree;
    let meta = tree.all(ROOT, Tag::Meta).find(|&meta| tree.attr_is(meta, Attr::Name, "refresh"))?;
    let is_fallback = tree.lineage(meta).any(|id| tree.tag(id) == Tag::Noscript);
    let (delay, rest) = tree.attr(meta, Attr::Content)?.trim().split_once([';', ',', ' '])?;
    let rest = rest.trim_start_matches([';', ',', ' ']);
    let named = rest.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
    let address = named.map_or(rest, |(_, address)| address).trim_matches([' ', '\'', '"']);
    // mike, which publishes versions of MkDocs sites, gives its script a second to go first.
    let is_immediate =
        matches!(delay.split('.').next(), Some("0" | "")) || (is_fallback && delay == "1");
    let counts = is_immediate && (is_stub || !is_fallback) && address.len() <= MAX_LINK_BYTES;
    if counts { page.base.join(address).ok() } else { None }
}

/// The content of the `<meta>` with this name or property.
pub(crate) fn meta<'a>(tree: &'a Tree, name: &str) -> Option<&'a str> {
    let meta = tree.all(ROOT, Tag::Meta).find(|&meta| tree.attr_is(meta, Attr::Name, name))?;
    tree.attr(meta, Attr::Content)
}

pub(crate) fn title(tree: &Tree) -> Option<String> {
    let is_worded = |title: &String| !title.trim().is_empty();
    let element = tree.all(ROOT, Tag::Title).next().map(|title| tree.raw_text(title));
    element
        .filter(is_worded)
        .or_else(|| meta(tree, "og:title").map(str::to_owned).filter(is_worded))
}
