//! Recognises a page that only asks the reader to log in.

use super::short_page::ShortPage;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::ROOT;

/// The most words that a login page has outside its navigation.
const MAX_WORDS: u32 = 70;

/// With no title to say so, a form is a login page only if it has no more words than these.
const MAX_UNTITLED_WORDS: u32 = 8;

const TITLES: &[&str] =
    &["log in", "login", "log on", "sign in", "sign-in", "signin", "authentication required"];
const SENTENCES: &[&str] = &[
    "you must be logged in to view",
    "you must be signed in to view",
    "you must log in to",
    "you must sign in to",
    "you need to log in to",
    "you need to sign in",
    "log in to continue",
    "sign in to continue",
    "log in to view",
    "sign in to view",
    "login required",
];

pub fn is_login(short: &ShortPage) -> bool {
    let (page, tree) = (short.page, &short.page.tree);
    let has_field = |kind: &str| short.fields().any(|id| tree.attr_is(id, Attr::Type, kind));
    let is_named =
        |text: &str| TITLES.iter().any(|title| text.starts_with(title) || text.ends_with(title));
    let is_titled = is_named(&short.title)
        || tree
            .all(ROOT, Tag::H1)
            .any(|id| page.short_text(id).is_some_and(|text| is_named(&text.to_ascii_lowercase())));
    let has_form = if is_titled {
        has_field("password") || has_field("email")
    } else {
        has_field("password") && short.own_words <= MAX_UNTITLED_WORDS
    };
    let is_told = short.says(SENTENCES) && short.own_words <= MAX_WORDS / 3;
    short.own_words + short.link_words <= MAX_WORDS && (has_form || is_told)
}
