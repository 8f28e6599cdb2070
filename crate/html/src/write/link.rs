//! The addresses of links and images: absolute or `#anchor`, and without what only costs tokens.

use super::growth::GrowthLimit;
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::image;
use crate::measure::Holds;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use smartfetch_document::text::{collapse_whitespace, without_controls};
use url::{ParseError, Position, Url};

const NOT_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

const TRACKING_PARAMETERS: [&str; 14] = [
    "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid",
    "mc_cid", "mc_eid", "_hsenc", "_hsmi", "_gl",
];

/// How many nodes around a link are searched for the anchor that it names.
const ANCHOR_REACH: usize = 12;

/// Returns the address to write for a link, or `None` if it leads nowhere that a reader could
/// follow, or to where it stands.
pub fn target(page: &Page, growth: &GrowthLimit, link: NodeId) -> Option<String> {
    let href = page.tree.attr(link, Attr::Href)?.trim();
    if matches!(href, "" | "#") {
        return None;
    }
    let own = &page.url[..Position::AfterQuery];
    let target = match href.strip_prefix('#') {
        Some(name) if &page.base[..Position::AfterQuery] == own => {
            format!("#{}", utf8_percent_encode(name, NOT_IN_URL))
        }
        _ => resolve(page, growth, href)?,
    };
    let within = target.strip_prefix(own).unwrap_or(&target);
    match within.strip_prefix('#') {
        Some(name)
            if name.is_empty()
                || is_in_heading(page, link)
                || names_own_place(page, link, name) =>
        {
            None
        }
        Some(_) => Some(within.to_owned()),
        None if within.is_empty() && is_in_heading(page, link) => None,
        None => Some(target),
    }
}

fn is_in_heading(page: &Page, link: NodeId) -> bool {
    let owner = page.measures.owner(link);
    page.measures.holds(link, Holds::HEADING)
        || page
            .tree
            .lineage(owner)
            .take(2)
            .any(|node| page.tree.tag(node).heading_level().is_some())
}

/// Whether the anchor is on the link, on a short block that holds it, or just before that block.
fn names_own_place(page: &Page, link: NodeId, name: &str) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let decoded = percent_decode_str(name).decode_utf8_lossy();
    let is_named = |node| tree.anchors(node).any(|own| own == name || own == decoded);
    let owner = measures.owner(link);
    let has_no_words = |&node: &NodeId| tree.tag(node) != Tag::Text || measures.words(node) == 0;
    let before = (0..owner).rev().take(ANCHOR_REACH).take_while(has_no_words);
    let is_title =
        matches!(tree.tag(owner), Tag::Dt | Tag::Summary | Tag::Caption | Tag::Figcaption)
            || measures.words(owner) <= 40;
    tree.subtree(link).take(ANCHOR_REACH).any(is_named)
        || (is_title && before.chain((owner..link).take(8 * ANCHOR_REACH)).any(is_named))
}

pub fn alt_text(page: &Page, image: NodeId) -> Option<String> {
    let alt = collapse_whitespace(&without_controls(page.tree.attr(image, Attr::Alt)?));
    (!alt.is_empty()).then_some(alt)
}

pub fn is_emoji(alt: &str) -> bool {
    !alt.chars().any(char::is_alphanumeric)
}

/// Whether the text is needed even where the image cannot be given: an emoji, or a cell's tick.
pub fn stands_for_text(page: &Page, image: NodeId, alt: &str) -> bool {
    let owner = page.measures.owner(image);
    is_emoji(alt) || (page.tree.tag(owner).is_cell() && page.measures.words(owner) == 0)
}

pub fn image_source(page: &Page, growth: &GrowthLimit, id: NodeId) -> Option<String> {
    resolve(page, growth, image::address(page, id)?)
}

/// Makes a reference absolute and removes its tracking parameters. Once copies of the base have
/// grown the page too much, references stay relative.
pub fn resolve(page: &Page, growth: &GrowthLimit, reference: &str) -> Option<String> {
    // Data URLs are refused before parsing, because they can run to megabytes.
    if reference.starts_with("data:") {
        return None;
    }
    let base = growth.allows(0).then_some(&page.base);
    let mut url = match Url::options().base_url(base).parse(reference) {
        Err(ParseError::RelativeUrlWithoutBase) => {
            return Some(utf8_percent_encode(reference, NOT_IN_URL).collect());
        }
        parsed => parsed.ok()?,
    };
    growth.allows(url.as_str().len().saturating_sub(reference.len()));
    if matches!(url.scheme(), "data" | "javascript" | "vbscript" | "blob" | "about") {
        return None;
    }
    remove_tracking(&mut url);
    Some(url.into())
}

fn remove_tracking(url: &mut Url) {
    let is_tracking = |pair: &str| {
        let name = pair.split('=').next().unwrap_or("");
        name.starts_with("utm_") || TRACKING_PARAMETERS.contains(&name)
    };
    if let Some(query) = url.query().filter(|query| query.split('&').any(is_tracking)) {
        let rest = query.split('&').filter(|pair| !is_tracking(pair)).collect::<Vec<_>>().join("&");
        url.set_query(Some(rest.as_str()).filter(|rest| !rest.is_empty()));
    }
}
