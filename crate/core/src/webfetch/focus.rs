//! Narrows a document to the part that `section` or the fragment names.

use super::context::Context;
use super::read;
use crate::convert::pdf::page_anchor;
use crate::convert::{Converted, Extent, Rendition};
use crate::error::Error;
use crate::payload::SourceKind;
use crate::reading::{Focus, Reading};
use crate::render::notice::quoted;
use crate::render::outline::path;
use smartfetch_document::paging::Size;
use smartfetch_document::section::{self, Likeness, Part};
use smartfetch_document::structure::SECTION_LIMIT;
use std::ops::Range;

pub async fn focus(call: &Context<'_>, mut reading: Reading) -> Result<Reading, Error> {
    let (arguments, payload) = (call.arguments, reading.payload.take());
    // A fragment is written by a program, so a near miss would be another section.
    let (name, least) = match (&arguments.section, reading.anchor.take()) {
        (Some(name), _) => (name.clone(), Likeness::Words),
        (None, Some(anchor)) => (anchor, Likeness::OtherPunctuation),
        (None, None) => return Ok(reading),
    };
    if reading.converted.verdict().is_some() {
        return Ok(reading);
    }
    let bare = name.trim_start_matches('#').trim_start();
    if let Some(numbered) = numbered(&reading, bare) {
        match numbered {
            Ok((range, what)) => narrow(call, &mut reading, range, bare, &what),
            Err(sentence) => reading.notes.push(format!("{sentence}, so this is all of it.")),
        }
        return Ok(reading);
    }
    let mut part = find(call, &reading.converted, bare, least).await;
    let is_good = part.as_ref().is_some_and(|part| part.likeness <= Likeness::OtherPunctuation);
    if let Some(payload) = payload.filter(|_| !is_good && reading.converted.extracted_main) {
        let rendition =
            Rendition { kind: reading.kind, format: arguments.format, extent: Extent::Whole };
        let whole =
            read::converted(call, &payload, &reading.provenance.route.end, rendition).await?;
        let is_better = |other: &Part| {
            part.as_ref().is_none_or(|_| other.likeness <= Likeness::OtherPunctuation)
        };
        if let Some(better) = find(call, &whole, bare, least).await.filter(is_better) {
            (reading.converted, part) = (whole, Some(better));
        }
    }
    if part.is_none() && reading.converted.structure.is_at_limit() {
        reading.notes.push(format!("Only the first {SECTION_LIMIT} can be found by name."));
    }
    match part {
        Some(part) => narrow_to_section(call, &mut reading, part, bare),
        None if arguments.section.is_some() => reading.focus = Focus::Unknown(name),
        None => reading.notes.push(format!(
            "The anchor {} was not found, so this is the whole document.",
            quoted(&name)
        )),
    }
    Ok(reading)
}

/// The best match that is at least as good as `least`.
async fn find(
    call: &Context<'_>,
    converted: &Converted,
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

/// Lines of a text or a page of a PDF, with what to call them; or else how many there are.
fn numbered(reading: &Reading, name: &str) -> Option<Result<(Range<usize>, String), String>> {
    let Converted { content, structure, .. } = &*reading.converted;
    match reading.kind {
        SourceKind::Html => None,
        SourceKind::Pdf => {
            let number: usize =
                name.split('&').find_map(|pair| pair.strip_prefix("page="))?.parse().ok()?;
            let (anchor, count) = (page_anchor(number), structure.anchors.len());
            let page = structure.anchors.iter().find(|it| it.name == anchor);
            let page =
                page.map(|it| (it.range.clone(), format!("Page {number} of the PDF's {count}")));
            Some(page.ok_or_else(|| format!("The PDF has only pages 1 to {count}")))
        }
        _ => {
            let (first, last) = section::line_numbers(name)?;
            let count = Size::of(content).line_ends + usize::from(!content.ends_with('\n'));
            let lines = section::lines(content, first, last);
            let lines = lines
                .map(|range| (range, format!("Lines {first} to {} of {count}", last.min(count))));
            Some(lines.ok_or_else(|| format!("The text has only {count} lines")))
        }
    }
}

fn narrow_to_section(call: &Context, reading: &mut Reading, part: Part, asked: &str) {
    let converted = reading.converted.clone();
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
        reading,
        part.range,
        part.section.map_or(asked, |it| &structure.sections[it].title),
        &what,
    );
}

fn narrow(call: &Context, reading: &mut Reading, range: Range<usize>, name: &str, what: &str) {
    let without = if call.arguments.section.is_some() { "`section`" } else { "the #fragment" };
    reading
        .notes
        .push(format!("{what}. For the rest of the document, fetch it without {without}."));
    reading.focus = Focus::Part { range, name: name.to_owned() };
}
