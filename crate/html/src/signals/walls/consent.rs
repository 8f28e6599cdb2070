//! Recognises a page that holds nothing but a request for consent. The signs are in its markup and
//! its address, which stay the same whatever language the page is in.

use super::short_page::{ShortPage, has_any_in_any_case};
use crate::Page;
use crate::analyze::blocks::Block;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::vocabulary::Hints;

/// The request is the smallest element around a button that has this many more words.
const MIN_REQUEST_WORDS: u32 = 10;

/// No one sign is enough, since a short page about cookies may have any of them.
const MIN_SIGNS: usize = 3;

/// With more links outside the request, the page is one of the site's own.
const MAX_LINKS: usize = 20;

/// How many of a page's controls are looked at.
const MAX_CHOICES: usize = 16;

/// Parts of the addresses, ids and classes that developers give to such a request.
const SUBJECT_NAMES: [&str; 5] = ["consent", "gdpr", "cookiewall", "cookie-wall", "privacy-gate"];

/// Parts of the names and values that developers give to its buttons.
const ANSWER_NAMES: [&str; 6] = ["accept", "agree", "reject", "decline", "deny", "consent"];

/// Most languages borrow the English word. These are it, and the stems of those that do not.
const COOKIE_WORDS: [&str; 14] = [
    "cookie",
    "куки",
    "クッキー",
    "쿠키",
    "คุกกี้",
    "eväste",
    "çerez",
    "ciasteczk",
    "süti",
    "kakor",
    "informasjonskaps",
    "kolačić",
    "slapuk",
    "تعريف الارتباط",
];

/// Whether the page has a button at all, which is quicker to learn than the rest.
pub fn offers_choice(page: &Page) -> bool {
    choices(page).next().is_some()
}

/// A shell that shows a banner while it loads is no wall, so there the request has to be a form or
/// have an address of its own.
pub fn is_consent_wall(short: &ShortPage, is_shell: bool) -> bool {
    let (page, tree) = (short.page, &short.page.tree);
    let address = [page.url.host_str().unwrap_or(""), page.url.path()].concat();
    let has_own_address = has_any_in_any_case(&address, &SUBJECT_NAMES);
    // A page that the reader was sent to for this needs no other sign, however it is laid out.
    if has_own_address
        && leads_back(short)
        && offers_choice(page)
        && short.fields().next().is_none()
    {
        return true;
    }
    let mut requests = choices(page).filter_map(|choice| request_around(page, choice));
    let Some(request) = requests.find(|&request| is_all_of_page(page, request)) else {
        return false;
    };
    let choices: Vec<NodeId> =
        choices(page).filter(|choice| tree.subtree(request).contains(choice)).collect();
    let form_of = |id| tree.lineage(id).find(|&node| tree.tag(node) == Tag::Form);
    let is_form = choices.iter().any(|&choice| form_of(choice).is_some());
    let is_named = |id, parts: &[&str]| {
        let names = [Attr::Id, Attr::Class, Attr::Name, Attr::Value, Attr::Action, Attr::Href];
        names
            .iter()
            .filter_map(|&name| tree.attr(id, name))
            .any(|name| has_any_in_any_case(name, parts))
    };
    let has_subject_name = choices.iter().any(|&choice| {
        tree.lineage(choice)
            .any(|id| page.has_hint(id, Hints::COOKIE) || is_named(id, &SUBJECT_NAMES))
    });
    let mentions_cookies =
        short.paragraphs.iter().any(|text| has_any_in_any_case(text, &COOKIE_WORDS));
    let has_answer_name = choices.iter().any(|&choice| is_named(choice, &ANSWER_NAMES));
    let signs = [
        has_own_address,
        has_subject_name,
        mentions_cookies,
        has_answer_name,
        choices.len() >= 2 && (is_form || has_subject_name),
        form_of(request).is_some(),
        leads_back(short),
    ];
    signs.iter().filter(|&&sign| sign).count() >= MIN_SIGNS
        && (!is_shell || is_form || has_own_address)
        && short.fields().next().is_none()
}

/// The visible buttons, and the links that are set as buttons.
fn choices(page: &Page) -> impl Iterator<Item = NodeId> {
    let tree = &page.tree;
    let is_choice = move |&id: &NodeId| match tree.tag(id) {
        Tag::Button => true,
        Tag::Input => ["submit", "button"].iter().any(|kind| tree.attr_is(id, Attr::Type, kind)),
        Tag::A => page.has_hint(id, Hints::CONTROL),
        _ => false,
    };
    page.visible(0..tree.len()).filter(is_choice).take(MAX_CHOICES)
}

/// The text that a button answers, with the button.
fn request_around(page: &Page, choice: NodeId) -> Option<NodeId> {
    let (tree, measures) = (&page.tree, &page.measures);
    let has_text = |&id: &NodeId| measures.words(id) >= measures.words(choice) + MIN_REQUEST_WORDS;
    let smallest = tree.lineage(choice).find(has_text)?;
    // A request of several parts is held together by its form or by its name.
    let is_whole = |&id: &NodeId| {
        tree.tag(id) == Tag::Form || (page.has_hint(id, Hints::COOKIE) && tree.tag(id) != Tag::Body)
    };
    Some(tree.lineage(smallest).filter(is_whole).last().unwrap_or(smallest))
}

/// Whether nothing but a title, a footer and a few links stands outside the request.
fn is_all_of_page(page: &Page, request: NodeId) -> bool {
    let tree = &page.tree;
    let is_other_text = |block: &Block| {
        !tree.subtree(request).contains(&block.start)
            && !block.is_furniture
            && block.words > block.link_words
            && tree.tag(block.owner).heading_level().is_none()
            && !block.inherited.intersects(Hints::HEADER | Hints::FOOTER)
    };
    tree.all(ROOT, Tag::A).count() <= MAX_LINKS && !page.blocks.iter().any(is_other_text)
}

/// Whether the address or a hidden field holds the address of the page that was asked for.
fn leads_back(short: &ShortPage) -> bool {
    let tree = &short.page.tree;
    let is_address = |value: &str| value.starts_with('/') || value.starts_with("http");
    let mut hidden =
        tree.all(ROOT, Tag::Input).filter(|&id| tree.attr_is(id, Attr::Type, "hidden"));
    short.page.url.query_pairs().any(|(_, value)| is_address(&value))
        || hidden.any(|id| tree.attr(id, Attr::Value).is_some_and(is_address))
}
