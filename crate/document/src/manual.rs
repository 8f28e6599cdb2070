//! Finds the headings of a manual page in plain text, and the options that any text describes.

use crate::lines;
use crate::option::{MAX_TERM_BYTES, is_bare, is_option_line, options, terms, unmarked};
use crate::structure::{Structure, StructureBuilder};
use std::ops::Range;

const HEADER_BYTES: usize = 1000;

/// `man` sets the headings of subsections this far in.
const SUBHEADING_INDENT: usize = 3;

/// `--help` sets an option that has no short form in by this, the width of `-a, `.
const SHORT_OPTION_WIDTH: usize = 4;

/// The headings and options of a manual page, or `None` unless the text is laid out as `man` prints
/// one.
pub fn scan(text: &str) -> Option<Structure> {
    let mut header = text[..text.floor_char_boundary(HEADER_BYTES)].lines().map(str::trim_end);
    header.find(|line| *line == "NAME")?;
    if lines::indent(header.find(|line| !line.is_empty())?) == 0 {
        return None;
    }
    let mut builder = StructureBuilder::default();
    let (mut follows_blank, mut described_until) = (true, 0);
    for range in lines::ranges(text) {
        let line = text[range.clone()].trim_ascii_end();
        let starts_block = std::mem::replace(&mut follows_blank, line.is_empty());
        let is_title = starts_block && line.len() < 80 && !line.contains("     ");
        match lines::indent(line) {
            0 if is_title => builder.heading(range.start, 1, line),
            SUBHEADING_INDENT if is_title => builder.heading(range.start, 2, line),
            _ if range.start < described_until || !is_option_line(line) => continue,
            _ if starts_block || range.start == described_until => {
                let (terms, entry) = entry(text, range.start);
                described_until = entry.end;
                builder.definition(entry, &terms);
                continue;
            }
            _ => continue,
        }
        described_until = range.end;
    }
    Some(builder.finish(text.len()))
}

/// The terms and the extent of the entry that describes an option, in Markdown, HTML or plain text.
/// It is for options that are not headings, as in a preformatted page or a list.
pub fn find_option(text: &str, option: &str) -> Option<(String, Range<usize>)> {
    let (mut start, mut previous) = (None, "");
    for range in lines::ranges(text) {
        let line = text[range.clone()].trim_ascii_end();
        // Otherwise a sentence happens to wrap before an option.
        let starts_block = previous.is_empty()
            || lines::indent(previous) != lines::indent(line)
            || line.trim_ascii_start().starts_with(['<', '|', '*', '-']) && is_marked(line)
            || previous.starts_with(['#', '`', '~', '-']) && start.is_none();
        start = if !is_option_line(line) {
            None
        } else if start.is_some() && is_bare(previous) {
            start
        } else {
            (starts_block || start.is_some()).then_some(range.start)
        };
        previous = line;
        if let Some(first) = start
            && options(&unmarked(line)).any(|named| named == option)
        {
            let found = entry(text, first);
            let rest = &text[range.end.min(found.1.end)..found.1.end];
            if !is_bare(line) || !rest.trim_ascii().is_empty() {
                return Some(found);
            }
            start = None;
        }
    }
    None
}

/// Whether a line starts with an item's or a cell's mark, or a tag.
fn is_marked(line: &str) -> bool {
    ["- ", "* ", "|", "<"].iter().any(|mark| line.trim_ascii_start().starts_with(mark))
}

/// The terms that start at `start`, and their extent with their description.
fn entry(text: &str, start: usize) -> (String, Range<usize>) {
    let rest = &text[start..];
    let indent = lines::indent(rest);
    let (mut title, mut end) = (String::new(), 0);
    let (mut is_in_terms, mut is_indented, mut is_in_fence) = (true, false, false);
    let (mut previous, mut is_in_columns) = ("", false);
    for range in lines::ranges(rest) {
        let line = rest[range.clone()].trim_ascii_end();
        let before = std::mem::replace(&mut previous, line);
        if line.is_empty() {
            continue;
        }
        let own = lines::indent(line);
        // Two hyphens enclose a block of AsciiDoc.
        let is_fence = line.trim_ascii_start().starts_with("```") || line == "--";
        if is_in_terms && own == indent && is_option_line(line) {
            if title.len() < MAX_TERM_BYTES {
                title.extend([if end == 0 { "" } else { ", " }, terms(&unmarked(line))]);
            }
            is_in_terms = is_bare(line);
            is_in_columns = !is_in_terms;
        } else if is_in_columns && own <= indent + SHORT_OPTION_WIDTH && is_option_line(line) {
            break;
        } else if own > indent {
            is_indented |= !is_in_fence && (is_in_terms || !before.is_empty());
            is_in_terms = false;
        } else if line == "+" {
            // AsciiDoc's mark for one more paragraph, which it does not indent.
            is_indented = false;
        } else if !is_in_fence {
            let is_next = (before.is_empty() || is_marked(line)) && is_option_line(line)
                || line.ends_with("::")
                || !is_in_terms && is_marked(rest) && is_marked(line)
                || is_option_line(line) && unmarked(line).contains("  ");
            let is_heading = line.starts_with('#') || line.starts_with("<h");
            if own < indent || is_indented || is_next || is_heading {
                break;
            }
            is_in_terms = false;
        }
        is_in_fence ^= is_fence;
        end = range.end;
    }
    (title, start..start + end)
}
