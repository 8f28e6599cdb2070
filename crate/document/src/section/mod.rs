//! Finds the part of a document that an anchor or a heading's text names.

mod name;

pub(crate) use name::Spellings;
pub use name::{Likeness, PATH_SEPARATOR, option_in};

use crate::Document;
use crate::pace::Pace;
use crate::spelling::{Nearest, OFFER_WORK};
use crate::structure::{Anchor, DEFINITION_LEVEL, Section, Structure};
use name::{SectionName, version_in};
use percent_encoding::percent_decode_str;
use std::ops::Range;

/// An anchor further than this into its section starts the result, as it would a browser's view.
const MAX_LEAD_IN_BYTES: usize = 4096;

/// GitHub puts this before the ids in a rendered file, and leaves it out of links.
const GITHUB_ID_PREFIX: &str = "user-content-";

/// The part of a document that a name led to.
#[derive(Debug, Clone)]
pub struct Part {
    /// Where it is in the text.
    pub range: Range<usize>,
    /// The section that it is, or lies in.
    pub section: Option<usize>,
    /// How well the name matched.
    pub likeness: Likeness,
    /// Every other section that matches as well.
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
    for likeness in least.and_better().filter(|&likeness| name.may_match(likeness)) {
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
        let range = range.start
            ..section.map_or(range.end, |index| release_end(structure, index, range.end));
        return Some(Part { range, section, likeness, rivals });
    }
    None
}

/// Changelogs often give a minor release a higher heading than the older patch releases below it,
/// which are still no part of it.
fn release_end(structure: &Structure, section: usize, end: usize) -> usize {
    fn release(section: &Section) -> Option<&str> {
        let title = section.title.trim_start_matches(['[', 'v']);
        version_in(title)
            .filter(|version| title.starts_with(version) && version.matches('.').count() >= 2)
    }
    let Some(own) = release(&structure.sections[section]) else { return end };
    let within = structure.sections_in(structure.sections[section].range.start + 1..end);
    // A numbered section's children, such as 3.1.2.1, extend its number.
    let is_other =
        |inner: &&Section| release(inner).is_some_and(|version| !version.starts_with(own));
    structure.sections[within].iter().find(is_other).map_or(end, |inner| inner.range.start)
}

/// The likeliest first. A section whose anchor is the name leads, and then a heading comes before a
/// defined term, which beside a heading of the same name is mostly its entry in an index.
async fn named_sections(
    structure: &Structure,
    name: &SectionName,
    likeness: Likeness,
    pace: &Pace<'_>,
) -> Vec<usize> {
    let mut named = Vec::new();
    for (index, section) in structure.sections.iter().enumerate() {
        let is_anchor = likeness == Likeness::Exact && section.anchor == name.whole.exact;
        if is_anchor || name.names(structure, section, likeness) {
            // An anchor that only repeats the title tells nothing apart.
            let is_only_anchor = is_anchor && section.title != name.whole.exact;
            let is_term = section.level == DEFINITION_LEVEL
                && !structure.is_source()
                && likeness < Likeness::Words;
            named.push((!is_only_anchor, is_term, !is_anchor, index));
        }
        pace.spend(comparison_work(section.title.len() + section.anchor.len())).await;
    }
    named.sort_unstable();
    named.into_iter().map(|(.., index)| index).collect()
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
        let limit = around.map_or(text.len(), |index| structure.sections[index].range.end);
        return (start..end.min(limit), around);
    }
    if let Some(first) = structure.sections_in(start..end.max(start + 1)).next() {
        return (start..end.max(structure.sections[first].range.end), Some(first));
    }
    let around = structure.section_at(start.min(text.len().saturating_sub(1)));
    let preamble = 0..structure
        .sections
        .iter()
        .map(|section| section.range.start)
        .find(|&next| next > start)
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
