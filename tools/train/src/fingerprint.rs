//! Tells whether the features are still those that the weights were fitted on.

use smartfetch_html::select::Evidence;
use smartfetch_html::select::model::{Lexicon, WordWeights};
use smartfetch_html::{Page, parse};
use url::Url;

/// A page with some of everything that a feature looks at.
const PROBE: &str = include_str!("probe.html");

/// A hash of every input that the model gets for the probe page.
pub fn of_features() -> u64 {
    of_page(PROBE)
}

fn of_page(html: &str) -> u64 {
    let url = Url::parse("https://probe.example/forum/shop/item/a-b").expect("the URL is valid");
    let page = Page::new(parse(html), url);
    let evidence = Evidence::gather(&page);
    let blocks = || 0..evidence.block_count();
    let weights = || WordWeights(Box::new(std::array::from_fn(|bucket| (bucket % 41) as i8 - 20)));
    let lexicon =
        Lexicon { markup: weights(), text: weights(), genres: std::array::from_fn(|_| weights()) };
    let (mut columns, _) = evidence.features(&lexicon);
    let scores: Vec<f32> = blocks().map(|block| (block % 8) as f32 / 8.0).collect();
    evidence.add_context(&mut columns, &scores);

    let levels = (0..columns.width()).flat_map(|feature| columns.column(feature));
    let terms = blocks()
        .flat_map(|block| evidence.markup_terms(block).chain(evidence.text_terms(block)))
        .chain(evidence.page_terms(&evidence.plain_features()));
    let terms = terms.map(|(bucket, weight)| u64::from(bucket) << 32 | u64::from(weight.to_bits()));
    levels.map(|&level| u64::from(level)).chain(terms).fold(0, crate::mix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use smartfetch_html::select::model::Model;

    #[test]
    fn the_weights_were_fitted_on_these_features() {
        assert_eq!(Model::shipped().fingerprint, of_features(), "train again: docs/extraction.md");
    }

    #[test]
    fn a_changed_tag_name_or_word_changes_the_fingerprint() {
        for (old, new) in [("<em>", "<var>"), ("masthead", "top"), ("ferry", "barge")] {
            assert_ne!(of_page(&PROBE.replace(old, new)), of_features(), "{old}");
        }
    }
}
