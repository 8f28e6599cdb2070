//! Names the parts of a document as `section` takes them: in a list, or one by its path.

use crate::json;
use crate::section::PATH_SEPARATOR;
use crate::structure::KeyLine;
use crate::structure::{Structure, Syntax};
use crate::text::shorten;
use std::ops::Range;

const MAX_PATH_TITLES: usize = 6;
const MAX_PATH_TITLE_BYTES: usize = 60;

/// Deeper headings are listed at this depth.
const MAX_DEPTH: usize = 8;

/// The headings in a part of a document, or the keys of a JSON value.
#[derive(Clone)]
pub enum Outline<'a> {
    /// The sections with these indices.
    Headings(&'a Structure, Range<usize>),
    /// The keys of a JSON value.
    Keys(&'a [KeyLine]),
}

impl<'a> Outline<'a> {
    /// The outline of a range of the text. For JSON it is that of the whole text.
    pub fn of(structure: &'a Structure, range: Range<usize>) -> Self {
        match &structure.syntax {
            Syntax::Json(lines) => Self::Keys(lines),
            Syntax::Prose | Syntax::Source | Syntax::Config => {
                Self::Headings(structure, structure.sections_in(range))
            }
        }
    }

    /// How many lines it has.
    pub fn line_count(&self) -> usize {
        match self {
            Self::Headings(_, sections) => sections.len(),
            Self::Keys(lines) => lines.len(),
        }
    }

    /// How many of its lines a line is below.
    pub fn depth(&self, place: usize) -> usize {
        match self {
            Self::Headings(structure, sections) => {
                let parents = structure.lineage(Some(sections.start + place)).skip(1);
                parents.take(MAX_DEPTH).take_while(|parent| sections.contains(parent)).count()
            }
            Self::Keys(lines) => lines[place].depth.into(),
        }
    }

    /// The text of a line, which says on which of `pages` its part starts, unless there are none.
    pub fn line(&self, place: usize, pages: &[Range<usize>], max_title_bytes: usize) -> String {
        let page = |start| pages.partition_point(|page| page.start <= start);
        match self {
            Self::Headings(structure, sections) => {
                let section = &structure.sections[sections.start + place];
                let page = match page(section.range.start) {
                    0 => String::new(),
                    number => format!(", page {number}"),
                };
                let (indent, title) =
                    ("  ".repeat(self.depth(place)), shorten(&section.title, max_title_bytes));
                format!("{indent}- {title} (#{}{page})", section.anchor)
            }
            Self::Keys(lines) => match (&lines[place].text, page(lines[place].start)) {
                (text, 0) => format!("- {text}"),
                (text, number) => format!("- {text} (page {number})"),
            },
        }
    }
}

/// The titles from the top of the document down to a section, and its anchor. In JSON, its pointer.
pub fn path(structure: &Structure, section: usize) -> String {
    if structure.is_json() {
        return json::path(structure, section);
    }
    format!("{} (#{})", titles(structure, Some(section), false), structure.sections[section].anchor)
}

/// The titles from the top of the document down to a section. With `omits_title`, a heading that
/// holds the whole document is left out.
pub fn titles(structure: &Structure, section: Option<usize>, omits_title: bool) -> String {
    let is_title = |index: usize| {
        index == 0
            && structure.sections_in(structure.sections[0].range.clone()).end
                == structure.sections.len()
    };
    let lineage = structure.lineage(section).filter(|&index| !(omits_title && is_title(index)));
    let mut titles: Vec<String> = lineage
        .take(MAX_PATH_TITLES)
        .map(|index| shorten(&structure.sections[index].title, MAX_PATH_TITLE_BYTES))
        .collect();
    titles.reverse();
    titles.join(PATH_SEPARATOR)
}

/// The whole title of the top section above this one, and then the last two on the way down to it.
/// In an archive's joined files, that is a file's path and a part of it, as `section` takes them.
pub fn outermost_and_nearest(structure: &Structure, section: usize) -> String {
    let mut titles: Vec<&str> = structure
        .lineage(Some(section))
        .map(|index| &structure.sections[index].title[..])
        .collect();
    let outermost = titles.pop();
    titles.truncate(2);
    titles.extend(outermost);
    titles.reverse();
    titles.join(PATH_SEPARATOR)
}
