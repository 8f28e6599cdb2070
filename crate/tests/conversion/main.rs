//! HTML in, content out.

mod limits;
mod metadata;
mod pages;
mod parsing;
mod round_trip;

use smartfetch_core::arguments::Format;
use smartfetch_core::{ConvertJob, Converted, SourceKind, convert};
use std::rc::Rc;

fn job(html: &str) -> ConvertJob {
    ConvertJob {
        bytes: Rc::new(html.as_bytes().to_vec().into()),
        was_cut: false,
        kind: SourceKind::Html,
        content_type: Some("text/html".into()),
        url: "https://example.com/docs/page.html".into(),
        format: Format::Markdown,
        extract_main: true,
    }
}

fn converted(html: &str, format: Format, extract_main: bool) -> Converted {
    convert(&ConvertJob { format, extract_main, ..job(html) }, || {})
}

fn main_content(html: &str) -> Converted {
    converted(html, Format::Markdown, true)
}

fn whole_page(html: &str) -> Converted {
    converted(html, Format::Markdown, false)
}
