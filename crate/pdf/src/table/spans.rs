//! Moves the text of a merged cell to the first row and column that the cell covers.

use super::columns::Columns;
use super::fragment::{Fragment, MAX_WRAP_STEP};
use super::row_starts::is_second_value;
use super::rows::Row;
use crate::geometry::{NEAR, Rules, between};
use std::ops::Range;

/// Widens each fragment of a line to the columns of its cell.
pub fn widen(line: &mut [Fragment], is_upper_header: bool, columns: &Columns, rules: &Rules) {
    for index in 0..line.len() {
        let start = index.checked_sub(1).map_or(0, |before| line[before].columns.end);
        let free = start..line.get(index + 1).map_or(columns.count(), |next| next.columns.start);
        let fragment = &line[index];
        if free == fragment.columns {
            continue;
        }
        let fits = |span: &Range<usize>| {
            free.start <= span.start
                && span.start <= fragment.columns.start
                && fragment.columns.end <= span.end
                && span.end <= free.end
        };
        let span = (enclosed(fragment, columns, rules).filter(fits))
            .or_else(|| {
                underlined(fragment, columns, rules).filter(|span| is_upper_header && fits(span))
            })
            .or_else(|| centered(fragment, &free, is_upper_header || line.len() == 1, columns));
        line[index].columns = span.unwrap_or(fragment.columns.clone());
    }
}

/// The columns between the upright rules on either side, if those columns are ruled elsewhere, or
/// if the fragment already covers several.
fn enclosed(fragment: &Fragment, columns: &Columns, rules: &Rules) -> Option<Range<usize>> {
    let mut beside =
        rules.upright.iter().filter(|rule| rule.covers(fragment.middle())).map(|rule| rule.across);
    let left = beside.clone().rfind(|&x| x < fragment.line.left + NEAR);
    let right = beside.find(|&x| x > fragment.line.right - NEAR);
    left.or(right)?;
    let span = left.map_or(0, |x| columns.at(x + NEAR))
        ..right.map_or(columns.count(), |x| columns.at(x - 1.5 * NEAR) + 1);
    let is_drawn = |&x: &f32| !between(&rules.upright, x - 0.1..x + 0.1).is_empty();
    let is_boxed = left.and(right).is_some() && fragment.columns.len() > 1;
    (is_boxed || columns.dividers.get(span.start..span.end - 1)?.iter().all(is_drawn))
        .then_some(span)
}

/// The columns over the rule that sets a group's name off from the names in the group.
fn underlined(fragment: &Fragment, columns: &Columns, rules: &Rules) -> Option<Range<usize>> {
    let below =
        between(&rules.level, fragment.line.baseline..fragment.line.baseline + fragment.line.size);
    let rule = below.iter().find(|rule| rule.covers(fragment.center()))?;
    let is_covered = |&column: &usize| {
        rule.covers((columns.extents[column].start + columns.extents[column].end) / 2.0)
    };
    let mut covered = (0..columns.count()).filter(is_covered);
    let first = covered.next()?;
    Some(first..covered.next_back().unwrap_or(first) + 1)
        .filter(|span| span.len() < columns.count())
}

/// The free columns that the fragment is in the middle of, if it is out of line with its own.
fn centered(
    fragment: &Fragment,
    free: &Range<usize>,
    may_be_narrow: bool,
    columns: &Columns,
) -> Option<Range<usize>> {
    let (own, size) = (&fragment.columns, fragment.line.size);
    let offset = |span: &Range<usize>| {
        ((columns.extents[span.start].start + columns.extents[span.end - 1].end) / 2.0
            - fragment.center())
        .abs()
    };
    let is_flush = (columns.extents[own.start].start - fragment.line.left).abs() < 0.2 * size;
    if (own.len() == 1 && !may_be_narrow) || is_flush {
        return None;
    }
    let spans =
        (free.start..=own.start).flat_map(|start| (own.end..=free.end).map(move |end| start..end));
    let cost = |span: &Range<usize>| {
        offset(span)
            - if own.len() > 1 {
                0.05 * size * span.len() as f32
            } else {
                -0.3 * size * f32::from(span != own)
            }
    };
    spans.min_by(|a, b| cost(a).total_cmp(&cost(b))).filter(|span| offset(span) < size)
}

/// Moves each label that stands beside several rows to the first of them.
pub fn raise_labels(rows: &mut [Row], columns: &Columns, rules: &Rules) {
    // Beside a single other column, a label is a term, and its rows are the paragraphs below it.
    let mut is_leading = columns.count() > 2;
    for (column, extent) in
        columns.extents.iter().enumerate().filter(|(_, extent)| extent.start <= extent.end)
    {
        let x = (extent.start + extent.end) / 2.0;
        let is_own = |fragment: &Fragment| fragment.columns.start == column;
        let is_covered = |row: &Row| {
            row.fragments
                .iter()
                .any(|fragment| fragment.columns.contains(&column) && !is_own(fragment))
        };
        let is_unruled = |above: &Row, row: &Row| {
            !rules.has_level(above.top - 1.0..row.top - 1.0, x)
                && !is_covered(above)
                && !is_covered(row)
        };
        let filled = rows.iter().filter(|row| row.fragments.iter().any(is_own)).count();
        is_leading &= 4 * filled <= 3 * rows.len();
        for group in rows.chunk_by_mut(is_unruled).filter(|group| group.len() > 1) {
            let mut own: Vec<(usize, Fragment)> = Vec::new();
            for (index, row) in group.iter_mut().enumerate() {
                own.extend(
                    row.fragments
                        .extract_if(.., |fragment| is_own(fragment))
                        .map(|fragment| (index, fragment)),
                );
            }
            own.sort_by(|a, b| a.1.line.baseline.total_cmp(&b.1.line.baseline));
            let is_ruled = rules.has_level(f32::MIN..f32::MAX, x);
            if is_ruled
                && (is_merged_cell(&own, group)
                    || (columns.is_grid() && is_paragraph(&own, group.len(), extent.end)))
            {
                own.iter_mut().for_each(|(row, _)| *row = 0);
            } else {
                center_on_groups(&mut own, group, is_leading);
            }
            own.into_iter().for_each(|(row, fragment)| group[row].fragments.push(fragment));
        }
    }
}

fn is_level(row: &Row, fragment: &Fragment) -> bool {
    let margin = 0.25 * fragment.line.size;
    !fragment.is_turned && (row.top - margin..row.bottom + margin).contains(&fragment.line.baseline)
}

/// Whether rules divide these rows in other columns only, and the text here is not one label for each.
fn is_merged_cell(own: &[(usize, Fragment)], group: &[Row]) -> bool {
    let is_ruled_elsewhere =
        2 * group[1..].iter().filter(|row| row.is_ruled_above).count() >= group.len();
    let is_next_label = |pair: &[(usize, Fragment)]| {
        let ((upper_row, upper), (row, lower)) = (&pair[0], &pair[1]);
        upper_row != row
            && is_level(&group[*upper_row], upper)
            && is_level(&group[*row], lower)
            && !lower.continues(upper)
    };
    let labels = 1 + own.windows(2).filter(|pair| is_next_label(pair)).count();
    let is_one_text =
        own.windows(2).all(|pair| pair[0].1.line.step_to(&pair[1].1.line) < 2.0 * MAX_WRAP_STEP);
    let has_values = own.windows(2).any(|pair| is_second_value(&pair[0].1, &pair[1].1));
    is_ruled_elsewhere
        && is_one_text
        && !has_values
        && (labels == 1 || (labels <= 3 && 3 * labels < 2 * group.len()))
}

/// Whether the text wraps from row to row, as a description does that a cell gives for a list of pins.
fn is_paragraph(own: &[(usize, Fragment)], rows: usize, edge: f32) -> bool {
    let is_wrapped = |pair: &&[(usize, Fragment)]| {
        let ((upper_row, upper), (row, lower)) = (&pair[0], &pair[1]);
        upper_row != row
            && (lower.continues(upper)
                || (2 * own.len() <= rows && upper.text.contains(' ') && !upper.is_numeric))
            && upper.line.is_full(&lower.line, edge)
            && upper.line.step_to(&lower.line) <= MAX_WRAP_STEP
    };
    let wraps = own.windows(2).filter(is_wrapped).count();
    wraps > 0 && 6 * wraps >= own.len() && !own[0].1.line.starts_with(char::is_lowercase)
}

/// Without rules, labels show their rows by standing in the middle of them. That is believed only
/// if the groups that they imply cover all the rows.
fn center_on_groups(own: &mut [(usize, Fragment)], group: &[Row], is_leading: bool) {
    let is_wrapped =
        |a: &(usize, Fragment), b: &(usize, Fragment)| a.1.line.step_to(&b.1.line) <= MAX_WRAP_STEP;
    let (mut firsts, mut start) = (Vec::new(), 0);
    for label in own.chunk_by(is_wrapped) {
        let (first, last) = (&label[0].1, &label[label.len() - 1].1);
        let middle = (first.line.baseline + last.line.baseline) / 2.0;
        let offset = |end: &usize| {
            ((group[start].top + group[*end].bottom) / 2.0 - middle).abs() / first.line.size
        };
        let is_alone = label.len() == own.len();
        let ends = if is_alone { group.len() - 1..group.len() } else { start..group.len() };
        let Some(end) = ends.min_by(|a, b| offset(a).total_cmp(&offset(b))) else { return };
        // A lone value that is level with its row is only that row's.
        let floats = label.iter().any(|(row, fragment)| !is_level(&group[*row], fragment));
        let is_inset = first.line.baseline > group[start].top + 0.25 * first.line.size;
        let tolerance = if is_alone && is_leading { 0.35 * group.len() as f32 } else { 0.5 };
        if offset(&end) > tolerance || (end > start && !(is_inset && (is_leading || floats))) {
            return;
        }
        firsts.extend(label.iter().map(|_| start));
        start = end + 1;
    }
    if start == group.len() {
        own.iter_mut().zip(firsts).for_each(|((row, _), first)| *row = first);
    }
}
