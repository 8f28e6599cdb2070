//! The features of the model's second pass: what the first pass made of a block's surroundings.
//! Any change here needs the model trained again.

use super::columns::{Columns, Sums, amount, count, fraction, ratio};
use super::evidence::{CONTAINER_LEVELS, Evidence};
use std::ops::Range;

const WINDOWS: [usize; 2] = [3, 10];

impl Evidence<'_> {
    /// Adds the features of the second pass to `columns`, given the `scores` of the first.
    #[inline(never)]
    pub fn add_context(&self, columns: &mut Columns, scores: &[f32]) {
        let rows = self.blocks.len();
        let weight = |row: usize| self.blocks[row].words as f32 + 1.0;
        let weights = Sums::of(rows, weight);
        let content = Sums::of(rows, |row| scores[row] * weight(row));
        let mean = |range: &Range<usize>| ratio(content.over(range), weights.over(range));
        let mean_of_others = |range: &Range<usize>, row: usize| {
            ratio(
                content.over(range) - scores[row] * weight(row) + 0.05,
                weights.over(range) - weight(row) + 0.1,
            )
        };

        columns.push(|row| fraction(scores[row]));
        columns.push_neighbours(&[-2, -1, 1, 2]);
        for window in WINDOWS {
            columns.push(|row| mean(&(row.saturating_sub(window)..row)));
            columns.push(|row| mean(&(row + 1..(row + 1 + window).min(rows))));
        }
        for level in 0..CONTAINER_LEVELS {
            columns.push(|row| mean_of_others(&self.containers[row][level], row));
            columns.push_of_ranges(
                |row| &self.containers[row][level],
                |blocks| ratio(content.over(blocks), content.total()),
            );
        }
        columns.push(|row| mean_of_others(&self.sections[row], row));
        columns.push(|row| fraction(scores[self.sections[row].start]));
        columns.push(|row| {
            self.item(row).map_or(0, |item| mean(&self.groups.all[item.parent].blocks))
        });
        columns.push(|row| ratio(content.before(row), content.total()));
        columns.push(|row| amount(content.total() - content.before(row + 1)));

        let path_weights = self.sum_by_path(weight);
        let path_content = self.sum_by_path(|row| scores[row] * weight(row));
        columns.push(|row| ratio(path_content[self.path(row)], path_weights[self.path(row)]));
        columns.push(|row| ratio(path_content[self.path(row)], content.total()));

        let core = self.best_container(&content, &weights);
        columns.push(|row| count(core.start.saturating_sub(row)));
        columns.push(|row| count((row + 1).saturating_sub(core.end)));
        columns.push_constant(mean(&core));
        columns.push_constant(amount(content.total()));
        columns.push_constant(mean(&(0..rows)));
        let sureness = Sums::of(rows, |row| scores[row] * scores[row] * weight(row));
        columns.push_constant(ratio(sureness.total(), content.total()));
    }

    /// The blocks of the one element that best matches the content.
    pub(super) fn best_container(&self, content: &Sums, weights: &Sums) -> Range<usize> {
        let fit = |blocks: &Range<usize>| {
            content.over(blocks) / (weights.over(blocks) + content.total() + 1.0)
        };
        let fits = self.groups.all.iter().map(|group| (fit(&group.blocks), &group.blocks));
        fits.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0..0, |(_, blocks)| blocks.clone())
    }
}
