//! Writes the posts of a thread.

use smartfetch_document::Format;
use smartfetch_document::markdown::nested;
use smartfetch_document::text::single_line;
use smartfetch_html::{Page, Selection, parse};
use url::Url;

/// One contribution to a thread, as a section.
pub fn post(title: &str, anchor: &str, markdown: &str) -> String {
    let body = nested(markdown, 2);
    let gap = if body.is_empty() { "" } else { "\n\n" };
    format!("## {} {{#{}}}\n\n{body}{gap}", single_line(title), single_line(anchor))
}

/// The day of an ISO 8601 time.
pub fn day(time: &str) -> &str {
    time.split('T').next().unwrap_or(time)
}

pub fn markdown_of(html: &str, base: &Url) -> String {
    let page = Page::new(parse(html), base.clone());
    page.write(&Selection::whole(&page), Format::Markdown).0
}
