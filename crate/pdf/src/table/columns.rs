//! Finds where a table's columns divide: at its upright rules, and where more lines have a gap than
//! have text.

use super::fragment::Fragment;
use crate::geometry::{NEAR, Rule, Rules};
use crate::line::MIN_CELL_GAP;
use std::ops::Range;

/// A larger grid is a drawing. The limit also keeps empty cells from outgrowing the text.
pub const MAX_COLUMNS: usize = 64;

/// A narrow gap may be a stretched space, and a line of one fragment may be a title across the
/// table, so each has less than a whole vote.
const WEAK_VOTE: f32 = 0.35;

/// The columns of a table, from left to right.
pub struct Columns {
    /// The x between each column and the next.
    pub dividers: Vec<f32>,
    /// Where the text of each column starts and ends, without the text that spans several.
    pub extents: Vec<Range<f32>>,
    /// How many of the dividers are drawn.
    ruled: usize,
}

/// A gap, which votes for a divider within it, or a fragment, which votes against.
struct Vote {
    stretch: Range<f32>,
    weight: f32,
}

impl Columns {
    /// Finds the columns, gives each fragment its own, and joins the fragments that share one.
    pub fn find(lines: &mut [Vec<Fragment>], rules: &Rules) -> Option<Self> {
        let mut dividers = drawn_dividers(lines, rules);
        let ruled = dividers.len();
        let split_lines = lines.iter().filter(|line| line.len() > 1).count() as f32;
        // Where rules divide the columns, a gap is more likely to be inside a cell.
        let least =
            if ruled > 0 { (0.15 * ruled.min(3) as f32 * split_lines).max(1.5) } else { 0.5 };
        add_voted_dividers(lines, least, &mut dividers);
        if ruled == 0 {
            add_gutters(lines, &mut dividers);
        }
        if dividers.is_empty() || dividers.len() >= MAX_COLUMNS {
            return None;
        }
        let mut columns =
            Self { extents: vec![f32::MAX..f32::MIN; dividers.len() + 1], dividers, ruled };
        for line in lines {
            line.iter_mut().for_each(|fragment| fragment.columns = columns.under(fragment));
            line.dedup_by(|next, fragment| {
                let is_same_cell =
                    next.columns.start < fragment.columns.end && !Self::are_apart(fragment, next);
                if is_same_cell {
                    fragment.append(next);
                } else if next.columns.start < fragment.columns.end {
                    Self::share_out(fragment, next);
                }
                is_same_cell
            });
            for fragment in line.iter().filter(|fragment| fragment.columns.len() == 1) {
                let extent = &mut columns.extents[fragment.columns.start];
                *extent = extent.start.min(fragment.line.left)..extent.end.max(fragment.line.right);
            }
        }
        Some(columns)
    }

    pub fn count(&self) -> usize {
        self.extents.len()
    }

    /// Whether rules draw at least half of the dividers.
    pub fn is_grid(&self) -> bool {
        2 * self.ruled >= self.dividers.len()
    }

    /// The column that holds this x.
    pub fn at(&self, x: f32) -> usize {
        self.dividers.partition_point(|&divider| divider < x)
    }

    fn under(&self, fragment: &Fragment) -> Range<usize> {
        let margin =
            (0.3 * fragment.line.size).min((fragment.line.right - fragment.line.left) / 2.0);
        let (left, right) = (fragment.line.left + margin, fragment.line.right - margin);
        self.at(left)..self.at(right.max(left)) + 1
    }

    /// Whether two fragments that reach into one column are cells of their own all the same.
    fn are_apart(first: &Fragment, second: &Fragment) -> bool {
        second.line.left - first.line.right >= MIN_CELL_GAP * first.line.size
            && first.columns.start < second.columns.end - 1
    }

    /// Gives the column that two cells reach into to one of them.
    fn share_out(first: &mut Fragment, second: &mut Fragment) {
        if first.columns.len() > 1 && first.columns.len() >= second.columns.len() {
            first.columns.end -= 1;
        } else {
            second.columns.start += 1;
        }
    }
}

fn drawn_dividers(lines: &[Vec<Fragment>], rules: &Rules) -> Vec<f32> {
    let centers = || lines.iter().flatten().map(Fragment::center);
    let (left, right) = (centers().fold(f32::MAX, f32::min), centers().fold(f32::MIN, f32::max));
    let passes_text = |rule: &&Rule| lines.iter().any(|line| rule.covers(line[0].middle()));
    let inner = rules.upright.iter().filter(|rule| (left..right).contains(&rule.across));
    let mut dividers: Vec<f32> = inner.filter(passes_text).map(|rule| rule.across).collect();
    dividers.dedup_by(|next, last| *next - *last < 1.5 * NEAR);
    dividers
}

fn votes(lines: &[Vec<Fragment>]) -> Vec<Vote> {
    let mut votes = Vec::new();
    for line in lines {
        let weight = if line.len() > 1 { -1.0 } else { -WEAK_VOTE };
        votes.extend(
            line.iter()
                .map(|fragment| Vote { stretch: fragment.line.left..fragment.line.right, weight }),
        );
        for pair in line.windows(2) {
            let (left, right) = (pair[0].line.right, pair[1].line.left);
            let is_clear = right - left >= MIN_CELL_GAP * pair[0].line.size
                || (pair[0].is_numeric && pair[1].is_numeric)
                || pair[0].tag.cell != pair[1].tag.cell;
            votes.push(Vote {
                stretch: left.min(right - 0.5)..right,
                weight: if is_clear { 1.0 } else { WEAK_VOTE },
            });
        }
    }
    votes
}

/// Adds the best divider again and again. A gap that has a divider has had its say, and so has text
/// that is known to span columns.
fn add_voted_dividers(lines: &[Vec<Fragment>], least: f32, dividers: &mut Vec<f32>) {
    let votes = votes(lines);
    let mut edges: Vec<(f32, f32, &Vote)> = votes
        .iter()
        .flat_map(|vote| {
            [(vote.stretch.start, vote.weight, vote), (vote.stretch.end, -vote.weight, vote)]
        })
        .collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    while dividers.len() < MAX_COLUMNS {
        let is_open = |Vote { stretch, .. }: &Vote| {
            let next = dividers.partition_point(|&divider| divider < stretch.start - 0.5);
            dividers.get(next).is_none_or(|&divider| divider > stretch.end + 0.5)
        };
        let (mut sum, mut best) = (0.0, None);
        for pair in edges.windows(2) {
            sum += if is_open(pair[0].2) { pair[0].1 } else { 0.0 };
            // Of places with the same votes, the widest is best.
            let width = pair[1].0 - pair[0].0;
            let score = sum + (width / 10_000.0).min(0.05);
            if width > 0.05 && sum > least && best.is_none_or(|(most, _)| score > most) {
                best = Some((score, pair[0].0 + width / 2.0));
            }
        }
        let Some((_, x)) = best else { break };
        dividers.insert(dividers.partition_point(|&divider| divider < x), x);
    }
}

/// Two columns may never have text in the same line, as those of least and greatest values. They
/// still lie apart, and take turns.
fn add_gutters(lines: &[Vec<Fragment>], dividers: &mut Vec<f32>) {
    let column = |x: f32| dividers.partition_point(|&divider| divider < x);
    let mut fragments: Vec<&Fragment> = lines
        .iter()
        .flatten()
        .filter(|fragment| column(fragment.line.left) == column(fragment.line.right))
        .collect();
    fragments.sort_by(|a, b| a.line.left.total_cmp(&b.line.left));
    let heights = |side: &[&Fragment]| {
        let middles = side.iter().map(|fragment| fragment.middle());
        middles.clone().fold(f32::MAX, f32::min)..middles.fold(f32::MIN, f32::max)
    };
    let mut gutters = Vec::new();
    for own in fragments.chunk_by(|a, b| column(a.line.left) == column(b.line.left)) {
        let mut right = own[0].line.right;
        for (index, fragment) in own.iter().enumerate() {
            if fragment.line.left - right > fragment.line.size && index > 1 && index + 1 < own.len()
            {
                let (first, second) = (heights(&own[..index]), heights(&own[index..]));
                if first.start < second.end && second.start < first.end {
                    gutters.push((right + fragment.line.left) / 2.0);
                }
            }
            right = right.max(fragment.line.right);
        }
    }
    dividers.extend(gutters);
    dividers.sort_by(f32::total_cmp);
}
