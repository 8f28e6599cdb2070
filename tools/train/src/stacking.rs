//! Fits the whole model. Each stage learns from what the stage before says about sites that it
//! has not seen, because that is all it will get in use.

use crate::boosting::{self, Schedule};
use crate::example::Example;
use crate::{fingerprint, lexicon};
use rayon::prelude::*;
use smartfetch_html::select::Columns;
use smartfetch_html::select::model::Model;

const INNER_FOLDS: usize = 3;
const FIRST: Schedule = Schedule { trees: 150, learning_rate: 0.18 };
const SECOND: Schedule = Schedule { trees: 150, learning_rate: 0.1 };

/// Fits the word weights and both forests to these pages.
pub fn fit(examples: &[&Example]) -> Model {
    let fold = |example: &Example| example.fold("inner", INNER_FOLDS);
    let without = |held_out| {
        examples.iter().copied().filter(|example| fold(example) != held_out).collect::<Vec<_>>()
    };
    // The last of each list leaves nothing out, and is the one that ships.
    let mut lexicons: Vec<_> = (0..=INNER_FOLDS)
        .into_par_iter()
        .map(|held_out| lexicon::fit(&without(held_out)))
        .collect();
    let mut features: Vec<Columns> = examples
        .iter()
        .map(|example| example.evidence.features(&lexicons[fold(example)]).0)
        .collect();

    let fit_forest = |features: &[Columns], held_out, schedule| {
        let pages =
            examples.iter().copied().zip(features).filter(|(example, _)| fold(example) != held_out);
        boosting::fit(&pages.collect::<Vec<_>>(), schedule)
    };
    let mut firsts: Vec<_> = (0..=INNER_FOLDS)
        .into_par_iter()
        .map(|held_out| fit_forest(&features, held_out, &FIRST))
        .collect();
    for (example, columns) in examples.iter().zip(&mut features) {
        let scores = firsts[fold(example)].score(columns);
        example.evidence.add_context(columns, &scores);
    }
    Model {
        fingerprint: fingerprint::of_features(),
        second: fit_forest(&features, INNER_FOLDS, &SECOND),
        first: firsts.remove(INNER_FOLDS),
        lexicon: lexicons.remove(INNER_FOLDS),
    }
}
