//! Tells the gutter between two columns of text from the gap between two columns of a table.

use super::columns::{Item, sides};
use crate::line::{Line, MIN_CELL_GAP};

/// A strip beside a table that is narrower than this, in points, holds only numbers or markers.
const MIN_COLUMN_WIDTH: f32 = 45.0;

/// The fewest characters that a usual line of prose has, even in a narrow column.
const MIN_PROSE_LENGTH: usize = 18;

/// The parts of each line that are next to the gutter.
fn beside<'a>(side: &[Item<'a>], is_left: bool) -> Vec<Line<'a>> {
    let lines = Line::all(side.iter().filter_map(|item| item.piece.copied()).collect());
    let nearest = |line: &Line<'a>| {
        let parts = line.split(1.6 * MIN_CELL_GAP);
        line.part(parts[if is_left { parts.len() - 1 } else { 0 }].clone())
    };
    lines.iter().map(nearest).collect()
}

fn usual_length(lines: &[Line]) -> usize {
    let mut lengths: Vec<usize> = lines.iter().map(Line::characters).collect();
    lengths.sort_unstable();
    lengths.get(lengths.len() * 2 / 3).copied().unwrap_or(0)
}

/// Whether the text on each side of `x` was drawn one side at a time, and is not the rows of a table.
pub fn are_drawn_as_columns(items: &[Item], x: f32, is_alone: bool) -> bool {
    let mut drawn: Vec<(u32, bool)> =
        items.iter().map(|item| (item.order, item.area.left < x)).collect();
    drawn.sort_unstable();
    let changes = drawn.windows(2).filter(|pair| pair[0].1 != pair[1].1).count();
    // Notes and floats may be drawn after both columns.
    if changes == 0 || changes > 1 + items.len() / 25 || changes > 5 {
        return false;
    }
    let (left, right) = sides(items, x);
    let has_table = |side: &[Item]| side.iter().any(|item| item.piece.is_none());
    // A section's number may hang in the margin beside a table, and is no column.
    let is_beside_table = (has_table(&left) || has_table(&right))
        && [&left, &right].iter().all(|side| {
            has_table(side)
                || side.iter().map(|item| item.area.width()).fold(0.0, f32::max) > MIN_COLUMN_WIDTH
        });
    let (left, right) = (beside(&left, true), beside(&right, false));
    let (fewer, more) = (left.len().min(right.len()), left.len().max(right.len()));
    let is_wide = usual_length(&left).min(usual_length(&right)) >= MIN_PROSE_LENGTH;
    let is_level = |line: &&Line| {
        let at = left.partition_point(|other| other.baseline < line.baseline - 1.0);
        left.get(at).is_some_and(|other| other.baseline < line.baseline + 1.0)
    };
    // A table may be drawn by its columns too.
    let is_in_rows = 10 * right.iter().filter(is_level).count() >= 9 * fewer;
    let is_index = |lines: &[Line]| {
        2 * lines.iter().filter(|line| line.text().contains(", ")).count() > lines.len()
    };
    let is_text = is_wide
        || !is_in_rows
        || (is_index(&left) && is_index(&right))
        || (more > 3 * fewer && usual_length(&left) >= MIN_PROSE_LENGTH && fewer > 3);
    (is_beside_table && is_alone)
        || (is_text && (fewer >= 8 || (is_alone && more >= 3 && (is_wide || fewer >= 3))))
}

/// Whether the text on both sides of `x` reads as prose.
pub fn read_as_columns(items: &[Item], x: f32) -> bool {
    let (left, right) = sides(items, x);
    let (left, right) = (beside(&left, true), beside(&right, false));
    let (Some(left_width), Some(right_width)) = (prose_width(&left), prose_width(&right)) else {
        return false;
    };
    let evenness = left_width.min(right_width) / left_width.max(right_width);
    let goes_on = |lines: &[Line]| {
        let is_wrapped = |pair: &&[Line]| {
            !pair[0].ends_with(&['.'])
                && pair[1].starts_with(|c| c.is_alphabetic() && !c.is_uppercase())
        };
        5 * lines.windows(2).filter(is_wrapped).count() >= 2 * (lines.len() - 1)
    };
    let has_header = left[0].is_bold()
        && right[0].is_bold()
        && (left[0].baseline - right[0].baseline).abs() < 1.0;
    let is_long =
        left.len().min(right.len()) >= 5 && usual_length(&left).min(usual_length(&right)) >= 30;
    (goes_on(&left) && goes_on(&right) && evenness > 0.5)
        || (is_long && !has_header && evenness > 0.75)
}

/// The width of lines that have several words and mostly fill it.
fn prose_width(lines: &[Line]) -> Option<f32> {
    let mut widths: Vec<f32> = lines.iter().map(|line| line.right - line.left).collect();
    widths.sort_by(f32::total_cmp);
    let width = *widths.get(widths.len() * 4 / 5)?;
    let is_text = |line: &&Line| {
        let text = line.text();
        let has_words = text.matches(' ').count() >= 2 || !text.is_ascii();
        line.right - line.left > 0.72 * width
            && has_words
            && line.share(|piece| piece.font.is_fixed) < 0.9
            && !text.contains(". . .")
    };
    let is_prose = lines.len() >= 3
        && usual_length(lines) >= MIN_PROSE_LENGTH
        && 2 * lines.iter().filter(is_text).count() > lines.len();
    is_prose.then_some(width)
}
