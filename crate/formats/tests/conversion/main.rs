//! HTML in, content out.

mod limits;
mod metadata;
mod pages;
mod parsing;
mod round_trip;
mod walls;

use smartfetch_document::Format;
use smartfetch_formats::kind::SourceKind;
use smartfetch_formats::{ConvertJob, ConvertedDocument, Extent, Rendition};

fn converted(html: &str, format: Format, extract_main: bool) -> ConvertedDocument {
    converted_at("https://example.com/docs/page.html", html, format, extract_main)
}

fn converted_at(url: &str, html: &str, format: Format, extract_main: bool) -> ConvertedDocument {
    let extent = if extract_main { Extent::Main } else { Extent::Whole };
    let rendition = Rendition::new(SourceKind::Html, format, extent);
    let job = ConvertJob::new(&url.parse().unwrap(), rendition);
    job.convert_web(html.as_bytes()).into_document().unwrap()
}

fn main_content(html: &str) -> ConvertedDocument {
    converted(html, Format::Markdown, true)
}

fn whole_page(html: &str) -> ConvertedDocument {
    converted(html, Format::Markdown, false)
}
