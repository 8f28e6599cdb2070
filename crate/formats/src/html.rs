//! Converts an HTML page.

use crate::document::{ContentLocation, ConvertedDocument};
use crate::format::{Conversion, InputFormat, Traits};
use crate::hint::{Confidence, Hint, opens_with};
use crate::input::{Extent, Input};
use crate::limits::NODE_LIMIT;
use encoding_rs::{Encoding, UTF_8};
use smartfetch_document::structure::Structure;
use smartfetch_document::summary::Summary;
use smartfetch_document::text::without_controls;
use smartfetch_html::quality;
use smartfetch_html::{Page, Selection, metadata, parse, verdict};
use smartfetch_http::charset::{decode, from_label, from_xml_declaration};
use smartfetch_readers::{self as readers, DownloadedPage};
use url::Position;

const MISSING_TABS: &str = "Some tabs are missing, because only a script fills them. The text names them. If the page was not rendered, render=always may read them.";

const DOCUMENT_OPENINGS: &[&str] = &["<!doctype html", "<html", "<head", "<body"];

/// Markdown and source files also open with these, so they count only where no type was sent.
const FRAGMENT_OPENINGS: &[&str] =
    &["<title", "<meta", "<main", "<article", "<div", "<table", "<h1", "<p"];

/// A web page.
pub struct Html;

impl InputFormat for Html {
    const TRAITS: Traits = Traits::text("html", "HTML");

    fn detect(hint: &Hint) -> Option<Confidence> {
        if hint.is_declared_as(&["text/html", "text/x-html", "application/xhtml+xml"]) {
            return Some(Confidence::Declared);
        }
        let markup = hint.is_unlabelled_text().then(|| hint.markup())?;
        if opens_with(&markup, DOCUMENT_OPENINGS) {
            return Some(Confidence::Opening);
        }
        (!hint.has_type && opens_with(&markup, FRAGMENT_OPENINGS)).then_some(Confidence::Likely)
    }

    fn convert(input: &Input) -> Conversion {
        Ok(Some(convert(input, input.declared_encoding())))
    }
}

fn convert(input: &Input, declared: Option<&'static Encoding>) -> ConvertedDocument {
    let &Input { body, url, format, extent, .. } = input;
    let decoded = decode(body, declared.unwrap_or(UTF_8), input.was_cut);
    let tree = parse(&decoded.text);
    // Like a browser, start again on finding a `<meta>` charset, however late in the page it is. One
    // that could be read as ASCII cannot be UTF-16.
    // <https://html.spec.whatwg.org/multipage/parsing.html#changing-the-encoding-while-parsing>
    let in_meta = || metadata::charset_labels(&tree).find_map(|label| from_label(&label));
    let in_page = || in_meta().map(Encoding::output_encoding).or(from_xml_declaration(body));
    let stated = if declared.is_none() { in_page() } else { None };
    if let Some(encoding) = stated.filter(|&encoding| encoding != UTF_8) {
        drop(tree);
        return convert(input, Some(encoding));
    }
    let page = Page::new(tree, url.clone());
    let main = if extent == Extent::Main { Selection::main(&page) } else { None };
    let extracted_main = main.is_some();
    let selection = main.unwrap_or_else(|| match extent {
        Extent::Whole => Selection::whole_with_fields(&page),
        _ => Selection::whole(&page),
    });
    let (mut content, mut structure) = page.write(&selection, format);
    let summary = Summary::new(page.title(), &structure);
    if extent == Extent::Source {
        (content, structure) = (without_controls(&decoded.text).into_owned(), Structure::default());
    }
    let word_count = selection.word_count(&page);
    let mut quality_signals =
        quality::of_page(&page, word_count, extracted_main, decoded.text.len());
    quality_signals.extend(verdict::judge(&page, &decoded.text));
    let lacks_tabs = extent != Extent::Source && selection.lacks_tabs(&page);
    let mut converted = ConvertedDocument {
        content,
        structure,
        title: summary.title,
        canonical_url: metadata::canonical_url(&page),
        headings: summary.headings,
        extracted_main,
        word_count,
        quality_signals,
        has_script: has_script(&decoded.text),
        cut_at: (page.was_cut() && extent != Extent::Source).then(|| NODE_LIMIT.into()),
        has_gaps: lacks_tabs,
        remark: lacks_tabs.then(|| MISSING_TABS.into()),
        decode_warning: decoded.warning,
        ..ConvertedDocument::default()
    };
    let (source, link_header, is_stub) = (&*decoded.text, input.link_header, converted.is_stub());
    converted.location =
        location(&DownloadedPage { url, page: &page, source, link_header, is_stub, lacks_tabs });
    converted
}

fn has_script(source: &str) -> bool {
    let name_at = |at: usize| source.as_bytes().get(at + 1..at + 7);
    memchr::memchr_iter(b'<', source.as_bytes())
        .any(|at| name_at(at).is_some_and(|name| name.eq_ignore_ascii_case(b"script")))
}

fn location(page: &DownloadedPage) -> Option<ContentLocation> {
    let refresh = metadata::refresh_url(page.page, page.is_stub)
        .filter(|to| to[..Position::AfterQuery] != *page.url.as_str());
    refresh
        .map(ContentLocation::Refresh)
        .or_else(|| readers::for_page(page).map(ContentLocation::Reader))
}
