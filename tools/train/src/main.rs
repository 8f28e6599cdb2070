//! Trains the block classifier on WCXB, and cross-validates it by site. See docs/extraction.md.

mod boosting;
mod corpus;
mod labels;
mod lexicon;
mod score;
mod stacking;

use corpus::Sample;
use lexicon::Terms;
use rayon::prelude::*;
use smartfetch_document::Format;
use smartfetch_html::Selection;
use smartfetch_html::select::Evidence;
use smartfetch_html::select::model::Model;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

const USAGE: &str = "usage: npm run train -- DIR [fit] [folds] [score]";
const WEIGHTS: &str = "crate/html/src/select/weights.bin";
const HELD_OUT: &str = "build/held-out";
const FOLDS: usize = 5;

/// A page whose reference text is mostly missing from its HTML would teach that nothing is content.
const MIN_FOUND_SHARE: f32 = 0.3;

/// Coding agents read far more documentation than the corpus holds.
const DOCUMENTATION_WEIGHT: f32 = 3.0;

pub struct Example<'a> {
    sample: &'a Sample,
    evidence: Evidence<'a>,
    markup_terms: Vec<Terms>,
    text_terms: Vec<Terms>,
    labels: Vec<f32>,
    /// How much each block moves the page's F1. All zero if the page is no use for training.
    weights: Vec<f32>,
}

impl<'a> Example<'a> {
    fn new(sample: &'a Sample) -> Self {
        let evidence = Evidence::gather(&sample.page);
        let blocks = 0..evidence.block_count();
        let texts: Vec<Vec<String>> =
            blocks.clone().map(|block| labels::words(&evidence.block_text(block))).collect();
        let reference = labels::words(&sample.main_content);
        let labels = labels::coverage(&texts, &reference);
        let found: f32 =
            texts.iter().zip(&labels).map(|(words, label)| words.len() as f32 * label).sum();
        let total: usize = texts.iter().map(Vec::len).sum();
        let is_usable = found > MIN_FOUND_SHARE * reference.len() as f32;
        let importance = if sample.kind == "documentation" { DOCUMENTATION_WEIGHT } else { 1.0 };
        let scale = if is_usable {
            importance / (0.85 * reference.len() as f32 + 0.15 * total as f32)
        } else {
            0.0
        };
        let paths: Vec<usize> = blocks.clone().map(|block| evidence.path(block)).collect();
        let is_cut_off = labels::cut_off(&texts, &labels, &paths);
        Self {
            sample,
            markup_terms: blocks
                .clone()
                .map(|block| evidence.markup_terms(block).collect())
                .collect(),
            text_terms: blocks.map(|block| evidence.text_terms(block).collect()).collect(),
            weights: texts
                .iter()
                .zip(is_cut_off)
                .map(
                    |(words, is_cut_off)| if is_cut_off { 0.0 } else { words.len() as f32 * scale },
                )
                .collect(),
            labels,
            evidence,
        }
    }

    /// The same for all pages of a site.
    fn fold(&self, purpose: &str, folds: usize) -> usize {
        let bytes = purpose.bytes().chain(self.sample.site.bytes());
        let hash = bytes.fold(0u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        });
        (hash % folds as u64) as usize
    }

    fn outer_fold(&self) -> usize {
        self.fold("outer", FOLDS)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (folder, steps) = arguments.split_first().ok_or(USAGE)?;
    if steps.iter().any(|step| !["fit", "folds", "score"].contains(&step.as_str())) {
        return Err(USAGE.into());
    }
    let wants = |step: &str| steps.is_empty() || steps.iter().any(|given| given == step);
    let samples = corpus::load(Path::new(folder))?;
    let examples: Vec<Example> = samples.par_iter().map(Example::new).collect();
    let fit_without = |fold| {
        let is_used = |example: &&Example| {
            example.outer_fold() != fold && example.weights.iter().any(|&weight| weight > 0.0)
        };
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
        let scores = models[example.outer_fold()].score(evidence);
        let selection = Selection::from_scores(evidence, &scores)
            .unwrap_or_else(|| Selection::whole(&sample.page));
        let (markdown, _) = sample.page.write(&selection, Format::Markdown);
        fs::write(format!("{HELD_OUT}/{}.md", sample.id), &markdown)?;
        Ok(score::f1(&markdown, &sample.main_content))
    };
    let scores = examples.par_iter().map(score_page).collect::<std::io::Result<Vec<f64>>>()?;
    let mut by_kind: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for (example, score) in examples.iter().zip(scores) {
        by_kind.entry("all").or_default().push(score);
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
