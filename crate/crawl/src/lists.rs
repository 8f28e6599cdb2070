//! Reads the plain lists of a site's pages: links in HTML and in Markdown, and sitemaps.

use crate::clues::{Clues, Mention};
use smartfetch_document::markdown::links::destinations;
use smartfetch_html::links::Link;

/// A longer line of Markdown is read for its links' addresses alone.
const MAX_ENTRY_BYTES: usize = 1000;

/// How much the words around a link say of its page, beside 1 for its own text.
const FRAGMENT_STRENGTH: f32 = 0.7;
const ENTRY_STRENGTH: f32 = 0.9;
const HEADING_STRENGTH: f32 = 0.5;

/// An entry with many links says less of each.
const SHARED_ENTRY_POWER: f32 = 0.25;

pub fn add_link(clues: &mut Clues, link: &Link) {
    let Some(page) = clues.page(link.reference) else { return };
    let query = clues.query;
    let fragment =
        link.reference.split_once('#').map_or("", |(_, it)| &it[..it.floor_char_boundary(200)]);
    let mention = Mention::default()
        .name(query, &link.text, 1.0)
        .name(query, fragment, FRAGMENT_STRENGTH)
        .name(
            query,
            &link.entry,
            ENTRY_STRENGTH * (link.entry_links as f32).powf(-SHARED_ENTRY_POWER),
        )
        .name(query, &link.above, HEADING_STRENGTH);
    clues.mention(page, mention);
    clues.link_text(page, &link.text);
}

/// Returns whether most of the text is lines with links, as in an `llms.txt`.
pub fn add_markdown(clues: &mut Clues, text: &str) -> bool {
    let (mut heading, mut linked_bytes) = ("", 0);
    for line in text.lines() {
        let entry = if line.len() <= MAX_ENTRY_BYTES { line } else { "" };
        if line.starts_with('#') {
            heading = entry;
        }
        let mut targets = destinations(line).peekable();
        if targets.peek().is_none() {
            continue;
        }
        let query = clues.query;
        let mention =
            Mention::default().name(query, entry, 1.0).name(query, heading, HEADING_STRENGTH);
        if line.trim_start().starts_with(['-', '*', '[']) {
            linked_bytes += line.len();
        }
        for target in targets {
            if let Some(page) = clues.page(&line[target]) {
                clues.mention(page, mention.clone());
            }
        }
    }
    linked_bytes > text.len() / 2
}

/// The addresses in a sitemap or in an index of sitemaps. <https://www.sitemaps.org/protocol.html>
pub fn sitemap_locations(xml: &str) -> impl Iterator<Item = String> {
    xml.split("<loc>").skip(1).filter_map(|rest| {
        let location = rest.split_once("</loc>")?.0.trim();
        let literal = location.strip_prefix("<![CDATA[").and_then(|it| it.strip_suffix("]]>"));
        Some(literal.map_or_else(|| htmlize::unescape(location).into_owned(), str::to_owned))
    })
}
