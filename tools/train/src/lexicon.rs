//! Fits word weights by logistic regression.

use crate::example::{Example, Terms};
use smartfetch_html::select::Genre;
use smartfetch_html::select::forest::probability;
use smartfetch_html::select::model::{BUCKETS, Lexicon, WORD_UNIT, WordWeights};

/// A word gets a weight only if this many sites use it. A rarer one would let the model recognise
/// those sites.
const MIN_SITES: u32 = 5;

/// The settings of gradient descent with AdaGrad.
struct Descent {
    epochs: usize,
    learning_rate: f32,
    /// The starting sum of AdaGrad's squares, which damps the first steps of rare words.
    damping: f32,
}

const FOR_BLOCKS: Descent = Descent { epochs: 4, learning_rate: 0.12, damping: 2.0 };
const FOR_PAGES: Descent = Descent { epochs: 8, learning_rate: 0.3, damping: 0.1 };

#[derive(Clone, Copy)]
struct Row<'a> {
    terms: &'a Terms,
    label: f32,
    weight: f32,
}

/// Fits all the tables of word weights.
pub fn fit(examples: &[&Example]) -> Lexicon {
    let (markup, text) = rayon::join(
        || fit_blocks(examples, |example| &example.markup_terms),
        || fit_blocks(examples, |example| &example.text_terms),
    );
    let is_common = common_terms(examples, |example| std::slice::from_ref(&example.page_terms));
    Lexicon { markup, text, genres: Genre::ALL.map(|genre| fit_genre(examples, genre, &is_common)) }
}

fn fit_genre(examples: &[&Example], genre: Genre, is_common: &[bool]) -> WordWeights {
    let rows = examples.iter().map(|example| Row {
        terms: &example.page_terms,
        label: f32::from(example.sample.genre() == genre),
        weight: example.importance,
    });
    descend(rows.collect(), is_common, &FOR_PAGES)
}

fn fit_blocks<'a>(
    examples: &[&'a Example],
    terms_of: impl Fn(&'a Example) -> &'a [Terms],
) -> WordWeights {
    let mut rows = Vec::new();
    for example in examples {
        // Between counting blocks and counting words, so that short labels are learnt too.
        let total: f32 = example.weights.iter().map(|weight| weight.sqrt()).sum();
        let page_weight = 100.0 * example.importance.min(1.0);
        let weights = example.weights.iter().map(|weight| weight.sqrt() / total * page_weight);
        let all = terms_of(example).iter().zip(&example.labels).zip(weights);
        rows.extend(all.filter(|(_, weight)| *weight > 0.0).map(|((terms, &label), weight)| Row {
            terms,
            label,
            weight: weight.min(4.0),
        }));
    }
    descend(rows, &common_terms(examples, terms_of), &FOR_BLOCKS)
}

/// Whether enough sites use each bucket.
fn common_terms<'a>(
    examples: &[&'a Example],
    terms_of: impl Fn(&'a Example) -> &'a [Terms],
) -> Vec<bool> {
    let mut by_site = examples.to_vec();
    by_site.sort_by_key(|example| &example.sample.site);
    let (mut sites, mut last_site) = (vec![0; BUCKETS], vec![usize::MAX; BUCKETS]);
    for (site, pages) in by_site.chunk_by(|a, b| a.sample.site == b.sample.site).enumerate() {
        for &(bucket, _) in pages.iter().flat_map(|page| terms_of(page)).flatten() {
            sites[usize::from(bucket)] +=
                u32::from(std::mem::replace(&mut last_site[usize::from(bucket)], site) != site);
        }
    }
    sites.into_iter().map(|sites| sites >= MIN_SITES).collect()
}

fn descend(mut rows: Vec<Row>, is_common: &[bool], descent: &Descent) -> WordWeights {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut weights, mut squares) = (vec![0.0f32; BUCKETS], vec![descent.damping; BUCKETS]);
    for _ in 0..descent.epochs {
        random.shuffle(&mut rows);
        for &Row { terms, label, weight } in &rows {
            let known = || {
                let terms = terms.iter().map(|&(bucket, value)| (usize::from(bucket), value));
                terms.filter(|&(bucket, _)| is_common[bucket])
            };
            let log_odds = known().map(|(bucket, value)| weights[bucket] * value).sum();
            let error = (probability(log_odds) - label) * weight;
            for (bucket, value) in known() {
                squares[bucket] += (error * value).powi(2);
                weights[bucket] -= descent.learning_rate * error * value / squares[bucket].sqrt();
            }
        }
    }
    WordWeights(Box::new(std::array::from_fn(|bucket| (weights[bucket] / WORD_UNIT).round() as i8)))
}
