//! Lists of headings, with the anchors that `section` takes.

use super::notice;
use crate::marks::defuse;
use smartfetch_document::Document;
use smartfetch_document::Format;
use smartfetch_document::paging::Size;
use smartfetch_document::section::PATH_SEPARATOR;
use smartfetch_document::structure::Structure;
use smartfetch_document::text::shorten;
use std::ops::Range;

const MAX_TITLE_BYTES: usize = 60;
const MAX_DEPTH: usize = 6;

/// No line is shorter.
const MIN_LINE_BYTES: usize = 8;

/// The titles from the top of the document down to a section, and its anchor.
pub fn path(structure: &Structure, section: usize) -> String {
    path_down_to(structure, Some(section), section)
}

/// For text that starts with the section's own heading.
pub fn path_above(structure: &Structure, section: usize) -> String {
    path_down_to(structure, structure.sections[section].parent, section)
}

fn path_down_to(structure: &Structure, last: Option<usize>, section: usize) -> String {
    let lineage = structure.lineage(last).take(MAX_DEPTH);
    let mut titles: Vec<String> =
        lineage.map(|it| shorten(&structure.sections[it].title, MAX_TITLE_BYTES)).collect();
    titles.reverse();
    let gap = if titles.is_empty() { "" } else { " " };
    format!("{}{gap}(#{})", titles.join(PATH_SEPARATOR), structure.sections[section].anchor)
}

/// The outline that ends a first page. It is empty if the room is too small for one.
pub fn after_content(
    document: Document,
    sections: Range<usize>,
    pages: &[Range<usize>],
    room: Size,
) -> String {
    let total = sections.len();
    let frame = |count: usize, lines: &str| {
        let share =
            if count < total { format!(", {count} of {total} headings") } else { String::new() };
        let title = notice::line(
            &format!("Outline{share}. `section` takes an anchor."),
            Format::Text,
            usize::MAX,
        );
        match document.format {
            Format::Html => format!("\n\n<!-- {title}{lines}\n-->"),
            Format::Markdown | Format::Text => format!("\n\n{title}{lines}"),
        }
    };
    let lines =
        list(document, sections, pages, room - Size::of(&frame(total.saturating_sub(1), "")));
    if lines.is_empty() { lines } else { frame(Size::of(&lines).line_ends, &lines) }
}

/// As many levels as fit, and then headings spread evenly over the next. Each follows a line end.
pub fn list(
    document: Document,
    sections: Range<usize>,
    pages: &[Range<usize>],
    mut room: Size,
) -> String {
    let structure = document.structure;
    let mut depths = Vec::with_capacity(sections.len());
    for section in &structure.sections[sections.clone()] {
        let parent = section.parent.and_then(|parent| parent.checked_sub(sections.start));
        depths.push(parent.map_or(0, |parent| depths[parent] + 1));
    }
    let line = |place: usize| {
        let section = &structure.sections[sections.start + place];
        let page = pages.partition_point(|page| page.start <= section.range.start);
        let page = if pages.is_empty() { String::new() } else { format!(", page {page}") };
        let (indent, title) =
            ("  ".repeat(depths[place]), shorten(&section.title, MAX_TITLE_BYTES));
        let mut line = format!("\n{indent}- {title} (#{}{page})", section.anchor);
        defuse(&mut line);
        if document.format == Format::Html { notice::comment_safe(&line) } else { line }
    };
    let mut is_listed = vec![false; depths.len()];
    for depth in 0..MAX_DEPTH {
        let level: Vec<usize> = (0..depths.len()).filter(|&place| depths[place] == depth).collect();
        let mut count = level.len().min(room.line_ends).min(room.bytes / MIN_LINE_BYTES);
        let chosen = |count: usize| -> Vec<usize> {
            (0..count).map(|nth| level[nth * level.len() / count]).collect()
        };
        loop {
            let size = chosen(count)
                .into_iter()
                .fold(Size::default(), |size, place| size + Size::of(&line(place)));
            if room.holds(size) {
                room = room - size;
                break;
            }
            count = (count - 1).min(count * room.bytes / size.bytes);
        }
        chosen(count).into_iter().for_each(|place| is_listed[place] = true);
        if count < level.len() {
            break;
        }
    }
    (0..depths.len()).filter(|&place| is_listed[place]).map(line).collect()
}
