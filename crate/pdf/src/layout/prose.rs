//! Joins lines into paragraphs, items and headings.

use super::flow::Document;
use crate::block::{Content, Heading, HeadingSource, Look, PageBlock, Paragraph, Title};
use crate::body::BodyText;
use crate::inline::{Phrase, WIDE_GAP, direction};
use crate::line::{Line, has_leader};
use crate::lists::{self, Marker};
use smartfetch_document::write::Context;

const MAX_TITLE_LINES: usize = 3;
const MAX_TITLE_CHARACTERS: usize = 200;
const MAX_LIST_DEPTH: usize = 6;

/// The least shift of a line that counts as an indent, in font sizes.
const MIN_INDENT: f32 = 0.7;

const SENTENCE_ENDS: [char; 7] = ['.', '?', '!', ':', ';', '。', '”'];

/// Where the full lines of a column end. A few may run over.
pub fn right_edge(lines: &[Line]) -> f32 {
    let mut ends: Vec<f32> = lines.iter().map(|line| line.right).collect();
    ends.sort_by(f32::total_cmp);
    ends.get(ends.len().saturating_sub(1 + ends.len() / 12)).copied().unwrap_or(0.0)
}

/// Whether both lines are stretched to the edge, as the lines within a justified paragraph are.
pub fn is_justified(above: &Line, line: &Line, edge: f32, body: &BodyText) -> bool {
    above.step_to(line) <= body.longest_step(line.size)
        && (above.right - edge).abs() < 1.0
        && (line.right - edge).abs() < 1.0
        && !above.ends_with(&[':', '.'])
}

pub fn add_blocks(lines: &[Line], edge: f32, document: &Document, blocks: &mut Vec<PageBlock>) {
    let markers: Vec<Option<Marker>> = lines.iter().map(lists::marker).collect();
    let dashes = markers.iter().filter(|marker| matches!(marker, Some(Marker::Dash(_)))).count();
    // Where the markers of the open lists are.
    let mut open: Vec<f32> = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        let marker = markers[start]
            .clone()
            .filter(|marker| dashes > 1 || !matches!(marker, Marker::Dash(_)));
        let is_break = |&at: &usize| {
            starts_block(&lines[start..=at], marker.is_some(), markers[at].as_ref(), edge, document)
        };
        let end = (start + 1..lines.len()).find(is_break).unwrap_or(lines.len());
        let (own, first) = (&lines[start..end], &lines[start]);
        let tagged_level = document.tags.of(first.pieces[0].element).heading_level;
        let given = first.heading_level.map(|level| (level, HeadingSource::Bookmark));
        let content = match (
            given.or(tagged_level.map(|level| (level, HeadingSource::Tag))),
            title(own, document),
        ) {
            (Some((level, source)), Some(title)) => {
                Content::Heading(Heading { title, level, source })
            }
            (_, title) => {
                let is_bulleted = matches!(marker, Some(Marker::Bullet(_) | Marker::Dash(_)));
                let is_term = first.size < 1.05 * document.body.size
                    && !first.starts_with(|c| c.is_ascii_digit())
                    && is_defined(&lines[end - 1..]);
                let title = if is_bulleted || is_term || !is_set_apart(own) { None } else { title };
                let (text, list_depth) = write(own, marker, &mut open, edge, document);
                Content::Paragraph(Paragraph { text, list_depth, title })
            }
        };
        if !matches!(&content, Content::Paragraph(item) if item.list_depth > 0 && item.title.as_ref().is_none_or(|title| !title.look.is_bold))
        {
            open.clear();
        }
        blocks.push(PageBlock { baseline: first.baseline, content });
        start = end;
    }
}

/// Whether the last of these lines is no part of the block that the others make.
fn starts_block(
    lines: &[Line],
    is_item: bool,
    marker: Option<&Marker>,
    edge: f32,
    document: &Document,
) -> bool {
    let [.., above, line] = lines else { return false };
    let step = above.step_to(line);
    let (upper, lower) =
        (document.tags.of(above.pieces[0].element), document.tags.of(line.pieces[0].element));
    if above.heading_level != line.heading_level || upper.heading_level != lower.heading_level {
        return true;
    } else if line.heading_level.is_some() {
        return step > 1.7
            || lines.len() > MAX_TITLE_LINES
            || (line.starts_with(|c| c.is_ascii_digit())
                && above.starts_with(|c| c.is_ascii_digit()));
    }
    let (is_full, has_ended) = (above.is_full(line, edge), above.ends_with(&SENTENCE_ENDS));
    let goes_on = is_full && !has_ended;
    if upper.block != 0 && lower.block != 0 && marker.is_none() {
        // Some writers tag each line as a paragraph, or a whole page.
        if upper.block != lower.block && !(goes_on && line.starts_with(char::is_lowercase)) {
            return true;
        }
    }
    let has_scripts = [above, line]
        .iter()
        .any(|line| line.pieces.iter().any(|piece| piece.baseline != line.baseline));
    let slack =
        if goes_on && (has_scripts || line.starts_with(char::is_lowercase)) { 1.2 } else { 1.0 };
    let is_mostly_code = |line: &Line| line.share(|piece| piece.font.is_fixed) > 0.9;
    let is_resized = (line.size / above.size - 1.0).abs()
        > if is_mostly_code(above) || is_mostly_code(line) { 0.22 } else { 0.07 };
    let is_reweighted = above.is_bold() != line.is_bold()
        && if above.is_bold() {
            !is_full || (lines.len() <= 3 && !line.starts_with(char::is_lowercase))
        } else {
            !goes_on
        };
    if step > slack * document.body.longest_step(line.size)
        || is_resized
        || (is_reweighted && !(is_mostly_code(line) && is_full))
    {
        return true;
    }
    let indent = (line.left - above.left) / line.size;
    match marker {
        Some(Marker::Bullet(_)) => true,
        Some(_)
            if !goes_on
                || (is_item && line.left < lines[0].left + line.size)
                || indent < -MIN_INDENT && lines.len() > 2 =>
        {
            true
        }
        _ if direction::starts_at_right(line.pieces.iter()) => false,
        _ if indent > MIN_INDENT => {
            has_ended
                && !(lines.len() == 2 && (is_item || is_full && above.right > edge - above.size))
        }
        _ => {
            indent < -MIN_INDENT
                && (lines.len() > 2 || is_item)
                && (has_ended || !is_full)
                && !is_centered(above, line)
        }
    }
}

fn is_centered(above: &Line, line: &Line) -> bool {
    (above.area().center().0 - line.area().center().0).abs() < 0.3 * line.size
}

/// Whether the text after the first line hangs from it, as a definition does from its term.
fn is_defined(lines: &[Line]) -> bool {
    let [term, next, rest @ ..] = lines else { return false };
    let hangs = |line: &Line| line.left > term.left + term.size;
    term.step_to(next) < 1.35
        && hangs(next)
        && rest.first().is_none_or(|after| hangs(after) || next.step_to(after) > 1.4)
}

/// Whether the lines could be a heading, which has no wide gap but for one after its number.
fn is_set_apart(lines: &[Line]) -> bool {
    let is_even = |line: &Line| match &line.split(WIDE_GAP)[..] {
        [_] => true,
        [number, _] => {
            line.part(number.clone()).characters() < 12
                && line.pieces[line.pieces.len() - 1].text.contains(char::is_alphabetic)
                && line
                    .part(number.clone())
                    .text()
                    .contains(|c: char| c.is_ascii_digit() || c == '.')
        }
        _ => false,
    };
    lines.iter().all(|line| is_even(line) && !line.pieces.iter().any(|piece| piece.is_field))
}

fn title(lines: &[Line], document: &Document) -> Option<Title> {
    if lines.len() > MAX_TITLE_LINES
        || lines.iter().map(Line::characters).sum::<usize>() > MAX_TITLE_CHARACTERS
    {
        return None;
    }
    let phrase = Phrase::wrapped(lines, &document.body.vocabulary);
    let plain = phrase.plain().replace("   ", " ");
    let look = Look {
        half_points: (lines[0].size * 2.0).round() as u16,
        is_bold: lines.iter().all(Line::is_bold),
        is_capitals: plain.matches(char::is_uppercase).count()
            > 5 + 5 * plain.matches(char::is_lowercase).count(),
        is_upright: lines[0].share(|piece| piece.font.is_italic) < 0.7,
    };
    Some(Title { text: phrase.write(document.format, Context::Heading), plain, look })
}

/// Writes a paragraph or an item, and says how many lists it is in. `open` has the left edges of
/// the markers of the open lists.
fn write(
    lines: &[Line],
    marker: Option<Marker>,
    open: &mut Vec<f32>,
    edge: f32,
    document: &Document,
) -> (String, usize) {
    let (mut phrase, own_edge) =
        (Phrase::wrapped(&lines[..1], &document.body.vocabulary), right_edge(lines));
    let own_left = lines.iter().map(|line| line.left).fold(f32::MAX, f32::min);
    for pair in lines.windows(2) {
        let (above, line) = (&pair[0], &pair[1]);
        let is_tabbed = |line: &Line| {
            has_leader(line) || line.split(WIDE_GAP).iter().skip(1).any(|part| part.start > 1)
        };
        let is_split = above.ends_with(&['-', '\u{ad}', '\u{2010}']) && above.characters() > 1;
        let is_full = if direction::starts_at_right(above.pieces.iter()) {
            above.left < own_left + 5.0 * above.size
        } else {
            above.is_full(line, own_edge)
        };
        let is_sentence = above.characters() > 25
            && (line.starts_with(|c| c.is_alphabetic() && !c.is_uppercase())
                || above.is_full(line, edge - 3.0 * above.size));
        if !has_leader(above) && (is_split || (is_full && is_sentence && !is_tabbed(above))) {
            phrase.wrap(line, &document.body.vocabulary);
        } else {
            phrase.break_line(line);
        }
    }
    let (bytes, sign) = match marker {
        Some(Marker::Bullet(sign) | Marker::Dash(sign)) => (sign.len_utf8(), "-".to_owned()),
        Some(Marker::Number(number)) => (number.len(), number),
        Some(Marker::Label) | None => {
            return (phrase.write(document.format, Context::Paragraph), 0);
        }
    };
    phrase.remove_first_word(bytes);
    let left = if direction::starts_at_right(lines[0].pieces.iter()) {
        -lines[0].right
    } else {
        lines[0].left
    };
    open.retain(|outer| *outer < left - MIN_INDENT * lines[0].size);
    open.truncate(MAX_LIST_DEPTH - 1);
    open.push(left);
    let text = phrase.write(document.format, Context::Paragraph);
    (format!("{}{sign} {text}", "   ".repeat(open.len() - 1)), open.len())
}
