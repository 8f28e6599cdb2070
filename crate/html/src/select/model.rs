//! The block classifier: tables of word weights, and two forests of oblivious trees.
//!
//! `weights.bin` is written by `npm run train`. It is fitted on the development split of WCXB, the
//! Web Content Extraction Benchmark by Murrough Foley (CC-BY-4.0), and on the manuals that
//! `bench/manuals/sites.json` lists.

use super::forest::{DEPTH, Forest, LEAVES, ObliviousTree, probability};
use super::{Evidence, Genre, Genres};
use crate::analyze::hints::Bucket;
use std::sync::LazyLock;

/// The number of weights in a table. Each word is hashed to one of them.
pub const BUCKETS: usize = Bucket::MAX as usize + 1;

/// Word weights are log-odds in this fixed-point unit.
pub const WORD_UNIT: f32 = 1.0 / 40.0;

const TREE_BYTES: usize = 2 * DEPTH + 2 * LEAVES;

/// All the weights of the classifier.
pub struct Model {
    /// A hash of the features that the weights were fitted on. A test of the training tool checks
    /// it.
    pub fingerprint: u64,
    /// The weights of words.
    pub lexicon: Lexicon,
    /// Scores each block from its own features.
    pub first: Forest,
    /// Scores each block again, knowing also what the first forest made of its surroundings.
    pub second: Forest,
}

/// What the model makes of a page.
pub struct Prediction {
    /// The probability that each block is content.
    pub blocks: Vec<f32>,
    /// The probability of each genre.
    pub genres: Genres,
}

/// The tables of word weights.
pub struct Lexicon {
    /// Scores a block by the tags and names of the elements around it.
    pub markup: WordWeights,
    /// Scores a block by the words that it starts with.
    pub text: WordWeights,
    /// For each of [`Genre::ALL`], scores a page by all its words and names.
    pub genres: [WordWeights; Genre::ALL.len()],
}

impl Lexicon {
    pub(super) fn genres(&self, terms: &[(Bucket, f32)]) -> Genres {
        // In one pass, no sum has to wait for its own last addition.
        let mut sums = [0.0; Genre::ALL.len()];
        for &(bucket, weight) in terms {
            for (sum, weights) in sums.iter_mut().zip(&self.genres) {
                *sum += weights.of(bucket) * weight;
            }
        }
        let chances = sums.map(|sum| probability(sum * WORD_UNIT));
        let total: f32 = chances.iter().sum();
        Genres(chances.map(|chance| chance / total))
    }
}

/// A weight for each bucket of words.
pub struct WordWeights(pub Box<[i8; BUCKETS]>);

impl WordWeights {
    /// Adds up the log-odds of these buckets, each times its own weight.
    pub fn score(&self, terms: impl Iterator<Item = (Bucket, f32)>) -> f32 {
        terms.map(|(bucket, weight)| self.of(bucket) * weight).sum::<f32>() * WORD_UNIT
    }

    fn of(&self, bucket: Bucket) -> f32 {
        f32::from(self.0[usize::from(bucket)])
    }

    /// Packs the table. Most weights are zero, so each run of eight is stored as a byte that marks
    /// the ones that are not, followed by those.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for weights in self.0.chunks(8) {
            bytes.push(
                weights.iter().rev().fold(0, |marks, &weight| marks << 1 | u8::from(weight != 0)),
            );
            bytes.extend(weights.iter().filter(|&&weight| weight != 0).map(|&weight| weight as u8));
        }
        bytes
    }

    fn take(bytes: &mut &[u8]) -> Self {
        let mut next = || *bytes.split_off_first().expect("a table is whole");
        let mut weights = vec![0; BUCKETS];
        for first in (0..BUCKETS).step_by(8) {
            let mut marks = next();
            while marks != 0 {
                weights[first + marks.trailing_zeros() as usize] = next() as i8;
                marks &= marks - 1;
            }
        }
        Self(weights.try_into().expect("a table has one weight for each bucket"))
    }
}

impl Model {
    /// The model that is built into the package.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("weights.bin")));
        &SHIPPED
    }

    /// Tells the page's genre and scores its blocks.
    pub fn predict(&self, evidence: &Evidence) -> Prediction {
        let (mut columns, genres) = evidence.features(&self.lexicon);
        let first = self.first.score(&columns);
        evidence.add_context(&mut columns, &first);
        Prediction { blocks: self.second.score(&columns), genres }
    }

    /// The fingerprint, the tables, the size of the first forest, then the trees of both. Little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Lexicon { markup, text, genres } = &self.lexicon;
        let mut bytes = self.fingerprint.to_le_bytes().to_vec();
        bytes.extend([markup, text].into_iter().chain(genres).flat_map(WordWeights::to_bytes));
        bytes.extend((self.first.0.len() as u16).to_le_bytes());
        for tree in self.first.0.iter().chain(&self.second.0) {
            bytes.extend(tree.tests.as_flattened());
            bytes.extend((0..LEAVES).flat_map(|leaf| tree.leaf(leaf).to_le_bytes()));
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote, and panics on anything else.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (fingerprint, mut bytes) = bytes.split_first_chunk().expect("a fingerprint is first");
        let (markup, text) = (WordWeights::take(&mut bytes), WordWeights::take(&mut bytes));
        let genres = std::array::from_fn(|_| WordWeights::take(&mut bytes));
        let (first_size, trees) = bytes.split_first_chunk().expect("the forests follow the tables");
        let mut trees = trees.chunks_exact(TREE_BYTES).map(|tree| {
            let (pairs, _) = tree.as_chunks::<2>();
            ObliviousTree::new(
                std::array::from_fn(|level| pairs[level]),
                std::array::from_fn(|leaf| i16::from_le_bytes(pairs[DEPTH + leaf])),
            )
        });
        Self {
            fingerprint: u64::from_le_bytes(*fingerprint),
            lexicon: Lexicon { markup, text, genres },
            first: Forest(trees.by_ref().take(u16::from_le_bytes(*first_size).into()).collect()),
            second: Forest(trees.collect()),
        }
    }
}
