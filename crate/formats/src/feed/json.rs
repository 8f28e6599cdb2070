//! JSON Feed. <https://www.jsonfeed.org/version/1.1/>

use super::entry::{Entry, escaped, with_lines};
use serde_json::Value;
use smartfetch_document::json::Lenient;
use url::Url;

/// Every version's name has this in it.
pub const VERSION: &str = "://jsonfeed.org/version/";

/// Passes on the feed's description and then each entry. Returns `None` if the text is no feed,
/// and otherwise that it was read whole.
pub fn read(text: &str, url: &Url, add: &mut dyn FnMut(Entry)) -> Option<bool> {
    let feed: Value = serde_json::from_str(text).ok()?;
    let items = feed["items"].as_array().filter(|_| feed["version"].text().contains(VERSION))?;
    let mut about = entry(&feed, 1, url);
    about.link("Link", feed["home_page_url"].text());
    about.link("Next page", feed["next_url"].text());
    about.summary = with_lines(&escaped(feed["description"].text()));
    add(about);
    items.iter().for_each(|item| add(entry(item, 2, url)));
    Some(true)
}

fn entry(item: &Value, level: u8, url: &Url) -> Entry {
    let (mut entry, text) = (Entry::new(level, url.clone()), |key| item[key].text());
    entry.title = escaped(text("title"));
    entry.fact("Date", text("date_published"));
    entry.fact("Updated", text("date_modified"));
    entry.link("Link", text("url"));
    entry.link("Related", text("external_url"));
    for author in item["authors"].items().iter().chain([&item["author"]]) {
        entry.fact("Author", author["name"].text());
    }
    item["tags"].items().iter().for_each(|tag| entry.fact("Tags", tag.text()));
    item["attachments"]
        .items()
        .iter()
        .for_each(|file| entry.link("Attachment", file["url"].text()));
    entry.summary = with_lines(&escaped(text("summary")));
    entry.content = match text("content_html") {
        "" => with_lines(&escaped(text("content_text"))),
        html => html.into(),
    };
    entry
}
