//! Finds what follows an article and is no part of it: teasers of other pages, and readers' comments.

use super::columns::Sums;
use super::groups::Group;
use super::{Evidence, Genre, Genres};
use crate::dom::names::{Attr, Tag};
use crate::vocabulary::Hints;
use std::ops::Range;

/// With fewer words of running text, an `<article>` is a card or a page's header.
const MIN_ARTICLE_WORDS: f32 = 30.0;

/// A genre is unlikely below the first of these probabilities, and likely above the second.
const UNLIKELY: f32 = 0.3;
const LIKELY: f32 = 0.7;

const MAX_TEASER_WORDS: f32 = 200.0;

/// A teaser's title is among its first blocks, after at most a picture, a category and a date.
const TITLE_REACH: usize = 4;

/// These headings announce teasers, except in a reference, where they announce its
/// cross-references.
const RELATED_HEADINGS: [&str; 4] = ["related", "recommended", "read next", "read more"];

const TEASER_HEADINGS: [&str; 12] = [
    "you may also",
    "you might also",
    "you may like",
    "you might like",
    "more from",
    "more stories",
    "more posts",
    "more articles",
    "keep reading",
    "similar posts",
    "similar articles",
    "most read",
];

impl Evidence<'_> {
    /// The element around the title that the page marks as one text: an `<article>`, or what a
    /// manual's generator puts between two pagers.
    pub(super) fn own_article(&self) -> Option<Range<usize>> {
        let page = self.page;
        let is_article = |group: &&Group| {
            let children = page.tree.child_elements(group.node);
            let mut pagers = children.map(|child| page.has_hint(child, Hints::PAGER));
            page.has_hint(group.node, Hints::ARTICLE)
                || (pagers.next() == Some(true) && pagers.last() == Some(true))
        };
        let article =
            self.groups.lineage(self.groups.owners[self.first_heading()?]).find(is_article)?;
        let prose: f32 = article.blocks.clone().map(|row| self.prose_words(row)).sum();
        (prose >= MIN_ARTICLE_WORDS).then(|| article.blocks.clone())
    }

    fn first_heading(&self) -> Option<usize> {
        self.title_block.or_else(|| self.levels.iter().position(Option::is_some))
    }

    /// Returns whether each block is in a teaser: one of several short items alike whose titles
    /// lead to other pages.
    pub(super) fn teasers(&self) -> Vec<bool> {
        let is_teaser = |group: &Group| {
            group.alike >= 2
                && group.blocks.len() >= 2
                && self.words.over(&group.blocks) <= MAX_TEASER_WORDS
                && group.blocks.clone().take(TITLE_REACH).any(|row| self.is_linked_title(row))
        };
        self.blocks_within(is_teaser)
    }

    /// Whether the block is a heading, or a line like one, that is wholly a link to another page.
    fn is_linked_title(&self, row: usize) -> bool {
        let (block, tree) = (self.blocks[row], &self.page.tree);
        let is_title = self.levels[row].is_some() || self.page.has_hint(block.owner, Hints::TITLE);
        let href = || tree.lineage(block.start).take(8).find_map(|id| tree.attr(id, Attr::Href));
        is_title
            && block.words >= 2
            && block.link_words == block.words
            && href().is_some_and(|href| !href.contains('#'))
    }

    /// Whether each block is in a teaser or comment that comes after the page's own text.
    #[inline(never)]
    pub(super) fn trailing_blocks(&self, genres: Genres) -> Vec<bool> {
        let rows = self.blocks.len();
        let Some(text_end) = self.end_of_opening() else { return vec![false; rows] };
        let article_end = self.article.as_ref().map_or(rows, |article| article.end);
        // A thread's replies are called comments too, and so is the text of an API reference.
        let comments_start = match (genres.of(Genre::Discussion), genres.of(Genre::Reference)) {
            _ if self.is_discussion => rows,
            (discussion, reference) if discussion + reference < UNLIKELY => text_end,
            (discussion, _) if discussion < LIKELY => article_end,
            _ => rows,
        };
        // Text that goes on in the opening's own markup is no comment, whatever it is called.
        let like_opening =
            Sums::of(rows, |row| f32::from(self.path(row) == self.path(text_end - 1)));
        let mut is_trailing = self.blocks_within(|group| {
            group.blocks.start >= comments_start
                && group.blocks.len() > 1
                && self.page.has_hint(group.node, Hints::COMMENT)
                && like_opening.over(&group.blocks) == 0.0
        });
        let is_announced = |row| {
            self.opens_with(row, &TEASER_HEADINGS)
                || (!genres.is_reference() && self.opens_with(row, &RELATED_HEADINGS))
        };
        let mut row = text_end;
        // On a front page the teasers are the content.
        while row < rows && self.page.url.path() != "/" {
            let teasers = self.in_teaser[row..].iter().take_while(|&&is_teaser| is_teaser).count();
            let heading = row - 1;
            if teasers > 0 && (row >= article_end || is_announced(heading)) {
                is_trailing[row..row + teasers].fill(true);
                is_trailing[heading] |= self.levels[heading].is_some();
            }
            row += teasers.max(1);
        }
        is_trailing
    }

    /// Returns the block after the one that completes the first running text under the title.
    fn end_of_opening(&self) -> Option<usize> {
        let mut prose = 0.0;
        let last = (self.first_heading()?..self.blocks.len()).find(|&row| {
            let is_own = !self.in_teaser[row];
            prose += if is_own { self.prose_words(row) } else { 0.0 };
            prose >= MIN_ARTICLE_WORDS
        });
        last.map(|row| row + 1)
    }

    fn opens_with(&self, row: usize, openings: &[&str]) -> bool {
        let opens = |text: String| openings.iter().any(|opening| text.starts_with(opening));
        self.tag(row) != Tag::Li && self.label(row).is_some_and(opens)
    }
}
