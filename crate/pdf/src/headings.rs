//! Finds the headings that no bookmark or tag names, by their size, weight and numbering.

use crate::block::{Block, Content, Heading, HeadingSource, Look, Paragraph, Title};
use crate::survey::Survey;
use rustc_hash::FxHashMap;

const MIN_LARGER: f32 = 1.12;
const MAX_PLAIN_WORDS: usize = 12;

/// With this many tagged, the author has tagged them all.
const ENOUGH_TAGGED: usize = 3;

const CAPTIONS: [&str; 9] =
    ["table", "tab.", "figure", "fig.", "listing", "algorithm", "example", "tabelle", "abbildung"];
const CALLOUTS: [&str; 7] = ["note", "tip", "hint", "important", "caution", "warning", "danger"];
const NUMBER_WORDS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty ";
const DIVISIONS: [&str; 8] =
    ["chapter", "appendix", "part", "annex", "section", "kapitel", "chapitre", "capítulo"];

pub fn find(pages: &mut [Vec<Block>], survey: &Survey) {
    let from = |source| headings(pages).filter(|it| it.source == source).count();
    let (tagged, bookmarked) = (from(HeadingSource::Tag), from(HeadingSource::Bookmark));
    if tagged >= ENOUGH_TAGGED {
        return;
    }
    let is_long = pages.len() > 8;
    for (number, blocks) in pages.iter_mut().enumerate() {
        join_labels(blocks, survey);
        let is_contents = is_contents(blocks);
        // After the title come the authors, which may be large too.
        let first_prose =
            blocks.iter().position(is_prose).unwrap_or(if is_long { usize::MAX } else { 0 });
        let largest = blocks.iter().filter_map(title_of).map(|it| it.look.half_points).max();
        for at in 0..blocks.len() {
            let Some(title) = title_of(&blocks[at]) else { continue };
            let depth = number_depth(&title.plain);
            let is_byline = number == 0
                && at + 1 < first_prose
                && depth.is_none_or(|_| title.plain.starts_with(char::is_alphabetic) && is_long)
                && Some(title.look.half_points) != largest;
            let is_entry = is_contents && title.plain.ends_with(|c: char| c.is_ascii_digit());
            let is_distinct =
                depth.is_some() || is_larger(title, survey) || bookmarked < ENOUGH_TAGGED;
            if is_distinct
                && !is_byline
                && !is_entry
                && is_heading(title, depth, blocks.get(at + 1), survey)
            {
                promote(&mut blocks[at]);
            }
        }
    }
    set_levels(pages, bookmarked > 0);
}

fn headings(pages: &[Vec<Block>]) -> impl Iterator<Item = &Heading> {
    pages.iter().flatten().filter_map(|block| match &block.content {
        Content::Heading(heading) => Some(heading),
        _ => None,
    })
}

fn title_of(block: &Block) -> Option<&Title> {
    match &block.content {
        Content::Paragraph(paragraph) => paragraph.title.as_ref(),
        _ => None,
    }
}

fn is_prose(block: &Block) -> bool {
    matches!(&block.content, Content::Paragraph(it) if it.text.len() > 150 || (it.text.len() > 20 && it.text.ends_with(['.', ':'])))
}

fn is_contents(blocks: &[Block]) -> bool {
    let entries = |block: &Block| match &block.content {
        Content::Paragraph(it) => it.text.matches(" … ").count(),
        _ => 0,
    };
    blocks.iter().map(entries).sum::<usize>() >= 3
}

fn is_larger(title: &Title, survey: &Survey) -> bool {
    f32::from(title.look.half_points) / 2.0 >= MIN_LARGER * survey.body_size
}

fn is_heading(title: &Title, depth: Option<u8>, next: Option<&Block>, survey: &Survey) -> bool {
    let Title { plain, look, .. } = title;
    let lower = plain.to_lowercase();
    let mut words = lower.split(' ');
    let is_caption = words.next().is_some_and(|it| CAPTIONS.contains(&it))
        && words.next().is_some_and(|it| {
            it.contains(|c: char| c.is_ascii_digit()) || is_roman(it.trim_end_matches(['.', ':']))
        });
    let letters = plain.chars().filter(|c| c.is_alphabetic()).count();
    let is_mark = CALLOUTS.contains(&lower.as_str()) || is_number_word(plain);
    if is_caption || is_mark || letters < 2 || plain.contains(" … ") || plain.ends_with([',', ';'])
    {
        return false;
    }
    let is_bold = look.is_bold && !survey.is_body_bold;
    let is_brief = plain.split(' ').count() <= MAX_PLAIN_WORDS;
    let is_sentence = plain.ends_with(['.', '。']);
    if is_larger(title, survey) {
        return depth.is_some() || if is_bold { is_brief || !is_sentence } else { !is_sentence };
    }
    let size = f32::from(look.half_points) / 2.0 / survey.body_size;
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
                title_of(next).is_none_or(|it| !it.look.is_bold || it.look < *look)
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

fn is_number_word(word: &str) -> bool {
    NUMBER_WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

fn is_roman(word: &str) -> bool {
    (1..6).contains(&word.len()) && word.chars().all(|c| "IVXivx".contains(c))
}

/// How many parts the section number at its start has.
fn number_depth(title: &str) -> Option<u8> {
    let (first, rest) = title.split_once(' ')?;
    if is_label(&format!("{first} {}", rest.split(' ').next()?)) {
        return Some(1);
    }
    let parts: Vec<&str> = first.strip_suffix('.').unwrap_or(first).split('.').collect();
    let is_digits =
        |part: &&str| (1..=2).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit());
    let is_letter = parts[0].len() == 1 && parts[0].starts_with(|c: char| c.is_ascii_uppercase());
    let starts_well = is_digits(&parts[0])
        || ((is_letter || is_roman(parts[0]))
            && first.contains('.')
            && !first.starts_with(char::is_lowercase));
    let is_title = parts.len() > 2 || !rest.starts_with(|c: char| c.is_ascii_digit());
    (starts_well && is_title && parts[1..].iter().all(is_digits))
        .then_some(parts.len().min(6) as u8)
}

/// Such as "Chapter 3", with nothing after it.
fn is_label(text: &str) -> bool {
    let Some((word, number)) = text.split_once(' ') else { return false };
    let number = number.trim_end_matches(['.', ':']);

    let is_number = number.len() == 1
        || number.parse::<u8>().is_ok()
        || is_roman(number)
        || is_number_word(number);
    is_number && DIVISIONS.contains(&word.to_lowercase().as_str())
}

/// A chapter's number may stand above its title.
fn join_labels(blocks: &mut Vec<Block>, survey: &Survey) {
    blocks.dedup_by(|next, block| {
        let Some(label) = title_of(block).filter(|it| is_label(&it.plain)) else { return false };
        let title = match &mut next.content {
            Content::Heading(Heading { title, .. })
            | Content::Paragraph(Paragraph { title: Some(title), .. }) => title,
            _ => return false,
        };
        if !is_larger(title, survey)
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

fn promote(block: &mut Block) {
    if let Content::Paragraph(paragraph) = &mut block.content
        && let Some(title) = paragraph.title.take()
    {
        block.content = Content::Heading(Heading { title, level: 0, source: HeadingSource::Look });
    }
}

/// A look has the level of the bookmarks or numbers that it goes with. Any other is one below the
/// nearest heading before it that stands out more.
fn set_levels(pages: &mut [Vec<Block>], has_bookmarks: bool) {
    let mut known: FxHashMap<Look, u8> = FxHashMap::default();
    for heading in headings(pages).filter(|it| it.source != HeadingSource::Look) {
        let level = known.entry(heading.title.look).or_insert(heading.level);
        *level = heading.level.min(*level);
    }
    let mut open: Vec<(Look, Option<u8>, u8)> = Vec::new();
    for block in pages.iter_mut().flatten() {
        let Content::Heading(heading) = &mut block.content else { continue };
        let (look, depth) = (heading.title.look, number_depth(&heading.title.plain));
        if heading.source == HeadingSource::Look {
            let is_above =
                |&&(other, other_depth, _): &&(Look, Option<u8>, u8)| match (other_depth, depth) {
                    (Some(theirs), Some(own)) if theirs != own => theirs < own,
                    // A bookmark that no line spells has no look.
                    _ => other > look || other == Look::default(),
                };
            let below_parent = open.iter().rev().find(is_above).map_or(1, |parent| parent.2 + 1);
            let own =
                if has_bookmarks && depth.is_none() { known.get(&look).copied() } else { None };
            heading.level = own.unwrap_or(below_parent).min(6);
        }
        open.retain(|parent| parent.2 < heading.level);
        open.push((look, depth, heading.level));
    }
}
