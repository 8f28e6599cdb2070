//! Excel workbooks (SpreadsheetML, ECMA-376 part 1, section 18), with a section for each sheet.

use crate::drawing;
use crate::package::{Failure, Package, Relationships};
use crate::runs::{Runs, Style, escaped};
use crate::sheet::{Grid, NumberDisplay, Place, place_name};
use rustc_hash::FxHashMap;
use smartfetch_xml::{Element, Xml};

const TRUE: &[&str] = &["1", "true"];

/// Converts the workbook whose main part is at `main`.
pub fn convert(package: &Package, main: &str) -> Result<String, Failure> {
    if main.ends_with(".bin") {
        return Err(Failure::BinaryWorkbook);
    }
    let xml = package.read(main)?;
    let sheets = xml.root().and_then(|root| root.child("sheets")).ok_or(Failure::Invalid)?;
    let settings = xml.root().and_then(|root| root.child("workbookPr"));
    let counts_from_1904 = settings.is_some_and(|settings| settings.attr_is("date1904", TRUE));
    let related = package.relationships(main);
    let first = |kind| package.optional(related.first(kind)?);
    let strings =
        first("sharedStrings").and_then(|xml| Some(xml.root()?.all("si").map(rich_text).collect()));
    let mut workbook = Workbook { strings: strings.unwrap_or_default(), ..Workbook::default() };
    if let Some(styles) = first("styles").as_ref().and_then(Xml::root) {
        workbook.read_styles(styles, counts_from_1904);
    }
    let mut html = String::new();
    for sheet in sheets.all("sheet") {
        let mut grid = Grid::new(package);
        if let Some(path) = related.part(sheet, "id")
            && let Some(root) = package.part(path).as_ref().and_then(Xml::root)
        {
            let related = package.relationships(path);
            workbook.read_cells(root, &related, &mut grid);
            grid.appendix = comments(package, &related) + &drawings(package, &related);
        }
        let is_hidden = sheet.attr_is("state", &["hidden", "veryHidden"]);
        grid.write(&sheet.attr("name").unwrap_or_default(), is_hidden, &mut html);
    }
    Ok(html)
}

/// What the sheets of a workbook share.
#[derive(Default)]
struct Workbook {
    /// The HTML of the texts that cells refer to by number.
    strings: Vec<String>,
    /// For each cell style, the id of its number format and whether its font is struck through.
    styles: Vec<(u32, bool)>,
    displays: FxHashMap<u32, NumberDisplay>,
}

impl Workbook {
    fn read_styles(&mut self, root: Element, counts_from_1904: bool) {
        let members = |name| root.child(name).into_iter().flat_map(Element::children);
        for format in members("numFmts") {
            let code = format.attr("formatCode").unwrap_or_default();
            let display = NumberDisplay::of_code(&code, counts_from_1904);
            self.displays.extend(format.number::<u32>("numFmtId").map(|id| (id, display)));
        }
        let struck: Vec<bool> = members("fonts").map(is_struck).collect();
        for style in members("cellXfs") {
            let id = style.number("numFmtId").unwrap_or(0);
            self.displays
                .entry(id)
                .or_insert_with(|| NumberDisplay::built_in(id, counts_from_1904));
            self.styles.push((id, struck.get(style.number("fontId").unwrap_or(0)) == Some(&true)));
        }
    }

    fn read_cells(&self, sheet: Element, related: &Relationships, grid: &mut Grid) {
        let members = |name| sheet.all(name).flat_map(Element::children);
        let link = |link: Element| Some((range(&link.attr("ref")?)?.0, related.url(link, "id")?));
        let links: FxHashMap<Place, &str> = members("hyperlinks").filter_map(link).collect();
        for (first, last) in members("mergeCells").filter_map(|merge| range(&merge.attr("ref")?)) {
            grid.merge(first, last);
        }
        let mut hidden_columns: Vec<(u32, u32)> = members("cols")
            .filter(|columns| columns.attr_is("hidden", TRUE))
            .filter_map(|columns| Some((columns.number("min")?, columns.number("max")?)))
            .collect();
        hidden_columns.sort_unstable();
        let is_hidden_column = |number: u32| {
            let before = hidden_columns.partition_point(|&(first, _)| first <= number);
            hidden_columns[..before].last().is_some_and(|&(_, last)| number <= last)
        };
        // A row or a cell that states no place follows the one before it.
        let mut row_number = 0u32;
        for row in members("sheetData") {
            row_number = row.number("r").unwrap_or(row_number.saturating_add(1));
            let (is_hidden, mut column_number) = (row.attr_is("hidden", TRUE), 0u32);
            for cell in row.all("c") {
                let stated = cell.attr("r").and_then(|name| place(&name));
                let place = stated.unwrap_or((row_number.saturating_sub(1), column_number));
                column_number = place.1.saturating_add(1);
                let Some((mut html, is_number)) = self.value(cell) else { continue };
                if let Some(url) = links.get(&place) {
                    html = format!("<a href=\"{}\">{html}</a>", escaped(url));
                }
                grid.has_hidden_cells |= is_hidden || is_hidden_column(column_number);
                if !grid.add(place, html, is_number) {
                    return;
                }
            }
        }
    }

    /// A cell's HTML and whether it is a number, unless the cell is empty.
    fn value(&self, cell: Element) -> Option<(String, bool)> {
        cell.children().next()?;
        let stored = cell.child("v").map(Element::text).unwrap_or_default();
        let style = self.styles.get(cell.number("s").unwrap_or(0));
        let (html, is_number) = match cell.attr("t").as_deref().unwrap_or("n") {
            "inlineStr" => (rich_text(cell.child("is")?), false),
            "s" => (self.strings.get(stored.trim().parse::<usize>().ok()?)?.clone(), false),
            "b" => (if TRUE.contains(&stored.trim()) { "TRUE" } else { "FALSE" }.into(), true),
            // A formula that was never calculated has no value to show.
            "n" if stored.is_empty() => (format!("={}", escaped(&cell.child("f")?.text())), true),
            "n" => match style.and_then(|(id, _)| self.displays.get(id)) {
                Some(display) => (escaped(&display.show(&stored)), true),
                None => (escaped(&NumberDisplay::default().show(&stored)), true),
            },
            _ => (escaped(&stored), false),
        };
        match style {
            _ if html.trim().is_empty() => None,
            Some((_, true)) => Some((format!("<del>{html}</del>"), is_number)),
            _ => Some((html, is_number)),
        }
    }
}

/// A stroke through a value withdraws it, so it is the one part of a font that is kept.
fn is_struck(font: Element) -> bool {
    font.child("strike").is_some_and(|strike| !strike.attr_is("val", &["0", "false"]))
}

/// The HTML of a text, without the guides to its pronunciation.
fn rich_text(holder: Element) -> String {
    let mut runs = Runs::default();
    for run in holder.all("r").chain([holder]) {
        let font = run.child("rPr");
        let place = font.and_then(|font| font.child("vertAlign")?.attr("val"));
        let raised =
            place.map(|place| i8::from(place == "superscript") - i8::from(place == "subscript"));
        let style = Style { struck: font.map(is_struck), raised, ..Style::default() };
        // Excel writes the carriage return of a line end in this way.
        run.all("t").for_each(|text| runs.text(&text.text().replace("_x000D_", ""), style));
    }
    runs.into_html()
}

fn comments(package: &Package, related: &Relationships) -> String {
    let xml = related.first("comments").and_then(|path| package.part(path));
    let write = |comment: Element| {
        let place = place_name(place(&comment.attr("ref")?)?);
        Some(format!("<p>Comment on {place}: {}</p>", rich_text(comment.child("text")?)))
    };
    xml.iter()
        .filter_map(Xml::root)
        .flat_map(|root| root.find_all("comment"))
        .filter_map(write)
        .collect()
}

/// The charts, text boxes and pictures that lie over a sheet.
fn drawings(package: &Package, related: &Relationships) -> String {
    let mut html = String::new();
    for path in related.of_kind("drawing") {
        let (xml, related) = (package.part(path), package.relationships(path));
        for element in xml.iter().filter_map(Xml::root).flat_map(Element::descendants) {
            let mut runs = Runs::default();
            match element.name() {
                "txBody" => runs.text(&drawing::paragraphs(element), Style::default()),
                "pic" => drawing::picture(
                    element,
                    element.find("blip").unwrap_or(element),
                    &related,
                    &mut runs,
                ),
                _ => html.extend(drawing::graphic(package, &related, element)),
            }
            if !runs.is_blank() {
                html.extend(["<p>", &runs.into_html(), "</p>"]);
            }
        }
    }
    html
}

/// Reads a name such as `B3`.
fn place(name: &str) -> Option<Place> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_uppercase())?);
    let add = |sum: u32, letter: u8| sum.checked_mul(26)?.checked_add(u32::from(letter - b'A') + 1);
    let column = letters.bytes().try_fold(0, add)?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

/// Reads a name such as `B3:C4` or `B3`.
fn range(name: &str) -> Option<(Place, Place)> {
    let (first, last) = name.split_once(':').unwrap_or((name, name));
    Some((place(first)?, place(last)?))
}
