//! Finds the rows of a header, whose names may wrap, and may stand over several narrower names.

use super::columns::Columns;
use super::fragment::{Fragment, baseline};
use super::rows::{Row, ruled_share};
use crate::geometry::Rules;

const MAX_LINES: usize = 7;

/// The lines of one name, and how many names stand above it.
struct Name<'a> {
    fragments: Vec<Fragment<'a>>,
    depth: usize,
}

/// How many lines are above the first rule that crosses the table, if they can be a header.
pub fn line_count(lines: &[Vec<Fragment>], columns: &Columns, rules: &Rules) -> usize {
    let is_closed = |&at: &usize| ruled_share(&lines[at - 1], &lines[at], columns, rules) > 0.99;
    let count = (1..lines.len().min(MAX_LINES + 1)).find(is_closed).unwrap_or(0);
    let is_data = |line: &&Vec<Fragment>| {
        line[0].columns.start == 0
            && 2 * line.iter().filter(|cell| cell.is_numeric).count() >= line.len().max(2)
    };
    let is_header = lines[..count].iter().filter(is_data).count() < 2
        && (count <= 3 || 2 * count <= lines.len() + 2);
    if is_header { count } else { 0 }
}

pub fn rows<'a>(lines: Vec<Vec<Fragment<'a>>>, rules: &Rules) -> Vec<Row<'a>> {
    let Some(y) = lines.first().map(|line| baseline(line)) else { return Vec::new() };
    let mut names: Vec<Name> = Vec::new();
    for fragment in lines.into_iter().flatten() {
        let is_above = |name: &&mut Name| name.fragments[0].shares_column_with(&fragment);
        match names.iter_mut().filter(is_above).max_by_key(|name| name.depth) {
            Some(name)
                if name
                    .fragments
                    .last()
                    .is_some_and(|last| is_same_name(last, &fragment, rules)) =>
            {
                name.fragments.push(fragment);
            }
            above => {
                let depth = above.map_or(0, |name| name.depth + 1);
                names.push(Name { fragments: vec![fragment], depth });
            }
        }
    }
    // A name with none above it goes in the row of the names that it is level with.
    let ends: Vec<(f32, usize)> =
        names.iter().map(|name| (name.fragments[0].line.baseline, name.depth)).collect();
    let mut rows: Vec<Row> = Vec::new();
    for Name { fragments, depth } in names {
        let first = &fragments[0].line;
        let level = ends.iter().filter(|(y, _)| (y - first.baseline).abs() < 0.25 * first.size);
        let depth = level.map(|&(_, depth)| depth).fold(depth, usize::max);
        while rows.len() <= depth {
            rows.push(Row { top: y, bottom: y, is_ruled_above: true, ..Row::default() });
        }
        rows[depth].fragments.extend(fragments);
    }
    rows
}

fn is_same_name(above: &Fragment, below: &Fragment, rules: &Rules) -> bool {
    above.columns == below.columns
        && !rules.has_level(above.middle()..below.middle(), below.center())
}
