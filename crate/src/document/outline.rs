//! The title and first headings, for the frontmatter.

use super::text::single_line;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const MAX_HEADINGS: usize = 12;
const DEEPEST_LEVEL: u8 = 3;

#[derive(Default)]
pub struct Outline {
    pub title: Option<String>,
    pub headings: Vec<String>,
}

impl Outline {
    /// Takes headings as level and text. Without a title, the first of level 1 stands in.
    pub fn new(title: Option<String>, headings: impl Iterator<Item = (u8, String)>) -> Self {
        let listed: Vec<(u8, String)> = headings
            .map(|(level, text)| (level, single_line(&text)))
            .filter(|(level, text)| *level <= DEEPEST_LEVEL && !text.is_empty())
            .take(MAX_HEADINGS)
            .collect();
        let top = || listed.iter().find(|(level, _)| *level == 1).map(|(_, text)| text.clone());
        Self {
            title: title.map(|title| single_line(&title)).or_else(top),
            headings: listed.into_iter().map(|(_, text)| text).collect(),
        }
    }
}

pub fn markdown_outline(markdown: &str) -> Outline {
    let mut events = Parser::new_ext(markdown, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    let headings = std::iter::from_fn(|| {
        let level = events.find_map(|event| match event {
            Event::Start(Tag::Heading { level, .. }) => Some(level as u8),
            _ => None,
        })?;
        let mut text = String::new();
        for event in events.by_ref() {
            match event {
                Event::End(TagEnd::Heading(_)) => break,
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::SoftBreak | Event::HardBreak => text.push(' '),
                _ => {}
            }
        }
        Some((level, text))
    });
    Outline::new(None, headings)
}
