//! RSS in all its versions, and Atom. Feeds mix their elements freely, so one reader takes both.
//! <https://www.rssboard.org/rss-specification>, <https://www.rfc-editor.org/rfc/rfc4287>

use super::entry::{Entry, escaped, loose_title, with_lines};
use data_url::forgiving_base64;
use encoding_rs::Encoding;
use smartfetch_xml::{Element, Xml};
use url::Url;

/// Passes on the feed's description and then each entry. Returns `None` if the text is no feed or
/// has no entries, and otherwise whether it was read whole.
pub fn read(
    text: &str,
    url: &Url,
    encoding: &'static Encoding,
    add: &mut dyn FnMut(Entry),
) -> Option<bool> {
    let xml = Xml::parse(text.into());
    let root = xml.root().filter(|root| matches!(root.name(), "rss" | "feed" | "RDF"))?;
    let (channel, url) = (root.child("channel"), &base(root, url));
    // RSS 1.0 has its items beside the channel.
    let members = channel.into_iter().chain([root]).flat_map(Element::children);
    let mut items = members.filter(|member| matches!(member.name(), "item" | "entry")).peekable();
    items.peek()?;
    let url = &channel.map_or(url.clone(), |channel| base(channel, url));
    add(entry(channel.unwrap_or(root), 1, url.clone(), encoding));
    items.for_each(|item| add(entry(item, 2, base(item, url), encoding)));
    Some(xml.fault.is_none())
}

/// What the relative links in an element are resolved against.
fn base(element: Element, outer: &Url) -> Url {
    let stated = element.prefixed_attr("base").and_then(|base| outer.join(&base).ok());
    stated.unwrap_or_else(|| outer.clone())
}

fn entry(item: Element, level: u8, url: Url, encoding: &'static Encoding) -> Entry {
    let mut entry = Entry::new(level, url);
    let (is_atom, is_entry) = (matches!(item.name(), "feed" | "entry"), level > 1);
    let mut content_base = None;
    for field in item.children().chain(item.all("group").flat_map(Element::children)) {
        // An extension's element of the same name, such as `itunes:title`, only fills a gap.
        let is_own = field.prefix() == item.prefix();
        let set = |slot: &mut String, html: String| {
            if !html.trim().is_empty() && (is_own || slot.is_empty()) {
                *slot = html;
            }
        };
        match field.name() {
            "title" if is_atom && field.attr("type").or(field.attr("mode")).is_some() => {
                set(&mut entry.title, html(field, true, encoding))
            }
            "title" => set(&mut entry.title, loose_title(&field.text())),
            "content" | "enclosure" if let Some(url) = field.attr("url").or(field.attr("src")) => {
                entry.link("Attachment", &url);
            }
            "content" | "encoded" | "fullitem" | "body" => {
                content_base = Some(base(field, &entry.base));
                set(&mut entry.content, html(field, is_atom && is_own, encoding));
            }
            "description" | "summary" | "subtitle" | "tagline" => {
                set(&mut entry.summary, html(field, is_atom && is_own, encoding));
            }
            "pubDate" | "pubdate" | "published" | "issued" | "date" => {
                entry.fact("Date", &field.text())
            }
            "updated" | "modified" | "lastBuildDate" => entry.fact("Updated", &field.text()),
            "link" => {
                let name = match field.attr("rel").as_deref() {
                    None | Some("alternate") => "Link",
                    Some("enclosure") => "Attachment",
                    Some("related") => "Related",
                    Some("next" | "prev-archive") => "Next page",
                    Some(_) => continue,
                };
                let reference = field.attr("href").unwrap_or_else(|| field.text());
                let url = base(field, &entry.base).join(reference.trim());
                if let Some(url) = url.ok().filter(|_| !reference.trim().is_empty()) {
                    entry.link(name, url.as_str());
                }
            }
            "guid" | "id" if is_entry && item.child("link").is_none() => {
                let is_link = field.text().trim().starts_with("http")
                    && !field.attr_is("isPermaLink", &["false"]);
                entry.link("Link", &if is_link { field.text() } else { "".into() });
            }
            "comments" if is_own => entry.link("Comments", &field.text()),
            "author" | "creator" => {
                entry.fact("Author", &field.child("name").unwrap_or(field).text())
            }
            "category" | "subject" if is_entry => {
                entry.fact(
                    "Tags",
                    &field.attr("label").or(field.attr("term")).unwrap_or(field.text()),
                );
            }
            _ => {}
        }
    }
    entry.base = content_base.unwrap_or(entry.base);
    entry
}

/// The HTML of a field. Atom says what a field holds, and in RSS it is HTML by custom.
fn html(field: Element, is_atom: bool, encoding: &'static Encoding) -> String {
    let (kind, text) = (field.attr("type").unwrap_or_default(), field.text());
    // Atom 0.3 says when a field is in Base64. In 1.0, a field of any other type than text is.
    let is_text = !kind.contains('/') || kind.starts_with("text/") || kind.ends_with("xml");
    let is_base64 = field.attr_is("mode", &["base64"]) || is_atom && !is_text;
    if field.children().next().is_some() {
        field.inner_source().into()
    } else if is_base64 && let Ok(bytes) = forgiving_base64::decode_to_vec(text.as_bytes()) {
        String::from_utf8(bytes).unwrap_or_else(|other| match is_text {
            true => encoding.decode(other.as_bytes()).0.into_owned(),
            false => escaped(&format!("(Binary content: {kind})")),
        })
    } else if !kind.contains("html") && (is_atom || field.prefix() == "media") {
        with_lines(&escaped(&text))
    } else if text.contains('<') {
        text.into()
    } else {
        with_lines(&text)
    }
}
