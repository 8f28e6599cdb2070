//! Turns a page's reference text into a label for each block.

use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Shorter runs of words match by chance.
const SEED_WORDS: usize = 3;
const MAX_SEED_PLACES: usize = 40;

const PROSE_WORDS: usize = 15;
const MIN_CUT_OFF_WORDS: usize = 250;
const MAX_CUT_OFF_GAP: usize = 4;

/// Splits a text into lower-case words, as the benchmark does.
pub fn words(text: &str) -> Vec<String> {
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    runs.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The words of the page and of the reference, and which of each have found their counterpart.
struct Alignment<'a> {
    page: Vec<&'a str>,
    reference: &'a [String],
    page_used: Vec<bool>,
    reference_used: Vec<bool>,
}

/// The share of each block's words that the reference holds. Each reference word counts once, so
/// of two copies of a text only the one in the longer match is content.
pub fn coverage(blocks: &[Vec<String>], reference: &[String]) -> Vec<f32> {
    let page: Vec<&str> = blocks.iter().flatten().map(String::as_str).collect();
    let mut alignment = Alignment {
        page_used: vec![false; page.len()],
        reference_used: vec![false; reference.len()],
        page,
        reference,
    };
    alignment.match_longest_runs_first();
    let mut unmatched: FxHashMap<&str, usize> = FxHashMap::default();
    for (word, _) in reference.iter().zip(&alignment.reference_used).filter(|(_, used)| !**used) {
        *unmatched.entry(word).or_default() += 1;
    }
    let mut used = alignment.page_used.into_iter();
    let matched: Vec<Vec<bool>> =
        blocks.iter().map(|block| used.by_ref().take(block.len()).collect()).collect();
    let is_near_match = |index: usize| {
        matched[index.saturating_sub(3)..(index + 4).min(blocks.len())]
            .iter()
            .flatten()
            .any(|&used| used)
    };

    // What is left are names, prices and reworded phrases: they count beside matched text.
    let label = |(index, block): (usize, &Vec<String>)| {
        let mut found = matched[index].iter().filter(|&&used| used).count();
        let rest: Vec<&str> = block
            .iter()
            .zip(&matched[index])
            .filter(|(_, used)| !**used)
            .map(|(word, _)| word.as_str())
            .collect();
        let available =
            rest.iter().filter(|word| unmatched.get(*word).is_some_and(|&left| left > 0)).count();
        if is_near_match(index) && (found + available) * 10 >= block.len() * 7 {
            for word in rest {
                if let Some(left) = unmatched.get_mut(word).filter(|left| **left > 0) {
                    *left -= 1;
                    found += 1;
                }
            }
        }
        found as f32 / block.len().max(1) as f32
    };
    blocks.iter().enumerate().map(label).collect()
}

/// Some references stop halfway through a long article or thread. The blocks that go on in the same
/// markup are content too, and must not teach that the end of a long page is clutter.
pub fn cut_off(blocks: &[Vec<String>], labels: &[f32], paths: &[usize]) -> Vec<bool> {
    let is_prose = |&index: &usize| blocks[index].len() >= PROSE_WORDS;
    let mut content_paths: FxHashMap<usize, usize> = FxHashMap::default();
    let content = (0..blocks.len()).filter(is_prose).filter(|&index| labels[index] > 0.5);
    content.for_each(|index| *content_paths.entry(paths[index]).or_default() += 1);
    let goes_on = |&index: &usize| {
        labels[index] < 0.5 && content_paths.get(&paths[index]).is_some_and(|&blocks| blocks >= 3)
    };
    let missing: Vec<usize> = (0..blocks.len()).filter(is_prose).filter(goes_on).collect();
    let missing_words: usize = missing.iter().map(|&index| blocks[index].len()).sum();
    let mut is_cut_off = vec![false; blocks.len()];
    if missing_words >= MIN_CUT_OFF_WORDS {
        for run in missing.chunk_by(|earlier, later| later - earlier <= MAX_CUT_OFF_GAP) {
            (run[0]..=run[run.len() - 1]).for_each(|index| is_cut_off[index] = labels[index] < 0.5);
        }
    }
    is_cut_off
}

impl Alignment<'_> {
    fn match_longest_runs_first(&mut self) {
        let mut runs = BinaryHeap::from(self.common_runs());
        while let Some((length, Reverse(in_page), in_reference)) = runs.pop() {
            let is_free: Vec<bool> = (0..length)
                .map(|i| !self.page_used[in_page + i] && !self.reference_used[in_reference + i])
                .collect();
            if is_free.iter().all(|&free| free) {
                self.page_used[in_page..in_page + length].fill(true);
                self.reference_used[in_reference..in_reference + length].fill(true);
                continue;
            }
            let mut offset = 0;
            for part in is_free.chunk_by(|a, b| a == b) {
                if part[0] && part.len() >= SEED_WORDS {
                    runs.push((part.len(), Reverse(in_page + offset), in_reference + offset));
                }
                offset += part.len();
            }
        }
    }

    /// Length and both positions of each maximal run that the two texts share.
    fn common_runs(&self) -> Vec<(usize, Reverse<usize>, usize)> {
        let reference: Vec<&str> = self.reference.iter().map(String::as_str).collect();
        let mut places: FxHashMap<&[&str], Vec<usize>> = FxHashMap::default();
        for (at, seed) in reference.windows(SEED_WORDS).enumerate() {
            places.entry(seed).or_default().push(at);
        }
        let mut runs = Vec::new();
        for (in_page, seed) in self.page.windows(SEED_WORDS).enumerate() {
            for &at in places.get(seed).into_iter().flatten().take(MAX_SEED_PLACES) {
                if in_page == 0 || at == 0 || self.page[in_page - 1] != reference[at - 1] {
                    let length = self.page[in_page..]
                        .iter()
                        .zip(&reference[at..])
                        .take_while(|(a, b)| a == b)
                        .count();
                    runs.push((length, Reverse(in_page), at));
                }
            }
        }
        runs
    }
}
