//! Finds the block that holds a page's title.

use super::Evidence;
use super::wording::for_each_word;
use crate::analyze::hints::Bucket;
use crate::vocabulary::Hints;

pub fn title_words(title: &str) -> Vec<Bucket> {
    let mut words = Vec::new();
    for_each_word(title.as_bytes(), |word| words.push(word));
    words.truncate(64);
    words
}

impl Evidence<'_> {
    /// The last block before `end` that says most of the page's title and nothing else. Some
    /// generators set the title in no heading, and use `h1` for the sections.
    pub(super) fn title_before(&self, end: usize) -> Option<usize> {
        let title = &self.title_words;
        (0..end).rev().find(|&row| {
            let words = &self.text_words[self.wordings[row].words.range()];
            self.blocks[row].link_words == 0
                && 2 * words.len() > title.len()
                && words.iter().all(|word| title.contains(word))
        })
    }

    /// The `h1` that names the page: the one most like its title, and not the site's logo.
    pub(super) fn own_title(&self) -> Option<usize> {
        let headings = (0..self.blocks.len())
            .rev()
            .filter(|&row| self.levels[row] == Some(1) && self.blocks[row].words > 0);
        headings.max_by_key(|&row| {
            let block = self.blocks[row];
            let words = &self.text_words[self.wordings[row].words.range()];
            let shared = words.iter().filter(|word| self.title_words.contains(word)).count();
            let in_content = block.inherited.intersects(Hints::MAIN | Hints::ARTICLE);
            (2 * shared >= words.len(), in_content, block.link_words == 0, shared)
        })
    }
}
