//! Gradient boosting of oblivious trees, with logistic loss.

use crate::example::Example;
use smartfetch_html::select::forest::{
    DEPTH, Forest, LEAF_UNIT, LEAVES, ObliviousTree, probability,
};
use smartfetch_html::select::{Columns, LEVELS};

/// Each tree sees about this many blocks, drawn by the size of their gradient, and this share of
/// the features.
const SAMPLED_ROWS: f32 = 80_000.0;
const SAMPLED_FEATURES: f32 = 0.3;

/// The L2 penalty on a leaf. Its unit is a page, since the weights of a page's blocks add up to
/// about one.
const LEAF_DAMPING: f32 = 0.5;

/// Blocks that weigh less are sampled, and each one that is drawn gets this weight.
const MIN_WEIGHT: f32 = 0.002;

/// How many trees a forest gets, and how much each of them counts.
pub struct Schedule {
    pub trees: usize,
    pub learning_rate: f32,
}

/// A block drawn for one tree.
struct Drawn {
    row: usize,
    /// Gradient and curvature of the loss.
    slope: [f32; 2],
    leaf: usize,
}

/// Fits a forest to the blocks of these pages.
pub fn fit(pages: &[(&Example, &Columns)], schedule: &Schedule) -> Forest {
    let width = pages.iter().map(|(_, columns)| columns.width()).max().unwrap_or(0);
    assert!(width <= 256, "a tree stores a feature's index in one byte");
    let mut random = fastrand::Rng::with_seed(1);
    let (mut features, mut labels, mut weights) = (vec![Vec::new(); width], Vec::new(), Vec::new());
    for (example, columns) in pages {
        let rows = thin(&example.weights, &mut random);
        for (feature, values) in features.iter_mut().enumerate() {
            values.extend(rows.iter().map(|&(row, _)| columns.column(feature)[row]));
        }
        labels.extend(rows.iter().map(|&(row, _)| example.labels[row]));
        weights.extend(rows.iter().map(|&(_, weight)| weight));
    }
    let mut log_odds = vec![0.0f32; labels.len()];
    let grow = |_| {
        let slope = |row: usize| {
            let p = probability(log_odds[row]);
            [(p - labels[row]) * weights[row], p * (1.0 - p) * weights[row]]
        };
        let slopes: Vec<[f32; 2]> = (0..labels.len()).map(slope).collect();
        let tests = choose_tests(&features, &mut draw(&slopes, &mut random), &mut random);
        let mut leaf_of = vec![0u8; labels.len()];
        for [feature, threshold] in tests {
            for (leaf, &value) in leaf_of.iter_mut().zip(&features[usize::from(feature)]) {
                *leaf = *leaf * 2 + u8::from(value > threshold);
            }
        }
        let mut totals = [[0.0; 2]; LEAVES];
        leaf_of
            .iter()
            .zip(slopes)
            .for_each(|(&leaf, slope)| add(&mut totals[usize::from(leaf)], slope));
        let step = |[gradient, curvature]: [f32; 2]| {
            -schedule.learning_rate * gradient / (curvature + LEAF_DAMPING)
        };
        let leaves = totals.map(|total| (step(total) / LEAF_UNIT).round() as i16);
        for (odds, &leaf) in log_odds.iter_mut().zip(&leaf_of) {
            *odds += f32::from(leaves[usize::from(leaf)]) * LEAF_UNIT;
        }
        ObliviousTree::new(tests, leaves)
    };
    Forest((0..schedule.trees).map(grow).collect())
}

/// Chooses the blocks to learn from, with their weights. Of those that weigh next to nothing, a few
/// stand for all.
fn thin(weights: &[f32], random: &mut fastrand::Rng) -> Vec<(usize, f32)> {
    let rows =
        weights.iter().enumerate().filter(|(_, weight)| random.f32() * MIN_WEIGHT < **weight);
    rows.map(|(row, weight)| (row, weight.max(MIN_WEIGHT))).collect()
}

/// Importance sampling: a block that is drawn with a small chance stands for many.
fn draw(slopes: &[[f32; 2]], random: &mut fastrand::Rng) -> Vec<Drawn> {
    let importance = |[gradient, curvature]: [f32; 2]| gradient.abs() + 0.5 * curvature;
    let scale = SAMPLED_ROWS / slopes.iter().map(|&slope| importance(slope)).sum::<f32>();
    let drawn = slopes.iter().enumerate().filter_map(|(row, &slope)| {
        let chance = (importance(slope) * scale).min(1.0);
        (random.f32() < chance).then(|| Drawn {
            row,
            slope: slope.map(|part| part / chance),
            leaf: 0,
        })
    });
    drawn.collect()
}

fn choose_tests(
    features: &[Vec<u8>],
    drawn: &mut [Drawn],
    random: &mut fastrand::Rng,
) -> [[u8; 2]; DEPTH] {
    let sampled = (0..features.len()).filter(|_| random.f32() < SAMPLED_FEATURES);
    let candidates: Vec<(usize, Vec<u8>)> = sampled
        .map(|feature| (feature, drawn.iter().map(|block| features[feature][block.row]).collect()))
        .collect();
    std::array::from_fn(|level| {
        let splits = candidates
            .iter()
            .map(|(feature, values)| (best_threshold(values, drawn, 1 << level), feature, values));
        let ((_, threshold), &feature, values) =
            splits.max_by(|a, b| a.0.0.total_cmp(&b.0.0)).expect("some feature is sampled");
        for (block, &value) in drawn.iter_mut().zip(values) {
            block.leaf = block.leaf * 2 + usize::from(value > threshold);
        }
        [feature as u8, threshold]
    })
}

/// The gain and threshold of the best split of all leaves by one feature.
fn best_threshold(values: &[u8], drawn: &[Drawn], leaves: usize) -> (f32, u8) {
    let mut histograms = vec![[[0.0f32; 2]; LEVELS]; leaves];
    for (block, &value) in drawn.iter().zip(values) {
        add(&mut histograms[block.leaf][usize::from(value) % LEVELS], block.slope);
    }
    let gain = |gradient: f32, curvature: f32| gradient * gradient / (curvature + LEAF_DAMPING);
    let mut gains = [0.0f32; LEVELS];
    for histogram in &histograms {
        let (mut total, mut below) = ([0.0; 2], [0.0; 2]);
        histogram.iter().for_each(|&bin| add(&mut total, bin));
        for (sum, &bin) in gains.iter_mut().zip(histogram) {
            add(&mut below, bin);
            *sum += gain(below[0], below[1]) + gain(total[0] - below[0], total[1] - below[1]);
        }
    }
    gains.into_iter().zip(0..).max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are levels")
}

fn add(total: &mut [f32; 2], part: [f32; 2]) {
    *total = [total[0] + part[0], total[1] + part[1]];
}
