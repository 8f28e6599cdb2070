//! Finds the sections of an RFC or an Internet-Draft in plain text.
//! <https://www.rfc-editor.org/rfc/rfc7322#section-4>

use crate::lines;
use crate::structure::{Structure, StructureBuilder};
use crate::text::collapse_whitespace;

const HEADER_BYTES: usize = 3000;
const MAX_LINE_BYTES: usize = 100;

/// How the headings start that have no number and follow those that have one.
const BACK_MATTER: [&str; 10] = [
    "acknowledg",
    "author",
    "editor",
    "contributors",
    "index",
    "references",
    "security considerations",
    "full copyright",
    "intellectual property",
    "appendi",
];

/// The sections of an RFC, or `None` if the text does not start like one.
pub fn scan(text: &str) -> Option<Structure> {
    let header = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let labels = ["request for comments:", "rfc:", "internet-draft", "internet draft"];
    let has_label = header.to_ascii_lowercase().lines().any(|line| {
        let after = labels.iter().find_map(|label| line.strip_prefix(label));
        after.is_some_and(|rest| rest.contains("  ") || rest.len() < 8)
    });
    if !has_label {
        return None;
    }
    let (mut builder, mut last) = (StructureBuilder::default(), Vec::new());
    let (mut follows_blank, mut follows_footer) = (false, false);
    for range in lines::ranges(text) {
        let line = text[range.clone()].trim_ascii_end();
        let starts_block = std::mem::replace(&mut follows_blank, line.is_empty());
        if line.is_empty() {
            continue;
        }
        let is_footer = line.ends_with(']') && line.contains("[Page ");
        let is_header = std::mem::replace(&mut follows_footer, is_footer)
            && line.contains("  ")
            && (line.starts_with("RFC") || line.starts_with("Internet"));
        if !starts_block || is_footer || is_header || line.len() > MAX_LINE_BYTES {
            continue;
        }
        let start = range.start;
        let ahead = &text[start..text.floor_char_boundary(start + 6 * MAX_LINE_BYTES)];
        let block: Vec<&str> =
            ahead.lines().take_while(|line| !line.trim_ascii().is_empty()).collect();
        if let Some((number, places)) = numbered(&block, &last) {
            let kind = if number.starts_with(char::is_alphabetic) { "appendix" } else { "section" };
            let title = if is_wrapped_title(&block) { block.join(" ") } else { line.into() };
            builder.anchor(start..start + 1, &format!("{kind}-{number}"));
            builder.heading(start, places.len().min(6) as u8, &collapse_whitespace(&title));
            last = places;
        } else if is_unnumbered_heading(&block, ahead) && (last.is_empty() || is_back_matter(line))
        {
            builder.heading(start, 1, line);
        }
    }
    Some(builder.finish(text.len()))
}

/// Whether a line ends with a page number, as an entry in the table of contents does.
fn has_page_number(line: &str) -> bool {
    let before = line.trim_end_matches(|c: char| c.is_ascii_digit());
    before.len() < line.len() && ["  ", "..", ". . ", ".. "].iter().any(|gap| before.ends_with(gap))
}

fn is_wrapped_title(block: &[&str]) -> bool {
    matches!(block, [first, second] if first.len() > 50 && !second.trim_end().ends_with(['.', ':']))
}

fn is_back_matter(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    BACK_MATTER.iter().any(|start| line.starts_with(start))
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
    let is_marked = appendix.is_some()
        || (title.contains(char::is_alphabetic) && (places[0] < 1000 || written.len() > 1));
    let shared = places.iter().zip(last).take_while(|(own, other)| own == other).count();
    let step = places.get(shared)?.checked_sub(last.get(shared).copied().unwrap_or(0));
    let is_heading = if block[0].starts_with(' ') {
        // Lists are indented too, and so are the headings of early RFCs.
        let is_next = step == Some(1) && places[shared + 1..].iter().all(|&place| place <= 1);
        let is_capitals = !title.contains(char::is_lowercase) && title.contains(char::is_uppercase);
        is_next && block.len() <= 2 && (places.len() > 1 || is_capitals) && !is_list(block)
    } else {
        let is_near = step.is_some_and(|step| step <= 3) || places[shared] == 1000;
        let stands_out = places.len() > 1 && block.len() == 1 && !title.ends_with('.');
        (is_near || stands_out || appendix.is_some()) && !is_list(block)
    };
    (is_marked && is_heading).then_some((number, places))
}

/// Whether the next line is numbered too, as in a table of contents.
fn is_list(block: &[&str]) -> bool {
    block.get(1).and_then(|next| next.split_ascii_whitespace().next()).is_some_and(|word| {
        word.contains('.') && word.chars().all(|c| c == '.' || c.is_ascii_digit())
    }) || block.iter().take(2).any(|line| has_page_number(line.trim_ascii_end()))
}

/// Whether a block is a heading such as "Abstract", which stands alone at the margin above indented
/// text.
fn is_unnumbered_heading(block: &[&str], ahead: &str) -> bool {
    let next = ahead.lines().skip(1).find(|line| !line.trim_ascii().is_empty());
    matches!(block, [line] if line.starts_with(char::is_uppercase)
        && !line.trim_ascii_end().ends_with(['.', ':', ',', ';'])
        && !line.contains("   ")
        && !line.contains(['=', '{', '|']))
        && next.is_some_and(|line| line.starts_with(' '))
}
