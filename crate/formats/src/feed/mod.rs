//! RSS, Atom and JSON Feed, with a section for each entry.

mod entry;
mod json;
mod xml;

use crate::document::ConvertedDocument;
use crate::format::{Conversion, InputFormat, Module, Traits};
use crate::hint::{Confidence, Hint, opens_with};
use crate::input::{Extent, Input};
use crate::joined::Joined;

const ROOTS: &[&str] = &["<rss", "<!doctype rss", "<feed", "<atom:feed", "<a:feed"];

/// Other vocabularies are written in RDF too, so a feed must name one of these.
const RDF_FEEDS: [&str; 2] = ["purl.org/rss/1.0", "netscape.com/rdf/"];

const MEDIA_TYPES: &[&str] =
    &["application/rss+xml", "application/atom+xml", "application/feed+json"];

const DAMAGED: &str = "The feed is damaged or incomplete, so entries may be missing. For all of it as \
it was served, fetch it with extract_main=false.";

/// A list of a site's news.
pub struct Feed;

impl InputFormat for Feed {
    const TRAITS: Traits = Traits { module: Module::Documents, ..Traits::text("feed", "Feed") };

    fn detect(hint: &Hint) -> Option<Confidence> {
        let markup = hint.markup();
        let is_rdf_feed = || RDF_FEEDS.iter().any(|address| markup.contains(address));
        let is_feed = opens_with(&markup, ROOTS)
            || (opens_with(&markup, &["<rdf:rdf"]) && is_rdf_feed())
            || (markup.starts_with('{') && markup.replace('\\', "").contains(json::VERSION));
        let declared = || hint.is_declared_as(MEDIA_TYPES).then_some(Confidence::Declared);
        is_feed.then_some(Confidence::Signature).or_else(declared)
    }

    fn convert(input: &Input) -> Conversion {
        if input.extent != Extent::Main {
            return Ok(None);
        }
        let text = input.decoded().text.trim_start();
        let mut joined = Joined::default();
        let add = &mut |entry: entry::Entry| joined.push_html(&entry.html(), &entry.base, input);
        let is_whole = match text.starts_with('{') {
            true => json::read(text, input.url, add),
            false => xml::read(text, input.url, input.encoding(), add),
        };
        let Some(is_whole) = is_whole else { return Ok(None) };
        let is_damaged = !is_whole && !input.was_cut;
        Ok(Some(ConvertedDocument {
            is_rewritten: true,
            has_gaps: is_damaged,
            remark: is_damaged.then(|| DAMAGED.into()),
            decode_warning: input.decoded().warning.clone(),
            ..joined.finish(input)
        }))
    }
}
