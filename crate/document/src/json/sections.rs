//! Divides JSON into sections, so that pages break between values and passages are whole ones.
//!
//! A section with none below it is one value without its key, or a run of small members with
//! their keys. Only brackets, commas and keys lie outside these.

use super::parse::{Json, Member, ValueKind};
use super::{escaped, keys};
use crate::structure::{DEFINITION_LEVEL, MAX_SECTIONS, Section, Structure, Syntax};
use crate::text::single_line;
use std::ops::Range;

/// A larger object or array is divided into its members.
const MAX_WHOLE_BYTES: usize = 2000;
const MAX_DEPTH: usize = 24;

/// A smaller object or array, such as `[]`, stays with its neighbours.
const MIN_ALONE_BYTES: usize = 40;
const MAX_RUN_BYTES: usize = 500;

/// `None` if the text is not JSON.
pub fn scan(text: &str, was_cut: bool) -> Option<Structure> {
    let json = Json::parse(text, was_cut)?;
    // In a long text the sections are larger, so that they reach its end.
    let min_alone = MIN_ALONE_BYTES.max(text.len() / (MAX_SECTIONS / 2));
    let mut divider = Divider { json: &json, min_alone, sections: Vec::new() };
    divider.divide(&json.root, None, 0);
    let syntax = Syntax::Json(keys::outline(&json, &json.root, ""));
    Some(Structure { sections: divider.sections, syntax, ..Structure::default() })
}

struct Divider<'a> {
    json: &'a Json<'a>,
    min_alone: usize,
    sections: Vec<Section>,
}

impl Divider<'_> {
    fn divide(&mut self, holder: &Member, parent: Option<usize>, depth: usize) {
        let (json, max_run) = (self.json, MAX_RUN_BYTES.max(2 * self.min_alone));
        let min_alone = self.min_alone;
        let is_alone = |member: &Member| {
            member.range.len() >= if member.kind == ValueKind::Scalar { max_run } else { min_alone }
        };
        let mut members = json.members(holder).peekable();
        while self.sections.len() < MAX_SECTIONS
            && let Some(first) = members.next()
        {
            let start = first.key.as_ref().unwrap_or(&first.range).start;
            let joins = |member: &Member| {
                !is_alone(&first) && !is_alone(member) && member.range.end - start <= max_run
            };
            let last = std::iter::from_fn(|| members.next_if(joins)).last();
            let name = |member| single_line(&json.name(member));
            let (range, title, anchor) = match &last {
                Some(last) => (start..last.range.end, name(&first), name(last)),
                None => (first.range.clone(), name(&first), String::new()),
            };
            let level = DEFINITION_LEVEL + depth as u8;
            self.sections.push(Section { range, level, parent, title, anchor });
            if first.range.len() > MAX_WHOLE_BYTES.max(max_run) && depth < MAX_DEPTH {
                self.divide(&first, Some(self.sections.len() - 1), depth + 1);
            }
        }
    }
}

/// The pointer of a section's value, or of the first and last members of its run.
pub fn path(structure: &Structure, section: usize) -> String {
    let Section { parent, title, anchor: last, .. } = &structure.sections[section];
    let above = structure.lineage(*parent).fold(String::new(), |below, index| {
        format!("/{}{below}", escaped(&structure.sections[index].title))
    });
    let first = format!("{above}/{}", escaped(title));
    if last.is_empty() { first } else { format!("{first} to {above}/{}", escaped(last)) }
}

/// The first value or run of members in `range`, with its section. Past the limit on sections, it
/// is all the rest, with none.
pub fn next_value(
    structure: &Structure,
    range: Range<usize>,
) -> Option<(Range<usize>, Option<usize>)> {
    let sections = &structure.sections;
    let is_innermost =
        |&index: &usize| sections.get(index + 1).is_none_or(|next| next.parent != Some(index));
    let around = structure.section_at(range.start);
    let found = around.into_iter().chain(structure.sections_in(range.clone())).find(is_innermost);
    let value = match found.map(|index| &sections[index].range) {
        Some(own) => own.start.max(range.start)..own.end.min(range.end),
        None if structure.is_at_limit() => range,
        None => return None,
    };
    (!value.is_empty()).then_some((value, found))
}
