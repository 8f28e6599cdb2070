//! Frames, players and snippets, whose content is at another address.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use smartfetch_document::text::single_line;
use std::borrow::Cow;

/// Frames whose address has one of these parts hold advertisements, counters and buttons.
const NOT_CONTENT: [&str; 9] = [
    "doubleclick.net",
    "googlesyndication.com",
    "googletagmanager.com",
    "amazon-adsystem.com",
    "/recaptcha/",
    "challenges.cloudflare.com",
    "facebook.com/plugins/like",
    "platform.twitter.com/widgets/",
    "ghbtns.com",
];

const VIDEO_HOSTS: [&str; 5] = ["youtube", "vimeo.com", "wistia", "loom.com", "dailymotion.com"];

/// What an element shows from elsewhere.
pub struct Embed<'a> {
    /// Its kind, and its title if it has one.
    pub label: String,
    pub address: Cow<'a, str>,
}

/// Returns what the element embeds, or `None` if it embeds nothing that a reader would want.
pub fn of(page: &Page, id: NodeId) -> Option<Embed<'_>> {
    let tree = &page.tree;
    let attribute = |id, name| tree.attr(id, name).map(str::trim).filter(|value| !value.is_empty());
    let source = |id| {
        let mut sources = [Attr::LazySrc, Attr::Src, Attr::OtherSrc]
            .into_iter()
            .filter_map(|name| attribute(id, name));
        sources.find(|address| {
            !["about:", "data:", "javascript:", "blob:"]
                .iter()
                .any(|scheme| address.starts_with(scheme))
        })
    };
    let media = || source(id).or_else(|| tree.children(id).take(16).find_map(source));
    let (kind, address): (_, Cow<str>) = match tree.tag(id) {
        Tag::Iframe | Tag::Frame => ("Frame", source(id)?.into()),
        Tag::Video => ("Video", media()?.into()),
        Tag::Audio => ("Audio", media()?.into()),
        // An object's fallback says more than its address.
        Tag::Object if page.measures.words(id) > 0 || page.measures.holds(id, Holds::IMAGE) => {
            return None;
        }
        Tag::Object | Tag::Embed => ("Embedded", page_of_script(source(id)?)),
        Tag::Other => {
            let start = match tree.attr(id, Attr::ElementName)? {
                "lite-youtube" => "https://www.youtube.com/watch?v=",
                "lite-vimeo" => "https://vimeo.com/",
                _ => return None,
            };
            ("Video", [start, attribute(id, Attr::DataValue)?].concat().into())
        }
        _ => return None,
    };
    if is_tracking_pixel(page, id) || NOT_CONTENT.iter().any(|part| address.contains(part)) {
        return None;
    }
    let kind = if VIDEO_HOSTS.iter().any(|host| address.contains(host)) { "Video" } else { kind };
    let names = [Attr::Title, Attr::AriaLabel]
        .into_iter()
        .chain((tree.tag(id) == Tag::Frame).then_some(Attr::Name));
    let label = match names.filter_map(|name| attribute(id, name)).next() {
        Some(title) => format!("{kind}: {}", single_line(title)),
        None => kind.to_owned(),
    };
    Some(Embed { label, address })
}

/// Whether the element is too small to show anything, and so only counts visits.
pub fn is_tracking_pixel(page: &Page, id: NodeId) -> bool {
    [Attr::Width, Attr::Height]
        .into_iter()
        .all(|name| matches!(page.tree.attr(id, name), Some("0" | "1" | "0px" | "1px")))
}

/// Returns the address of a snippet's own page, which is that of its script without the extension.
fn page_of_script(address: &str) -> Cow<'_, str> {
    match address.split_once(".js") {
        Some((page, rest)) if rest.is_empty() || rest.starts_with('?') => {
            [page, rest].concat().into()
        }
        _ => address.into(),
    }
}
