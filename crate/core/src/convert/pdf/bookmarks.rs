//! Turns bookmarks into headings.

use super::Bookmark;
use super::lines::Line;
use smartfetch_document::text::single_line;

const MAX_TITLE_LINES: usize = 3;
const MAX_BOOKMARKS_ON_A_PAGE: usize = 200;

/// The page may have a number such as "Chapter 12" before the bookmark's words.
const MAX_NUMBER_BYTES: usize = 12;

/// How far from its line a bookmark may point, in points.
const ABOVE: f32 = 20.0;

/// The lines that spell a bookmark's title become its heading. Where none do, one is added.
pub fn place(bookmarks: &[&Bookmark], lines: &mut Vec<Line>) {
    if bookmarks.is_empty() {
        return;
    }
    let mut spellings: Vec<String> = lines.iter().map(|line| letters(&line.text)).collect();
    for bookmark in bookmarks.iter().take(MAX_BOOKMARKS_ON_A_PAGE) {
        let (title, level) = (letters(&bookmark.title), bookmark.depth.min(5) as u8 + 1);
        let is_below =
            |line: &Line| line.baseline >= bookmark.top - ABOVE && line.heading_level.is_none();
        let spelled_from = |first: usize| {
            let mut spelled = String::new();
            let last = (first..lines.len().min(first + MAX_TITLE_LINES)).find(|&index| {
                spelled += &spellings[index];
                spelled.len() >= title.len()
            })?;
            let number =
                spelled.strip_suffix(&title).filter(|it| it.len() < spellings[first].len())?;
            let is_number = number.len() <= 2 || number.ends_with(|c: char| c.is_ascii_digit());
            (is_number && number.len() <= MAX_NUMBER_BYTES).then_some(first..last + 1)
        };
        let below = || (0..lines.len()).filter(|&index| is_below(&lines[index]));
        let (range, text) = match below().find_map(spelled_from) {
            Some(range) => {
                (range.clone(), lines[range].iter().map(|line| format!("{} ", line.text)).collect())
            }
            None => {
                let at = below().next().unwrap_or(lines.len());
                (at..at, bookmark.title.clone())
            }
        };
        if single_line(&text).is_empty() {
            continue;
        }
        if let Some(next) = lines.get_mut(range.end) {
            next.starts_block = true;
        }
        lines.drain(range.clone());
        lines.insert(range.start, Line::heading(single_line(&text), level, bookmark.top));
        spellings.drain(range.clone());
        spellings.insert(range.start, "\n".into());
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
