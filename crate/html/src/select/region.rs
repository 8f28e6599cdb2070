//! Selects from a page that is one document. The model only finds where the content begins and
//! ends. Between the two everything stays, unless its markup and the model both call it furniture.

use super::Evidence;
use super::columns::Sums;
use super::groups::Group;
use crate::dom::names::Tag;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use std::ops::Range;

/// The thresholds for one kind of document. The numbers are probabilities of being content.
pub struct Policy {
    /// The region starts as the run of blocks whose scores exceed this by the greatest sum.
    core: f32,
    /// It then grows at both ends, within the element around that run, while scores exceed this on
    /// balance.
    margin: f32,
    /// Whether the region takes in the title's element, and a `<main>` or `<article>` around the core.
    is_generous: bool,
    /// An element with one of `furniture_names` is dropped if its mean score is below this.
    furniture: f32,
    furniture_names: Hints,
}

const NAMES_IN_ANY_DOCUMENT: Hints = Hints::NAVIGATION
    .union(Hints::BREADCRUMB)
    .union(Hints::FOOTER)
    .union(Hints::SIDEBAR)
    .union(Hints::SHARE)
    .union(Hints::PROMOTION)
    .union(Hints::POPUP)
    .union(Hints::FORM)
    .union(Hints::FILTER)
    .union(Hints::CONTROL);

/// A reference has short, odd and much-linked blocks at both ends, and each may matter, so its
/// thresholds are low.
pub const REFERENCE: Policy = Policy {
    core: 0.2,
    margin: 0.02,
    is_generous: true,
    furniture: 0.1,
    furniture_names: NAMES_IN_ANY_DOCUMENT,
};

pub const ARTICLE: Policy = Policy {
    core: 0.45,
    margin: 0.4,
    is_generous: false,
    furniture: 0.3,
    furniture_names: NAMES_IN_ANY_DOCUMENT.union(Hints::RELATED).union(Hints::COMMENT),
};

/// An element with more than this share of the content is no furniture. A layout's wrapper may be
/// named after its sidebar.
const MAX_FURNITURE_SHARE: f32 = 0.2;

/// The region takes in the element around the title if that has at most this many blocks, such as
/// the name of a class's package.
const MAX_TITLE_BLOCKS: usize = 5;

/// A block above this is more likely content than not.
const LIKELY: f32 = 0.5;

/// Each block counts for this many words more than it has, so that short ones count too.
const BLOCK_WORDS: f32 = 2.0;

struct RegionSearch<'a> {
    evidence: &'a Evidence<'a>,
    scores: &'a [f32],
    policy: &'a Policy,
    weights: Sums,
    /// Sums of the weights: each times its score, and of the likely blocks alone.
    expected: Sums,
    likely: Sums,
    links: Sums,
}

/// Returns whether each block stays. A block whose score is above `threshold` stays wherever it
/// stands.
pub fn select(evidence: &Evidence, scores: &[f32], threshold: f32, policy: &Policy) -> Vec<bool> {
    let rows = scores.len();
    let weight = |row: usize| evidence.blocks[row].words as f32 + BLOCK_WORDS;
    let search = RegionSearch {
        evidence,
        scores,
        policy,
        weights: Sums::of(rows, weight),
        expected: Sums::of(rows, |row| scores[row] * weight(row)),
        likely: Sums::of(rows, |row| if scores[row] > LIKELY { weight(row) } else { 0.0 }),
        links: Sums::of(rows, |row| evidence.blocks[row].link_words as f32),
    };
    let is_furniture = evidence.blocks_within(|group| search.is_furniture(group));
    let region = search.region(&is_furniture, policy.core.min(threshold));
    let stays = |row: usize| {
        let is_quoted = evidence.blocks[row].inherited.contains(Hints::QUOTE);
        scores[row] > threshold || (region.contains(&row) && (is_quoted || !is_furniture[row]))
    };
    (0..rows).map(stays).collect()
}

impl RegionSearch<'_> {
    fn is_furniture(&self, group: &Group) -> bool {
        let (page, blocks) = (self.evidence.page, &group.blocks);
        let holds = |kinds| page.measures.holds(group.node, kinds);
        let is_mostly_links = 2.0 * self.links.over(blocks) > self.evidence.words.over(blocks);
        let is_note = page.tree.tag(group.node) == Tag::Aside
            && !is_mostly_links
            && !holds(Holds::IMAGE | Holds::FIELD | Holds::BUTTON);
        let is_marked = holds(Holds::FIELD)
            || (page.has_hint(group.node, self.policy.furniture_names) && !is_note);
        let holds_content = self.likely.over(blocks) > MAX_FURNITURE_SHARE * self.likely.total();
        is_marked
            && !holds_content
            && self.expected.over(blocks) < self.policy.furniture * self.weights.over(blocks)
    }

    fn region(&self, is_furniture: &[bool], core_bar: f32) -> Range<usize> {
        let (evidence, policy) = (self.evidence, self.policy);
        let gain = |row: usize, bar: f32| {
            let weight = self.weights.over(&(row..row + 1));
            if is_furniture[row] { 0.0 } else { (self.scores[row] - bar) * weight }
        };
        let core = best_run((0..self.scores.len()).map(|row| gain(row, core_bar)));
        if core.is_empty() {
            return core;
        }
        if policy.is_generous
            && let Some(landmark) = self.landmark(&core)
        {
            return landmark;
        }
        let first = evidence.title_block.map_or(core.start, |title| title.min(core.start));
        let element = &evidence.groups.common(first, core.end - 1).blocks;
        let margin = |row| gain(row, policy.margin);
        let mut start = core.start - best_prefix((element.start..core.start).rev().map(margin));
        if policy.is_generous
            && let Some(title) = evidence.title_block
            && let head = &evidence.containers[title][0]
            && head.len() <= MAX_TITLE_BLOCKS
            && head.end >= start
        {
            start = start.min(head.start);
        }
        if policy.is_generous && evidence.title_block.is_none_or(|title| title >= start) {
            let is_called_title = |&row: &usize| {
                let block = evidence.blocks[row];
                block.link_words == 0 && evidence.page.has_hint(block.owner, Hints::TITLE)
            };
            let label = start.checked_sub(1).filter(is_called_title);
            start = self.titled_start(start, core.end).or(label).unwrap_or(start);
        }
        start..core.end + best_prefix((core.end..element.end).map(margin))
    }

    /// Where an element starts that holds the region and, ahead of it, the title in plain text.
    fn titled_start(&self, start: usize, end: usize) -> Option<usize> {
        let title = self.evidence.title_before(start)?;
        let element = self.evidence.groups.common(title, end - 1);
        self.evidence.page.has_hint(element.node, Hints::CONTENT).then_some(element.blocks.start)
    }

    /// The blocks of the innermost `<main>` or `<article>` around these.
    fn landmark(&self, blocks: &Range<usize>) -> Option<Range<usize>> {
        let (page, groups) = (self.evidence.page, &self.evidence.groups);
        let is_landmark = |group: &&Group| {
            group.blocks.end >= blocks.end
                && page.has_hint(group.node, Hints::MAIN | Hints::ARTICLE)
        };
        let landmark = groups.lineage(groups.owners[blocks.start]).find(is_landmark)?;
        Some(landmark.blocks.clone())
    }
}

/// The run of gains with the greatest sum.
fn best_run(gains: impl Iterator<Item = f32>) -> Range<usize> {
    let (mut best, mut best_sum) = (0..0, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (index, gain) in gains.enumerate() {
        if sum <= 0.0 {
            (start, sum) = (index, 0.0);
        }
        sum += gain;
        if sum > best_sum {
            (best, best_sum) = (start..index + 1, sum);
        }
    }
    best
}

/// How many of the first gains give the greatest sum.
fn best_prefix(gains: impl Iterator<Item = f32>) -> usize {
    let (mut best, mut best_sum, mut sum) = (0, 0.0, 0.0);
    for (index, gain) in gains.enumerate() {
        sum += gain;
        if sum > best_sum {
            (best, best_sum) = (index + 1, sum);
        }
    }
    best
}
