//! Finds the headings that no bookmark or tag names, by their size, weight and numbering.

mod levels;
mod number;

use crate::block::{Content, Heading, HeadingSource, PageBlock, Paragraph, Title};
use crate::body::BodyText;
pub use number::section_number;
use number::{is_label, is_number_word, is_roman, number_depth};
use smartfetch_document::Format;

const MIN_LARGER: f32 = 1.12;
const MAX_PLAIN_WORDS: usize = 12;

/// With this many tagged, the author has tagged all but perhaps a numbered one.
const ENOUGH_TAGGED: usize = 3;

const CAPTIONS: [&str; 9] =
    ["table", "tab.", "figure", "fig.", "listing", "algorithm", "example", "tabelle", "abbildung"];
const CALLOUTS: [&str; 7] = ["note", "tip", "hint", "important", "caution", "warning", "danger"];

/// Turns the paragraphs that look like titles into headings, and gives all headings their levels.
pub fn find(pages: &mut [Vec<PageBlock>], body: &BodyText, format: Format) {
    let from = |source| headings(pages).filter(|heading| heading.source == source).count();
    let (tagged, bookmarked) = (from(HeadingSource::Tag), from(HeadingSource::Bookmark));
    let is_long = pages.len() > 8;
    for (number, blocks) in pages.iter_mut().enumerate() {
        join_labels(blocks, body);
        let is_contents = is_contents(blocks);
        // After the title come the authors, which may be large too.
        let first_prose =
            blocks.iter().position(is_prose).unwrap_or(if is_long { usize::MAX } else { 0 });
        let largest = blocks.iter().filter_map(title_of).map(|title| title.look.half_points).max();
        for at in 0..blocks.len() {
            let Some(title) = title_of(&blocks[at]) else { continue };
            let depth = number_depth(&title.plain);
            let is_byline = number == 0
                && at + 1 < first_prose
                && depth.is_none_or(|_| title.plain.starts_with(char::is_alphabetic) && is_long)
                && Some(title.look.half_points) != largest;
            let is_entry = is_contents && title.plain.ends_with(|c: char| c.is_ascii_digit());
            let is_distinct = if tagged >= ENOUGH_TAGGED {
                depth > Some(1) && (title.look.is_bold || is_larger(title, body))
            } else {
                depth.is_some() || is_larger(title, body) || bookmarked < ENOUGH_TAGGED
            };
            if is_distinct
                && !is_byline
                && !is_entry
                && is_heading(title, depth, blocks.get(at + 1), body)
            {
                promote(&mut blocks[at]);
            }
        }
    }
    levels::set(pages, body, format);
}

fn headings(pages: &[Vec<PageBlock>]) -> impl Iterator<Item = &Heading> {
    pages.iter().flatten().filter_map(|block| match &block.content {
        Content::Heading(heading) => Some(heading),
        _ => None,
    })
}

fn title_of(block: &PageBlock) -> Option<&Title> {
    match &block.content {
        Content::Paragraph(paragraph) => paragraph.title.as_ref(),
        _ => None,
    }
}

fn is_prose(block: &PageBlock) -> bool {
    matches!(&block.content, Content::Paragraph(paragraph) if paragraph.text.len() > 150 || (paragraph.text.len() > 20 && paragraph.text.ends_with(['.', ':'])))
}

fn is_contents(blocks: &[PageBlock]) -> bool {
    let entries = |block: &PageBlock| match &block.content {
        Content::Paragraph(paragraph) => paragraph.text.matches(" … ").count(),
        _ => 0,
    };
    blocks.iter().map(entries).sum::<usize>() >= 3
}

fn is_larger(title: &Title, body: &BodyText) -> bool {
    f32::from(title.look.half_points) / 2.0 >= MIN_LARGER * body.size
}

fn is_heading(title: &Title, depth: Option<u8>, next: Option<&PageBlock>, body: &BodyText) -> bool {
    let Title { plain, look, .. } = title;
    let lower = plain.to_lowercase();
    let letters = plain.chars().filter(|c| c.is_alphabetic()).count();
    let is_mark = CALLOUTS.contains(&lower.as_str()) || is_number_word(plain);
    if is_caption(plain)
        || is_mark
        || letters < 2
        || plain.contains(" … ")
        || plain.ends_with([',', ';'])
    {
        return false;
    }
    let is_bold = look.is_bold && !body.is_bold;
    let is_brief = plain.split(' ').count() <= MAX_PLAIN_WORDS;
    let is_sentence = plain.ends_with(['.', '。']);
    if is_larger(title, body) {
        return depth.is_some() || if is_bold { is_brief || !is_sentence } else { !is_sentence };
    }
    let size = f32::from(look.half_points) / 2.0 / body.size;
    match depth {
        Some(depth) if is_bold => size > 0.85 && (depth > 1 || !is_sentence),
        Some(depth) => {
            size > 0.75
                && is_brief
                && !is_sentence
                && (look.is_capitals
                    || !look.is_upright
                    || (depth > 1 && next.is_some_and(is_prose)))
        }
        None => {
            let starts_text = next.is_some_and(|next| {
                title_of(next).is_none_or(|other| !other.look.is_bold || other.look < *look)
            });
            is_bold
                && size > 0.95
                && is_brief
                && starts_text
                && !is_sentence
                && !plain.ends_with(':')
                && !plain.starts_with(|c: char| c.is_lowercase() || !c.is_alphanumeric())
        }
    }
}

/// Whether the text starts as the caption of a table or a figure does.
pub fn is_caption(text: &str) -> bool {
    let mut words = text.split(' ');
    words
        .next()
        .is_some_and(|word| CAPTIONS.iter().any(|caption| caption.eq_ignore_ascii_case(word)))
        && words.next().is_some_and(|word| {
            word.contains(|c: char| c.is_ascii_digit())
                || is_roman(word.trim_end_matches(['.', ':']))
        })
}

/// Joins a label such as "Chapter 3" with the title that stands below it.
fn join_labels(blocks: &mut Vec<PageBlock>, body: &BodyText) {
    blocks.dedup_by(|next, block| {
        let Some(label) = title_of(block).filter(|title| is_label(&title.plain)) else {
            return false;
        };
        let title = match &mut next.content {
            Content::Heading(Heading { title, .. })
            | Content::Paragraph(Paragraph { title: Some(title), .. }) => title,
            _ => return false,
        };
        if !is_larger(title, body)
            || title.look.half_points < label.look.half_points
            || number_depth(&title.plain).is_some()
        {
            return false;
        }
        title.plain = format!("{} {}", label.plain, title.plain);
        title.text = format!("{} {}", label.text, title.text);
        if let Content::Paragraph(paragraph) = &mut next.content {
            paragraph.text = format!("{} {}", label.text, paragraph.text);
        }
        std::mem::swap(next, block);
        true
    });
}

fn promote(block: &mut PageBlock) {
    if let Content::Paragraph(paragraph) = &mut block.content
        && let Some(title) = paragraph.title.take()
    {
        block.content = Content::Heading(Heading { title, level: 0, source: HeadingSource::Look });
    }
}
