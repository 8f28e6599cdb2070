//! Writes an outline: all of it in pages, or as much as fits beside something else.

use super::builder::{OutputLayout, Paged};
use super::notice;
use crate::error::Error;
use smartfetch_document::Format;
use smartfetch_document::marks::defuse;
use smartfetch_document::outline::Outline;
use smartfetch_document::pace::Pace;
use smartfetch_document::paging::Size;
use smartfetch_document::text::shorten;
use std::ops::Range;

const MAX_TITLE_BYTES: usize = 120;
const MAX_SAMPLED_TITLE_BYTES: usize = 60;
const MAX_SAMPLED_DEPTH: usize = 6;

/// No line is shorter.
const MIN_LINE_BYTES: usize = 8;

/// For a `Pace`.
const LINE_WORK: usize = 2000;

/// What the lines of an outline are, and what `section` takes from them.
pub fn nouns(outline: &Outline) -> (&'static str, &'static str) {
    match outline {
        Outline::Headings(structure, _) if structure.is_source() => ("definitions", "an anchor"),
        Outline::Headings(..) => ("headings", "an anchor"),
        Outline::Keys(_) => ("keys", "a pointer"),
    }
}

/// The page of the whole outline that was asked for. `pages` are those of the content.
pub async fn render(
    layout: OutputLayout,
    outline: &Outline<'_>,
    pages: &[Range<usize>],
    pace: &Pace<'_>,
) -> Result<Paged, Error> {
    let lines = (0..outline.line_count()).map(|place| outline.line(place, pages, MAX_TITLE_BYTES));
    render_lines(layout, lines, pace).await
}

/// The page of a list of lines that was asked for.
pub async fn render_lines(
    layout: OutputLayout,
    lines: impl Iterator<Item = String>,
    pace: &Pace<'_>,
) -> Result<Paged, Error> {
    let room = layout.page_room();
    let (mut body, mut page_count, mut left) = (String::new(), 1, room);
    for line in lines {
        let line =
            shorten(&layout.escaped(&line), room.bytes.saturating_sub(1).max(MIN_LINE_BYTES))
                + "\n";
        if !left.fits(&line) && left != room {
            (page_count, left) = (page_count + 1, room);
        }
        left = left - Size::of(&line);
        if page_count == layout.page_number() {
            body += &line;
        }
        pace.spend(LINE_WORK + 8 * line.len()).await;
    }
    layout.page_index(page_count)?;
    body.pop();
    let body = layout.wrapped(body);
    Ok(Paged { output: layout.finish(&body, page_count), page_count })
}

/// The outline that ends a first page. It is empty if the room is too small for one.
pub fn after_content(
    outline: &Outline,
    pages: &[Range<usize>],
    room: Size,
    format: Format,
) -> String {
    let (total, (things, name)) = (outline.line_count(), nouns(outline));
    let frame = |count: usize, lines: &str| {
        let share = match count < total {
            true => format!(", {count} of {total} {things}; outline=true gives all"),
            false => String::new(),
        };
        let title = notice::line(
            &format!("Outline{share}. `section` takes {name}."),
            Format::Text,
            usize::MAX,
        );
        match format {
            Format::Html => format!("\n\n<!-- {title}{lines}\n-->"),
            Format::Markdown | Format::Text => format!("\n\n{title}{lines}"),
        }
    };
    let lines =
        sample(outline, pages, room - Size::of(&frame(total.saturating_sub(1), "")), format);
    if lines.is_empty() { lines } else { frame(Size::of(&lines).line_ends, &lines) }
}

/// As many levels as fit, and then lines spread evenly over the next. Each follows a line end.
pub fn sample(outline: &Outline, pages: &[Range<usize>], mut room: Size, format: Format) -> String {
    let depths: Vec<usize> = (0..outline.line_count()).map(|place| outline.depth(place)).collect();
    let line = |place: usize| {
        let mut line = format!("\n{}", outline.line(place, pages, MAX_SAMPLED_TITLE_BYTES));
        defuse(&mut line);
        if format == Format::Html { notice::comment_safe(&line) } else { line }
    };
    let mut is_listed = vec![false; depths.len()];
    for depth in 0..MAX_SAMPLED_DEPTH {
        let level: Vec<usize> = (0..depths.len()).filter(|&place| depths[place] == depth).collect();
        let mut count = level.len().min(room.line_ends).min(room.bytes / MIN_LINE_BYTES);
        let chosen = |count: usize| -> Vec<usize> {
            (0..count).map(|nth| level[nth * level.len() / count]).collect()
        };
        loop {
            let size = chosen(count)
                .into_iter()
                .fold(Size::default(), |size, place| size + Size::of(&line(place)));
            if room.holds(size) {
                room = room - size;
                break;
            }
            count = (count - 1).min(count * room.bytes / size.bytes);
        }
        chosen(count).into_iter().for_each(|place| is_listed[place] = true);
        if count < level.len() {
            break;
        }
    }
    (0..depths.len()).filter(|&place| is_listed[place]).map(line).collect()
}
