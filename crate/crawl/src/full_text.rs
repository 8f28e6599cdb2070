//! Finds the page that a part of an `llms-full.txt` was made from.

use crate::scope::MAX_URL_BYTES;
use smartfetch_document::Document;
use url::Url;

/// Generators name a page's source in a line this close to its heading.
const REACH_BYTES: usize = 400;

/// How many lines of text may lie between the two.
const REACH_LINES: usize = 4;

/// The section that holds this one and names its source, with that URL.
pub fn source_of(document: Document, section: usize, file: &Url) -> Option<(usize, Url)> {
    let Document { text, structure, .. } = document;
    let stated = |line: &str| {
        let (label, value) = line.split_once(':')?;
        let label = label.trim_matches(|c: char| !c.is_alphanumeric());
        let value = value.trim_matches([' ', '"', '\'', '<', '>', '*', '\r']);
        let is_source = ["source", "url"].iter().any(|known| label.eq_ignore_ascii_case(known));
        let is_address =
            (value.starts_with("http") || value.starts_with('/')) && !value.contains(' ');
        if is_source && is_address && value.len() <= MAX_URL_BYTES {
            file.join(value).ok()
        } else {
            None
        }
    };
    let is_filled = |line: &&str| !line.trim().is_empty();
    structure.lineage(Some(section)).take(8).find_map(|index| {
        let start = structure.sections[index].range.start;
        let after = text[start..text.floor_char_boundary(start + REACH_BYTES)].lines().skip(1);
        let after = after.filter(is_filled).take(REACH_LINES);
        let mut below = after.take_while(|line| !line.starts_with('#') && !line.starts_with("---"));
        // Above the heading, it is in frontmatter.
        let mut before = text[text.ceil_char_boundary(start.saturating_sub(REACH_BYTES))..start]
            .lines()
            .rev()
            .filter(is_filled);
        let has_frontmatter = before.next().is_some_and(|line| line.trim() == "---");
        let mut above =
            before.take_while(|line| has_frontmatter && line.trim() != "---").take(REACH_LINES);
        Some((index, below.find_map(stated).or_else(|| above.find_map(stated))?))
    })
}
