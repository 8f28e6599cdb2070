//! Writes an outline: its top levels as a result of their own, or a sample beside something else.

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

/// Fewer lines, such as a document's title alone, are no outline. The next level is then shown too,
/// on as many pages as it takes.
const MIN_TOP_LINES: usize = 4;

/// What ", 12 below" adds to a line.
const COUNT_BYTES: usize = 10;

/// No line of an outline is shorter than this.
const MIN_LINE_BYTES: usize = 8;

/// The work of writing one line, for a `Pace`.
const LINE_WORK: usize = 2000;

/// What the lines of an outline are, and what `section` takes from them.
pub fn nouns(outline: &Outline) -> (&'static str, &'static str) {
    match outline {
        Outline::Headings(structure, _) if structure.is_source() => ("definitions", "an anchor"),
        Outline::Headings(..) => ("headings", "an anchor"),
        Outline::Keys(_) => ("keys", "a pointer"),
    }
}

/// The top levels of an outline, which stand for all of it.
pub struct TopLevels {
    /// The place of each line that is shown, and how many hidden lines are below it.
    lines: Vec<(usize, usize)>,
    /// The size that the whole outline would have.
    pub whole_bytes: usize,
}

impl TopLevels {
    /// As many whole levels as fit `max_bytes`. `pages` are those of the content.
    pub async fn of(
        outline: &Outline<'_>,
        pages: &[Range<usize>],
        max_bytes: usize,
        pace: &Pace<'_>,
    ) -> Self {
        let depths: Vec<usize> =
            (0..outline.line_count()).map(|place| outline.depth(place)).collect();
        let mut levels =
            vec![Size::default(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
        for (place, &depth) in depths.iter().enumerate() {
            let line = outline.line(place, pages, MAX_TITLE_BYTES);
            levels[depth] = levels[depth] + Size { bytes: line.len() + 1, line_ends: 1 };
            pace.spend(LINE_WORK).await;
        }
        let (mut shown, mut shown_levels) = (Size::default(), 0);
        for (depth, &level) in levels.iter().enumerate() {
            let counts =
                levels.get(depth + 1).map_or(0, |below| below.line_ends.min(level.line_ends));
            let fits = shown.bytes + level.bytes + counts * COUNT_BYTES <= max_bytes;
            if !fits && shown.line_ends >= MIN_TOP_LINES {
                break;
            }
            (shown, shown_levels) = (shown + level, depth + 1);
        }
        let mut lines: Vec<(usize, usize)> = Vec::new();
        for (place, &depth) in depths.iter().enumerate() {
            match lines.last_mut() {
                Some((_, below)) if depth >= shown_levels => *below += 1,
                _ => lines.push((place, 0)),
            }
        }
        Self { lines, whole_bytes: levels.iter().map(|level| level.bytes).sum() }
    }

    /// How many lines of the outline it shows.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Each line, with the count of what is hidden below it.
    pub fn lines(&self, outline: &Outline, pages: &[Range<usize>]) -> impl Iterator<Item = String> {
        self.lines.iter().map(move |&(place, below)| {
            match (outline.line(place, pages, MAX_TITLE_BYTES), below) {
                (line, 0) => line,
                (line, _) => format!("{line}, {below} below"),
            }
        })
    }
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
            true => format!(", {count} of {total} {things}; outline=true gives more"),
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

/// The lines of as many levels as fit, and then lines spread evenly over the next level. Each line
/// starts with a line end.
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
