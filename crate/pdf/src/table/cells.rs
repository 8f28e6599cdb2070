//! Builds a table from its fragments, and writes its cells.

use super::columns::Columns;
use super::fragment::Fragment;
use super::{header, rows, spans};
use crate::block::{Cells, Content, PageBlock};
use crate::geometry::{Area, Rules};
use crate::inline::hyphens::Vocabulary;
use crate::inline::{Phrase, direction};
use crate::line::Line;
use crate::piece::Piece;
use smartfetch_document::Format;
use smartfetch_document::write::Context;

/// The pieces in one cell.
pub type Cell<'a> = Vec<Piece<'a>>;

/// Cells, and where they are on the page.
pub struct Table<'a> {
    /// No row and no column is empty.
    pub rows: Vec<Vec<Cell<'a>>>,
    pub has_header: bool,
    pub area: Area,
    /// The place in the order of drawing, and the element, of its first piece.
    pub order: u32,
    pub element: u32,
    dividers: Vec<f32>,
}

impl<'a> Table<'a> {
    /// There is none unless some row has two cells.
    pub fn new(mut lines: Vec<Vec<Fragment<'a>>>, rules: &Rules, area: Area) -> Option<Self> {
        let columns = Columns::find(&mut lines, rules)?;
        let header_lines = header::line_count(&lines, &columns, rules);
        for (index, line) in lines.iter_mut().enumerate() {
            spans::widen(line, index + 1 < header_lines.max(2), &columns, rules);
        }
        let mut body = rows::gather(lines.split_off(header_lines), &columns, rules);
        // A header that no rule sets off is the body's first row, and no label belongs in it.
        let has_plain_header = header_lines == 0 && body.len() > 1;
        spans::raise_labels(&mut body[usize::from(has_plain_header)..], &columns, rules);
        let mut rows = Vec::new();
        for row in header::rows(lines, rules)
            .into_iter()
            .chain(body)
            .filter(|row| !row.fragments.is_empty())
        {
            let mut cells = vec![Cell::new(); columns.count()];
            row.fragments
                .into_iter()
                .for_each(|fragment| cells[fragment.columns.start].extend(fragment.line.pieces));
            rows.push(cells);
        }
        let mut dividers = columns.dividers;
        for column in (0..=dividers.len()).rev() {
            if rows.iter().all(|row| row[column].is_empty()) && !dividers.is_empty() {
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
                dividers.remove(column.min(dividers.len() - 1));
            }
        }
        let first = *rows.iter().flatten().flatten().min_by_key(|piece| piece.order)?;
        let table = Self {
            rows,
            has_header: true,
            area,
            order: first.order,
            element: first.element,
            dividers,
        };
        (table.rows_with_pairs() > 0).then_some(table)
    }

    /// How many rows have more than one filled cell.
    pub fn rows_with_pairs(&self) -> usize {
        self.rows
            .iter()
            .filter(|row| row.iter().filter(|cell| !cell.is_empty()).count() > 1)
            .count()
    }

    /// Whether its text is strewn about, as the labels of a diagram are. A real table has a header or
    /// a row that fills most columns.
    pub fn is_scattered(&self) -> bool {
        let width = self.rows[0].len();
        let filled = |rows: &[Vec<Cell>]| {
            (0..width).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).count()
        };
        let fullest = self.rows.chunks(1).chain(self.rows.get(..2)).map(filled).max().unwrap_or(0);
        3 * fullest < 2 * width && self.density() < 0.45
    }

    /// Whether it is so full, or has such a header, that shapes near it do not make it a figure.
    pub fn is_regular(&self) -> bool {
        let unnamed = (0..self.rows[0].len())
            .filter(|&column| self.rows.iter().take(2).all(|row| row[column].is_empty()));
        let named = self.rows[0].iter().filter(|cell| !cell.is_empty()).count();
        let has_header = unnamed.count() <= 1 && 3 * named >= 2 * self.rows[0].len();
        (self.rows.len() > 1 && self.density() > 0.8)
            || (self.rows.len() > 3 && has_header)
            || self.rows.len() > 12
    }

    /// The share of its cells that have text.
    pub fn density(&self) -> f32 {
        let cells = self.rows.iter().flatten();
        cells.clone().filter(|cell| !cell.is_empty()).count() as f32 / cells.count() as f32
    }

    pub fn into_block(self, vocabulary: &Vocabulary, format: Format) -> PageBlock {
        let is_bold = |row: &Vec<Cell>| {
            row.iter()
                .flatten()
                .all(|piece| piece.font.is_bold || !piece.text.contains(char::is_alphabetic))
                && row.iter().flatten().any(|piece| piece.font.is_bold)
        };
        let is_header_distinct = is_bold(&self.rows[0])
            && !self.rows.last().is_some_and(|row| self.rows.len() > 1 && is_bold(row));
        let is_reversed = direction::starts_at_right(self.rows.iter().flatten().flatten());
        let write =
            |cell| Phrase::of_cell(&Line::all(cell), vocabulary).write(format, Context::Phrase);
        let mut rows: Vec<Vec<String>> =
            self.rows.into_iter().map(|row| row.into_iter().map(write).collect()).collect();
        if is_reversed {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        let cells = Cells {
            rows,
            has_header: self.has_header,
            dividers: self.dividers,
            is_header_distinct,
        };
        PageBlock { baseline: self.area.top, content: Content::Table(cells) }
    }
}
