//! The sheets of an OpenDocument spreadsheet, and the slides of a presentation.

use super::text::{Paragraph, Reader, rows_of};
use crate::flow::Flow;
use crate::runs::{Style, escaped};
use crate::sheet::{Grid, Place, place_name};
use crate::slide::Slide;
use smartfetch_xml::Element;

const HIDDEN: &[&str] = &["collapse", "filter"];

/// Writes a section for each sheet.
pub fn spreadsheet<'a>(body: Element<'a>, reader: &mut Reader<'a>) -> String {
    let mut html = String::new();
    for sheet in body.all("table") {
        let mut grid = Grid::new(reader.package);
        read_cells(sheet, reader, &mut grid);
        sheet.all("shapes").for_each(|shapes| append(shapes, reader, &mut grid));
        let is_hidden = reader.styles.of(sheet, "table").is_hidden;
        grid.write(&sheet.attr("name").unwrap_or_default(), is_hidden, &mut html);
    }
    html
}

/// Empty cells and rows are repeated by the million, and only move the place of what follows.
fn read_cells<'a>(sheet: Element<'a>, reader: &mut Reader<'a>, grid: &mut Grid) {
    let count = |element: Element, name| element.number(name).unwrap_or(1u32).max(1);
    grid.has_hidden_cells =
        sheet.all("table-column").any(|column| column.attr_is("visibility", HIDDEN));
    let mut top = 0u32;
    for row in rows_of(sheet) {
        let (bottom, mut left) = (top.saturating_add(count(row, "number-rows-repeated")), 0u32);
        let mut filled = Vec::new();
        for cell in row.children() {
            let right = left.saturating_add(count(cell, "number-columns-repeated"));
            let html = cell_content(cell, (top, left), reader, grid);
            if !html.is_empty() {
                let last = |first: u32, name| first.saturating_add(count(cell, name) - 1);
                let end = (last(top, "number-rows-spanned"), last(left, "number-columns-spanned"));
                if end != (top, left) {
                    grid.merge((top, left), end);
                }
                let is_number = cell.attr("value-type").is_some_and(|kind| kind != "string");
                filled.push((left..right, html, is_number));
            }
            left = right;
        }
        grid.has_hidden_cells |= !filled.is_empty() && row.attr_is("visibility", HIDDEN);
        for row in (top..bottom).take_while(|_| !filled.is_empty()) {
            for (columns, html, is_number) in &filled {
                if !columns.clone().all(|column| grid.add((row, column), html.clone(), *is_number))
                {
                    return;
                }
            }
        }
        top = bottom;
    }
}

/// The HTML of a cell. A file stores the text that was displayed beside each value.
fn cell_content<'a>(
    cell: Element<'a>,
    place: Place,
    reader: &mut Reader<'a>,
    grid: &mut Grid,
) -> String {
    let mut content = Paragraph::default();
    for child in cell.children() {
        match child.name() {
            "p" => {
                let struck = reader.styles.of(cell, "table-cell").run.struck;
                content
                    .runs
                    .text(if content.runs.is_blank() { "" } else { "\n" }, Style::default());
                reader.inlines(child, Style { struck, ..Style::default() }, &mut content);
            }
            "annotation" => {
                let lines: Vec<_> = child.all("p").map(|line| escaped(&line.text())).collect();
                let place = place_name(place);
                grid.appendix += &format!("<p>Comment on {place}: {}</p>", lines.join("<br>"));
            }
            _ => append(child, reader, grid),
        }
    }
    // A column that was too narrow for its number showed `###`.
    if content.runs.is_blank() || content.runs.plain == "###" {
        let names = ["value", "date-value", "time-value", "boolean-value", "string-value"];
        return escaped(
            &names
                .iter()
                .find_map(|name| cell.attr(name))
                .unwrap_or(content.runs.plain.trim().into()),
        );
    }
    content.runs.into_html()
}

/// Adds a chart or a text box that lies over a sheet.
fn append<'a>(shape: Element<'a>, reader: &mut Reader<'a>, grid: &mut Grid) {
    let mut flow = Flow::default();
    reader.block(shape, &mut flow);
    grid.appendix += &flow.into_html();
}

/// Writes a section for each slide.
pub fn presentation<'a>(body: Element<'a>, reader: &mut Reader<'a>) -> String {
    let mut html = String::new();
    for (index, page) in body.all("page").enumerate() {
        let is_hidden = reader.styles.of(page, "drawing-page").is_hidden;
        let mut slide = Slide { is_hidden, ..Slide::default() };
        for shape in page.children() {
            if shape.name() == "notes" {
                let is_shown = |frame: &Element| !frame.attr_is("class", &["page-number"]);
                shape
                    .children()
                    .filter(is_shown)
                    .for_each(|frame| reader.block(frame, &mut slide.notes));
            } else if shape.attr_is("class", &["title"]) {
                for line in shape.find_all("p") {
                    let mut title = Paragraph::default();
                    reader.inlines(line, Style::default(), &mut title);
                    slide.title.extend([&title.runs.into_html(), " "]);
                }
            } else if !shape.attr_is("class", &["page-number"]) {
                reader.block(shape, &mut slide.body);
            }
        }
        html.extend([slide.into_html(index + 1), reader.notes.take()]);
    }
    html
}
