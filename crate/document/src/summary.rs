//! The title and first headings, for the frontmatter.

use super::structure::Structure;
use super::text::single_line;

const MAX_HEADINGS: usize = 12;
const DEEPEST_LEVEL: u8 = 3;

/// What the frontmatter says of a document's headings.
#[derive(Default)]
pub struct Summary {
    /// The document's title, on one line.
    pub title: Option<String>,
    /// Its first headings of the top levels.
    pub headings: Vec<String>,
}

impl Summary {
    /// Sums up a document. Without a title, the first heading of level 1 stands in.
    pub fn new(title: Option<String>, structure: &Structure) -> Self {
        let listed = || {
            structure
                .sections
                .iter()
                .filter(|section| section.level <= DEEPEST_LEVEL)
                .take(MAX_HEADINGS)
        };
        let top =
            || listed().find(|section| section.level == 1).map(|section| section.title.clone());
        Self {
            title: title.map(|title| single_line(&title)).or_else(top),
            headings: listed().map(|section| section.title.clone()).collect(),
        }
    }
}
