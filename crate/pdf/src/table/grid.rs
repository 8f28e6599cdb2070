//! Writes the cells of a table.

use crate::block::{Block, Content};
use crate::inline::hyphens::Vocabulary;
use crate::inline::{Phrase, Place, direction};
use crate::line::Line;
use crate::piece::{Area, Piece};
use smartfetch_document::Format;

/// A larger grid is a drawing. The limit also keeps empty cells from outgrowing the text.
pub const MAX_COLUMNS: usize = 64;

/// The pieces in each cell of each row.
pub type Rows<'a> = Vec<Vec<Vec<Piece<'a>>>>;

/// Cells, and where they are on the page.
pub struct Table<'a> {
    rows: Rows<'a>,
    pub has_header: bool,
    pub area: Area,
    /// These are of its first piece.
    pub order: u32,
    pub element: u32,
}

impl<'a> Table<'a> {
    /// Empty rows and columns are left out. There is none if that leaves no two columns.
    pub fn new(mut rows: Rows<'a>, area: Area) -> Option<Self> {
        rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
        let width = rows.iter().map(Vec::len).max()?;
        let is_used: Vec<bool> = (0..width)
            .map(|at| rows.iter().any(|row| row.get(at).is_some_and(|cell| !cell.is_empty())))
            .collect();
        for row in &mut rows {
            row.resize(width, Vec::new());
            let mut is_used = is_used.iter();
            row.retain(|_| is_used.next() == Some(&true));
        }
        let first = *rows.iter().flatten().flatten().min_by_key(|piece| piece.order)?;
        let has_pair =
            rows.iter().any(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1);
        has_pair.then_some(Self {
            rows,
            has_header: true,
            area,
            order: first.order,
            element: first.element,
        })
    }

    pub fn rows(&self) -> &Rows<'a> {
        &self.rows
    }

    pub fn into_block(self, vocabulary: &Vocabulary, format: Format) -> Block {
        let is_reversed = direction::starts_at_right(self.rows.iter().flatten().flatten());
        let cell =
            |pieces| Phrase::wrapped(&Line::all(pieces), vocabulary).write(format, Place::Cell);
        let mut rows: Vec<Vec<String>> =
            self.rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
        if is_reversed {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if !self.has_header && format == Format::Markdown {
            rows.insert(0, vec![String::new(); rows[0].len()]);
        }
        Block { baseline: self.area.top, content: Content::Table(rows) }
    }
}

/// Whether it is a number, perhaps with a sign or a short unit.
pub fn is_numeric(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−', '–', '+', '±', '<', '>', '$', '(', '.']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && (text.matches(char::is_alphabetic).count() <= 3 || digits.starts_with("0x"))
}
