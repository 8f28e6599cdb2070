//! Finds the lines that bookmarks lead to.

use crate::block::{Content, Heading, HeadingSource, PageBlock, Paragraph, Title};
use crate::extraction::Bookmark;
use crate::headings::section_number;
use crate::inline;
use crate::line::Line;
use smartfetch_document::Format;
use smartfetch_document::text::single_line;
use smartfetch_document::write::{Context, escaped};

const MAX_TITLE_LINES: usize = 3;
const MAX_BOOKMARKS_ON_A_PAGE: usize = 200;

/// The page may have a number such as "Chapter 12" before the bookmark's words.
const MAX_NUMBER_BYTES: usize = 12;

/// How far from its line a bookmark may point, in points.
const ABOVE: f32 = 20.0;

pub fn by_page(bookmarks: &[Bookmark], count: usize) -> Vec<Vec<&Bookmark>> {
    let mut pages = vec![Vec::new(); count];
    for bookmark in bookmarks
        .iter()
        .filter(|bookmark| bookmark.page < count && !bookmark.title.trim().is_empty())
    {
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
            let number = spelled
                .strip_suffix(&title)
                .filter(|number| number.len() < spellings[first].len())?;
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
                lines[range].iter_mut().for_each(|line| line.heading_level = Some(level(bookmark)))
            }
            None => missing.push(bookmark),
        }
    }
    missing
}

/// Adds a heading where a bookmark points.
pub fn insert(bookmark: &Bookmark, blocks: &mut Vec<PageBlock>, format: Format) {
    let plain = single_line(&bookmark.title);
    if number_a_title(bookmark, &plain, blocks, format) {
        return;
    }
    let spelling = letters(&plain);
    let is_below = |block: &PageBlock| block.baseline >= bookmark.top - ABOVE;
    let starts_with_it = |block: &PageBlock| match &block.content {
        Content::Paragraph(paragraph) if is_below(block) => letters(
            &paragraph.text[..paragraph.text.floor_char_boundary(plain.len() + MAX_NUMBER_BYTES)],
        )
        .contains(&spelling),
        _ => false,
    };
    let is_after = |block: &PageBlock| is_below(block) && block.baseline != bookmark.top;
    let at = blocks.iter().position(starts_with_it).or_else(|| blocks.iter().position(is_after));
    let title =
        Title { text: escaped(&plain, Context::Heading, format), plain, ..Title::default() };
    let heading = Heading { title, level: level(bookmark), source: HeadingSource::Bookmark };
    let block = PageBlock { baseline: bookmark.top, content: Content::Heading(heading) };
    blocks.insert(at.unwrap_or(blocks.len()), block);
}

/// A page may draw a section's number as a picture, or apart from its title. If a title spells the
/// rest of the bookmark, it gets the bookmark's number.
fn number_a_title(
    bookmark: &Bookmark,
    plain: &str,
    blocks: &mut [PageBlock],
    format: Format,
) -> bool {
    let Some((number, words)) = plain.split_once(' ').filter(|_| section_number(plain).is_some())
    else {
        return false;
    };
    let words = letters(words);
    for block in blocks.iter_mut().filter(|block| block.baseline >= bookmark.top - ABOVE) {
        if let Content::Heading(Heading { title, .. })
        | Content::Paragraph(Paragraph { title: Some(title), .. }) = &mut block.content
            && letters(&title.plain) == words
        {
            let text = format!("{} {}", escaped(number, Context::Heading, format), title.text);
            let title =
                Title { plain: format!("{number} {}", title.plain), text, look: title.look };
            block.content = Content::Heading(Heading {
                title,
                level: level(bookmark),
                source: HeadingSource::Bookmark,
            });
            return true;
        }
    }
    false
}

fn level(bookmark: &Bookmark) -> u8 {
    bookmark.depth.min(5) as u8 + 1
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
