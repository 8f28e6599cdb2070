//! Finds the sections of an RFC or an Internet-Draft in plain text.
//! <https://www.rfc-editor.org/rfc/rfc7322#section-4>

use crate::lines;
use crate::structure::{Structure, StructureBuilder};
use crate::text::collapse_whitespace;

const HEADER_BYTES: usize = 3000;
const MAX_LINE_BYTES: usize = 100;
const MAX_TITLE_LINES: usize = 3;

/// `None` if the text does not start like one.
pub fn scan(text: &str) -> Option<Structure> {
    let header = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let labels = ["request for comments", "rfc:", "internet-draft", "internet draft"];
    let has_label = header.to_ascii_lowercase().lines().any(|line| {
        line.contains("   ") && labels.iter().any(|label| line.trim_start().starts_with(label))
            || line.trim_end().starts_with("request for comments:")
            || line.starts_with("rfc:  ")
    });
    if !has_label {
        return None;
    }
    let (mut builder, mut last) = (StructureBuilder::default(), Vec::new());
    let mut follows_blank = false;
    for range in lines::ranges(text) {
        let line = text[range.clone()].trim_ascii_end();
        let starts_block = std::mem::replace(&mut follows_blank, line.is_empty());
        if !starts_block || line.is_empty() || line.len() > MAX_LINE_BYTES || is_furniture(line) {
            continue;
        }
        let start = range.start;
        let ahead = &text[start..text.floor_char_boundary(start + 6 * MAX_LINE_BYTES)];
        let block: Vec<&str> = ahead.lines().take_while(|it| !it.trim_ascii().is_empty()).collect();
        if let Some((number, places)) = numbered(&block, &last) {
            let kind = if number.starts_with(char::is_alphabetic) { "appendix" } else { "section" };
            let title = if block.len() <= MAX_TITLE_LINES { block.join(" ") } else { line.into() };
            builder.anchor(start..start + 1, &format!("{kind}-{number}"));
            builder.heading(start, places.len().min(6) as u8, &collapse_whitespace(&title));
            last = places;
        } else if is_unnumbered_heading(&block, ahead) {
            builder.heading(start, 1, line);
        }
    }
    Some(builder.finish(text.len()))
}

/// The header or footer of a page, or an entry in the table of contents.
fn is_furniture(line: &str) -> bool {
    let before_number = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_page_number = before_number.len() < line.len()
        && ["  ", "..", ". . ", ".. "].iter().any(|gap| before_number.ends_with(gap));
    has_page_number || line.contains("[Page ") || line.contains("       ") && !line.starts_with(' ')
}

/// The number that starts a heading, and its parts. Appendices count on from 1,000.
fn numbered<'a>(block: &[&'a str], last: &[u32]) -> Option<(&'a str, Vec<u32>)> {
    let line = block.first()?.trim_ascii();
    let appendix = line.strip_prefix("Appendix ").or_else(|| line.strip_prefix("APPENDIX "));
    let rest = appendix.unwrap_or(line).trim_start();
    let (written, title) = rest.split_once(' ').unwrap_or((rest, ""));
    let number = written.trim_end_matches(['.', ':']);
    let place = |part: &str| match part.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(1000 + u32::from(letter - b'A')),
        _ => part.parse::<u8>().ok().map(u32::from),
    };
    let mut places: Vec<u32> = number.split('.').map(place).collect::<Option<_>>()?;
    if places.len() == 2 && places[1] == 0 {
        places.pop();
    }
    let is_marked =
        appendix.is_some() || (!title.is_empty() && (places[0] < 1000 || written.len() > 1));
    let shared = places.iter().zip(last).take_while(|(own, other)| own == other).count();
    let step = places.get(shared)?.checked_sub(last.get(shared).copied().unwrap_or(0));
    let is_heading = if block[0].starts_with(' ') {
        // Lists are indented too, and so are the headings of early RFCs.
        let is_next = step == Some(1) && places[shared + 1..].iter().all(|&it| it <= 1);
        let is_capitals = !title.contains(char::is_lowercase) && title.contains(char::is_uppercase);
        is_next && block.len() <= 2 && (places.len() > 1 || is_capitals) && !is_list(block)
    } else {
        let is_near = step.is_some_and(|step| step <= 10) || places[shared] == 1000;
        (is_near || appendix.is_some()) && !is_list(block)
    };
    (is_marked && is_heading).then_some((number, places))
}

/// Whether the next line is numbered too, as in a table of contents.
fn is_list(block: &[&str]) -> bool {
    block.get(1).and_then(|next| next.split_ascii_whitespace().next()).is_some_and(|word| {
        word.contains('.') && word.chars().all(|c| c == '.' || c.is_ascii_digit())
    }) || block.iter().take(2).any(|line| is_furniture(line.trim_ascii_end()))
}

/// Such as "Abstract": alone at the margin, above indented text.
fn is_unnumbered_heading(block: &[&str], ahead: &str) -> bool {
    let next = ahead.lines().skip(1).find(|line| !line.trim_ascii().is_empty());
    matches!(block, [line] if line.starts_with(char::is_uppercase)
        && !line.trim_ascii_end().ends_with(['.', ':', ',', ';'])
        && !line.contains(['=', '{', '|']))
        && next.is_some_and(|line| line.starts_with(' '))
}
