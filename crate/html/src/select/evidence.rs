//! What is known about a page's blocks before any model is applied.

use super::columns::Sums;
use super::groups::{Group, Groups};
use super::wording::{Wording, in_context};
use crate::Page;
use crate::analyze::blocks::Block;
use crate::analyze::hints::{Bucket, WordHash};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};
use crate::signals::metadata;
use std::ops::Range;

/// The names of an element that holds more than this share of the page are ignored, since they
/// describe no block in particular.
const MAX_NAMED_SHARE: f32 = 0.9;

/// How many ever wider containers of a block are looked at.
pub const CONTAINER_LEVELS: usize = 4;

const MAX_LABEL_BYTES: u32 = 60;
const MAX_LABEL_NODES: usize = 32;

/// A page's blocks, with how they are grouped and worded.
pub struct Evidence<'a> {
    pub(super) page: &'a Page,
    /// All blocks but furniture.
    pub(super) blocks: Vec<&'a Block>,
    pub(super) groups: Groups,
    pub(super) wordings: Vec<Wording>,
    pub(super) text_words: Vec<Bucket>,
    pub(super) words: Sums,
    /// For each block, the blocks of its containers from the inside out.
    pub(super) containers: Vec<[Range<usize>; CONTAINER_LEVELS]>,
    /// For each block, the blocks from the last heading up to the next.
    pub(super) sections: Vec<Range<usize>>,
    /// The level of the heading that each block is part of.
    pub(super) levels: Vec<Option<u8>>,
    pub(super) title_words: Vec<Bucket>,
    /// The `h1` that names the page.
    pub(super) title_block: Option<usize>,
    /// Whether the markup shows that the page is a thread of a forum.
    pub(super) is_discussion: bool,
    /// The blocks of the `<article>` that the title heads.
    pub(super) article: Option<Range<usize>>,
    /// Whether each block is in a teaser: one of several alike that lead to other pages.
    pub(super) in_teaser: Vec<bool>,
}

impl<'a> Evidence<'a> {
    /// Groups the page's blocks and reads their text.
    pub fn gather(page: &'a Page) -> Self {
        let blocks: Vec<&Block> = page.blocks.iter().filter(|block| !block.is_furniture).collect();
        let groups = Groups::of(page, &blocks);
        let mut text_words = Vec::with_capacity(12 * blocks.len());
        let wordings =
            blocks.iter().map(|block| Wording::read(page, block, &mut text_words)).collect();
        let containers = (0..blocks.len()).map(|block| {
            let mut group = groups.container(block);
            std::array::from_fn(|_| {
                let container = &groups.all[group];
                group = container.wider;
                container.blocks.clone()
            })
        });
        let level = |block: &&Block| {
            page.tree.lineage(block.owner).take(2).find_map(|id| page.tree.tag(id).heading_level())
        };
        let levels: Vec<Option<u8>> = blocks.iter().map(level).collect();
        let mut sections = Vec::with_capacity(blocks.len());
        for section in levels.chunk_by(|_, next| next.is_none()) {
            let range = sections.len()..sections.len() + section.len();
            sections.resize(range.end, range);
        }
        let title = metadata::title(&page.tree).unwrap_or_default();
        let mut evidence = Self {
            words: Sums::of(blocks.len(), |block| blocks[block].words as f32),
            containers: containers.collect(),
            page,
            blocks,
            groups,
            wordings,
            text_words,
            sections,
            levels,
            title_words: super::subject::title_words(&title),
            title_block: None,
            is_discussion: false,
            article: None,
            in_teaser: Vec::new(),
        };
        evidence.title_block = evidence.own_title();
        evidence.article = evidence.own_article();
        evidence.in_teaser = evidence.teasers();
        evidence.is_discussion = super::thread::is_discussion(&evidence);
        evidence
    }

    /// The number of blocks that the model scores, which are all but the furniture.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// A block's visible text on one line.
    pub fn block_text(&self, block: usize) -> String {
        self.page.join_text(self.page.visible(self.blocks[block].nodes()))
    }

    /// The text of a block that is short enough for a label, in lower case.
    pub(super) fn label(&self, block: usize) -> Option<String> {
        let Block { bytes, start, end, .. } = *self.blocks[block];
        (bytes <= MAX_LABEL_BYTES && end - start <= MAX_LABEL_NODES)
            .then(|| self.block_text(block).to_lowercase())
    }

    /// The words at the start of a block, each with its weight.
    pub fn text_terms(&self, block: usize) -> impl Iterator<Item = (Bucket, f32)> {
        let words = &self.text_words[self.wordings[block].words.range()];
        let weight = (words.len() as f32).sqrt().recip();
        words.iter().map(move |&word| (in_context(word, self.blocks[block]), weight))
    }

    /// The tags and the words in the names of the elements around a block, each with its weight.
    pub fn markup_terms(&self, block: usize) -> impl Iterator<Item = (Bucket, f32)> {
        self.groups.lineage(self.groups.innermost[block]).flat_map(|group| self.group_terms(group))
    }

    pub(super) fn group_terms(&self, group: &Group) -> impl Iterator<Item = (Bucket, f32)> {
        let (page, node) = (self.page, group.node);
        let is_specific = self.words.over(&group.blocks) <= MAX_NAMED_SHARE * self.words.total();
        let weight = (page.naming.words(node).count().max(1) as f32).sqrt().recip();
        let tags = tag_pair(&page.tree, node).map(|pair| (pair, 1.0));
        let terms = page.naming.words(node).map(move |word| (word, weight)).chain(tags);
        terms.take(if is_specific { usize::MAX } else { 0 })
    }

    pub(super) fn tag(&self, block: usize) -> Tag {
        self.page.tree.tag(self.blocks[block].owner)
    }

    /// Returns a number that is equal for blocks that are reached through the same tags and
    /// classes.
    pub fn path(&self, block: usize) -> usize {
        self.groups.all[self.groups.owners[block]].path
    }

    /// The repeated item, such as a post or card, that a block is in.
    pub(super) fn item(&self, block: usize) -> Option<&Group> {
        self.groups.all[self.groups.owners[block]].item.map(|item| &self.groups.all[item])
    }

    /// Whether each block is inside a group that passes a test. Groups inside one are not tested.
    pub(super) fn blocks_within(&self, mut passes: impl FnMut(&Group) -> bool) -> Vec<bool> {
        let mut within: Vec<bool> = Vec::with_capacity(self.groups.all.len());
        for group in &self.groups.all {
            within.push(within.get(group.parent) == Some(&true) || passes(group));
        }
        self.groups.owners.iter().map(|&owner| within[owner]).collect()
    }

    /// For each path, the sum of a quantity over its blocks.
    pub(super) fn sum_by_path(&self, value: impl Fn(usize) -> f32) -> Vec<f32> {
        let mut sums = vec![0.0; self.groups.path_count];
        (0..self.blocks.len()).for_each(|block| sums[self.path(block)] += value(block));
        sums
    }
}

/// Hashes an element's tag with its parent's. It goes by their names, so that the model does not
/// depend on which tags the tree tells apart, or on their order.
pub fn tag_pair(tree: &Tree, node: NodeId) -> Option<Bucket> {
    let parent = tree.parent(node);
    if (tree.tag(node), tree.tag(parent)) == (Tag::Div, Tag::Div) {
        return None;
    }
    let name = |id| match tree.tag(id) {
        Tag::Other => tree.attr(id, Attr::ElementName).unwrap_or(""),
        tag => tag.name(),
    };
    Some(name(node).bytes().fold(WordHash::of(name(parent)).with(b'>'), WordHash::with).bucket())
}
