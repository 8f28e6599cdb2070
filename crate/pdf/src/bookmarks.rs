//! Finds the lines that bookmarks lead to.

use crate::block::{Block, Content, Heading, HeadingSource, Title};
use crate::extraction::Bookmark;
use crate::inline::{self, Place};
use crate::line::Line;
use smartfetch_document::Format;
use smartfetch_document::text::single_line;

const MAX_TITLE_LINES: usize = 3;
const MAX_BOOKMARKS_ON_A_PAGE: usize = 200;

/// The page may have a number such as "Chapter 12" before the bookmark's words.
const MAX_NUMBER_BYTES: usize = 12;

/// How far from its line a bookmark may point, in points.
const ABOVE: f32 = 20.0;

pub fn by_page(bookmarks: &[Bookmark], count: usize) -> Vec<Vec<&Bookmark>> {
    let mut pages = vec![Vec::new(); count];
    for bookmark in bookmarks.iter().filter(|it| it.page < count && !it.title.trim().is_empty()) {
        if pages[bookmark.page].len() < MAX_BOOKMARKS_ON_A_PAGE {
            pages[bookmark.page].push(bookmark);
        }
    }
    pages
}

/// Marks the lines that spell a bookmark's title, and gives the bookmarks that no lines spell.
pub fn mark<'b>(bookmarks: &[&'b Bookmark], lines: &mut [&mut Line]) -> Vec<&'b Bookmark> {
    if bookmarks.is_empty() {
        return Vec::new();
    }
    let spell = |line: &&mut Line| letters(&inline::plain(std::slice::from_ref(*line)));
    let spellings: Vec<String> = lines.iter().map(spell).collect();
    let mut missing = Vec::new();
    for &bookmark in bookmarks {
        let title = letters(&bookmark.title);
        let spelled_from = |first: usize| {
            let mut spelled = String::new();
            let last = (first..lines.len().min(first + MAX_TITLE_LINES)).find(|&index| {
                spelled += &spellings[index];
                spelled.len() >= title.len()
            })?;
            let number =
                spelled.strip_suffix(&title).filter(|it| it.len() < spellings[first].len())?;
            let is_number = number.len() <= 2
                || number.ends_with(|c: char| c.is_ascii_digit())
                || number.starts_with("appendix")
                || number.chars().all(|c| "ivx".contains(c));
            (is_number && number.len() <= MAX_NUMBER_BYTES).then_some(first..last + 1)
        };
        let is_free = |&index: &usize| {
            let line = &lines[index];
            line.baseline >= bookmark.top - ABOVE
                && line.heading_level.is_none()
                && spellings[index].len() <= title.len() + MAX_NUMBER_BYTES
        };
        match (0..lines.len()).filter(is_free).find_map(spelled_from) {
            Some(range) => {
                lines[range].iter_mut().for_each(|it| it.heading_level = Some(level(bookmark)))
            }
            None => missing.push(bookmark),
        }
    }
    missing
}

/// Adds a heading where a bookmark points.
pub fn insert(bookmark: &Bookmark, blocks: &mut Vec<Block>, format: Format) {
    let plain = single_line(&bookmark.title);
    let spelling = letters(&plain);
    let is_below = |block: &Block| block.baseline >= bookmark.top - ABOVE;
    let starts_with_it = |block: &Block| match &block.content {
        Content::Paragraph(it) if is_below(block) => {
            letters(&it.text[..it.text.floor_char_boundary(plain.len() + MAX_NUMBER_BYTES)])
                .contains(&spelling)
        }
        _ => false,
    };
    let is_after = |block: &Block| is_below(block) && block.baseline != bookmark.top;
    let at = blocks.iter().position(starts_with_it).or_else(|| blocks.iter().position(is_after));
    let title =
        Title { text: inline::escaped(&plain, format, Place::Heading), plain, ..Title::default() };
    let heading = Heading { title, level: level(bookmark), source: HeadingSource::Bookmark };
    let block = Block { baseline: bookmark.top, content: Content::Heading(heading) };
    blocks.insert(at.unwrap_or(blocks.len()), block);
}

fn level(bookmark: &Bookmark) -> u8 {
    bookmark.depth.min(5) as u8 + 1
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
