//! Writes the tables of texts and slides.

use crate::flow::Flow;

/// A cell, which may be merged with those to its right and below it.
#[derive(Clone)]
pub struct Cell {
    html: String,
    is_bold: bool,
    pub columns: usize,
    pub rows: usize,
}

impl Cell {
    /// A cell that spans this many columns and rows.
    pub fn new(content: Flow, columns: usize, rows: usize) -> Self {
        let is_bold = !content.has_light_text;
        Self { html: content.into_html(), is_bold, columns, rows }
    }
}

/// Writes rows that leave out the places which a merged cell covers, as rows in HTML do.
pub fn table(rows: &[Vec<Cell>]) -> String {
    if rows.iter().all(|row| row.len() <= 1) && rows.len() <= 1 {
        // A table of one cell only draws a box around its content.
        return rows.iter().flatten().map(|cell| cell.html.as_str()).collect();
    }
    // Few authors mark a header row, so the first row is one unless the labels run down the side.
    let starts_bold =
        |row: &Vec<Cell>| row.first().is_some_and(|cell| cell.is_bold && !cell.html.is_empty());
    let has_side_labels = rows.iter().all(starts_bold) && !rows[0].iter().all(|cell| cell.is_bold);
    let mut html = String::from("<table>");
    for (row_index, row) in rows.iter().enumerate() {
        html += "<tr>";
        for (index, cell) in row.iter().enumerate() {
            let is_label = if has_side_labels { index == 0 } else { row_index == 0 };
            let tag = if is_label { "th" } else { "td" };
            push_cell(&mut html, tag, (cell.columns, cell.rows), &cell.html);
        }
        html += "</tr>";
    }
    html + "</table>"
}

/// Adds a `th` or `td` element that spans so many columns and rows.
pub fn push_cell(html: &mut String, tag: &str, (columns, rows): (usize, usize), content: &str) {
    html.extend(["<", tag]);
    if columns > 1 || rows > 1 {
        *html += &format!(" colspan=\"{}\" rowspan=\"{}\"", columns.max(1), rows.max(1));
    }
    html.extend([">", content, "</", tag, ">"]);
}
