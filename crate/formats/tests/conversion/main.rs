//! HTML in, content out.

mod limits;
mod metadata;
mod pages;
mod parsing;
mod round_trip;

use smartfetch_core::convert::{ConvertJob, ConvertedDocument, Extent, Rendition};
use smartfetch_core::http::payload::SourceKind;
use smartfetch_core::runtime::job::Job;
use smartfetch_document::Format;

fn converted(html: &str, format: Format, extract_main: bool) -> ConvertedDocument {
    let extent = if extract_main { Extent::Main } else { Extent::Whole };
    let rendition = Rendition { kind: SourceKind::Html, format, extent };
    let job = ConvertJob::new(&"https://example.com/docs/page.html".parse().unwrap(), rendition);
    job.run(html.as_bytes()).into_document().unwrap()
}

fn main_content(html: &str) -> ConvertedDocument {
    converted(html, Format::Markdown, true)
}

fn whole_page(html: &str) -> ConvertedDocument {
    converted(html, Format::Markdown, false)
}
