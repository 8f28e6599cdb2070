//! Gives a table that goes on from the page before the header that it has there.

use crate::block::{Cells, Content, PageBlock};

/// How far a column's edge may move from page to page, in points. Where no rule draws it, it
/// depends on the text.
const MAX_DRIFT: f32 = 24.0;

pub fn repeat_headers(pages: &mut [Vec<PageBlock>]) {
    for at in 1..pages.len() {
        let (earlier, later) = pages.split_at_mut(at);
        if let Some(PageBlock { content: Content::Table(start), .. }) = earlier[at - 1].last()
            && let Some(PageBlock { content: Content::Table(rest), .. }) = later[0].first_mut()
            && goes_on(start, rest)
        {
            if start.has_header {
                rest.rows.insert(0, start.rows[0].clone());
            }
            (rest.has_header, rest.is_header_distinct) =
                (start.has_header, start.is_header_distinct);
        }
    }
}

fn goes_on(start: &Cells, rest: &Cells) -> bool {
    let (header, first) = (&start.rows[0], &rest.rows[0]);
    // Left and right pages may have different margins, so only the widths of the columns are compared.
    let shift = start.dividers[0] - rest.dividers[0];
    let has_same_columns = header.len() == first.len()
        && start
            .dividers
            .iter()
            .zip(&rest.dividers)
            .all(|(a, b)| (a - b - shift).abs() < MAX_DRIFT);
    let repeats_header =
        header.iter().zip(first).any(|(name, cell)| name == cell && !name.is_empty());
    let has_digits = |row: &[String]| {
        row.iter().filter(|cell| cell.contains(|c: char| c.is_ascii_digit())).count()
    };
    let is_data = !rest.is_header_distinct
        && (start.is_header_distinct
            || !start.has_header
            || has_digits(first) > has_digits(header));
    has_same_columns && !repeats_header && is_data
}
