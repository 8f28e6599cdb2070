//! Gives each heading its level. Section numbers decide, since bookmarks, tags and looks are each
//! often wrong, and a heading whose level is too high cuts the section before it short.

use super::number::{is_part, section_number};
use super::{headings, is_larger};
use crate::block::{Content, Heading, HeadingSource, Look, PageBlock, Paragraph};
use crate::body::BodyText;
use rustc_hash::{FxHashMap, FxHashSet};
use smartfetch_document::Format;
use smartfetch_document::write::{Context, escaped};

const DEEPEST: u8 = 6;

/// The parts of a section's number.
type Number = Vec<u32>;

/// A heading whose section has not ended yet.
struct Open {
    title: String,
    look: Look,
    /// The level that its bookmark or tag gives it.
    given: Option<u8>,
    number: Option<Number>,
    level: u8,
}

/// The sections that are open at some point of the document, from the outermost in.
struct Outline<'a> {
    body: &'a BodyText,
    open: Vec<Open>,
    /// The highest level that bookmarks and tags give to each look.
    given_levels: FxHashMap<Look, u8>,
    /// The looks of the headings that numbering has shown to be inside a numbered section.
    inner_looks: FxHashSet<Look>,
    has_subsections: bool,
}

pub fn set(pages: &mut [Vec<PageBlock>], body: &BodyText, format: Format) {
    let numbers = headings(pages).map(|heading| section_number(&heading.title.plain));
    let numbers = in_sequence(&numbers.collect::<Vec<_>>());
    let mut outline = Outline {
        body,
        open: Vec::new(),
        given_levels: FxHashMap::default(),
        inner_looks: FxHashSet::default(),
        has_subsections: numbers.iter().flatten().any(|number| number.len() > 1),
    };
    for heading in headings(pages).filter(|heading| heading.source != HeadingSource::Look) {
        let level = outline.given_levels.entry(heading.title.look).or_insert(heading.level);
        *level = heading.level.min(*level);
    }
    let mut numbers = numbers.iter().zip(following(&numbers, |_| true));
    let mut last_index = 0;
    for (index, block) in pages.iter_mut().flat_map(|blocks| blocks.iter_mut().enumerate()) {
        // A title page may be followed by a first page with the same title.
        let follows_full_page = index == 0 && last_index > 3;
        last_index = index;
        let Content::Heading(heading) = &mut block.content else { continue };
        let Some((number, next)) = numbers.next() else { return };
        let level = match number {
            _ if outline.is_repeat(heading, number.as_ref(), index == 0, follows_full_page) => None,
            Some(number) => Some(outline.numbered_level(heading, number).min(DEEPEST)),
            None => outline.unnumbered_level(heading, next),
        };
        if let Some(level) = level {
            let (title, look) = (heading.title.plain.clone(), heading.title.look);
            outline.open.retain(|open| open.level < level);
            outline.open.push(Open {
                title,
                look,
                given: given(heading),
                number: number.clone(),
                level,
            });
            heading.level = level;
        } else {
            let text = escaped(&heading.title.plain, Context::Paragraph, format);
            block.content = Content::Paragraph(Paragraph { text, list_depth: 0, title: None });
        }
    }
}

fn given(heading: &Heading) -> Option<u8> {
    (heading.source != HeadingSource::Look).then_some(heading.level)
}

/// For each heading, the next number after it that passes the test.
fn following(numbers: &[Option<Number>], test: fn(&Number) -> bool) -> Vec<Option<&Number>> {
    let mut next = vec![None; numbers.len()];
    for at in (1..numbers.len()).rev() {
        next[at - 1] = numbers[at].as_ref().filter(|number| test(number)).or(next[at]);
    }
    next
}

/// Forgets the numbers that interrupt the sequence of sections, as those of a procedure's steps do.
fn in_sequence(numbers: &[Option<Number>]) -> Vec<Option<Number>> {
    let mut last: Option<&Number> = None;
    let subsections = following(numbers, |number| number.len() > 1);
    let mut kept = Vec::new();
    for (number, next) in numbers.iter().zip(subsections) {
        let interrupts = |number: &Number| match (last, next) {
            (Some(last), _) if last == number => false,
            (Some(last), Some(next)) if last <= next => number < last || number > next,
            (Some(last), None) => last.len() > 1 && number.len() == 1 && number < last,
            _ => false,
        };
        let number = number.as_ref().filter(|number| !interrupts(number));
        last = number.or(last);
        kept.push(number.cloned());
    }
    kept
}

impl Outline<'_> {
    /// Whether it only says that an open section goes on, as it may at the top of a page.
    fn is_repeat(
        &self,
        heading: &Heading,
        number: Option<&Number>,
        starts_page: bool,
        follows_full_page: bool,
    ) -> bool {
        let title = &heading.title.plain;
        self.open.iter().any(|open| match title.strip_prefix(&open.title) {
            Some("") => follows_full_page || open.number.is_some(),
            Some(rest)
                if rest
                    .to_lowercase()
                    .trim_start_matches([' ', '(', '-', '–', ','])
                    .starts_with("cont")
                    && rest.len() < 16 =>
            {
                true
            }
            _ => {
                starts_page
                    && number.is_some_and(|number| number.len() > 1)
                    && open.number.as_ref() == number
            }
        })
    }

    fn numbered_level(&self, heading: &Heading, number: &Number) -> u8 {
        let mut numbered =
            self.open.iter().filter_map(|open| Some((open.number.as_ref()?, open.level)));
        let parent = numbered
            .clone()
            .rfind(|(other, _)| other.len() < number.len() && number.starts_with(other));
        match (parent, numbered.next()) {
            (Some((_, level)), _) => level + 1,
            (None, Some((outermost, level))) if outermost <= number => level,
            // The many sizes of a cover must not use up the levels that the numbers need.
            _ if self.has_subsections => {
                self.usual_level(heading).min(if given(heading).is_some() { 3 } else { 2 })
            }
            _ => self.usual_level(heading),
        }
    }

    /// `next` is the number of the next numbered section. There is no level if none is left below
    /// the section that the heading is in.
    fn unnumbered_level(&mut self, heading: &Heading, next: Option<&Number>) -> Option<u8> {
        let Some(inner) = self.open.iter().rposition(|open| open.number.is_some()) else {
            return Some(self.usual_level(heading).min(DEEPEST));
        };
        let look = heading.title.look;
        let last = self.open[inner].number.as_ref()?;
        let next = next.filter(|&next| next > last);
        let is_prominent = is_larger(&heading.title, self.body)
            || (next.is_none() && !self.inner_looks.contains(&look));
        let ends = |open: &&Open| {
            let bookmarks = given(heading)
                .zip(open.given)
                .filter(|_| heading.source == HeadingSource::Bookmark);
            match (next, bookmarks) {
                (None, Some((own, other))) => own <= other,
                (None, None) => is_prominent && look >= open.look && open.look != Look::default(),
                // Between two numbered sections, a bookmark may end only what the next number ends.
                (Some(next), Some((own, other))) => {
                    let is_ended =
                        |number: &Number| !next.starts_with(number) && next.len() < last.len();
                    own <= other
                        && (is_prominent || look == Look::default())
                        && open.number.as_ref().is_some_and(is_ended)
                }
                (Some(_), None) => false,
            }
        };
        if is_part(&heading.title.plain) && is_prominent {
            return Some(self.usual_level(heading).min(self.open[inner].level));
        } else if let Some(ended) = self.open[..=inner].iter().find(ends) {
            return Some(ended.level);
        }
        self.inner_looks.insert(look);
        let parent = self.open[inner + 1..]
            .iter()
            .rfind(|open| is_above(open, heading))
            .unwrap_or(&self.open[inner]);
        (self.open[inner].level < DEEPEST).then_some((parent.level + 1).min(DEEPEST))
    }

    /// The level of its bookmark or tag, or of those that look like it. Any other heading is one below
    /// the nearest that stands out more.
    fn usual_level(&self, heading: &Heading) -> u8 {
        let below_parent = || {
            self.open
                .iter()
                .rfind(|open| is_above(open, heading))
                .map_or(1, |parent| parent.level + 1)
        };
        given(heading)
            .or(self.given_levels.get(&heading.title.look).copied())
            .unwrap_or_else(below_parent)
    }
}

fn is_above(open: &Open, heading: &Heading) -> bool {
    match open.given.zip(given(heading)) {
        Some((other, own)) => other < own,
        // A bookmark that no line spells has no look.
        None => open.look > heading.title.look || open.look == Look::default(),
    }
}
