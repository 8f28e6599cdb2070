//! Finds the part of a document that an anchor or a heading's text names.

use super::Document;
use super::structure::{Anchor, Section, Structure};
use memchr::memchr_iter;
use std::cmp::Reverse;
use std::ops::Range;

/// An anchor further than this into its section starts the result, as it would a browser's view.
const MAX_LEAD_IN_BYTES: usize = 4096;

/// GitHub puts this before the ids in a rendered file, and leaves it out of links.
const GITHUB_ID_PREFIX: &str = "user-content-";

pub const PATH_SEPARATOR: &str = " > ";

/// From best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Exact,
    OtherCase,
    OtherPunctuation,
    /// The name is the anchor's last part, as `retain` is of `method.retain`.
    LastPart,
    /// The name is whole words of the heading.
    Words,
}

#[derive(Debug, Clone)]
pub struct Part {
    pub range: Range<usize>,
    /// The section that it is, or lies in.
    pub section: Option<usize>,
    pub likeness: Likeness,
    /// Other sections that match as well.
    pub rivals: Vec<usize>,
}

impl Likeness {
    /// From the best down to this one.
    pub fn and_better(self) -> impl Iterator<Item = Self> {
        use Likeness::*;
        let all = [Exact, OtherCase, OtherPunctuation, LastPart, Words];
        all.into_iter().take_while(move |&likeness| likeness <= self)
    }
}

/// The first part with a name that is so much like `name`.
pub fn find(document: Document, name: &str, likeness: Likeness) -> Option<Part> {
    let structure = document.structure;
    let is_named = |anchor: &&Anchor| {
        let id = &anchor.name;
        is_like(id, name, likeness)
            || id.strip_prefix(GITHUB_ID_PREFIX).is_some_and(|id| is_like(id, name, likeness))
    };
    let anchor = || structure.anchors.iter().find(is_named).map(|it| at_anchor(document, it));
    let mut named = (0..structure.sections.len())
        .filter(|&index| names_section(structure, index, name, likeness));
    // Ids are exact. Among looser matches a heading is likelier to be meant.
    let (range, section) = (likeness == Likeness::Exact).then(anchor).flatten().or_else(|| {
        let section = named.next().map(|it| (structure.sections[it].range.clone(), Some(it)));
        section.or_else(|| (likeness == Likeness::OtherCase).then(anchor)?)
    })?;
    let rivals = named.filter(|&other| Some(other) != section).take(MAX_RIVALS).collect();
    Some(Part { range, section, likeness, rivals })
}

const MAX_RIVALS: usize = 5;

/// `name` is an anchor, a title, or a path of titles.
fn names_section(structure: &Structure, index: usize, name: &str, likeness: Likeness) -> bool {
    let Section { title, anchor, parent, .. } = &structure.sections[index];
    if is_like(title, name, likeness)
        || (likeness != Likeness::Words && is_like(anchor, name, likeness))
    {
        return true;
    }
    let path = (likeness >= Likeness::OtherPunctuation).then(|| name.rsplit_once(PATH_SEPARATOR));
    path.flatten().is_some_and(|(above, last)| {
        let parent_name = above.rsplit(PATH_SEPARATOR).next().unwrap_or(above);
        is_like(title, last, likeness)
            && structure
                .lineage(*parent)
                .any(|it| is_like(&structure.sections[it].title, parent_name, likeness))
    })
}

pub fn is_like(text: &str, name: &str, likeness: Likeness) -> bool {
    match likeness {
        Likeness::Exact => text == name,
        Likeness::OtherCase => lowered(text).eq(lowered(name)),
        Likeness::OtherPunctuation => {
            letters(name).next().is_some() && letters(text).eq(letters(name))
        }
        Likeness::LastPart => {
            let name = name.trim_end_matches("()");
            let member = name.rsplit("::").next().unwrap_or(name);
            text.strip_suffix(member).is_some_and(|owner| owner.ends_with('.'))
        }
        Likeness::Words => {
            let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
            let (text, name) = (text.to_lowercase(), name.to_lowercase());
            text.match_indices(&name).any(|(at, _)| {
                let is_apart = !text[..at].ends_with(is_in_word)
                    && !text[at + name.len()..].starts_with(is_in_word);
                is_apart || name.starts_with(super::text::is_unspaced)
            })
        }
    }
}

fn lowered(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| {
        if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
    })
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    lowered(text).filter(|c| c.is_alphanumeric())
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

/// The line numbers of `L10`, `L10-L20`, `L10-20` or `L10C5-L20C8`.
pub fn line_numbers(name: &str) -> Option<(usize, usize)> {
    let number = |text: &str| text.split('C').next()?.parse::<usize>().ok().filter(|&n| n > 0);
    let name = name.strip_prefix('L')?;
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    let (first, last) = (number(first)?, number(last.trim_start_matches('L'))?);
    Some((first.min(last), first.max(last)))
}

/// `None` if the text ends before the first of these lines.
pub fn lines(text: &str, first: usize, last: usize) -> Option<Range<usize>> {
    let mut starts = [0].into_iter().chain(memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1));
    let start = starts.nth(first - 1).filter(|&start| start < text.len())?;
    Some(start..starts.nth(last - first).unwrap_or(text.len()))
}

/// Keeps the `count` candidates whose titles or anchors are spelled most like `name`, best first.
pub fn keep_nearest(candidates: &mut Vec<usize>, structure: &Structure, name: &str, count: usize) {
    let wanted = Spelling::of(name);
    candidates.sort_by_cached_key(|&index| {
        let Section { title, anchor, .. } = &structure.sections[index];
        let share = [title, anchor].map(|text| wanted.shared_percent(&Spelling::of(text)));
        Reverse(share[0].max(share[1]))
    });
    candidates.truncate(count);
}

const MAX_SPELLED_LETTERS: usize = 40;

/// The pairs of neighbouring letters in a text, hashed into bits.
struct Spelling([u64; 16]);

impl Spelling {
    fn of(text: &str) -> Self {
        let (mut bits, mut previous) = ([0; 16], 0);
        for letter in letters(text).take(MAX_SPELLED_LETTERS).map(|c| c as usize) {
            let pair = (std::mem::replace(&mut previous, letter) * 37 + letter) % 1024;
            bits[pair / 64] |= 1 << (pair % 64);
        }
        Self(bits)
    }

    fn shared_percent(&self, other: &Self) -> u32 {
        let count = |join: fn(u64, u64) -> u64| -> u32 {
            self.0.iter().zip(other.0).map(|(&own, other)| join(own, other).count_ones()).sum()
        };
        100 * count(|a, b| a & b) / count(|a, b| a | b).max(1)
    }
}
