//! Trains the block classifier on WCXB and manuals, and cross-validates it by site.
//! See docs/extraction.md.

mod boosting;
mod corpus;
mod example;
mod fingerprint;
mod labels;
mod lexicon;
mod score;
mod stacking;

use example::Example;
use rayon::prelude::*;
use smartfetch_document::Format;
use smartfetch_html::Selection;
use smartfetch_html::select::model::Model;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

const USAGE: &str = "usage: npm run train -- WCXB [--manuals=DIR] [fit] [folds] [score]";
const WEIGHTS: &str = "crate/html/src/select/weights.bin";
const HELD_OUT: &str = "build/held-out";
const FOLDS: usize = 5;

/// One step of a hash that is the same on every machine.
fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

fn outer_fold(example: &Example) -> usize {
    example.fold("outer", FOLDS)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wcxb, manuals, steps @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    if steps.iter().any(|step| !["fit", "folds", "score"].contains(&step.as_str())) {
        return Err(USAGE.into());
    }
    let wants = |step: &str| steps.is_empty() || steps.iter().any(|given| given == step);
    let mut samples = corpus::load(Path::new(wcxb))?;
    samples.extend(corpus::load(Path::new(manuals))?);
    let examples: Vec<Example> = samples.par_iter().map(Example::new).collect();
    let fit_without = |fold| {
        let is_used = |example: &&Example| outer_fold(example) != fold && example.is_usable();
        stacking::fit(&examples.iter().filter(is_used).collect::<Vec<_>>()).to_bytes()
    };
    fs::create_dir_all(HELD_OUT)?;
    if wants("folds") {
        (0..FOLDS)
            .into_par_iter()
            .try_for_each(|fold| fs::write(fold_path(fold), fit_without(fold)))?;
    }
    if wants("score") {
        score_held_out(&examples)?;
    }
    if wants("fit") {
        fs::write(WEIGHTS, fit_without(FOLDS))?;
        println!("Wrote {WEIGHTS}");
    }
    Ok(())
}

fn fold_path(fold: usize) -> String {
    format!("{HELD_OUT}/fold-{fold}.bin")
}

/// Converts each page with the model that never saw its site, and leaves the Markdown for the
/// benchmark to score too.
fn score_held_out(examples: &[Example]) -> std::io::Result<()> {
    let models = (0..FOLDS)
        .map(|fold| Ok(Model::from_bytes(&fs::read(fold_path(fold))?)))
        .collect::<std::io::Result<Vec<_>>>()?;
    let score_page = |example: &Example| {
        let Example { sample, evidence, .. } = example;
        let prediction = models[outer_fold(example)].predict(evidence);
        let selection = Selection::from_prediction(evidence, &prediction)
            .unwrap_or_else(|| Selection::whole(&sample.page));
        let (markdown, _) = sample.page.write(&selection, Format::Markdown);
        fs::write(format!("{HELD_OUT}/{}.md", sample.id), &markdown)?;
        Ok(score::f1(&markdown, &sample.main_content))
    };
    let scores = examples.par_iter().map(score_page).collect::<std::io::Result<Vec<f64>>>()?;
    let mut by_kind: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for (example, score) in examples.iter().zip(scores) {
        if !example.sample.is_manual() {
            by_kind.entry("all of WCXB").or_default().push(score);
        }
        by_kind.entry(&example.sample.kind).or_default().push(score);
    }
    for (kind, scores) in by_kind {
        println!(
            "{kind:14}{:5} pages  held-out F1 {:.4}",
            scores.len(),
            scores.iter().sum::<f64>() / scores.len() as f64
        );
    }
    Ok(())
}
