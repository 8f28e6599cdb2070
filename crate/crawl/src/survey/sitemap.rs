//! Reads a sitemap, in XML or as plain text. <https://www.sitemaps.org/protocol.html>

use crate::listing::lister::{Lister, MAX_PAGES};
use crate::listing::rebase::rebase;
use crate::scope::{MAX_URL_BYTES, Scope};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use url::Url;

const MAX_PARTS: usize = 2000;

/// A `<loc>` that is nested deeper belongs to an image or a video.
const MAX_LOCATION_DEPTH: usize = 2;

/// A page, or a part of an index of sitemaps.
#[derive(Default)]
struct Entry {
    location: String,
    language: Option<String>,
}

/// Lists a sitemap's pages, or returns the parts of an index of sitemaps. Returns `None` for a file
/// that is neither.
pub fn read(text: &str, url: &Url, site: &Url, lister: &mut Lister) -> Option<Vec<String>> {
    let is_xml = text.trim_start().starts_with('<');
    let (entries, is_index) = if is_xml { xml_entries(text)? } else { (text_entries(text), false) };
    // MkDocs writes "None" for each page if it was not told the site's URL.
    let (mut urls, languages): (Vec<Url>, Vec<_>) = (entries.into_iter())
        .filter(|entry| entry.location.contains('/') && entry.location.len() <= MAX_URL_BYTES)
        .filter_map(|entry| Some((url.join(&entry.location).ok()?, entry.language)))
        // One more than fit, so that the listing notes the cut.
        .take(if is_index { MAX_PARTS } else { MAX_PAGES + 1 })
        .unzip();
    // A sitemap from above the site's folder may well be about other projects only.
    if Scope::around(site).holds(url) {
        rebase(&mut urls, site);
    }
    if is_index {
        return Some(urls.into_iter().map(String::from).collect());
    }
    for (page, language) in urls.iter().zip(languages) {
        match language {
            Some(language) => lister.translation(page.as_str(), &language),
            None => _ = lister.page(page.as_str()),
        }
    }
    (is_xml || !urls.is_empty()).then(Vec::new)
}

fn text_entries(text: &str) -> Vec<Entry> {
    let urls = text.lines().map(str::trim).filter(|line| line.starts_with("http"));
    urls.map(|location| Entry { location: location.into(), language: None }).collect()
}

/// Also returns whether the file is an index of sitemaps. A damaged file gives the entries before
/// the damage.
fn xml_entries(xml: &str) -> Option<(Vec<Entry>, bool)> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().allow_dangling_amp = true;
    let (mut entries, mut is_index, mut depth) = (Vec::<Entry>::new(), None, 0);
    while let Ok(event) = reader.read_event() {
        match event {
            Event::Start(tag) if is_index.is_none() => {
                let name = tag.local_name().into_inner();
                if !["urlset", "sitemapindex"].contains(&name) {
                    return None;
                }
                (is_index, depth) = (Some(name == "sitemapindex"), 1);
            }
            Event::Start(tag)
                if tag.local_name().into_inner() == "loc" && depth <= MAX_LOCATION_DEPTH =>
            {
                let Ok(content) = reader.read_text(tag.name()) else { break };
                entries.push(Entry { location: unescaped(content.trim()), language: None });
            }
            Event::Empty(tag) if let Some(entry) = entries.last_mut() => {
                if attribute(&tag, "href").as_ref() == Some(&entry.location) {
                    let stated = attribute(&tag, "hreflang").filter(|tag| tag != "x-default");
                    entry.language = entry.language.take().or(stated);
                }
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => break,
            _ => {}
        }
    }
    Some((entries, is_index?))
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(unescaped(&tag.try_get_attribute(name).ok()??.value))
}

/// Many sitemaps leave the `&` of a query string as it is, and then the text is taken as written.
fn unescaped(content: &str) -> String {
    match content.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")) {
        Some(literal) => literal.trim().into(),
        None => quick_xml::escape::unescape(content).unwrap_or(content.into()).into_owned(),
    }
}
