//! Word documents (WordprocessingML, ECMA-376 part 1, section 17). Tracked changes are shown as
//! accepted.

mod numbering;
mod reader;
mod styles;
mod symbols;

use crate::flow::{Flow, Margins};
use crate::package::{Failure, Package};
use numbering::Numbering;
use reader::{NoteSource, Reader};
use smartfetch_xml::Xml;
use styles::Styles;

/// The kind of each part that holds notes, and the element that cites one of them.
const NOTE_PARTS: [(&str, &str); 3] = [
    ("footnotes", "footnoteReference"),
    ("endnotes", "endnoteReference"),
    ("comments", "commentReference"),
];

/// Converts the document whose main part is at `main`.
pub fn convert(package: &Package, main: &str) -> Result<String, Failure> {
    let document = package.read(main)?;
    let body = document.root().and_then(|root| root.child("body")).ok_or(Failure::Invalid)?;
    let related = package.relationships(main);
    let first = |kind| package.optional(related.first(kind)?);
    let with_related = |path| Some((package.optional(path)?, package.relationships(path)));
    let styles = first("styles").and_then(|xml| xml.root().map(Styles::read));
    let numbering = first("numbering").and_then(|xml| xml.root().map(Numbering::read));
    let note_parts =
        NOTE_PARTS.map(|(kind, mark)| Some((mark, with_related(related.first(kind)?)?)));
    let margin_paths = related.of_kind("header").chain(related.of_kind("footer"));
    let margin_parts: Vec<(Xml, _)> = margin_paths.filter_map(with_related).collect();

    let mut reader =
        Reader::new(package, &related, styles.unwrap_or_default(), numbering.unwrap_or_default());
    for (mark, (xml, related)) in note_parts.iter().flatten() {
        for element in xml.root().into_iter().flat_map(|root| root.children()) {
            reader.add_note(mark, NoteSource { element, related });
        }
    }
    let mut flow = Flow::default();
    reader.body(body, &mut flow);

    let mut margins = Margins::default();
    for (xml, related) in &margin_parts {
        if let Some(root) = xml.root()
            && margins.admits(root.find_all("t").map(|text| text.text()).collect(), &mut flow)
        {
            flow.block(&reader.html_of(root, related));
        }
    }
    Ok(flow.into_html())
}
