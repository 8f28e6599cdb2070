//! The block classifier: tables of word weights, and two forests of oblivious trees.
//!
//! `weights.bin` is written by `npm run train`. It is fitted on the development split of WCXB, the
//! Web Content Extraction Benchmark by Murrough Foley (CC-BY-4.0), and on the manuals that
//! `bench/manuals/sites.json` lists.

use super::forest::{DEPTH, Forest, LEAVES, Tree, probability};
use super::{Evidence, Genre, Genres};
use crate::analyze::hints::Bucket;
use std::sync::LazyLock;

pub const BUCKETS: usize = Bucket::MAX as usize + 1;

/// Word weights are log-odds in this fixed-point unit.
pub const WORD_UNIT: f32 = 1.0 / 40.0;

const TREE_BYTES: usize = 2 * DEPTH + 2 * LEAVES;

/// All weights.
pub struct Model {
    /// Of the features that the weights were fitted on. A test of the training tool checks it.
    pub fingerprint: u64,
    pub lexicon: Lexicon,
    pub first: Forest,
    pub second: Forest,
}

/// What the model makes of a page.
pub struct Scores {
    /// The probability that each block is content.
    pub blocks: Vec<f32>,
    pub genres: Genres,
}

/// What words say: of a block, those around it and in it, and of a page, all.
pub struct Lexicon {
    pub markup: WordWeights,
    pub text: WordWeights,
    pub genres: [WordWeights; Genre::ALL.len()],
}

impl Lexicon {
    pub(super) fn genres(&self, terms: &[(Bucket, f32)]) -> Genres {
        let chances = self.genres.each_ref().map(|it| probability(it.score(terms.iter().copied())));
        let total: f32 = chances.iter().sum();
        Genres(chances.map(|chance| chance / total))
    }
}

/// A weight for each bucket of words.
pub struct WordWeights(pub Box<[i8; BUCKETS]>);

impl WordWeights {
    pub fn score(&self, terms: impl Iterator<Item = (Bucket, f32)>) -> f32 {
        terms.map(|(bucket, weight)| f32::from(self.0[usize::from(bucket)]) * weight).sum::<f32>()
            * WORD_UNIT
    }

    /// Most weights are zero, so each eight are a byte that marks the others, and then those.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for weights in self.0.chunks(8) {
            bytes.push(weights.iter().rev().fold(0, |marks, &it| marks << 1 | u8::from(it != 0)));
            bytes.extend(weights.iter().filter(|&&it| it != 0).map(|&it| it as u8));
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
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("weights.bin")));
        &SHIPPED
    }

    pub fn score(&self, evidence: &Evidence) -> Scores {
        let (mut columns, genres) = evidence.features(&self.lexicon);
        let first = self.first.score(&columns);
        evidence.add_context(&mut columns, &first);
        Scores { blocks: self.second.score(&columns), genres }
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

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (fingerprint, mut bytes) = bytes.split_first_chunk().expect("a fingerprint is first");
        let (markup, text) = (WordWeights::take(&mut bytes), WordWeights::take(&mut bytes));
        let genres = std::array::from_fn(|_| WordWeights::take(&mut bytes));
        let (first_size, trees) = bytes.split_first_chunk().expect("the forests follow the tables");
        let mut trees = trees.chunks_exact(TREE_BYTES).map(|tree| {
            let (pairs, _) = tree.as_chunks::<2>();
            Tree::new(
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
