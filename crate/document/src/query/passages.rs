//! Cuts a document into the passages that a query ranks.

use crate::paging::{Cutter, Size};
use crate::structure::Structure;
use crate::{Document, json};
use rustc_hash::FxHashMap;
use std::ops::Range;

const USUAL_BYTES: usize = 800;

/// A passage grows to this to keep code with the text before it.
const MAX_BYTES: usize = 3500;

/// More white space than this is no gap between blocks, and is not read again for each passage.
const MAX_GAP_BYTES: usize = 100;

/// A heading that recurs this often, such as "Examples", only continues its parent.
const MIN_GENERIC_COUNT: u32 = 4;

/// Titles are counted and tables measured without a pause, so only this many are.
const MAX_COUNTED_TITLES: usize = 10_000;
const MAX_MEASURED_FRAMES: usize = 1000;

/// A piece of a document that is ranked and shown by itself.
#[derive(Clone)]
pub struct Passage {
    /// Where it is in the document's text.
    pub range: Range<usize>,
    /// The innermost section that it is in.
    pub section: Option<usize>,
    /// Whether its first line is that section's heading.
    pub opens_section: bool,
}

impl Passage {
    /// The passage that is this range of a text.
    pub fn at(structure: &Structure, range: Range<usize>) -> Self {
        let section = structure.section_at(range.start);
        let opens_section = !structure.is_json()
            && section.is_some_and(|index| structure.sections[index].range.start == range.start);
        Self { range, section, opens_section }
    }
}

/// Yields passages that together are a range of the document, or of JSON the values in it.
pub struct Passages<'a> {
    document: Document<'a>,
    rest: Range<usize>,
    room: Size,
    /// The size at which a passage is cut, unless code follows.
    usual_bytes: usize,
    title_counts: FxHashMap<&'a str, u32>,
}

impl<'a> Passages<'a> {
    /// No passage will be larger than `room`.
    pub fn new(document: Document<'a>, range: Range<usize>, room: Size) -> Self {
        let mut title_counts = FxHashMap::default();
        let has_headings = !document.structure.is_json() && !document.structure.is_source();
        let within =
            if has_headings { document.structure.sections_in(range.clone()) } else { 0..0 };
        let headings = &document.structure.sections[within];
        for section in headings.iter().take(MAX_COUNTED_TITLES) {
            *title_counts.entry(section.title.as_str()).or_default() += 1;
        }
        // Each passage of a long table repeats its header, and a cutter gives that half of the room.
        let frames = &document.structure.frames;
        let frames = &frames[frames.partition_point(|frame| frame.range.end <= range.start)..];
        let frames = frames
            .iter()
            .take(MAX_MEASURED_FRAMES)
            .take_while(|frame| frame.range.start < range.end);
        let headers = frames
            .filter(|frame| !frame.is_code && frame.range.len() > MAX_BYTES)
            .map(|frame| frame.range.len() - frame.body.len());
        let usual_bytes = USUAL_BYTES.max(2 * headers.max().unwrap_or(0) + 8);
        Self { document, rest: range, room: room.at_most(MAX_BYTES), usual_bytes, title_counts }
    }

    /// The cutter whose excerpts of these passages fit the room.
    pub fn cutter(&self) -> Cutter<'a> {
        Cutter { document: self.document, room: self.room.at_most(self.usual_bytes) }
    }

    /// Whether a passage may run from the start of the rest to here, with a reopened fence.
    fn may_reach(&self, end: usize) -> bool {
        let room = self.room - self.cutter().room / 2;
        end <= self.rest.end && room.fits(&self.document.text[self.rest.start..end])
    }

    /// A whole value, or as much of a long string as fits.
    fn next_value(&mut self) -> Option<Passage> {
        let (mut range, section) = json::next_value(self.document.structure, self.rest.clone())?;
        if !self.room.fits(&self.document.text[range.clone()]) {
            range.end = self.cutter().cut(range.clone(), Size::default());
        }
        self.rest.start = range.end;
        Some(Passage { range, section, opens_section: false })
    }

    fn with_following_code(&self, mut end: usize, limit: usize) -> usize {
        let Document { text, structure, .. } = self.document;
        while let Some(code) = structure.frame_from(end).filter(|frame| frame.is_code)
            && code.range.end <= limit
            && is_gap(&text[end.min(code.range.start)..code.range.start])
            && self.may_reach(code.range.end)
        {
            end = code.range.end;
        }
        end
    }

    fn with_generic_children(&self, mut end: usize, parent: Option<usize>) -> usize {
        let structure = self.document.structure;
        while let Some(next) = structure.sections_in(end..end + 1).next()
            && let child = &structure.sections[next]
            && parent.is_some()
            && child.parent == parent
            && self.title_counts.get(child.title.as_str()) >= Some(&MIN_GENERIC_COUNT)
            && child.range.end > end
            && self.may_reach(child.range.end)
        {
            end = child.range.end;
        }
        end
    }
}

impl Iterator for Passages<'_> {
    type Item = Passage;

    fn next(&mut self) -> Option<Passage> {
        let Document { text, structure, .. } = self.document;
        if self.rest.is_empty() {
            return None;
        } else if structure.is_json() {
            return self.next_value();
        }
        let start = self.rest.start;
        let section = structure.section_at(start);
        let next_section = structure.sections_in(start + 1..self.rest.end).next();
        let limit = [
            next_section.map(|index| structure.sections[index].range.start),
            section.map(|index| structure.sections[index].range.end),
        ]
        .into_iter()
        .flatten()
        .fold(self.rest.end, usize::min);
        let end = self.with_following_code(self.cutter().cut(start..limit, Size::default()), limit);
        let end = if is_gap(&text[end..limit]) {
            self.with_generic_children(limit, section)
        } else {
            end
        };
        self.rest.start = end;
        Some(Passage::at(structure, start..end))
    }
}

fn is_gap(text: &str) -> bool {
    text.len() <= MAX_GAP_BYTES && text.trim_ascii_start().is_empty()
}
