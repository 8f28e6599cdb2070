//! Decides which blocks stay: a region of a document, or those of another page that win a vote.
//! For an agent, lost content is worse than extra content, so the rules that follow mostly add.

use super::columns::Sums;
use super::groups::Group;
use super::model::Prediction;
use super::{Evidence, region, thread};
use crate::Role;
use crate::dom::names::{Attr, Tag};
use crate::vocabulary::Hints;
use std::ops::Range;

/// The main element is the smallest element with this share of the kept words.
const MAIN_SHARE: f32 = 0.85;

/// A page with fewer kept words, and no `<main>` or `<article>` around them, has no main content.
const MIN_WORDS: f32 = 8.0;

/// A tab panel whose blocks are this short on average stays whenever a sibling does.
const SHORT_BLOCK_WORDS: f32 = 20.0;

/// Names of the parts that surround content even inside the main element.
pub const CLUTTER: Hints = Hints::NAVIGATION
    .union(Hints::FOOTER)
    .union(Hints::SIDEBAR)
    .union(Hints::RELATED)
    .union(Hints::SHARE)
    .union(Hints::PROMOTION)
    .union(Hints::COMMENT)
    .union(Hints::FILTER)
    .union(Hints::POPUP)
    .union(Hints::FORM)
    .union(Hints::CONTROL)
    .union(Hints::BREADCRUMB);

/// Whether each block stays, or `None` if the page has no main content.
pub fn decide(evidence: &Evidence, prediction: &Prediction) -> Option<Vec<bool>> {
    let genres = prediction.genres;
    let is_trailing = evidence.trailing_blocks(genres);
    let is_contents = evidence.contents_lists(&prediction.blocks, genres.is_reference());
    let scores: Vec<f32> = (prediction.blocks.iter().zip(&is_trailing))
        .map(|(&score, &is_trailing)| if is_trailing { 0.0 } else { score })
        .collect();
    let threshold = threshold(evidence, &scores);
    let kept = if genres.is_reference() {
        region::select(evidence, &scores, threshold, &region::REFERENCE)
    } else if genres.is_document() {
        region::select(evidence, &scores, threshold, &region::ARTICLE)
    } else {
        scores.iter().map(|&score| score > threshold).collect()
    };
    let is_barred = is_trailing.iter().zip(is_contents).map(|(&one, other)| one || other).collect();
    let mut decision = Decision { evidence, kept, is_barred };
    decision.drop_barred();

    let main = decision.main_element()?;
    decision.keep_running_text(main);
    decision.keep_structures(main);
    let is_thread = evidence.is_discussion || genres.is_discussion();
    thread::keep_posts(evidence, is_thread, &mut decision.kept);
    decision.keep_sets_whole();
    // Nothing may stay for the sake of a barred block, nor bring one back.
    decision.drop_barred();
    decision.keep_headings(main);
    decision.settle_wordless_blocks();
    decision.drop_barred();
    decision.keep_notes();
    decision.drop_labels();
    let is_declared = evidence.blocks[evidence.groups.all[main].blocks.start]
        .inherited
        .intersects(Hints::MAIN | Hints::ARTICLE);
    (is_declared || decision.kept_words().total() >= MIN_WORDS).then_some(decision.kept)
}

/// Returns the score above which a block stays. Keeping a block raises the expected F1 when its
/// probability is above half that F1, so the less sure the model is of a page, the more of it
/// stays.
fn threshold(evidence: &Evidence, scores: &[f32]) -> f32 {
    let weighed =
        || scores.iter().zip(&evidence.blocks).map(|(&score, block)| (score, block.words as f32));
    let content: f32 = weighed().map(|(score, words)| score * words).sum();
    (0..3).fold(0.2, |threshold, _| {
        let kept = weighed().filter(|&(score, _)| score > threshold);
        let (hits, words) = kept
            .fold((0.0, 0.0), |(hits, all), (score, words)| (hits + score * words, all + words));
        hits / (words + content).max(1.0)
    })
}

/// Which blocks stay so far.
pub struct Decision<'a> {
    pub evidence: &'a Evidence<'a>,
    pub kept: Vec<bool>,
    /// The blocks that no rule may keep: contents lists, and the teasers and comments after an
    /// article.
    is_barred: Vec<bool>,
}

impl Decision<'_> {
    fn drop_barred(&mut self) {
        self.kept.iter_mut().zip(&self.is_barred).for_each(|(kept, is_barred)| *kept &= !is_barred);
    }

    fn kept_words(&self) -> Sums {
        Sums::of(self.kept.len(), |row| {
            if self.kept[row] { self.evidence.blocks[row].words as f32 } else { 0.0 }
        })
    }

    pub fn keep_all(&mut self, blocks: &Range<usize>) {
        self.kept[blocks.clone()].fill(true);
    }

    /// The index of the main element's group. Where the page declares a `<main>` or `<article>` around
    /// the kept blocks, it is that.
    fn main_element(&self) -> Option<usize> {
        let (evidence, groups) = (self.evidence, &self.evidence.groups.all);
        let kept = self.kept_words();
        let is_declared = |group: &Group| {
            evidence.page.has_hint(group.node, Hints::MAIN)
                || evidence.page.tree.tag(group.node) == Tag::Article
        };
        if kept.total() == 0.0 {
            return groups
                .iter()
                .position(|group| is_declared(group) && evidence.words.over(&group.blocks) > 0.0);
        }

        let holds_most = |group: &Group| kept.over(&group.blocks) >= MAIN_SHARE * kept.total();
        let smallest = groups.iter().rposition(holds_most)?;
        let smallest =
            if groups[smallest].blocks.len() > 1 { smallest } else { groups[smallest].wider };
        let declared = groups.iter().rposition(|group| holds_most(group) && is_declared(group));
        Some(declared.map_or(smallest, |declared| {
            if groups[declared].blocks.len() == 1 { declared } else { declared.min(smallest) }
        }))
    }

    /// For each group, whether it is in the main element with no `obstacle` on the way down to it.
    fn reachable(&self, main: usize, obstacle: impl Fn(&Group) -> bool) -> Vec<bool> {
        let groups = &self.evidence.groups.all;
        let mut reachable = vec![false; groups.len()];
        reachable[main] = true;
        for (index, group) in groups.iter().enumerate().skip(main + 1) {
            reachable[index] = reachable[group.parent] && !obstacle(group);
        }
        reachable
    }

    /// Whether the group is named as clutter and most of its text has not been kept, which would
    /// disprove the name.
    fn is_clutter(&self, group: &Group, kept: &Sums) -> bool {
        let page = self.evidence.page;
        page.has_hint(group.node, CLUTTER)
            && 2.0 * kept.over(&group.blocks) <= self.evidence.words.over(&group.blocks)
    }

    /// Keeps the plain paragraphs and lists that stand beside kept text, however short or full of
    /// links they are.
    fn keep_running_text(&mut self, main: usize) {
        let (evidence, kept) = (self.evidence, self.kept_words());
        let (page, groups) = (evidence.page, &evidence.groups);
        let is_apart = |group: &Group| {
            let is_named = page.tree.attr(group.node, Attr::Class).is_some();
            let is_mostly_kept =
                2.0 * kept.over(&group.blocks) > evidence.words.over(&group.blocks);
            self.is_clutter(group, &kept) || (is_named && !is_mostly_kept)
        };
        let reachable = self.reachable(main, is_apart);

        for row in groups.all[main].blocks.clone() {
            self.kept[row] |= reachable[groups.owners[row]];
        }
    }

    /// Code, tables, definition lists and callouts stay whatever they or their wrappers are
    /// called, unless they are inside a larger piece of clutter, such as a reader's comment.
    #[inline(never)]
    fn keep_structures(&mut self, main: usize) {
        let (evidence, kept) = (self.evidence, self.kept_words());
        let page = evidence.page;

        let is_structure = |group: &Group| {
            matches!(
                page.role(group.node),
                Role::Code | Role::Signature | Role::Grid | Role::Records | Role::Callout
            ) || page.tree.tag(group.node) == Tag::Dl
        };
        let is_larger_clutter = |group: &Group| {
            !is_structure(group) && group.blocks.len() > 3 && self.is_clutter(group, &kept)
        };
        let reachable = self.reachable(main, is_larger_clutter);
        // API references set their examples in a column beside the text, and tables stand there too.
        let is_foreign = |group: &Group| {
            page.has_hint(
                group.node,
                Hints::COMMENT | Hints::RELATED | Hints::FOOTER | Hints::POPUP,
            ) && is_larger_clutter(group)
        };
        let beside_text = self.reachable(main, is_foreign);
        // Forums set each poster's statistics as a definition list.
        let is_profile = |group: &Group| {
            page.tree.tag(group.node) == Tag::Dl
                && evidence.groups.lineage(group.parent).take(3).chain([group]).any(|around| {
                    page.has_hint(around.node, Hints::AUTHOR | Hints::BYLINE)
                        && around.blocks.len() <= 24
                })
        };
        for (index, group) in evidence.groups.all.iter().enumerate() {
            let may_be_beside = matches!(page.role(group.node), Role::Code | Role::Grid);
            let reachable = if may_be_beside { &beside_text } else { &reachable };
            if reachable[index] && is_structure(group) && !is_profile(group) {
                self.keep_all(&group.blocks);
                // A caption or a file name above it, in the same wrapper, stays with it.
                let frame = &evidence.groups.all[group.wider];
                let first = frame.blocks.start;
                let is_title = evidence.tag(first) == Tag::Figcaption
                    || page
                        .has_hint(evidence.blocks[first].owner, Hints::TITLE | Hints::CODE_LABEL);
                self.kept[first] |= is_title && frame.blocks.len() == group.blocks.len() + 1;
            }
        }
    }

    /// Keeps the rest of a tab set, a list or a `<details>` that mostly stays, since one with a
    /// part missing would mislead.
    fn keep_sets_whole(&mut self) {
        let (evidence, kept) = (self.evidence, self.kept_words());
        let page = evidence.page;
        for group in &evidence.groups.all {
            let is_kept =
                |group: &Group| 2.0 * kept.over(&group.blocks) > evidence.words.over(&group.blocks);
            let is_small = || {
                evidence.words.over(&group.blocks) <= SHORT_BLOCK_WORDS * group.blocks.len() as f32
            };
            let parent = &evidence.groups.all[group.parent];
            let stays_whole = match page.tree.tag(group.node) {
                _ if page.role(group.node) == Role::TabPanel => {
                    kept.over(&parent.blocks) > 0.0
                        && (is_kept(parent) || is_small())
                        && (kept.over(&group.blocks) == 0.0 || group.blocks.len() < 8)
                }
                Tag::Details => is_kept(group) && group.blocks.len() < 8,
                Tag::Li => group.blocks.len() == 1 && is_kept(parent),
                _ => false,
            };
            if stays_whole {
                self.keep_all(&group.blocks);
            }
        }
    }
}
