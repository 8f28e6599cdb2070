//! Finds the parts of a table that lie outside its rules. A register's diagram, for one, frames only
//! the names of its bits, and has their numbers above, their defaults below, and labels at its sides.

use super::stacks::is_caption;
use crate::geometry::Area;
use crate::line::{Line, MIN_CELL_GAP};
use crate::lists;
use crate::piece::Piece;

/// How far outside its rules a table may have a line, and a label, in font sizes.
const MAX_STEP: f32 = 2.3;
const MAX_GAP: f32 = 14.0;

/// A frame with no more lines than this may be a diagram's.
const MAX_DIAGRAM_LINES: usize = 3;

/// Widens `frame` to the lines above and below that keep to its columns, and to the labels that are
/// level with its lines. `frames` are all on the page.
pub fn add(frame: Area, pieces: &[Piece], frames: &[Area]) -> Area {
    let mut lines = Line::all(
        pieces.iter().copied().filter(|piece| frame.holds(piece.area().center())).collect(),
    );
    if lines.is_empty() {
        return frame;
    }
    let is_diagram = lines.len() <= MAX_DIAGRAM_LINES;
    let is_free = |piece: &Piece| !frames.iter().any(|other| other.holds(piece.area().center()));
    let free: Vec<Piece> = pieces.iter().copied().filter(is_free).collect();
    let outside = lines_outside(frame, &lines, &free);
    let mut area = outside.iter().map(Line::area).fold(frame, Area::union);
    lines.extend(outside);
    for is_left in [true, false] {
        area = labels(area, is_left, &lines, &free, is_diagram)
            .map_or(area, |labels| area.union(labels));
    }
    area
}

fn cells(line: &Line) -> Vec<Area> {
    line.split(MIN_CELL_GAP).into_iter().map(|part| line.part(part).area()).collect()
}

fn is_across(piece: &Piece, area: Area) -> bool {
    piece.right > area.left && piece.left < area.right
}

fn lines_outside<'a>(frame: Area, inside: &[Line], free: &[Piece<'a>]) -> Vec<Line<'a>> {
    let across = Line::all(free.iter().copied().filter(|piece| is_across(piece, frame)).collect());
    let (above, below) =
        across.split_at(across.partition_point(|line| line.baseline < frame.center().1));
    let (fullest, size) =
        (inside.iter().map(cells).max_by_key(Vec::len).unwrap_or_default(), inside[0].size);
    let is_row = |line: &Line, step: f32| {
        let own = cells(line);
        let spans_columns = |cell: &Area| {
            fullest
                .iter()
                .filter(|other| other.left < cell.right && cell.left < other.right)
                .count()
                > 1
        };
        let is_label = |piece: &Piece| {
            (piece.baseline - line.baseline).abs() < 1.0
                && (0.0..MAX_GAP * size).contains(&(frame.left - piece.right))
        };
        let keeps_columns = own.len() >= (2 * fullest.len()).div_ceil(3).max(2)
            && !own.iter().any(spans_columns)
            && (own.len() > 2
                || step < 1.85 && own.iter().all(|cell| cell.width() < frame.width() / 2.0));
        let is_of_diagram = inside.len() <= MAX_DIAGRAM_LINES
            && line.left > frame.left
            && line.characters() < 50
            && free.iter().any(is_label);
        step <= MAX_STEP
            && (keeps_columns || (is_of_diagram && !line.is_bold()))
            && (line.size / size - 1.0).abs() < 0.2
            && !lists::is_labelled(line, size)
            && !is_caption(line)
    };
    let mut found = Vec::new();
    for (lines, edge) in [
        (above.iter().rev().collect::<Vec<_>>(), &inside[0]),
        (below.iter().collect(), &inside[inside.len() - 1]),
    ] {
        let mut last = edge.baseline;
        let goes_on = |line: &&Line| {
            is_row(line, (std::mem::replace(&mut last, line.baseline) - line.baseline).abs() / size)
        };
        found.extend(lines.into_iter().take_while(goes_on).cloned());
    }
    found
}

/// The area of the labels on one side, if all that is there is a label.
fn labels(
    area: Area,
    is_left: bool,
    lines: &[Line],
    free: &[Piece],
    is_diagram: bool,
) -> Option<Area> {
    let is_beside = |piece: &Piece| {
        let (x, y) = piece.area().center();
        (area.top..area.bottom).contains(&y)
            && if is_left { x < area.left } else { x >= area.right }
    };
    let beside = Line::all(free.iter().copied().filter(is_beside).collect());
    let is_label = |line: &Line| {
        lines.iter().any(|own| own.step_to(line).abs() < 0.3)
            && line.characters() < 40
            && line.text().matches(' ').count() < 4
            && (area.left - line.right).max(line.left - area.right) < MAX_GAP * line.size
    };
    let labels = beside.iter().map(Line::area).reduce(Area::union)?;
    // A column of text beside the table would have lines above or below it too.
    let around =
        Area { top: area.top - lines[0].size, bottom: area.bottom + lines[0].size, ..labels };
    let goes_on = |piece: &Piece| {
        !is_beside(piece) && !is_across(piece, area) && piece.area().overlaps(&around)
    };
    (beside.iter().all(is_label) && (is_diagram || !free.iter().any(goes_on))).then_some(labels)
}
