//! The text and fields of a page that is short enough to be a wall.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::signals::{metadata, shell};
use smartfetch_document::search::has_any;

/// A short page, with its text gathered once for all the rules.
pub struct ShortPage<'a> {
    pub page: &'a Page,
    /// The title and each block's text are in lower case.
    pub title: String,
    pub paragraphs: Vec<String>,
    /// The words outside and inside links, without navigation or a placeholder such as "Loading…".
    pub own_words: u32,
    pub link_words: u32,
}

impl<'a> ShortPage<'a> {
    pub fn of(page: &'a Page) -> Self {
        let title = metadata::title(&page.tree).unwrap_or_default();
        let title = title.trim().to_ascii_lowercase().replace('’', "'");
        let mut short = Self { page, title, paragraphs: Vec::new(), own_words: 0, link_words: 0 };
        for block in &page.blocks {
            let text = page.join_text(page.visible(block.nodes())).to_lowercase();
            if !block.is_furniture && !shell::is_placeholder(&text) {
                // A picture with no words around it is content too.
                short.own_words += block.words.max(1) - block.link_words;
                short.link_words += block.link_words;
            }
            short.paragraphs.push(text);
        }
        short
    }

    /// Whether a sentence starts with one of the phrases, as it does when it addresses the reader.
    pub fn says(&self, phrases: &[&str]) -> bool {
        let mut sentences = self
            .paragraphs
            .iter()
            .flat_map(|text| [text.as_str()].into_iter().chain(text.split(". ").skip(1)));
        sentences.any(|sentence| {
            phrases.iter().any(|phrase| sentence.trim_start_matches("please ").starts_with(phrase))
        })
    }

    pub fn visible(&self) -> impl Iterator<Item = NodeId> {
        self.page.visible(0..self.page.tree.len())
    }

    /// The visible fields that take text.
    pub fn fields(&self) -> impl Iterator<Item = NodeId> {
        let tree = &self.page.tree;
        let takes_no_text = ["hidden", "checkbox", "radio", "submit", "button", "image", "range"];
        self.visible().filter(move |&id| {
            matches!(tree.tag(id), Tag::Input | Tag::Textarea)
                && !takes_no_text.iter().any(|kind| tree.attr_is(id, Attr::Type, kind))
        })
    }
}

/// Whether the text, in any case, holds one of these lower-case parts.
pub fn has_any_in_any_case(text: &str, parts: &[&str]) -> bool {
    has_any(&text.to_ascii_lowercase(), parts)
}
