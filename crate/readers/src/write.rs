//! The pieces of Markdown that all readers write. Whatever an API gives as plain text, such as a
//! title or a name, passes through one of these, so that none of it is read as syntax. A reader
//! always writes Markdown, and the conversion of its document makes the other formats from that.

use smartfetch_document::Format::Markdown;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use smartfetch_document::write::{self, Context};
use smartfetch_html::{Page, Selection, parse};
use url::Url;

/// Writes plain text as a part of a line.
pub fn phrase(text: &str) -> String {
    write::escaped(&single_line(text), Context::Phrase, Markdown)
}

/// Writes a name that the model may copy, such as a path, a branch or a label.
pub fn literal(name: &str) -> String {
    write::literal(&single_line(name), Markdown)
}

/// Writes a link whose label is plain text.
pub fn link(label: &str, url: &str) -> String {
    write::link(&single_line(label), url, Markdown)
}

/// Writes a link whose label is a file's name.
pub fn file_link(name: &str, url: &str) -> String {
    write::literal_link(&single_line(name), url, Markdown)
}

/// Writes a document's first heading from plain text, with a blank line after it.
pub fn title(text: &str) -> String {
    write::heading(1, &single_line(text), Markdown) + "\n\n"
}

/// Writes one contribution to a thread as a section. `heading` and `body` are Markdown already.
pub fn post(heading: &str, anchor: &str, body: &str) -> String {
    let body = nested(body, 2);
    let gap = if body.is_empty() { "" } else { "\n\n" };
    format!("## {heading} {{#{}}}\n\n{body}{gap}", single_line(anchor))
}

/// Returns the day of an ISO 8601 time, or nothing if it is none.
pub fn day(time: &str) -> String {
    smartfetch_http::date::day_in(time).unwrap_or_default()
}

/// Converts a piece of HTML whose links are relative to `base`.
pub fn markdown_of(html: &str, base: &Url) -> String {
    let page = Page::new(parse(html), base.clone());
    page.write(&Selection::whole(&page), Markdown).0
}
