//! Tables: GFM's in Markdown, and cells between tabs in text.
//! <https://github.github.com/gfm/#tables-extension->

use super::Framed;
use crate::Format;

/// A parser fills short rows itself, so they stay short where filling would multiply the table.
const MAX_FILLED_CELLS_PER_CELL: usize = 2;

/// Writes a table whose first row is its header if `has_header`. The cells are written text, such
/// as [`escaped`](super::escaped) gives for a phrase. Their pipes and line ends are dealt with here.
pub fn table(rows: &[Vec<String>], has_header: bool, format: Format) -> Framed {
    let (text, opening_lines) = match format {
        Format::Markdown => (with_pipes(rows, has_header), 2),
        Format::Text | Format::Html => (with_tabs(rows), has_header.into()),
    };
    Framed { text, opening_lines, closing_lines: 0, is_code: false }
}

fn with_pipes(rows: &[Vec<String>], has_header: bool) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells: usize = rows.iter().map(Vec::len).sum();
    let is_filled = rows.len().saturating_mul(width) - cells <= MAX_FILLED_CELLS_PER_CELL * cells;
    // GFM needs a header, and promoting a row of data would mislabel the columns.
    let (header, body) = match rows.split_first() {
        Some((header, body)) if has_header => (header.as_slice(), body),
        _ => (&[][..], rows),
    };
    // The size is worked out first, since a text that outgrows its buffer takes three times as much.
    // A header that is filled and the rule below it count as three rows of places.
    let places = 3 * width + if is_filled { rows.len() * width } else { cells };
    let cell_bytes: usize = rows.iter().flatten().map(String::len).sum();
    let mut text =
        String::with_capacity(cell_bytes + places * "  |".len() + (rows.len() + 2) * "\n|".len());
    push_row(&mut text, header, width);
    text.extend(["\n|", &" --- |".repeat(width)]);
    for row in body {
        text.push('\n');
        push_row(&mut text, row, if is_filled { width } else { row.len() });
    }
    text
}

fn push_row(text: &mut String, cells: &[String], width: usize) {
    text.push('|');
    for cell in (0..width).map(|column| cells.get(column).map_or("", String::as_str)) {
        text.push(' ');
        if memchr::memchr2(b'|', b'\n', cell.as_bytes()).is_some() {
            *text += &joined_lines(cell, "<br>").replace('|', "\\|");
        } else {
            *text += cell;
        }
        *text += if cell.is_empty() { "|" } else { " |" };
    }
}

fn with_tabs(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        row.iter().map(|cell| joined_lines(cell, " ")).collect::<Vec<_>>().join("\t")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn joined_lines(cell: &str, separator: &str) -> String {
    cell.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(separator)
}
