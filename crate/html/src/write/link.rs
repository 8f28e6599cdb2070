//! The addresses of links and images: absolute, and without what only costs tokens.

use super::growth::Growth;
use crate::Page;
use crate::dom::names::Attr;
use crate::dom::tree::NodeId;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use smartfetch_document::text::{collapse_whitespace, without_controls};
use url::{ParseError, Url};

const NOT_IN_URL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

const TRACKING_PARAMETERS: [&str; 14] = [
    "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "igshid",
    "mc_cid", "mc_eid", "_hsenc", "_hsmi", "_gl",
];

/// `None` for a link that leads nowhere a reader could follow.
pub fn target(page: &Page, growth: &Growth, link: NodeId) -> Option<String> {
    let href = page.tree.attr(link, Attr::Href)?.trim();
    if matches!(href, "" | "#") { None } else { resolve(page, growth, href) }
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

/// A lazily loaded image has only a placeholder in `src`.
pub fn image_source(page: &Page, growth: &Growth, image: NodeId) -> Option<String> {
    let mut sources =
        [Attr::LazySrc, Attr::Src].into_iter().filter_map(|name| page.tree.attr(image, name));
    sources.find_map(|source| {
        resolve(page, growth, Some(source.trim()).filter(|source| !source.is_empty())?)
    })
}

/// Links stay relative once their base has grown the page too much.
fn resolve(page: &Page, growth: &Growth, reference: &str) -> Option<String> {
    // Checked before parsing, because these run to megabytes.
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
