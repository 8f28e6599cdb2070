//! Corrects the model's scores. For an agent, lost content is worse than extra content, so inside
//! the main region these rules mostly add.

use super::columns::Sums;
use super::groups::Group;
use super::{Evidence, thread};
use crate::html::names::{Attr, Tag};
use crate::html::vocabulary::Hints;
use crate::html::{Role, language};
use std::ops::Range;

/// The main region is the smallest element with this share of the kept words.
const REGION_SHARE: f32 = 0.85;

/// Fewer words than this, outside a declared main element, are a shell that waits for its script.
const MIN_WORDS: f32 = 8.0;

/// A tab panel whose blocks are this short on average stays whenever a sibling does.
const SHORT_BLOCK_WORDS: f32 = 20.0;

/// A heading stays if a block stays within so many after it.
const HEADING_REACH: usize = 4;

/// Names of the parts that surround content even inside the main region.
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
pub fn decide(evidence: &Evidence, scores: &[f32]) -> Option<Vec<bool>> {
    let threshold = threshold(evidence, scores);
    let kept = scores.iter().map(|&score| score > threshold).collect();
    let mut decision = Decision { evidence, kept };
    let region = decision.main_region()?;
    decision.keep_running_text(region);
    decision.keep_structures(region);
    thread::keep_posts(evidence, &mut decision.kept);
    decision.keep_sets_whole();
    decision.keep_only_between_pagers();
    decision.keep_headings(region);
    decision.settle_wordless_blocks();
    decision.keep_notes();
    decision.drop_labels();
    let is_declared = evidence.blocks[evidence.groups.all[region].blocks.start]
        .inherited
        .intersects(Hints::MAIN | Hints::ARTICLE);
    (is_declared || decision.kept_words().total() >= MIN_WORDS).then_some(decision.kept)
}

/// Keeping a block raises the expected F1 when its probability is above half that F1. So the less
/// sure the model is of a page, the more of it stays.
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

struct Decision<'a> {
    evidence: &'a Evidence<'a>,

    kept: Vec<bool>,
}

impl Decision<'_> {
    fn kept_words(&self) -> Sums {
        Sums::of(self.kept.len(), |row| {
            if self.kept[row] { self.evidence.blocks[row].words as f32 } else { 0.0 }
        })
    }

    fn keep_all(&mut self, blocks: &Range<usize>) {
        self.kept[blocks.clone()].fill(true);
    }

    /// The index of the region's group. Where the page declares a `<main>` or `<article>` around
    /// the kept blocks, that is the region.
    fn main_region(&self) -> Option<usize> {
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

        let holds_most = |group: &Group| kept.over(&group.blocks) >= REGION_SHARE * kept.total();
        let smallest = groups.iter().rposition(holds_most)?;
        let smallest =
            if groups[smallest].blocks.len() > 1 { smallest } else { groups[smallest].wider };
        let declared = groups.iter().rposition(|group| holds_most(group) && is_declared(group));
        Some(declared.map_or(smallest, |declared| {
            if groups[declared].blocks.len() == 1 { declared } else { declared.min(smallest) }
        }))
    }

    /// For each group, whether it is in the region with no `obstacle` on the way down to it.
    fn reachable(&self, region: usize, obstacle: impl Fn(&Group) -> bool) -> Vec<bool> {
        let groups = &self.evidence.groups.all;
        let mut reachable = vec![false; groups.len()];
        reachable[region] = true;
        for (index, group) in groups.iter().enumerate().skip(region + 1) {
            reachable[index] = reachable[group.parent] && !obstacle(group);
        }
        reachable
    }

    /// A wrapper of clutter, as opposed to one whose odd name the kept text inside it disproves.
    fn is_clutter(&self, group: &Group, kept: &Sums) -> bool {
        let page = self.evidence.page;
        page.has_hint(group.node, CLUTTER)
            && 2.0 * kept.over(&group.blocks) <= self.evidence.words.over(&group.blocks)
    }

    /// Plain paragraphs and lists that stand beside kept text belong to it, however short or
    /// full of links.
    fn keep_running_text(&mut self, region: usize) {
        let (evidence, kept) = (self.evidence, self.kept_words());
        let (page, groups) = (evidence.page, &evidence.groups);
        let is_apart = |group: &Group| {
            let is_named = page.tree.attr(group.node, Attr::Class).is_some();
            let is_mostly_kept =
                2.0 * kept.over(&group.blocks) > evidence.words.over(&group.blocks);
            self.is_clutter(group, &kept) || (is_named && !is_mostly_kept)
        };
        let reachable = self.reachable(region, is_apart);

        for row in groups.all[region].blocks.clone() {
            self.kept[row] |= reachable[groups.owners[row]];
        }
    }

    /// Code, tables, definition lists and callouts stay whatever they or their wrappers are
    /// called, unless they are inside a larger piece of clutter, such as a reader's comment.
    fn keep_structures(&mut self, region: usize) {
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
        let reachable = self.reachable(region, is_larger_clutter);
        // API references set their examples in a column beside the text.
        let is_foreign = |group: &Group| {
            page.has_hint(
                group.node,
                Hints::COMMENT | Hints::RELATED | Hints::FOOTER | Hints::POPUP,
            ) && is_larger_clutter(group)
        };
        let code_reachable = self.reachable(region, is_foreign);
        // Forums set each poster's statistics as a definition list.
        let is_profile = |group: &Group| {
            page.tree.tag(group.node) == Tag::Dl
                && evidence.groups.lineage(group.parent).take(3).chain([group]).any(|around| {
                    page.has_hint(around.node, Hints::AUTHOR | Hints::BYLINE)
                        && around.blocks.len() <= 24
                })
        };
        for (index, group) in evidence.groups.all.iter().enumerate() {
            let reachable =
                if page.role(group.node) == Role::Code { &code_reachable } else { &reachable };
            if reachable[index] && is_structure(group) && !is_profile(group) {
                self.keep_all(&group.blocks);
                // The caption or file name above it, in the same frame.
                let frame = &evidence.groups.all[group.wider];
                let first = frame.blocks.start;
                let is_title = evidence.tag(first) == Tag::Figcaption
                    || page
                        .has_hint(evidence.blocks[first].owner, Hints::TITLE | Hints::CODE_LABEL);
                self.kept[first] |= is_title && frame.blocks.len() == group.blocks.len() + 1;
            }
        }
    }

    /// A tab set, a list or a `<details>` with part of it missing would mislead.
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

    /// A manual's generator puts a pager before and after each page. Anything outside the two was
    /// added by the site that hosts the manual.
    fn keep_only_between_pagers(&mut self) {
        let (page, kept) = (self.evidence.page, self.kept_words());
        let is_bracketed = |group: &&Group| {
            let children = page.tree.child_elements(group.node);
            let mut pagers = children.map(|child| page.has_hint(child, Hints::PAGER));
            2.0 * kept.over(&group.blocks) > kept.total()
                && pagers.next() == Some(true)
                && pagers.last() == Some(true)
        };
        if let Some(group) = self.evidence.groups.all.iter().rfind(is_bracketed) {
            self.kept.fill(false);
            self.keep_all(&group.blocks);
        }
    }

    /// The page's own `h1`, and each heading of the region over something that stays.
    fn keep_headings(&mut self, region: usize) {
        let evidence = self.evidence;
        let region = &evidence.groups.all[region].blocks;
        // For each level: the nearest kept block ahead that a heading of this level would cover.
        let mut covered: [Option<usize>; 6] = [None; 6];
        for row in region.clone().rev() {
            if let Some(level) = evidence.levels[row].map(|level| usize::from(level) - 1) {
                let reach = evidence.containers[row][1].end;
                self.kept[row] |=
                    covered[level].is_some_and(|next| next < reach && next - row <= HEADING_REACH);
                covered[level..].fill(None);
            }
            if self.kept[row] {
                let outer_levels = evidence.levels[row].map_or(6, |level| usize::from(level) - 1);
                covered[..outer_levels].fill(Some(row));
            }
        }
        if let Some(title) = evidence.own_title() {
            let block = evidence.blocks[title];
            let is_logo = block.link_words > 0
                && block.inherited.contains(Hints::HEADER)
                && !region.contains(&title);
            self.kept[title] |= !is_logo;
        }
    }

    /// The model learns nothing about images and formulas, so they follow the text around them.
    fn settle_wordless_blocks(&mut self) {
        let evidence = self.evidence;
        let mut row = 0;
        for run in evidence.blocks.chunk_by(|a, b| a.words == 0 && b.words == 0) {
            let run = row..row + run.len();
            row = run.end;
            if evidence.blocks[run.start].words > 0 {
                continue;
            }
            let (before, after) = (
                run.start.checked_sub(1).is_some_and(|row| self.kept[row]),
                self.kept.get(run.end) == Some(&true),
            );
            let is_beside_kept = (before
                && (after || evidence.containers[run.start - 1][0].contains(&run.start)))
                || (after && evidence.containers[run.end][0].contains(&run.start));
            for row in run {
                let is_image = evidence.wordings[row].images > 0
                    && !matches!(
                        evidence.page.role(evidence.blocks[row].owner),
                        Role::Code | Role::Grid
                    );
                let is_decoration = || {
                    evidence.groups.lineage(evidence.groups.innermost[row]).take(3).any(|group| {
                        group.blocks.len() == 1
                            && evidence.page.has_hint(
                                group.node,
                                Hints::AUTHOR | Hints::SHARE | Hints::PROMOTION,
                            )
                    })
                };
                self.kept[row] = if is_image {
                    is_beside_kept && !is_decoration()
                } else {
                    self.kept[row] || is_beside_kept
                };
            }
        }
    }

    fn keep_notes(&mut self) {
        let (page, blocks) = (self.evidence.page, &self.evidence.blocks);
        let first_after = |node| blocks.partition_point(|block| block.end <= node);
        for &(reference, note) in &page.roles.notes {
            if self.kept.get(first_after(reference)) == Some(&true) {
                self.keep_all(&(first_after(note)..first_after(page.tree.end(note))));
            }
        }
    }

    /// A code block's language goes on its fence, and a contents list takes its title with it.
    fn drop_labels(&mut self) {
        let (evidence, page) = (self.evidence, self.evidence.page);
        for (row, block) in evidence.blocks.iter().enumerate() {
            if !self.kept[row] || !(1..=4).contains(&block.words) {
                continue;
            }
            let place = page.blocks.partition_point(|other| other.start < block.start);
            let (previous, next) = (page.blocks[..place].last(), page.blocks.get(place + 1));
            let text = || evidence.block_text(row).to_lowercase();
            let is_contents_title = next.is_some_and(|next| next.is_furniture)
                && CONTENTS_TITLES.contains(&text().trim_end_matches(':'));
            let is_language = evidence.levels[row].is_none()
                && matches!(evidence.tag(row), Tag::Div | Tag::Figcaption)
                && previous.into_iter().chain(next).any(|code| {
                    page.role(code.owner) == Role::Code
                        && language::of_block(page, code.owner) == Some(text())
                });
            self.kept[row] = !(is_contents_title || is_language);
        }
    }
}

const CONTENTS_TITLES: [&str; 6] =
    ["contents", "table of contents", "on this page", "in this article", "in this page", "jump to"];
