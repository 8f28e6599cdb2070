//! Converts an HTML page.

use super::{ConvertJob, Converted, Extent, Rendition};
use crate::payload::charset::{decode, from_label};
use crate::sites;
use encoding_rs::{Encoding, UTF_8};
use smartfetch_document::outline::Outline;
use smartfetch_document::structure::Structure;
use smartfetch_document::text::without_controls;
use smartfetch_html::quality;
use smartfetch_html::{Page, Selection, metadata, parse, verdict};
use url::Url;

const NODE_LIMIT: &str = "1,000,000 nodes in a page";

pub fn convert(
    job: &ConvertJob,
    url: &Url,
    declared: Option<&'static Encoding>,
    heartbeat: fn(),
) -> Converted {
    let Rendition { format, extent, .. } = job.rendition;
    let decoded = decode(&job.bytes, declared.unwrap_or(UTF_8), job.was_cut);
    let tree = parse(&decoded.text, heartbeat);
    // Like a browser, start again on finding a `<meta>` charset, however late in the page it is. One
    // that could be read as ASCII cannot be UTF-16.
    // <https://html.spec.whatwg.org/multipage/parsing.html#changing-the-encoding-while-parsing>
    let in_meta = || metadata::charset_labels(&tree).find_map(|label| from_label(&label));
    let stated = declared.is_none().then(in_meta).flatten().map(Encoding::output_encoding);
    if let Some(encoding) = stated.filter(|&encoding| encoding != UTF_8) {
        drop(tree);
        return convert(job, url, Some(encoding), heartbeat);
    }
    let page = Page::new(tree, url.clone());
    heartbeat();
    let main = if extent == Extent::Main { Selection::main(&page) } else { None };
    let extracted_main = main.is_some();
    let selection = main.unwrap_or_else(|| Selection::whole(&page));
    heartbeat();
    let (mut content, mut structure) = page.write(&selection, format);
    let outline = Outline::new(page.title(), &structure);
    if extent == Extent::Source {
        (content, structure) = (without_controls(&decoded.text).into_owned(), Structure::default());
    }
    let word_count = selection.word_count(&page);
    let mut quality_signals =
        quality::of_page(&page, word_count, extracted_main, decoded.text.len());
    quality_signals.extend(verdict::judge(&page, &decoded.text));
    let mut converted = Converted {
        content,
        structure,
        title: outline.title,
        canonical_url: metadata::canonical_url(&page),
        headings: outline.headings,
        extracted_main,
        word_count,
        quality_signals,
        cut_at: (page.was_cut() && extent != Extent::Source).then(|| NODE_LIMIT.into()),
        decode_warning: decoded.warning,
        ..Converted::default()
    };
    converted.pointer = sites::pointer(&page, &decoded.text, url, converted.is_stub());
    converted
}
