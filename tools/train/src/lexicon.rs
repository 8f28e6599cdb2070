//! Fits word weights by logistic regression.

use crate::Example;
use smartfetch_html::select::model::{BUCKETS, Lexicon, WORD_UNIT, WordWeights, probability};

const EPOCHS: usize = 4;
const LEARNING_RATE: f32 = 0.12;

/// A word that fewer sites use would let the model recognise those sites.
const MIN_SITES: u32 = 5;

pub type Terms = Vec<(u16, f32)>;

pub fn fit(examples: &[&Example]) -> Lexicon {
    let (markup, text) = rayon::join(
        || fit_weights(examples, |example| &example.markup_terms),
        || fit_weights(examples, |example| &example.text_terms),
    );
    Lexicon { markup, text }
}

fn fit_weights<'a>(
    examples: &[&'a Example],
    terms_of: impl Fn(&'a Example) -> &'a Vec<Terms>,
) -> WordWeights {
    let mut by_site = examples.to_vec();
    by_site.sort_by_key(|example| &example.sample.site);
    let (mut sites, mut last_site) = (vec![0; BUCKETS], vec![usize::MAX; BUCKETS]);
    for (site, pages) in by_site.chunk_by(|a, b| a.sample.site == b.sample.site).enumerate() {
        for &(bucket, _) in pages.iter().flat_map(|page| terms_of(page)).flatten() {
            sites[usize::from(bucket)] +=
                u32::from(std::mem::replace(&mut last_site[usize::from(bucket)], site) != site);
        }
    }

    let mut rows: Vec<(&Terms, f32, f32)> = Vec::new();
    for example in examples {
        // Between counting blocks and counting words, so that short labels are learnt too.
        let total: f32 = example.weights.iter().map(|weight| weight.sqrt()).sum();
        let weights = example.weights.iter().map(|weight| weight.sqrt() / total.max(1e-6) * 100.0);
        let all = terms_of(example).iter().zip(&example.labels).zip(weights);
        rows.extend(
            all.filter(|(_, weight)| *weight > 0.0)
                .map(|((terms, &label), weight)| (terms, label, weight.min(4.0))),
        );
    }
    let mut random = fastrand::Rng::with_seed(1);
    // AdaGrad. The starting sum of squares damps the first steps of rare words.
    let (mut weights, mut squares) = (vec![0.0f32; BUCKETS], vec![2.0f32; BUCKETS]);
    for _ in 0..EPOCHS {
        random.shuffle(&mut rows);
        for &(terms, label, weight) in &rows {
            let known = || {
                terms
                    .iter()
                    .map(|&(bucket, value)| (usize::from(bucket), value))
                    .filter(|&(bucket, _)| sites[bucket] >= MIN_SITES)
            };
            let error = (probability(known().map(|(bucket, value)| weights[bucket] * value).sum())
                - label)
                * weight;
            for (bucket, value) in known() {
                squares[bucket] += (error * value).powi(2);
                weights[bucket] -= LEARNING_RATE * error * value / squares[bucket].sqrt();
            }
        }
    }
    WordWeights(Box::new(std::array::from_fn(|bucket| (weights[bucket] / WORD_UNIT).round() as i8)))
}
