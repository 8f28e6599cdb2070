//! Chooses the main content. A model tells the page's genre and scores each block. On a document
//! the scores find a region, on other pages they are votes, and rules correct both.
//!
//! The public parts are those that the training tool needs.

mod columns;
mod contents;
mod context;
mod dependents;
mod evidence;
mod features;
pub mod forest;
mod genre;
mod groups;
pub mod model;
mod region;
mod rules;
mod sequel;
mod subject;
mod thread;
mod wording;

pub use columns::{Columns, LEVELS};
pub use evidence::Evidence;
pub use genre::{Genre, Genres};

use crate::analyze::blocks::Block;
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::{Page, Role};
use model::{Model, Scores};

/// Scoring more would take seconds, and furniture is a tiny share of such a page.
const MAX_SCORED_BLOCKS: usize = 200_000;

/// The nodes to write.
pub struct Selection {
    kept: Vec<bool>,
}

impl Selection {
    /// Everything visible.
    pub fn whole(page: &Page) -> Self {
        Self::of_blocks(page, page.blocks.iter(), true)
    }

    /// `None` if the page has no main content to speak of, or too many blocks to score.
    pub fn main(page: &Page) -> Option<Self> {
        if page.blocks.len() > MAX_SCORED_BLOCKS {
            return None;
        }
        let evidence = Evidence::gather(page);
        Self::from_scores(&evidence, &Model::shipped().score(&evidence))
    }

    pub fn from_scores(evidence: &Evidence, scores: &Scores) -> Option<Self> {
        let kept = rules::decide(evidence, scores)?;
        let blocks =
            evidence.blocks.iter().zip(kept).filter_map(|(&block, keep)| keep.then_some(block));
        Some(Self::of_blocks(evidence.page, blocks, false))
    }

    fn of_blocks<'a>(
        page: &Page,
        blocks: impl Iterator<Item = &'a Block>,
        with_furniture: bool,
    ) -> Self {
        let tree = &page.tree;
        let mut kept = vec![false; tree.len()];
        for block in blocks {
            for ancestor in tree.lineage(tree.parent(block.start)) {
                if std::mem::replace(&mut kept[ancestor], true) {
                    break;
                }
            }
            for id in page.visible(block.nodes()) {
                kept[id] =
                    kept[tree.parent(id)] && (with_furniture || page.role(id) != Role::Furniture);
            }
        }
        Self { kept }
    }

    pub(super) fn keeps(&self, id: NodeId) -> bool {
        self.kept[id]
    }

    pub fn word_count(&self, page: &Page) -> u32 {
        let texts = page.tree.all(0, Tag::Text).filter(|&id| self.kept[id]);
        texts.map(|id| page.measures.words(id)).sum()
    }
}
