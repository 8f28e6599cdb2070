//! Finds the next part of an article that is split over pages. A manual's next chapter is not one,
//! though it has `rel="next"` too.

use super::metadata::{MAX_LINK_BYTES, is_web};
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use url::{Position, Url};

/// The most links that are resolved and compared.
const MAX_CANDIDATES: usize = 200;

/// What may stand before a page's number in its address.
const PAGE_WORDS: [&str; 9] =
    ["page", "p", "pg", "paged", "pagenum", "pageno", "part", "seite", "pagina"];

struct Candidate {
    link: NodeId,
    url: Url,
    is_called_next: bool,
    number: Option<u32>,
}

/// Finds the link to the next part, and returns it with its address.
pub fn find(page: &Page) -> Option<(NodeId, Url)> {
    let links = (0..page.tree.len()).filter(|&id| matches!(page.tree.tag(id), Tag::A | Tag::Link));
    let candidates: Vec<Candidate> =
        links.filter_map(|link| candidate(page, link)).take(MAX_CANDIDATES).collect();
    let is_next = |candidate: &&Candidate| match number_after(&page.url, &candidate.url) {
        Some((number, is_called_page)) => {
            candidate.number == Some(number) || (candidate.is_called_next && is_called_page)
        }
        // Its parts have names, and a row of numbers links to them.
        None => {
            candidate.is_called_next
                && candidates
                    .iter()
                    .any(|other| other.number.is_some() && other.url == candidate.url)
        }
    };
    candidates.iter().rfind(is_next).map(|candidate| (candidate.link, candidate.url.clone()))
}

fn candidate(page: &Page, link: NodeId) -> Option<Candidate> {
    let tree = &page.tree;
    let is_short = page.measures.words(link) <= 3;
    let first_text = || tree.subtree(link).take(6).find(|&node| tree.has_text(node));
    let text = is_short.then(first_text).flatten().map_or("", |node| tree.text(node).trim());
    let says_next =
        |text: &str| text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("next"));
    let is_called_next = says_next(text)
        || tree.attr(link, Attr::AriaLabel).is_some_and(says_next)
        || tree.attr(link, Attr::Rel).is_some_and(|rel| rel.split(' ').any(says_next));
    let number = text.strip_prefix("Page ").unwrap_or(text).parse().ok();
    if !is_called_next && number.is_none() {
        return None;
    }
    let href = tree
        .attr(link, Attr::Href)
        .filter(|href| href.len() <= MAX_LINK_BYTES && !href.starts_with('#'))?;
    let url = page.base.join(href).ok().filter(is_web)?;
    let is_elsewhere = url[Position::BeforePath..Position::AfterQuery]
        != page.url[Position::BeforePath..Position::AfterQuery];
    (is_elsewhere && url.host_str() == page.url.host_str()).then_some(Candidate {
        link,
        url,
        is_called_next,
        number,
    })
}

/// The number in `next`, if that is `own` with a number raised by one or with a 2 added. And whether
/// the address shows it to be a page's number, and not that of a chapter or a ticket.
fn number_after(own: &Url, next: &Url) -> Option<(u32, bool)> {
    let parts = |url: &Url| -> Vec<String> {
        let address = url[Position::BeforePath..Position::AfterQuery].replace("page", "/page/");
        let parts = address.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
        parts.map(str::to_ascii_lowercase).collect()
    };
    let (own, next) = (parts(own), parts(next));
    let shared = own.iter().zip(&next).take_while(|(own, next)| own == next).count();
    let (own_rest, next_rest) = (&own[shared..], &next[shared..]);
    let is_page_word = |word: &String| PAGE_WORDS.contains(&word.as_str());
    let added = next_rest.strip_suffix(own_rest).unwrap_or(&[]);
    match (own_rest, next_rest) {
        _ if added == ["2"] || added == ["p2"] => Some((2, true)),
        _ if matches!(added, [word, number] if is_page_word(word) && number == "2") => {
            Some((2, true))
        }
        ([old, own_end @ ..], [new, next_end @ ..]) if own_end == next_end => {
            let number = new.parse().ok().filter(|&new| {
                old.parse::<u32>().ok().and_then(|old| old.checked_add(1)) == Some(new)
            })?;
            Some((number, own[..shared].last().is_some_and(is_page_word)))
        }
        _ => None,
    }
}
