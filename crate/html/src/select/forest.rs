//! Oblivious trees, evaluated on sixteen blocks at a time.

use super::Columns;
use wide::bytemuck::{cast, cast_ref};
use wide::{ShuffleExt, i8x16, i16x8, i32x8, u8x16};

/// The number of tests in each tree.
pub const DEPTH: usize = 6;
/// The number of leaves in each tree.
pub const LEAVES: usize = 1 << DEPTH;

/// Leaves are log-odds in this fixed-point unit.
pub const LEAF_UNIT: f32 = 1.0 / 4096.0;

const LANES: usize = 16;

/// The features of sixteen blocks: one vector for each feature, with a block in each lane.
type Batch = [i8x16; 256];

/// Trees whose leaves add up to log-odds.
pub struct Forest(pub Vec<ObliviousTree>);

/// A decision tree in which every node of a level makes the same test, so that it is evaluated
/// without a branch.
pub struct ObliviousTree {
    /// The feature and the threshold of each level. The first test gives the highest bit of the
    /// leaf's index.
    pub tests: [[u8; 2]; DEPTH],
    /// The low and the high bytes of the leaves, since SIMD looks up only bytes.
    leaves: [[u8x16; LEAVES / LANES]; 2],
}

impl Forest {
    /// The probability that each block is content.
    pub fn score(&self, columns: &Columns) -> Vec<f32> {
        let mut scores = Vec::with_capacity(columns.rows());
        let mut batch: Batch = [i8x16::ZERO; _];
        for first in (0..columns.rows()).step_by(LANES) {
            let count = (columns.rows() - first).min(LANES);
            for (feature, lanes) in batch.iter_mut().enumerate().take(columns.width()) {
                *lanes = cast(columns.window::<LANES>(feature, first));
            }
            let sums = self.sum_leaves(&batch);
            scores.extend(sums[..count].iter().map(|&sum| probability(sum as f32 * LEAF_UNIT)));
        }
        scores
    }

    #[inline(never)]
    fn sum_leaves(&self, batch: &Batch) -> [i32; LANES] {
        let mut sums = [i32x8::ZERO; 2];
        for tree in &self.0 {
            let [early, late] = tree.evaluate(batch);
            sums = [sums[0] + i32x8::from_i16x8(early), sums[1] + i32x8::from_i16x8(late)];
        }
        cast(sums)
    }
}

impl ObliviousTree {
    /// Makes a tree of its tests and its leaves, which are in [`LEAF_UNIT`]s.
    pub fn new(tests: [[u8; 2]; DEPTH], leaves: [i16; LEAVES]) -> Self {
        Self { tests, leaves: [0, 1].map(|byte| cast(leaves.map(|leaf| leaf.to_le_bytes()[byte]))) }
    }

    /// Returns a leaf's value in [`LEAF_UNIT`]s.
    pub fn leaf(&self, index: usize) -> i16 {
        i16::from_le_bytes(
            self.leaves.each_ref().map(|bytes| cast_ref::<_, [u8; LEAVES]>(bytes)[index]),
        )
    }

    #[inline]
    fn evaluate(&self, batch: &Batch) -> [i16x8; 2] {
        // A test that holds gives -1.
        let index = cast(self.tests.iter().fold(i8x16::ZERO, |index, &[feature, threshold]| {
            index + index - batch[usize::from(feature)].simd_gt(i8x16::splat(threshold as i8))
        }));
        let (low, high) = (self.leaves[0].shuffle(index), self.leaves[1].shuffle(index));
        cast([low.interleave_low(high), low.interleave_high(high)])
    }
}

/// Turns log-odds into a probability.
pub fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
