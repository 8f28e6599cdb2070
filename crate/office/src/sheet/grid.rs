//! Lays out a sheet's cells as tables, each with a header row that paging can repeat.

use crate::package::Package;
use crate::runs::escaped;
use crate::table::push_cell;
use rustc_hash::FxHashMap;

/// What a cell is charged beside its text: the bytes of its tags.
const CELL_BYTES: usize = 32;

/// A cell's row and column, both from 0.
pub type Place = (u32, u32);

/// The name of a place, such as `B3`.
pub fn place_name((row, column): Place) -> String {
    format!("{}{}", column_name(column), u64::from(row) + 1)
}

fn column_name(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

struct Cell {
    place: Place,
    html: Box<str>,
    is_number: bool,
}

/// The cells of one sheet. Only those with content are kept, however far apart they are.
pub struct Grid<'a> {
    package: &'a Package<'a>,
    cells: Vec<Cell>,
    /// The last place of each merged range, by its first.
    merges: FxHashMap<Place, Place>,
    /// Whether some of the cells are in rows or columns that the sheet hides.
    pub has_hidden_cells: bool,
    /// The comments and charts that follow the tables, as HTML.
    pub appendix: String,
}

impl<'a> Grid<'a> {
    pub fn new(package: &'a Package) -> Self {
        let (cells, merges, has_hidden_cells, appendix) = Default::default();
        Self { package, cells, merges, has_hidden_cells, appendix }
    }

    /// Adds a cell, and returns whether there is room for more.
    pub fn add(&mut self, place: Place, html: String, is_number: bool) -> bool {
        let has_room = self.package.may_copy(CELL_BYTES + html.len());
        if has_room {
            self.cells.push(Cell { place, html: html.into(), is_number });
        }
        has_room
    }

    /// Merges the cells from one place to another.
    pub fn merge(&mut self, first: Place, last: Place) {
        self.merges.insert(first, last);
    }

    /// Adds the sheet's section to a document.
    pub fn write(mut self, name: &str, is_hidden: bool, html: &mut String) {
        html.extend(["<h2>", &escaped(name), if is_hidden { " (hidden)" } else { "" }, "</h2>"]);
        if self.has_hidden_cells {
            *html += "<p>(Includes rows or columns that the sheet hides.)</p>";
        }
        self.cells.sort_by_key(|cell| cell.place);
        let rows: Vec<&[Cell]> = self.cells.chunk_by(|a, b| a.place.0 == b.place.0).collect();
        let mut start = 0;
        while start < rows.len() {
            // A lone cell above a table is its title, and a lone cell between tables is a remark.
            let is_alone = |index: usize| rows[index].len() == 1;
            let is_title = is_alone(start)
                && (start + 1..=rows.len()).take(5).any(|next| {
                    next == rows.len() && next == start + 1 || next < rows.len() && !is_alone(next)
                });
            let end = (start + 1..rows.len()).find(|&next| starts_table(&rows, start, next));
            let end = if is_title { start + 1 } else { end.unwrap_or(rows.len()) };
            match rows[start..end] {
                [[cell]] => html.extend(["<p>", &cell.html, "</p>"]),
                _ => self.table(&rows[start..end], html),
            }
            start = end;
        }
        *html += &self.appendix;
    }

    fn table(&self, rows: &[&[Cell]], html: &mut String) {
        let mut columns: Vec<u32> =
            rows.iter().copied().flatten().map(|cell| cell.place.1).collect();
        columns.sort_unstable();
        columns.dedup();
        *html += "<table>";
        let has_header = !rows[0].iter().all(|cell| cell.is_number);
        if !has_header {
            *html += "<tr>";
            columns.iter().for_each(|&column| push_cell(html, "th", (1, 1), &column_name(column)));
        }
        // For each column, the first row that no merged cell from above covers.
        let mut free_from = vec![0; columns.len()];
        for (row_index, row) in rows.iter().enumerate() {
            let (tag, mut next) = (if has_header && row_index == 0 { "th" } else { "td" }, 0);
            *html += "<tr>";
            for cell in *row {
                let index = columns.partition_point(|&column| column < cell.place.1);
                // What a merged cell covers is not displayed.
                if index < next || free_from[index] > row_index {
                    continue;
                }
                if !self.package.may_copy(CELL_BYTES * (index - next)) {
                    *html += "</table>";
                    return;
                }
                let gaps = free_from[next..index].iter().filter(|&&free| free <= row_index).count();
                (0..gaps).for_each(|_| push_cell(html, tag, (1, 1), ""));
                let last = self.merges.get(&cell.place).unwrap_or(&cell.place);
                next = columns.partition_point(|&column| column <= last.1).max(index + 1);
                let below = match last.0 > cell.place.0 {
                    true => rows.partition_point(|row| row[0].place.0 <= last.0),
                    false => row_index + 1,
                };
                free_from[index..next].fill(below);
                push_cell(html, tag, (next - index, below - row_index), &cell.html);
            }
        }
        *html += "</table>";
    }
}

/// Whether the row at `index` starts another table than the one that began at `start`. It must
/// follow an empty row, and either hold only labels above numbers or lie in other columns.
fn starts_table(rows: &[&[Cell]], start: usize, index: usize) -> bool {
    let (row, has_number) = (rows[index], |row: &[Cell]| row.iter().any(|cell| cell.is_number));
    if row[0].place.0 == rows[index - 1][0].place.0 + 1 || has_number(row) {
        return false;
    }
    let extent = |row: &[Cell]| (row[0].place.1, row[row.len() - 1].place.1);
    let next = rows.get(index + 1).copied();
    match next {
        // A lone label between groups of rows belongs to the table, unless a new header follows it.
        Some(next) if row.len() == 1 && extent(next) == extent(rows[start]) => {
            !has_number(next) && rows.get(index + 2).is_some_and(|after| has_number(after))
        }
        _ => extent(row) != extent(rows[start]) || next.is_some_and(has_number),
    }
}
