//! HTML in, content out.

mod limits;
mod metadata;
mod pages;
mod parsing;
mod round_trip;

use smartfetch_core::{ConvertJob, Converted, Extent, Rendition, SourceKind, convert};
use smartfetch_document::Format;
use std::rc::Rc;

fn job(html: &str) -> ConvertJob {
    ConvertJob {
        bytes: Rc::new(html.as_bytes().to_vec().into()),
        was_cut: false,
        content_type: Some("text/html".into()),
        url: "https://example.com/docs/page.html".into(),
        rendition: Rendition {
            kind: SourceKind::Html,
            format: Format::Markdown,
            extent: Extent::Main,
        },
        form: None,
    }
}

fn converted(html: &str, format: Format, extract_main: bool) -> Converted {
    let extent = if extract_main { Extent::Main } else { Extent::Whole };
    let rendition = Rendition { kind: SourceKind::Html, format, extent };
    convert(&ConvertJob { rendition, ..job(html) }, || {})
}

fn main_content(html: &str) -> Converted {
    converted(html, Format::Markdown, true)
}

fn whole_page(html: &str) -> Converted {
    converted(html, Format::Markdown, false)
}
