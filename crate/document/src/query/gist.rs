//! Finds where a passage stops bearing on the query, so that a result can leave out the rest.
//!
//! Only the end of a passage is ever left out. Its start has the heading and the signature, which
//! say what the matching words are about.

use super::count::Search;
use super::passages::Passage;
use super::terms::rarity;
use crate::Document;
use memchr::memmem;
use std::ops::Range;

/// A block matters if it is worth this share of the passage's best block.
const MIN_WORTH_SHARE: f32 = 0.3;

/// A shorter ending is kept, since marking the cut would save next to nothing.
const MIN_SAVED_BYTES: usize = 120;

/// A block with one of these may overturn the text before it, so it matters to any query.
const CAUTIONS: [&str; 6] = ["deprecat", "obsolete", "removed", "warning", "caution", "changed in"];

/// A longer section is no entry for one thing, so a deprecation in it may be of something else.
const MAX_ENTRY_BYTES: usize = 8000;
const MAX_DEPRECATION_BYTES: usize = 600;

/// The end of the last block that matters, or of the code or list that it introduces.
pub fn end(search: &Search, source: usize, passage: &Passage) -> usize {
    let document @ Document { text, structure, .. } = search.sources[source].document;
    if structure.is_json() || structure.is_source() {
        return passage.range.end;
    }
    let blocks = blocks(document, passage.range.clone());
    let worths: Vec<f32> = blocks.iter().map(|block| worth(search, &text[block.clone()])).collect();
    let least = MIN_WORTH_SHARE * worths.iter().copied().fold(0.0, f32::max);
    let matters = |&index: &usize| {
        let lowered = text[blocks[index].clone()].to_ascii_lowercase();
        let follows_heading = index == 1 && passage.opens_section;
        worths[index] >= least
            || follows_heading
            || CAUTIONS.iter().any(|word| lowered.contains(word))
    };
    let mut last = (0..blocks.len()).rfind(matters).unwrap_or(0);
    while let Some(next) = blocks.get(last + 1)
        && (text[blocks[last].clone()].trim_ascii_end().ends_with(':')
            || (has_frame(document, next) && !has_frame(document, &blocks[last])))
    {
        last += 1;
    }
    let end = blocks[last].end;
    if passage.range.end - end < MIN_SAVED_BYTES { passage.range.end } else { end }
}

/// The short block that calls a passage's section deprecated, if that is outside the passage. A
/// reference entry often ends with one, which seldom shares a word with the question.
pub fn deprecation(document: Document, passage: &Passage) -> Option<Range<usize>> {
    let Document { text, structure, .. } = document;
    let section = &structure.sections[passage.section?].range;
    let first_child = structure.sections_in(section.start + 1..section.end).next();
    let own = section.start
        ..first_child.map_or(section.end, |child| structure.sections[child].range.start);
    if structure.is_json() || structure.is_source() || own.len() > MAX_ENTRY_BYTES {
        return None;
    }
    blocks(document, own).into_iter().find(|block| {
        let opening = &text[block.start..text.floor_char_boundary(block.end.min(block.start + 40))];
        !passage.range.contains(&block.start)
            && block.len() <= MAX_DEPRECATION_BYTES
            && opening.to_ascii_lowercase().contains("deprecated")
    })
}

/// Splits a range at the blank lines that are outside code blocks and tables.
fn blocks(Document { text, structure, .. }: Document, range: Range<usize>) -> Vec<Range<usize>> {
    let gaps = memmem::find_iter(&text.as_bytes()[range.clone()], "\n\n");
    let ends = gaps
        .map(|at| range.start + at + 2)
        .filter(|&end| end < range.end && structure.frame_around(end).is_none());
    let mut start = range.start;
    ends.chain([range.end]).map(|end| std::mem::replace(&mut start, end)..end).collect()
}

fn has_frame(document: Document, block: &Range<usize>) -> bool {
    document.structure.frame_from(block.start).is_some_and(|frame| frame.range.start < block.end)
}

/// The summed rarity of the query's terms in a text, for the wording that it suits best.
fn worth(search: &Search, text: &str) -> f32 {
    let mut worths: Vec<(usize, f32)> = Vec::new();
    search.query.find(text, &mut |term, _| {
        if worths.iter().all(|(known, _)| *known != term) {
            worths.push((term, rarity(search.spread[term], search.passages.len())));
        }
    });
    search.query.score(&worths).into_iter().fold(0.0, f32::max)
}
