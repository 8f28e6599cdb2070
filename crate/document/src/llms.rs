//! Reads `llms.txt` and `llms-full.txt` files. <https://llmstxt.org/>

use super::lines;
use super::markdown::links::destinations;
use super::pace::Pace;
use super::query::words::stems;
use super::section::{Likeness, Spellings, comparison_work};
use super::structure::{Section, Structure};
use super::text::count_words;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::ops::Range;
use url::Url;

const MAX_NEAR_LINKS: usize = 10;
const MAX_SOURCE_LINES: usize = 16;
const MAX_LINK_LINE_BYTES: usize = 1000;
const MAX_LABEL_BYTES: usize = 16;
const MAX_PATH_BYTES: usize = 200;

/// Only this much of the start of a file is examined for faults.
const OPENING_BYTES: usize = 64 << 10;

/// Generators name a page's source in a line this close to its heading.
const SOURCE_LINE_REACH_BYTES: usize = 400;
const SOURCE_LINE_REACH_LINES: usize = 4;

const LOGIN_WALL_MAX_WORDS: u32 = 80;
const LOGIN_PHRASES: [&str; 9] = [
    "log in",
    "login",
    "sign in",
    "sign-in",
    "authentication required",
    "must be logged",
    "unauthorized",
    "access denied",
    "not authorized",
];

/// Returns why a text is not a real file of this kind, if it is not.
pub fn fault(text: &str) -> Option<&'static str> {
    let text = text[..text.floor_char_boundary(OPENING_BYTES)].trim();
    let asks_to_log_in = || {
        let lowered = text.to_ascii_lowercase();
        // A real file has links or sections, and may well be about logging in.
        let has_content = text.contains("](") || text.contains("\n##") || text.contains("```");
        !has_content
            && count_words(text) <= LOGIN_WALL_MAX_WORDS
            && LOGIN_PHRASES.iter().any(|phrase| lowered.contains(phrase))
    };
    let opening = text[..text.floor_char_boundary(20)].to_ascii_lowercase().replace("&lt;", "<");
    let is_markup =
        ["<!doctype", "<html", "<head", "<body"].iter().any(|tag| opening.starts_with(tag));
    if text.is_empty() {
        Some("it is empty")
    } else if is_markup {
        Some("it is HTML")
    } else if text.len() < 2000 && asks_to_log_in() {
        Some("it is a login wall")
    } else {
        None
    }
}

/// Returns the base for relative links, if a `Base URL:` line before the first list states one.
pub fn base_url(text: &str) -> Option<Url> {
    let mut top = text.lines().take_while(|line| !line.starts_with("## ")).take(200);
    let stated =
        top.find_map(|line| line.strip_prefix("Base URL:"))?.trim_matches([' ', '<', '>', '\r']);
    if stated.len() > MAX_LINK_LINE_BYTES {
        return None;
    }
    Url::parse(&format!("{}/", stated.trim_end_matches('/'))).ok()
}

/// Returns a path without what only tells one form of a page from another, so that `a/`, `a.html`,
/// `a/index.html` and `a.md` are the same page.
pub fn page_path(path: &str) -> &str {
    let endings = [".md", ".mdx", ".html", ".htm", "/index", "/"];
    endings.iter().fold(path, |path, ending| path.strip_suffix(ending).unwrap_or(path))
}

/// Returns the reference that a full file gives as the source of the page whose heading starts at
/// `start`. It stands in the first lines below the heading, or in frontmatter above it.
pub fn source_at(text: &str, start: usize) -> Option<&str> {
    let is_filled = |line: &&str| !line.trim().is_empty();
    let after = &text[start..text.floor_char_boundary(start + SOURCE_LINE_REACH_BYTES)];
    let below = after.lines().skip(1).filter(is_filled).take(SOURCE_LINE_REACH_LINES);
    let below = below.take_while(|line| !line.starts_with('#') && !line.starts_with("---"));
    let from = text.ceil_char_boundary(start.saturating_sub(SOURCE_LINE_REACH_BYTES));
    let mut before = text[from..start].lines().rev().filter(is_filled);
    let has_frontmatter = before.next().is_some_and(|line| line.trim() == "---");
    let above = before.take_while(|line| has_frontmatter && line.trim() != "---");
    let mut stated = below.chain(above.take(SOURCE_LINE_REACH_LINES)).filter_map(stated_source);
    stated
        .find(|value| (value.starts_with("http") || value.starts_with('/')) && !value.contains(' '))
}

/// Returns a full file without the line that Starlight writes under each heading, which is the label
/// of the heading's anchor link: `[Section titled “Install”](#install)`.
pub fn without_anchor_labels(text: &str) -> Cow<'_, str> {
    const OPENING: &str = "[Section titled “";
    if !text.contains(OPENING) {
        return text.into();
    }
    let (mut kept, mut follows_label) = (String::with_capacity(text.len()), false);
    for line in text.split_inclusive('\n') {
        let is_label = line.starts_with(OPENING) && line.trim_end().ends_with(')');
        let is_gap = std::mem::replace(&mut follows_label, is_label) && line.trim().is_empty();
        if !is_label && !is_gap {
            kept.push_str(line);
        }
    }
    kept.into()
}

/// Returns the first few lines of a full file that name the page at `url` as their source.
pub fn source_lines(text: &str, url: &Url) -> Vec<Range<usize>> {
    let path = page_path(url.path());
    let is_this_page = |source: &str| {
        source.contains(path) && url.join(source).is_ok_and(|page| page_path(page.path()) == path)
    };
    let names_it = |line: &Range<usize>| {
        line.len() <= MAX_LINK_LINE_BYTES
            && stated_source(&text[line.clone()]).is_some_and(is_this_page)
    };
    lines::ranges(text).filter(names_it).take(MAX_SOURCE_LINES).collect()
}

/// Finds the section of a full file that stands for the page at `url`: the one at any of its
/// `source_lines`, or else the one high heading that is spelled like the end of its path.
pub async fn matching_section(
    structure: &Structure,
    source_lines: &[Range<usize>],
    url: &Url,
    pace: &Pace<'_>,
) -> Option<usize> {
    let path = page_path(url.path());
    if path.is_empty() {
        return None;
    }
    if let Some(section) = source_lines.iter().find_map(|line| heading_near(structure, line)) {
        return Some(section);
    }
    let name = percent_decode_str(path.rsplit('/').next()?).decode_utf8_lossy();
    let (name, mut alike) = (Spellings::of(&name), None);
    for (index, Section { level, title, .. }) in structure.sections.iter().enumerate() {
        if *level <= 2
            && name.matches(title, Likeness::OtherPunctuation)
            && alike.replace(index).is_some()
        {
            return None;
        }
        pace.spend(comparison_work(title.len())).await;
    }
    alike
}

/// Returns the value of a line such as `Source: URL`.
fn stated_source(line: &str) -> Option<&str> {
    let colon = line.bytes().take(MAX_LABEL_BYTES).position(|byte| byte == b':')?;
    let label = line[..colon].trim_matches(|c: char| !c.is_alphanumeric());
    let is_source = ["source", "url"].iter().any(|known| label.eq_ignore_ascii_case(known));
    is_source.then(|| line[colon + 1..].trim_matches([' ', '"', '\'', '<', '>', '*', '\r', '\n']))
}

fn heading_near(structure: &Structure, line: &Range<usize>) -> Option<usize> {
    let near =
        line.start.saturating_sub(SOURCE_LINE_REACH_BYTES)..line.end + SOURCE_LINE_REACH_BYTES;
    structure.sections_in(near).min_by_key(|&index| {
        let section = &structure.sections[index];
        (section.level, section.range.start.abs_diff(line.start))
    })
}

/// Returns the lines of an index whose links share the most words with the path of `url`, best first.
pub fn nearest_links<'a>(index: &'a str, url: &Url) -> Vec<&'a str> {
    let path = percent_decode_str(page_path(url.path())).decode_utf8_lossy();
    let (folders, name) = path.rsplit_once('/').unwrap_or_default();
    let words = |text: &str| stems(&text[..text.floor_char_boundary(MAX_PATH_BYTES)]);
    let wanted = [(words(name), 4), (words(folders), 1)];
    let mut best = Vec::new();
    for range in lines::ranges(index) {
        let line = index[range].trim_end_matches(['\r', '\n']);
        let is_link = line.len() <= MAX_LINK_LINE_BYTES && line.contains("](");
        let Some(link) = is_link.then(|| destinations(line).next()).flatten() else { continue };
        let own = stems(&line.replace(&url[..url::Position::BeforePath], ""));
        let shared = wanted
            .iter()
            .map(|(words, weight)| weight * words.iter().filter(|word| own.contains(word)).count());
        let is_same_page = page_path(&line[link]).ends_with(&*path);
        let score = shared.sum::<usize>() + 100 * usize::from(is_same_page);
        if score > 0 {
            best.insert(best.partition_point(|&(other, _)| other >= score), (score, line));
            best.truncate(MAX_NEAR_LINKS);
        }
    }
    best.into_iter().map(|(_, line)| line).collect()
}
