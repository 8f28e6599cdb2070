//! A page as the model learns from it: terms, labels and weights.

use crate::corpus::Sample;
use crate::labels;
use smartfetch_html::select::Evidence;

/// A page is not learnt from if its HTML has less than this share of its reference text, since it
/// would teach that nothing is content.
const MIN_FOUND_SHARE: f32 = 0.3;

/// A page of documentation counts this many times, since coding agents read far more of it than
/// WCXB holds.
const DOCUMENTATION_WEIGHT: f32 = 3.0;

/// The pages of a manual are much alike, so each counts for less than a page of WCXB.
const MANUAL_WEIGHT: f32 = 0.5;

/// In a manual a short block matters as much as one of this many words.
const MANUAL_BLOCK_WORDS: usize = 8;

/// Buckets of words, each with its weight.
pub type Terms = Vec<(u16, f32)>;

/// A sample with what is learnt from it. The last four lists have an entry for each block.
pub struct Example<'a> {
    pub sample: &'a Sample,
    pub evidence: Evidence<'a>,
    /// How much the page counts.
    pub importance: f32,
    pub page_terms: Terms,
    pub markup_terms: Vec<Terms>,
    pub text_terms: Vec<Terms>,
    pub labels: Vec<f32>,
    /// All zero if the page is no use for training.
    pub weights: Vec<f32>,
}

impl<'a> Example<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let evidence = Evidence::gather(&sample.page);
        let blocks = || 0..evidence.block_count();
        let texts: Vec<Vec<String>> =
            blocks().map(|block| labels::words(&evidence.block_text(block))).collect();
        let reference = labels::words(&sample.main_content);
        let mut labels = labels::coverage(&texts, &reference);
        let found: f32 =
            texts.iter().zip(&labels).map(|(words, label)| words.len() as f32 * label).sum();
        let weights = if found <= MIN_FOUND_SHARE * reference.len() as f32 {
            vec![0.0; texts.len()]
        } else if sample.is_manual() {
            // What is missing from a block of an exact reference is a permalink or the like.
            labels.iter_mut().for_each(|label| *label = f32::from(*label >= 0.4));
            manual_weights(&texts, &labels)
        } else {
            let paths: Vec<usize> = blocks().map(|block| evidence.path(block)).collect();
            let is_cut_off = labels::cut_off(&texts, &labels, &paths);
            f1_weights(&texts, reference.len(), &is_cut_off)
        };
        let importance = match sample.kind.as_str() {
            "manual" => MANUAL_WEIGHT,
            "documentation" => DOCUMENTATION_WEIGHT,
            _ => 1.0,
        };
        Self {
            sample,
            importance,
            page_terms: evidence.page_terms(&evidence.plain_features()),
            markup_terms: blocks().map(|block| evidence.markup_terms(block).collect()).collect(),
            text_terms: blocks().map(|block| evidence.text_terms(block).collect()).collect(),
            weights: weights.into_iter().map(|weight| weight * importance).collect(),
            labels,
            evidence,
        }
    }

    pub fn is_usable(&self) -> bool {
        self.weights.iter().any(|&weight| weight > 0.0)
    }

    /// Assigns the page to one of `folds`, the same for all pages of its site. Each `purpose`
    /// splits the sites differently.
    pub fn fold(&self, purpose: &str, folds: usize) -> usize {
        let bytes = purpose.bytes().chain(self.sample.site.bytes());
        (bytes.map(u64::from).fold(0, crate::mix) % folds as u64) as usize
    }
}

/// How much each block moves the page's F1.
fn f1_weights(texts: &[Vec<String>], reference_words: usize, is_cut_off: &[bool]) -> Vec<f32> {
    let total: usize = texts.iter().map(Vec::len).sum();
    let scale = 1.0 / (0.85 * reference_words as f32 + 0.15 * total as f32);
    let weight = |(words, &is_cut_off): (&Vec<String>, &bool)| {
        if is_cut_off { 0.0 } else { words.len() as f32 * scale }
    };
    texts.iter().zip(is_cut_off).map(weight).collect()
}

/// Weighs the blocks of a manual's page. The page is right only if both its ends are, so blocks
/// near an edge of the content count for more, however long the page is.
fn manual_weights(texts: &[Vec<String>], labels: &[f32]) -> Vec<f32> {
    const EDGE_BLOCKS: usize = 5;
    let is_content = |label: &f32| *label > 0.5;
    let edges = [labels.iter().position(is_content), labels.iter().rposition(is_content)];
    let size = |words: &Vec<String>| {
        if words.is_empty() { 0 } else { words.len().max(MANUAL_BLOCK_WORDS) }
    };
    let total: usize = texts.iter().map(size).sum();
    let weight = |(block, words): (usize, &Vec<String>)| {
        let is_near = |edge: &usize| !words.is_empty() && edge.abs_diff(block) <= EDGE_BLOCKS;
        let at_edge = f32::from(edges.iter().flatten().any(is_near)) / (8 * EDGE_BLOCKS) as f32;
        size(words) as f32 / total as f32 + at_edge
    };
    texts.iter().enumerate().map(weight).collect()
}
