//! What a page says about itself.

use super::names::{Attr, Tag};
use super::tree::{ROOT, Tree};
use super::{Page, Selection};
use crate::document::outline::Outline;
use crate::payload::charset::from_label;
use crate::policy::target::check;
use encoding_rs::Encoding;
use url::Url;

const MAX_CANONICAL_BYTES: usize = 2048;

/// <https://html.spec.whatwg.org/multipage/parsing.html#changing-the-encoding-while-parsing>
pub fn charset(tree: &Tree) -> Option<&'static Encoding> {
    let declared = tree.all(ROOT, Tag::Meta).find_map(|meta| {
        if let Some(label) = tree.attr(meta, Attr::Charset) {
            return from_label(label);
        }
        let content = tree
            .attr(meta, Attr::Content)
            .filter(|_| tree.attr_is(meta, Attr::Name, "content-type"))?;
        from_label(
            content.to_ascii_lowercase().split_once("charset")?.1.trim_start_matches([' ', '=']),
        )
    });
    // A `<meta>` that could be read as ASCII cannot be in UTF-16.
    declared.map(Encoding::output_encoding)
}

pub(super) fn base_url(tree: &Tree, url: &Url) -> Url {
    let href = tree.all(ROOT, Tag::Base).find_map(|base| tree.attr(base, Attr::Href));
    let base = href.and_then(|href| url.join(href).ok()).filter(|base| check(base).is_ok());
    base.unwrap_or_else(|| url.clone())
}

pub fn canonical_url(page: &Page) -> Option<String> {
    let tree = &page.tree;
    let link =
        tree.all(ROOT, Tag::Link).find(|&link| tree.attr_is(link, Attr::Rel, "canonical"))?;
    let href = tree
        .attr(link, Attr::Href)
        .filter(|href| (1..=MAX_CANONICAL_BYTES).contains(&href.len()))?;
    page.base.join(href).ok().filter(|url| check(url).is_ok()).map(String::from)
}

/// The content of the `<meta>` with this name or property.
pub(super) fn meta<'a>(tree: &'a Tree, name: &str) -> Option<&'a str> {
    let meta = tree.all(ROOT, Tag::Meta).find(|&meta| tree.attr_is(meta, Attr::Name, name))?;
    tree.attr(meta, Attr::Content)
}

pub(super) fn title(tree: &Tree) -> Option<String> {
    let is_worded = |title: &String| !title.trim().is_empty();
    let element = tree.all(ROOT, Tag::Title).next().map(|title| tree.raw_text(title));
    element
        .filter(is_worded)
        .or_else(|| meta(tree, "og:title").map(str::to_owned).filter(is_worded))
}

pub fn outline(page: &Page, selection: &Selection) -> Outline {
    let headings = (0..page.tree.len()).filter_map(|id| {
        let level = page.tree.tag(id).heading_level().filter(|_| selection.keeps(id))?;
        Some((level, selection.text_of(page, id)))
    });
    Outline::new(title(&page.tree), headings)
}
