//! Finds the grids: level and upright rules that meet, and make at least two columns.

use crate::geometry::{Area, NEAR, Rule, Rules};

/// The smallest come first, so that a table is found before a frame around it.
pub fn find(rules: &Rules) -> Vec<Area> {
    let Rules { mut level, mut upright } = rules.clone();
    let mut grids = Vec::new();
    while let Some(seed) = upright.pop() {
        let (mut rows, mut columns) = (Vec::new(), vec![seed]);
        let (mut rows_done, mut columns_done) = (0, 0);
        while columns_done < columns.len() {
            rows.extend(level.extract_if(.., |rule| {
                columns[columns_done..].iter().any(|other| rule.meets(other))
            }));
            columns_done = columns.len();
            columns
                .extend(upright.extract_if(.., |rule| {
                    rows[rows_done..].iter().any(|other| rule.meets(other))
                }));
            rows_done = rows.len();
        }
        grids.extend(bounds(&rows, &columns));
    }
    grids.sort_by(|a, b| (a.width() * a.height()).total_cmp(&(b.width() * b.height())));
    grids
}

/// A table may be open at its sides, or go on from the page before, so the rules' ends count too.
fn bounds(level: &[Rule], upright: &[Rule]) -> Option<Area> {
    let wide = level.iter().map(|rule| Area {
        left: rule.start,
        top: rule.across,
        right: rule.end,
        bottom: rule.across,
    });
    let tall = upright.iter().map(|rule| Area {
        left: rule.across,
        top: rule.start,
        right: rule.across,
        bottom: rule.end,
    });
    let area = tall.fold(wide.reduce(Area::union)?, Area::union);
    let inner = area.left + 2.0 * NEAR..area.right - 2.0 * NEAR;
    upright.iter().any(|rule| inner.contains(&rule.across)).then_some(area)
}
