//! Divides the lines of one column into tables, code and prose.

use super::{code, prose};
use crate::block::{Content, PageBlock};
use crate::body::BodyText;
use crate::geometry::{Area, Rules};
use crate::ledger::Ledger;
use crate::line::Line;
use crate::line::has_leader;
use crate::lists;
use crate::table::Table;
use crate::table::aligned::{self, Aligned, LineKind};
use crate::tags::Tags;
use smartfetch_document::Format;

/// What the layout of every page needs to know of the whole file.
pub struct Document<'a> {
    pub body: &'a BodyText,
    pub tags: &'a Tags,
    pub format: Format,
}

/// Collects the blocks of one page.
pub struct PageWriter<'a> {
    pub document: &'a Document<'a>,
    pub rules: &'a Rules,
    pub curves: &'a [Area],
    pub ledger: &'a mut Ledger,
    pub blocks: Vec<PageBlock>,
}

impl PageWriter<'_> {
    /// Adds one column, with the tables that were taken out of it in their places.
    pub fn add_flow(&mut self, mut lines: &[Line], mut tables: Vec<Table>) {
        let edge = prose::right_edge(lines);
        tables.sort_by(|a, b| a.area.top.total_cmp(&b.area.top));
        for table in tables {
            let above;
            (above, lines) =
                lines.split_at(lines.partition_point(|line| line.baseline < table.area.center().1));
            self.add_text(above, edge);
            self.blocks
                .push(table.into_block(&self.document.body.vocabulary, self.document.format));
        }
        self.add_text(lines, edge);
    }

    fn add_text(&mut self, lines: &[Line], edge: f32) {
        let &Document { body, tags, format } = self.document;
        let is_code = code::find(lines, edge, body);
        let kinds: Vec<LineKind> =
            (0..lines.len()).map(|at| kind_of(&lines[at], is_code[at], self.document)).collect();
        let (mut start, mut at) = (0, 0);
        while at < lines.len() {
            let preformatted = |count: usize, text| {
                (
                    count,
                    PageBlock {
                        baseline: lines[at].baseline,
                        content: Content::Preformatted(text),
                    },
                )
            };
            let (count, block) = if is_code[at] {
                let count = code::extent(&lines[at..], &is_code[at..]);
                preformatted(count, code::write(&lines[at..at + count], self.ledger))
            } else {
                let is_wrapped =
                    at > 0 && prose::is_justified(&lines[at - 1], &lines[at], edge, body);
                let found = (!is_wrapped).then(|| {
                    aligned::at_start(&lines[at..], &kinds[at..], self.rules, self.curves, tags)
                });
                match found.flatten() {
                    Some((count, Aligned::Table(table))) => {
                        (count, table.into_block(&body.vocabulary, format))
                    }
                    Some((count, Aligned::Unsure)) => {
                        preformatted(count, code::write_aligned(&lines[at..at + count]))
                    }
                    Some((count, Aligned::Text)) => {
                        at += count;
                        continue;
                    }
                    None => {
                        at += 1;
                        continue;
                    }
                }
            };
            prose::add_blocks(&lines[start..at], edge, self.document, &mut self.blocks);
            self.blocks.push(block);
            at += count;
            start = at;
        }
        prose::add_blocks(&lines[start..], edge, self.document, &mut self.blocks);
    }
}

fn kind_of(line: &Line, is_code: bool, document: &Document) -> LineKind {
    let is_heading = line.heading_level.is_some()
        || document.tags.of(line.pieces[0].element).heading_level.is_some();
    if is_heading || has_leader(line) {
        LineKind::Apart
    } else if is_code {
        LineKind::Code
    } else if lists::is_labelled(line, document.body.size) {
        LineKind::Labelled
    } else {
        LineKind::Text
    }
}
