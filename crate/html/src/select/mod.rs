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
mod subject;
mod thread;
mod trailing;
mod wording;

pub use columns::{Columns, LEVELS};
pub use evidence::Evidence;
pub use genre::{Genre, Genres};

use crate::analyze::blocks::Block;
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::elements::field;
use crate::vocabulary::Hints;
use crate::{Page, Role};
use model::{Model, Prediction};

/// A page with more blocks is kept whole. Scoring it would double the time and memory that it takes,
/// and furniture is a tiny share of it.
const MAX_SCORED_BLOCKS: usize = 100_000;

/// The nodes to write.
pub struct Selection {
    kept: Vec<bool>,
    shows_fields: bool,
}

impl Selection {
    /// Selects everything that is visible.
    pub fn whole(page: &Page) -> Self {
        Self::of_blocks(page, page.blocks.iter(), true)
    }

    /// Selects everything that is visible, and the fields of forms with their values.
    pub fn whole_with_fields(page: &Page) -> Self {
        let mut selection = Self::whole(page);
        selection.shows_fields = true;
        // A field has no text of its own, so it may be in no block.
        let (tree, mut id) = (&page.tree, 0);
        while id < tree.len() {
            let is_hidden = page.role(id) == Role::Hidden;
            let is_field = match tree.tag(id) {
                Tag::Input => !is_hidden,
                // The role of a `<select>` keeps its options out of the text around it.
                Tag::Select => !page.has_hint(id, Hints::CONCEALED),
                _ => false,
            };
            if is_field && field::describe(page, id).is_some() {
                selection.keep_with_ancestors(page, id);
            }
            id = if is_hidden { tree.end(id) } else { id + 1 };
        }
        selection
    }

    /// Selects the main content. Returns `None` if the page has none to speak of, or too many
    /// blocks to score.
    pub fn main(page: &Page) -> Option<Self> {
        if page.blocks.len() > MAX_SCORED_BLOCKS {
            return None;
        }
        let evidence = Evidence::gather(page);
        Self::from_prediction(&evidence, &Model::shipped().predict(&evidence))
    }

    /// Selects the main content by what any model made of the page, so that training can try models
    /// other than the shipped one.
    pub fn from_prediction(evidence: &Evidence, prediction: &Prediction) -> Option<Self> {
        let kept = rules::decide(evidence, prediction)?;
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
        let mut selection = Self { kept: vec![false; tree.len()], shows_fields: false };
        for block in blocks {
            selection.keep_with_ancestors(page, tree.parent(block.start));
            for id in page.visible(block.nodes()) {
                selection.kept[id] = selection.kept[tree.parent(id)]
                    && (with_furniture || page.role(id) != Role::Furniture);
            }
        }
        selection
    }

    fn keep_with_ancestors(&mut self, page: &Page, id: NodeId) {
        for node in page.tree.lineage(id) {
            if std::mem::replace(&mut self.kept[node], true) {
                break;
            }
        }
    }

    pub(super) fn shows_fields(&self) -> bool {
        self.shows_fields
    }

    /// Whether the selection has a row of tabs of which some have no content in the page.
    pub fn lacks_tabs(&self, page: &Page) -> bool {
        (0..page.tree.len()).any(|id| page.role(id) == Role::MissingTabs && self.kept[id])
    }

    pub(super) fn keeps(&self, id: NodeId) -> bool {
        self.kept[id]
    }

    /// Counts the words of the selected text.
    pub fn word_count(&self, page: &Page) -> u32 {
        let texts = page.tree.all(0, Tag::Text).filter(|&id| self.kept[id]);
        texts.map(|id| page.measures.words(id)).sum()
    }
}
