//! Divides the lines of one column into tables, code and prose.

use super::{code, lists, prose};
use crate::block::{Block, Content};
use crate::line::Line;
use crate::piece::Area;
use crate::survey::Survey;
use crate::table::Table;
use crate::table::aligned::{self, Aligned, Role};
use crate::tags::Tags;
use smartfetch_document::Format;

/// What the layout of every page needs.
pub struct Context<'a> {
    pub survey: &'a Survey,
    pub tags: &'a Tags<'a>,
    pub format: Format,
}

pub fn add_blocks(
    mut lines: &[Line],
    mut tables: Vec<Table>,
    rules: &[Area],
    context: &Context,
    blocks: &mut Vec<Block>,
) {
    let edge = prose::right_edge(lines);
    tables.sort_by(|a, b| a.area.top.total_cmp(&b.area.top));
    for table in tables {
        let above;
        (above, lines) =
            lines.split_at(lines.partition_point(|it| it.baseline < table.area.center().1));
        add_text(above, edge, rules, context, blocks);
        blocks.push(table.into_block(&context.survey.vocabulary, context.format));
    }
    add_text(lines, edge, rules, context, blocks);
}

fn add_text(lines: &[Line], edge: f32, rules: &[Area], context: &Context, blocks: &mut Vec<Block>) {
    let is_code = code::find(lines, edge, context.survey);
    let roles: Vec<Role> =
        (0..lines.len()).map(|at| role(&lines[..=at], is_code[at], edge, context)).collect();
    let add_prose =
        |lines, blocks: &mut Vec<Block>| prose::add_blocks(lines, edge, context, blocks);
    let (mut start, mut at) = (0, 0);
    while at < lines.len() {
        let preformatted = |count: usize, text| {
            (count, Block { baseline: lines[at].baseline, content: Content::Preformatted(text) })
        };
        let (count, block) = if is_code[at] {
            let count = code::extent(&lines[at..], &is_code[at..]);
            preformatted(count, code::write(&lines[at..at + count]))
        } else {
            match aligned::at_start(&lines[at..], &roles[at..], rules) {
                Some((count, Aligned::Table(table))) => {
                    (count, table.into_block(&context.survey.vocabulary, context.format))
                }
                Some((count, Aligned::Unsure)) => {
                    preformatted(count, code::write_aligned(&lines[at..at + count]))
                }
                None => {
                    at += 1;
                    continue;
                }
            }
        };
        add_prose(&lines[start..at], blocks);
        blocks.push(block);
        at += count;
        start = at;
    }
    add_prose(&lines[start..], blocks);
}

/// Of the last of these lines.
fn role(lines: &[Line], is_code: bool, edge: f32, context: &Context) -> Role {
    let line = &lines[lines.len() - 1];
    let is_wrapped = matches!(lines, [.., above, _] if above.step_to(line) <= context.survey.longest_step(line.size) && (above.right - edge).abs() < 1.0 && (line.right - edge).abs() < 1.0 && !above.ends_with(&[':', '.']));
    let is_heading = line.heading_level.is_some()
        || context.tags.of(line.pieces[0].element).heading_level.is_some();
    if is_heading || prose::has_leader(line) {
        Role::Apart
    } else if is_code {
        Role::Code
    } else if lists::is_labelled(line, context.survey.body_size) {
        Role::Labelled
    } else if is_wrapped {
        Role::Wrapped
    } else {
        Role::Text
    }
}
