//! Finds the part of a document that an anchor or a heading's text names.

mod name;

pub(crate) use name::Spellings;
pub use name::{Likeness, PATH_SEPARATOR, option_in};

use crate::Document;
use crate::pace::Pace;
use crate::spelling::{Nearest, OFFER_WORK};
use crate::structure::{Anchor, Section, Structure};
use name::SectionName;
use percent_encoding::percent_decode_str;
use std::ops::Range;

/// An anchor further than this into its section starts the result, as it would a browser's view.
const MAX_LEAD_IN_BYTES: usize = 4096;

/// GitHub puts this before the ids in a rendered file, and leaves it out of links.
const GITHUB_ID_PREFIX: &str = "user-content-";

const MAX_RIVALS: usize = 5;

/// The part of a document that a name led to.
#[derive(Debug, Clone)]
pub struct Part {
    pub range: Range<usize>,
    /// The section that it is, or lies in.
    pub section: Option<usize>,
    pub likeness: Likeness,
    /// Other sections that match as well.
    pub rivals: Vec<usize>,
}

/// The work of comparing a name with a text of this length. Lowering its case is the slow part.
pub(crate) fn comparison_work(bytes: usize) -> usize {
    100 + 16 * bytes
}

/// The first of the best matches, if they are at least as good as `least`.
pub async fn find(
    document: Document<'_>,
    name: &str,
    least: Likeness,
    pace: &Pace<'_>,
) -> Option<Part> {
    let structure = document.structure;
    let name = SectionName::new(name, structure);
    for likeness in least.and_better().filter(|&it| name.may_match(it)) {
        let mut rivals = named_sections(structure, &name, likeness, pace).await;
        // Ids are exact. Among looser matches a heading is likelier to be meant.
        let anchor = match (likeness, rivals.is_empty()) {
            (Likeness::Exact, _) | (Likeness::OtherCase, true) => {
                named_anchor(structure, &name.whole, likeness, pace).await
            }
            _ => None,
        };
        let (range, section) = match (anchor, rivals.first()) {
            (Some(anchor), _) => at_anchor(document, anchor),
            (None, Some(&first)) => (structure.sections[first].range.clone(), Some(first)),
            (None, None) => continue,
        };
        rivals.retain(|&other| Some(other) != section);
        rivals.truncate(MAX_RIVALS);
        return Some(Part { range, section, likeness, rivals });
    }
    None
}

/// The first few. One whose anchor is the name comes before those that have it for a title.
async fn named_sections(
    structure: &Structure,
    name: &SectionName,
    likeness: Likeness,
    pace: &Pace<'_>,
) -> Vec<usize> {
    let mut named = Vec::new();
    for (index, section) in structure.sections.iter().enumerate() {
        if likeness == Likeness::Exact && section.anchor == name.whole.exact {
            named.insert(0, index);
        } else if named.len() <= MAX_RIVALS && name.names(structure, section, likeness) {
            named.push(index);
        }
        pace.spend(comparison_work(section.title.len() + section.anchor.len())).await;
    }
    named
}

async fn named_anchor<'a>(
    structure: &'a Structure,
    name: &Spellings,
    likeness: Likeness,
    pace: &Pace<'_>,
) -> Option<&'a Anchor> {
    for anchor in &structure.anchors {
        // A fragment arrives decoded, and some ids are written encoded.
        let decoded = percent_decode_str(&anchor.name).decode_utf8_lossy();
        let ids = [&anchor.name, &*decoded, anchor.name.trim_start_matches(GITHUB_ID_PREFIX)];
        if ids.iter().any(|id| name.matches(id, likeness)) {
            return Some(anchor);
        }
        pace.spend(comparison_work(anchor.name.len())).await;
    }
    None
}

fn at_anchor(document: Document, anchor: &Anchor) -> (Range<usize>, Option<usize>) {
    let Document { text, structure, .. } = document;
    let Range { start, end } = anchor.range;
    if anchor.is_bare {
        let around = structure.section_at(start);
        let limit = around.map_or(text.len(), |it| structure.sections[it].range.end);
        return (start..end.min(limit), around);
    }
    if let Some(first) = structure.sections_in(start..end.max(start + 1)).next() {
        return (start..end.max(structure.sections[first].range.end), Some(first));
    }
    let around = structure.section_at(start.min(text.len().saturating_sub(1)));
    let preamble = 0..structure
        .sections
        .iter()
        .map(|it| it.range.start)
        .find(|&it| it > start)
        .unwrap_or(text.len());
    let range = around.map_or(preamble, |index| structure.sections[index].range.clone());
    let is_near = start - range.start <= MAX_LEAD_IN_BYTES || start == text.len();
    (if is_near { range.start } else { start }..range.end.max(end), around)
}

/// The `count` sections whose titles or anchors are spelled most like `name`, best first.
pub async fn nearest(
    structure: &Structure,
    name: &str,
    count: usize,
    pace: &Pace<'_>,
) -> Vec<usize> {
    let mut nearest = Nearest::new(name, count);
    for (index, Section { title, anchor, .. }) in structure.sections.iter().enumerate() {
        nearest.offer(index, &[title, anchor]);
        pace.spend(2 * OFFER_WORK).await;
    }
    nearest.best_first()
}
