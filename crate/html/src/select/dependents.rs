//! Blocks that stay or go with another: headings, images, footnotes and labels.

use super::rules::Decision;
use crate::Role;
use crate::dom::names::Tag;
use crate::elements::language;
use crate::vocabulary::Hints;

/// A heading stays if one of this many blocks after it does.
const HEADING_REACH: usize = 4;

impl Decision<'_> {
    /// Keeps the page's own `h1`, and each heading of the main element that is over something that
    /// stays.
    pub(super) fn keep_headings(&mut self, main: usize) {
        let evidence = self.evidence;
        let main = &evidence.groups.all[main].blocks;
        // For each level: the nearest kept block ahead that a heading of this level would cover.
        let mut covered: [Option<usize>; 6] = [None; 6];
        for row in main.clone().rev() {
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
        if let Some(title) = evidence.title_block {
            let block = evidence.blocks[title];
            let is_logo = block.link_words > 0
                && block.inherited.contains(Hints::HEADER)
                && !main.contains(&title);
            self.kept[title] |= !is_logo;
        }
    }

    /// Keeps an image or a formula if the text around it stays, since the model learns nothing
    /// about those.
    pub(super) fn settle_wordless_blocks(&mut self) {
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

    /// Keeps each footnote whose mark stays.
    pub(super) fn keep_notes(&mut self) {
        let (page, blocks) = (self.evidence.page, &self.evidence.blocks);
        let first_after = |node| blocks.partition_point(|block| block.end <= node);
        for &(reference, note) in &page.roles.notes {
            if self.kept.get(first_after(reference)) == Some(&true) {
                self.keep_all(&(first_after(note)..first_after(page.tree.end(note))));
            }
        }
    }

    /// Drops the label that names a code block's language, which goes on its fence, and the title
    /// of a dropped contents list.
    pub(super) fn drop_labels(&mut self) {
        let (evidence, page) = (self.evidence, self.evidence.page);
        for (row, block) in evidence.blocks.iter().enumerate() {
            if !self.kept[row] || !(1..=4).contains(&block.words) {
                continue;
            }
            let place = page.blocks.partition_point(|other| other.start < block.start);
            let (previous, next) = (page.blocks[..place].last(), page.blocks.get(place + 1));
            let is_contents_title =
                next.is_some_and(|next| next.is_furniture) && evidence.is_contents_title(row);
            let is_language = evidence.levels[row].is_none()
                && matches!(evidence.tag(row), Tag::Div | Tag::Figcaption)
                && previous.into_iter().chain(next).any(|code| {
                    page.role(code.owner) == Role::Code
                        && evidence
                            .label(row)
                            .is_some_and(|text| language::of_block(page, code.owner) == Some(text))
                });
            self.kept[row] = !(is_contents_title || is_language);
        }
    }
}
