//! Finds the stacks: level rules of one length above each other, with cells between them. Most
//! tables in books and papers have no other rules.

use crate::geometry::{Area, Rule, between};
use crate::headings;
use crate::line::has_leader;
use crate::line::{Line, MIN_CELL_GAP};
use crate::lists;
use crate::page::PageContent;
use crate::piece::Piece;

/// These are in points.
const MIN_LENGTH: f32 = 40.0;
const MAX_END_DIFFERENCE: f32 = 3.0;
const MAX_DOUBLE_RULE_GAP: f32 = 5.0;

/// The most white space between a rule and its nearest line, in font sizes.
const MAX_PADDING: f32 = 2.0;

/// What lies between two rules of a stack.
#[derive(Clone, Copy, PartialEq)]
enum Band {
    Cells,
    /// It is the gap in a double rule, or a title, which belongs to a table only between its cells.
    Filler,
    Other,
}

pub fn find(content: &PageContent) -> Vec<Area> {
    let mut rules: Vec<Rule> =
        content.rules.level.iter().copied().filter(|rule| rule.length() >= MIN_LENGTH).collect();
    if rules.len() < 2 {
        return Vec::new();
    }
    let mut pieces = content.pieces.clone();
    pieces.sort_by(|a, b| a.area().center().1.total_cmp(&b.area().center().1));
    let mut stacks = Vec::new();
    while let Some(&first) = rules.first() {
        let is_alike = |rule: &mut Rule| {
            (rule.start - first.start).abs().max((rule.end - first.end).abs()) < MAX_END_DIFFERENCE
        };
        let alike: Vec<Rule> = rules.extract_if(.., is_alike).collect();
        let band = |pair: &[Rule]| {
            let area = Area {
                left: first.start,
                top: pair[0].across,
                right: first.end,
                bottom: pair[1].across,
            };
            (area, band_in(area, &pieces, content))
        };
        let bands: Vec<(Area, Band)> = alike.windows(2).map(band).collect();
        for stack in bands.split(|(_, band)| *band == Band::Other) {
            let cells =
                stack.iter().filter(|(_, band)| *band == Band::Cells).map(|(area, _)| *area);
            // A title in the first band is the name of a group of columns.
            let title = stack.first().filter(|_| stack.len() > 2).map(|(area, _)| *area);
            if cells.clone().count() > 1 {
                stacks.extend(cells.chain(title).reduce(Area::union));
            }
        }
    }
    // The short rules inside a table make stacks of their own.
    stacks.sort_by(|a, b| b.width().total_cmp(&a.width()));
    stacks
}

/// `pieces` are sorted from top to bottom.
fn band_in(area: Area, pieces: &[Piece], content: &PageContent) -> Band {
    if area.height() <= MAX_DOUBLE_RULE_GAP {
        return Band::Filler;
    }
    let from = |y: f32| pieces.partition_point(|piece| piece.area().center().1 < y);
    let own = pieces[from(area.top)..from(area.bottom)]
        .iter()
        .filter(|piece| piece.right > area.left && piece.left < area.right);
    let lines = Line::all(own.copied().collect());
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Band::Other };
    let padding = (first.area().top - area.top).max(area.bottom - last.area().bottom) / first.size;
    let is_foreign = |line: &Line| {
        line.left < area.left - line.size
            || line.right > area.right + 2.0 * line.size
            || is_caption(line)
            || line.size > 1.3 * last.size.min(first.size)
    };
    let is_cut =
        between(&content.rules.level, area.top + 1.0..area.bottom - 1.0).iter().any(|rule| {
            rule.start < area.left - MAX_END_DIFFERENCE
                && rule.end > area.right + MAX_END_DIFFERENCE
        });
    if padding > MAX_PADDING || is_cut || lines.iter().any(is_foreign) {
        return Band::Other;
    }
    let has_cells = |line: &&Line| {
        line.split(0.8 * MIN_CELL_GAP).len() > 1 && !lists::is_labelled(line, line.size)
    };
    let split = lines.iter().filter(has_cells).count();
    let is_paragraph = |line: &&Line| {
        !has_cells(line)
            && line.left < area.left + 0.15 * area.width()
            && line.right - line.left > 0.6 * area.width()
    };
    let is_code = lines.iter().all(|line| line.share(|piece| piece.font.is_fixed) > 0.9);
    let is_two_columns = |line: &&Line| matches!(&line.split(MIN_CELL_GAP)[..], [left, right] if line.part(left.clone()).characters().min(line.part(right.clone()).characters()) > 30);
    if split == 0 {
        let is_title = lines.len() == 1 && area.height() < 2.6 * first.size;
        return if is_title { Band::Filler } else { Band::Other };
    }
    let is_text = 4 * lines.iter().filter(is_paragraph).count() > split
        || (is_code && 5 * split < 4 * lines.len())
        || lines.iter().filter(is_two_columns).count() > 4.max(lines.len() / 2)
        || lines.windows(2).any(|pair| pair[0].step_to(&pair[1]) > 4.0)
        || lines.iter().all(has_leader);
    if is_text { Band::Other } else { Band::Cells }
}

pub fn is_caption(line: &Line) -> bool {
    headings::is_caption(&line.text())
}
