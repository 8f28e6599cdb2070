//! Narrows a document to the part that `section` or the fragment names.

use super::context::CallContext;
use super::read;
use crate::convert::pdf::page_anchor;
use crate::convert::{ConvertedDocument, Extent, Rendition};
use crate::error::Error;
use crate::http::payload::SourceKind;
use crate::loaded::{Focus, LoadedDocument};
use crate::output::notice::quoted;
use crate::output::outline::path;
use smartfetch_document::paging::Size;
use smartfetch_document::section::{self, Likeness, Part};
use smartfetch_document::structure::SECTION_LIMIT;
use std::ops::Range;

pub async fn focus(
    call: &CallContext<'_>,
    mut loaded: LoadedDocument,
) -> Result<LoadedDocument, Error> {
    let (arguments, payload) = (call.arguments, loaded.payload.take());
    // A fragment is written by a program, so a near miss would be another section.
    let (name, least) = match (&arguments.section, loaded.anchor.take()) {
        (Some(name), _) => (name.clone(), Likeness::Words),
        (None, Some(anchor)) => (anchor, Likeness::OtherPunctuation),
        (None, None) => return Ok(loaded),
    };
    if loaded.converted.verdict().is_some() {
        return Ok(loaded);
    }
    let bare = name.trim_start_matches('#').trim_start();
    if let Some(numbered) = numbered(&loaded, bare) {
        match numbered {
            Numbered::Part { range, what } => narrow(call, &mut loaded, range, bare, &what),
            Numbered::PastTheEnd(sentence) => {
                loaded.notes.push(format!("{sentence}, so this is all of it."))
            }
        }
        return Ok(loaded);
    }
    let mut part = find(call, &loaded.converted, bare, least).await;
    let is_good = part.as_ref().is_some_and(|part| part.likeness <= Likeness::OtherPunctuation);
    if !is_good
        && loaded.converted.extracted_main
        && let Some(payload) = payload
    {
        let rendition =
            Rendition { kind: loaded.kind, format: arguments.format, extent: Extent::Whole };
        let whole =
            read::converted(call, &payload, &loaded.provenance.route.end, rendition).await?;
        let is_better =
            |other: &Part| part.is_none() || other.likeness <= Likeness::OtherPunctuation;
        if let Some(better) = find(call, &whole, bare, least).await.filter(is_better) {
            (loaded.converted, part) = (whole, Some(better));
        }
    }
    if part.is_none() && loaded.converted.structure.is_at_limit() {
        loaded.notes.push(format!("Only the first {SECTION_LIMIT} can be found by name."));
    }
    match part {
        Some(part) => narrow_to_section(call, &mut loaded, part, bare),
        None if arguments.section.is_some() => loaded.focus = Focus::Unknown(name),
        None => loaded.notes.push(format!(
            "The anchor {} was not found, so this is the whole document.",
            quoted(&name)
        )),
    }
    Ok(loaded)
}

/// The best match that is at least as good as `least`.
async fn find(
    call: &CallContext<'_>,
    converted: &ConvertedDocument,
    name: &str,
    least: Likeness,
) -> Option<Part> {
    for likeness in least.and_better() {
        if let Some(part) = section::find(converted.document(call.arguments.format), name, likeness)
        {
            return Some(part);
        }
        call.host.pause().await;
    }
    None
}

/// What a page's or a line's number names.
enum Numbered {
    Part {
        range: Range<usize>,
        what: String,
    },
    /// With a sentence that says how many there are.
    PastTheEnd(String),
}

/// Lines of a text or a page of a PDF.
fn numbered(loaded: &LoadedDocument, name: &str) -> Option<Numbered> {
    let ConvertedDocument { content, structure, .. } = &*loaded.converted;
    match loaded.kind {
        SourceKind::Html => None,
        SourceKind::Pdf => {
            let number: usize =
                name.split('&').find_map(|pair| pair.strip_prefix("page="))?.parse().ok()?;
            let (anchor, count) = (page_anchor(number), structure.anchors.len());
            Some(match structure.anchors.iter().find(|it| it.name == anchor) {
                Some(page) => Numbered::Part {
                    range: page.range.clone(),
                    what: format!("Page {number} of the PDF's {count}"),
                },
                None => Numbered::PastTheEnd(format!("The PDF has only pages 1 to {count}")),
            })
        }
        _ => {
            let (first, last) = section::line_numbers(name)?;
            let count = Size::of(content).line_ends + usize::from(!content.ends_with('\n'));
            Some(match section::lines(content, first, last) {
                Some(range) => Numbered::Part {
                    range,
                    what: format!("Lines {first} to {} of {count}", last.min(count)),
                },
                None => Numbered::PastTheEnd(format!("The text has only {count} lines")),
            })
        }
    }
}

fn narrow_to_section(call: &CallContext, loaded: &mut LoadedDocument, part: Part, asked: &str) {
    let converted = loaded.converted.clone();
    let structure = &converted.structure;
    let mut what = part.section.map_or(format!("The part at {}", quoted(asked)), |it| {
        format!("Section {}", path(structure, it))
    });
    if !part.rivals.is_empty() {
        let anchors: Vec<&str> =
            part.rivals.iter().map(|&it| structure.sections[it].anchor.as_str()).collect();
        what += &format!(". Other matches: #{}", anchors.join(", #"));
    }
    narrow(
        call,
        loaded,
        part.range,
        part.section.map_or(asked, |it| &structure.sections[it].title),
        &what,
    );
}

fn narrow(
    call: &CallContext,
    loaded: &mut LoadedDocument,
    range: Range<usize>,
    name: &str,
    what: &str,
) {
    let without = if call.arguments.section.is_some() { "`section`" } else { "the #fragment" };
    loaded.notes.push(format!("{what}. For the rest of the document, fetch it without {without}."));
    loaded.focus = Focus::Part { range, name: name.to_owned() };
}
