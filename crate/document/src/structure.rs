//! Where a document's sections, anchors, code blocks and tables are, as byte offsets in its text.

use super::option::options;
use super::text::{is_alphanumeric, single_line};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Later sections and anchors are not listed. Their text is still paged and searched.
pub(crate) const MAX_SECTIONS: usize = 50_000;
const MAX_ANCHORS: usize = 50_000;

/// The most bytes of titles and anchors together, since the host's thread holds and searches them.
pub(crate) const MAX_NAMES_BYTES: usize = 4 << 20;

/// Those limits, as a notice words them.
pub const SECTION_LIMIT: &str = "50,000 headings and 50,000 anchors, up to 4 MiB of them,";

/// Later code blocks and tables are paged like prose.
const MAX_FRAMES: usize = 100_000;

const MAX_ANCHOR_BYTES: usize = 300;

/// The level of a defined term, which is below every heading. Definitions in source code and JSON
/// values count on from it as they nest.
pub const DEFINITION_LEVEL: u8 = 7;

/// One line of the outline of a JSON value.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KeyLine {
    /// Where the value starts.
    pub start: usize,
    /// How many keys it is below.
    pub depth: u8,
    /// Its pointer, and what its value is.
    pub text: String,
}

/// The parts of a text.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Structure {
    /// The headings and defined terms, in the order of their starts.
    pub sections: Vec<Section>,
    /// The ids, in the order of their starts.
    pub anchors: Vec<Anchor>,
    /// The code blocks and tables, in the order of their starts.
    pub frames: Vec<Frame>,
    /// What kind of text it is.
    pub syntax: Syntax,
    pub(crate) names_bytes: usize,
}

/// What kind of text the sections divide.
#[derive(Debug, Default, Serialize, Deserialize)]
pub enum Syntax {
    /// Text for people, under headings.
    #[default]
    Prose,
    /// A program's source, whose sections are its definitions.
    Source,
    /// YAML or TOML. A section's title is its key, and its anchor is the path to that key.
    Config,
    /// JSON, with the outline of the whole value. A section's title is its key, and a run of
    /// members has its last key in place of an anchor.
    Json(Vec<KeyLine>),
}

/// A heading or a defined term, with all that is under it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Section {
    /// From its heading to the end of its last subsection.
    pub range: Range<usize>,
    /// From 1 for the highest heading; see also [`DEFINITION_LEVEL`].
    pub level: u8,
    /// The index of the section that it is in.
    pub parent: Option<usize>,
    /// The text of its heading, on one line.
    #[serde(deserialize_with = "crate::text::deserialize")]
    pub title: String,
    /// The page's own id for it, or else the slug that GitHub would give it.
    #[serde(deserialize_with = "crate::text::deserialize")]
    pub anchor: String,
}

/// An id that a fragment can name.
#[derive(Debug, Serialize, Deserialize)]
pub struct Anchor {
    /// The id, as the page writes it.
    #[serde(deserialize_with = "crate::text::deserialize")]
    pub name: String,
    /// The element that has the id. It is empty for an anchor that only marks a place.
    pub range: Range<usize>,
    /// Whether it stands in for a heading, so that its range is all that it names.
    pub is_bare: bool,
}

/// A code block or a table. What lies around its body is repeated when it is split.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    /// All of it.
    pub range: Range<usize>,
    /// The lines of code, or the rows below the header.
    pub body: Range<usize>,
    /// Whether it is a code block, and not a table.
    pub is_code: bool,
}

impl Structure {
    /// Whether the text is JSON.
    pub fn is_json(&self) -> bool {
        matches!(self.syntax, Syntax::Json(_))
    }

    /// Whether the text is a program's source.
    pub fn is_source(&self) -> bool {
        matches!(self.syntax, Syntax::Source | Syntax::Config)
    }

    /// Moves every offset, for a text that was changed without reordering it.
    pub fn shift(&mut self, moved: impl Fn(usize) -> usize) {
        let sections = self.sections.iter_mut().map(|section| &mut section.range);
        let anchors = self.anchors.iter_mut().map(|anchor| &mut anchor.range);
        let frames = self.frames.iter_mut().flat_map(|frame| [&mut frame.range, &mut frame.body]);
        for range in sections.chain(anchors).chain(frames) {
            *range = moved(range.start)..moved(range.end);
        }
        if let Syntax::Json(outline) = &mut self.syntax {
            outline.iter_mut().for_each(|line| line.start = moved(line.start));
        }
    }

    /// The innermost section that holds this offset.
    pub fn section_at(&self, offset: usize) -> Option<usize> {
        let last = self.sections.partition_point(|section| section.range.start <= offset);
        self.lineage(last.checked_sub(1)).find(|&index| offset < self.sections[index].range.end)
    }

    /// The indices of the sections that start in this range.
    pub fn sections_in(&self, range: Range<usize>) -> Range<usize> {
        let before = |offset| self.sections.partition_point(|section| section.range.start < offset);
        before(range.start)..before(range.end)
    }

    /// A section, its parent and so on.
    pub fn lineage(&self, section: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(section, |&index| self.sections[index].parent)
    }

    /// The first frame that ends after this offset.
    pub fn frame_from(&self, offset: usize) -> Option<&Frame> {
        self.frames.get(self.frames.partition_point(|frame| frame.range.end <= offset))
    }

    /// The frame that a cut at this offset would split.
    pub fn frame_around(&self, offset: usize) -> Option<&Frame> {
        self.frame_from(offset).filter(|frame| frame.range.start < offset)
    }

    /// Whether some headings or anchors may be missing from it.
    pub fn is_at_limit(&self) -> bool {
        self.sections.len() == MAX_SECTIONS
            || self.anchors.len() == MAX_ANCHORS
            || self.names_bytes >= MAX_NAMES_BYTES
    }

    /// The memory that it holds, for the cache's account.
    pub fn heap_bytes(&self) -> usize {
        let section =
            |section: &Section| size_of::<Section>() + section.title.len() + section.anchor.len();
        let anchor = |anchor: &Anchor| size_of::<Anchor>() + anchor.name.len();
        let keys = match &self.syntax {
            Syntax::Json(lines) => {
                lines.iter().map(|line| size_of_val(line) + line.text.len()).sum()
            }
            Syntax::Prose | Syntax::Source | Syntax::Config => 0,
        };
        keys + self.sections.iter().map(section).sum::<usize>()
            + self.anchors.iter().map(anchor).sum::<usize>()
            + size_of_val(&self.frames[..])
    }
}

/// Builds a [`Structure`] from parts that are added in document order.
#[derive(Default)]
pub struct StructureBuilder {
    structure: Structure,
}

impl StructureBuilder {
    /// Adds a heading, whose section ends at the next heading that is not below it.
    pub fn heading(&mut self, start: usize, level: u8, title: &str) {
        self.section(start..usize::MAX, level, title);
    }

    /// Adds a defined term, with the extent of its definition.
    pub fn definition(&mut self, range: Range<usize>, term: &str) {
        self.section(range, DEFINITION_LEVEL, term);
    }

    /// Whether a limit was reached, so that later sections are dropped.
    pub fn is_full(&self) -> bool {
        self.structure.sections.len() == MAX_SECTIONS
            || self.structure.names_bytes >= MAX_NAMES_BYTES
    }

    fn section(&mut self, mut range: Range<usize>, level: u8, title: &str) {
        if self.is_full() || range.is_empty() {
            return;
        }
        let title = single_line(title);
        if title.is_empty() {
            return;
        }
        self.structure.names_bytes += title.len();
        let sections = &mut self.structure.sections;
        let mut parent = sections.len().checked_sub(1);
        while let Some(open) = parent.map(|index| &mut sections[index]) {
            // A definition has an end of its own, and holds any heading before that.
            let holds_it = open.level < level || open.level == DEFINITION_LEVEL;
            if range.start < open.range.end && holds_it {
                range.end = range.end.min(open.range.end);
                break;
            }
            open.range.end = open.range.end.min(range.start);
            parent = open.parent;
        }
        sections.push(Section { range, level, parent, title, anchor: String::new() });
    }

    /// Adds an id.
    pub fn anchor(&mut self, range: Range<usize>, name: &str) {
        self.add_anchor(range, name, false);
    }

    /// Adds the id of a mark between blocks. `range` runs to the next such mark.
    pub fn bare_anchor(&mut self, range: Range<usize>, name: &str) {
        self.add_anchor(range, name, true);
    }

    fn add_anchor(&mut self, range: Range<usize>, name: &str, is_bare: bool) {
        let is_printable = !name.contains(|c: char| c.is_control());
        if (1..=MAX_ANCHOR_BYTES).contains(&name.len())
            && is_printable
            && self.structure.anchors.len() < MAX_ANCHORS
            && self.structure.names_bytes < MAX_NAMES_BYTES
        {
            self.structure.names_bytes += name.len();
            self.structure.anchors.push(Anchor { name: name.to_owned(), range, is_bare });
        }
    }

    /// Adds a code block or a table.
    pub fn frame(&mut self, frame: Frame) {
        if self.structure.frames.len() < MAX_FRAMES {
            self.structure.frames.push(frame);
        }
    }

    /// Ends the open sections at the end of the text, and gives each section its anchor.
    pub fn finish(mut self, text_bytes: usize) -> Structure {
        let Structure { sections, anchors, .. } = &mut self.structure;
        for anchor in anchors.iter_mut().filter(|anchor| anchor.is_bare) {
            let start = anchor.range.start;
            if sections.binary_search_by_key(&start, |section| section.range.start).is_ok() {
                (anchor.range.end, anchor.is_bare) = (start, false);
            }
        }
        let mut first_starts: FxHashMap<&str, usize> = FxHashMap::default();
        first_starts
            .extend(anchors.iter().rev().map(|anchor| (anchor.name.as_str(), anchor.range.start)));
        let mut slug_counts: FxHashMap<String, usize> = FxHashMap::default();
        let mut given_slugs: FxHashSet<String> = FxHashSet::default();
        let mut rest = &anchors[..];
        for section in sections {
            section.range.end = section.range.end.min(text_bytes);
            let Range { start, end } = section.range;
            rest = &rest[rest.partition_point(|anchor| anchor.range.start < start)..];
            let here;
            (here, rest) =
                rest.split_at(rest.partition_point(|anchor| anchor.range.start == start));
            // A slug would not tell `-n` from `-N`.
            let term = if section.level == DEFINITION_LEVEL { &section.title[..] } else { "" };
            let option =
                options(term).max_by_key(|name| (name.len() > 2, !name.starts_with("--no-")));
            let slug = option.unwrap_or_else(|| slug(&section.title));
            let own = here
                .iter()
                .filter(|anchor| {
                    anchor.range.end <= end && first_starts[anchor.name.as_str()] == start
                })
                .max_by_key(|anchor| (anchor.name == slug, !anchor.range.is_empty()));
            let count = slug_counts.entry(slug.clone()).or_default();
            section.anchor = loop {
                let name = if *count == 0 { slug.clone() } else { format!("{slug}-{count}") };
                *count += 1;
                match own {
                    Some(anchor) => break anchor.name.clone(),
                    None if name.is_empty() || first_starts.contains_key(name.as_str()) => {}
                    None if given_slugs.insert(name.clone()) => break name,
                    None => {}
                }
            };
            given_slugs.extend(options(term));
        }
        self.structure
    }
}

/// GitHub's rule: lower case, spaces as hyphens, and no other punctuation but `_`.
pub(crate) fn slug(title: &str) -> String {
    let kept = title.chars().filter(|&c| is_alphanumeric(c) || matches!(c, ' ' | '-' | '_'));
    kept.map(|c| if c == ' ' { '-' } else { c }).collect::<String>().to_lowercase()
}
