//! Lists of jumps within the page that nothing names as its table of contents.

use super::Evidence;
use super::columns::Sums;
use super::groups::Group;
use super::wording::Ending;
use rustc_hash::FxHashSet;

const MIN_ENTRIES: usize = 3;

/// The text that introduces a list is a sentence with at least this many words.
const MIN_INTRODUCTION_WORDS: u32 = 4;

const TITLES: [&str; 6] =
    ["contents", "table of contents", "on this page", "in this article", "in this page", "jump to"];

impl Evidence<'_> {
    /// Whether each block is in a contents list, or is the title of one. In a reference such a list
    /// may also be a synopsis or part of a sentence, so there it must only repeat the headings.
    #[inline(never)]
    pub(super) fn contents_lists(&self, scores: &[f32], is_reference: bool) -> Vec<bool> {
        let rows = self.blocks.len();
        let text = |row: usize| self.wordings[row].fingerprint;
        let headings: FxHashSet<u64> =
            (0..rows).filter(|&row| self.levels[row].is_some()).map(text).collect();
        let repeats = Sums::of(rows, |row| f32::from(headings.contains(&text(row))));
        let expected = Sums::of(rows, |row| scores[row]);
        let mut titles = Vec::new();
        let mut in_list = self.blocks_within(|group| {
            if !self.is_list_of_jumps(group) {
                return false;
            }
            let before = group.blocks.start.checked_sub(1);
            if let Some(title) = before.filter(|&row| self.is_contents_title(row)) {
                titles.push(title);
                return true;
            }
            let is_introduced = before.is_some_and(|row| {
                self.levels[row].is_none()
                    && self.blocks[row].words >= MIN_INTRODUCTION_WORDS
                    && self.wordings[row].ending != Ending::Word
            });
            let is_most = |sums: &Sums| 2.0 * sums.over(&group.blocks) > group.blocks.len() as f32;
            !is_reference || (is_most(&repeats) && !is_introduced && !is_most(&expected))
        });
        titles.into_iter().for_each(|title| in_list[title] = true);
        in_list
    }

    fn is_list_of_jumps(&self, group: &Group) -> bool {
        let (page, node) = (self.page, group.node);
        let jumps = page.measures.jump_words(node);
        page.tree.tag(node).is_list()
            && group.blocks.len() >= MIN_ENTRIES
            && jumps > 0
            && jumps * 10 >= page.measures.words(node) * 9
    }

    pub(super) fn is_contents_title(&self, row: usize) -> bool {
        self.label(row).is_some_and(|text| TITLES.contains(&text.trim_end_matches(':')))
    }
}
