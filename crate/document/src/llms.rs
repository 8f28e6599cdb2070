//! Reads `llms.txt` and `llms-full.txt` files. <https://llmstxt.org/>

use super::Document;
use super::markdown::links::destinations;
use super::query::words::stems;
use super::section::{Likeness, Part, is_like};
use super::structure::Section;
use super::text::count_words;
use std::cmp::Reverse;
use url::Url;

const MAX_NEAR_LINKS: usize = 10;
const MAX_LINK_LINE_BYTES: usize = 1000;

/// Generators name a page's source in a line this close to its heading.
const SOURCE_LINE_REACH_BYTES: usize = 400;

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

/// Why a text is not a real file of this kind.
pub fn fault(text: &str) -> Option<&'static str> {
    let text = text.trim();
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

/// What relative links are resolved against: a `Base URL:` line before the first list, if any.
pub fn base_url(text: &str) -> Option<Url> {
    let mut top = text.lines().take_while(|line| !line.starts_with("## ")).take(200);
    let stated =
        top.find_map(|line| line.strip_prefix("Base URL:"))?.trim_matches([' ', '<', '>', '\r']);
    if stated.len() > MAX_LINK_LINE_BYTES {
        return None;
    }
    Url::parse(&format!("{}/", stated.trim_end_matches('/'))).ok()
}

/// A path without what only tells one form of a page from another.
fn page_path(path: &str) -> &str {
    let endings = [".md", ".mdx", ".html", ".htm", "index", "/"];
    endings.iter().fold(path, |path, ending| path.strip_suffix(ending).unwrap_or(path))
}

/// The part of a full file that stands for the page at `url`: the one that names it as its
/// source, or else the one high heading that is spelled like the end of its path.
pub fn matching_section(document: Document, url: &Url) -> Option<Part> {
    let Document { text, structure, .. } = document;
    let path = Some(page_path(url.path())).filter(|path| !path.is_empty())?;
    let names_page = |line: &str| {
        let Some((label, value)) = line.split_once(": ") else { return false };
        let address = url.join(value.trim_matches([' ', '"', '\'', '<', '>', '*', '\r']));
        ["source", "url"].iter().any(|known| is_like(label, known, Likeness::OtherPunctuation))
            && address.is_ok_and(|address| page_path(address.path()) == path)
    };
    let sourced = memchr::memmem::find_iter(text.as_bytes(), path).take(10_000).find_map(|at| {
        let near = text.ceil_char_boundary(at.saturating_sub(SOURCE_LINE_REACH_BYTES));
        let start = text[near..at].rfind('\n').map_or(near, |end| near + end + 1);
        let line =
            text[start..text.floor_char_boundary(at + MAX_LINK_LINE_BYTES)].lines().next()?;
        let nearby = structure.sections_in(near..at + SOURCE_LINE_REACH_BYTES);
        let distance = |&index: &usize| {
            let section = &structure.sections[index];
            (section.level, section.range.start.abs_diff(start))
        };
        nearby.filter(|_| line.contains(path)).min_by_key(distance).filter(|_| names_page(line))
    });
    let titled = || {
        let name =
            percent_encoding::percent_decode_str(path.rsplit('/').next()?).decode_utf8_lossy();
        let mut alike = (0..structure.sections.len()).filter(|&index| {
            let Section { level, title, .. } = &structure.sections[index];
            *level <= 2 && is_like(title, &name, Likeness::OtherPunctuation)
        });
        alike.next().filter(|_| alike.next().is_none())
    };
    let index = sourced.or_else(titled)?;
    let range = structure.sections[index].range.clone();
    Some(Part { range, section: Some(index), likeness: Likeness::Exact, rivals: Vec::new() })
}

/// The lines of an index whose links share the most words with the path of `url`, best first.
pub fn nearest_links<'a>(index: &'a str, url: &Url) -> Vec<&'a str> {
    let path = percent_encoding::percent_decode_str(page_path(url.path())).decode_utf8_lossy();
    let (folders, name) = path.rsplit_once('/').unwrap_or_default();
    let wanted = [(stems(name), 4), (stems(folders), 1)];
    let mut best = Vec::new();
    let links =
        index.lines().filter(|line| line.len() <= MAX_LINK_LINE_BYTES && line.contains("]("));
    for line in links.take(20_000) {
        let Some(link) = destinations(line).next() else { continue };
        let target = &line[link];
        let own = stems(&line.replace(&url[..url::Position::BeforePath], ""));
        let shared = wanted
            .iter()
            .map(|(words, weight)| weight * words.iter().filter(|word| own.contains(word)).count());
        let is_same_page = page_path(target).ends_with(&*path);
        let score = shared.sum::<usize>() + 100 * usize::from(is_same_page);
        if score > 0 {
            best.push((score, line));
        }
    }
    best.sort_by_key(|&(score, _)| Reverse(score));
    best.iter().take(MAX_NEAR_LINKS).map(|&(_, line)| line).collect()
}
