//! Tells a button that only operates the page from one whose text is content.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;

/// A button with more words is a card or a teaser.
pub const MAX_CONTROL_WORDS: u32 = 25;

/// The most words of a name, such as `GET /pets`.
const MAX_NAME_WORDS: u32 = 4;

/// How many nodes beside a button are searched for the start of its entry, or for its field's type.
const REACH: usize = 16;

/// The first words of controls. Such a word is a name only where it is set as one.
const ACTIONS: &str = "add apply ask back cancel clear close collapse copied copy dismiss download \
    edit expand filter follow hide learn less like load log login menu more next open play prev \
    previous print read reply report reset run save search see select send share show sign skip \
    sort submit subscribe toggle try view";

/// What API references write after the name of a field.
const TYPES: &str = "any array bool boolean enum float int integer list map number object optional \
    required str string";

/// Whether the element is a button whose text a reader does not need.
pub fn is_control(page: &Page, id: NodeId) -> bool {
    page.tree.tag(id) == Tag::Button
        && page.measures.words(id) <= MAX_CONTROL_WORDS
        && !(is_title(page, id) || is_in_sentence(page, id) || is_name(page, id))
}

/// Whether the button is a heading, a term, or the question of an accordion.
fn is_title(page: &Page, id: NodeId) -> bool {
    let (tree, words) = (&page.tree, page.measures.words(id));
    let owner = page.measures.owner(id);
    let is_all_of_title = words == page.measures.words(owner)
        && (tree.tag(owner).heading_level().is_some()
            || matches!(tree.tag(owner), Tag::Dt | Tag::Summary | Tag::Th));
    let is_question = words >= 3
        && (tree.attr(id, Attr::AriaExpanded).is_some()
            || tree.lineage(id).take(3).any(|node| page.has_hint(node, Hints::COLLAPSIBLE)));
    page.measures.holds(id, Holds::HEADING) || is_all_of_title || is_question
}

fn is_in_sentence(page: &Page, id: NodeId) -> bool {
    let (tree, owner) = (&page.tree, page.measures.owner(id));
    let has_words = |node: NodeId| tree.tag(node) == Tag::Text && page.measures.words(node) > 0;
    let is_between_words = || {
        tree.previous(id).is_some_and(has_words)
            && tree.end(id) < tree.end(tree.parent(id))
            && tree.tag(tree.end(id)) == Tag::Text
            && !tree.is_blank(tree.end(id))
    };
    page.measures.words(owner) > page.measures.words(id) + 3
        && !page.has_hint(id, Hints::COPY | Hints::SHARE)
        && (tree.tag(owner) == Tag::P || is_between_words())
}

/// Whether the button holds the name of a field, an option or a part, which references make
/// clickable so that it can be copied, linked to or unfolded.
fn is_name(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    if !(1..=MAX_NAME_WORDS).contains(&page.measures.words(id)) || !page.is_short(id) {
        return false;
    }
    let is_shown = |&node: &NodeId| {
        let mut around = tree.lineage(node).take_while(|&element| element != id);
        !around.any(|element| page.has_hint(element, Hints::SCREEN_READER | Hints::ICON_FONT))
    };
    let text: String = tree.subtree(id).filter(is_shown).map(|node| tree.text(node)).collect();
    let Some(first_word) = text.split_whitespace().next() else { return false };
    let is_action = is_listed(ACTIONS, first_word.trim_end_matches(['!', '.', '…']));
    let is_capitalised = first_word.starts_with(char::is_uppercase);
    if is_action && (is_capitalised || page.has_hint(id, Hints::COPY)) {
        return false;
    }
    let is_set_as_code = || {
        let is_monospace = |node| tree.has_class_word(node, &["mono", "monospace"]);
        tree.subtree(id).any(|node| tree.tag(node) == Tag::Code || is_monospace(node))
            || tree
                .lineage(id)
                .take(3)
                .any(|node| tree.tag(node) == Tag::Code || is_monospace(node))
    };
    let is_in_content =
        || tree.lineage(id).any(|node| page.has_hint(node, Hints::MAIN | Hints::ARTICLE));
    let opens_part = || {
        tree.attr(id, Attr::AriaExpanded).is_some()
            && tree.attr(id, Attr::HasPopup).is_none()
            && !page.has_hint(id, Hints::NAVIGATION | Hints::POPUP | Hints::FILTER | Hints::SHARE)
    };
    let is_one_lowercase_word = || {
        text.trim() == first_word
            && first_word.starts_with(|c: char| c.is_ascii_lowercase())
            && first_word.is_ascii()
    };
    is_followed_by_type(page, id)
        || (!is_action
            && (is_set_as_code()
                || text.split_whitespace().any(is_identifier)
                || starts_entry(page, id)
                || ((opens_part() || is_one_lowercase_word()) && is_in_content())))
}

/// Whether the button is the first text of a heading, a term or a list's item that goes on in words.
fn starts_entry(page: &Page, id: NodeId) -> bool {
    let (tree, owner) = (&page.tree, page.measures.owner(id));
    let is_first = id - owner <= REACH && (owner..id).all(|node| !tree.has_text(node));
    let goes_on = match tree.tag(owner) {
        Tag::Li => {
            tree.end(id) < tree.end(owner) && tree.text(tree.end(id)).contains(char::is_alphabetic)
        }
        tag => tag == Tag::Dt || tag.heading_level().is_some(),
    };
    is_first && goes_on
}

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether the word is spelled as only code is: `gaugeId`, `look_back`, `--force`, `/pets`, `run()`.
fn is_identifier(word: &str) -> bool {
    let is_camel_case = word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().skip(2).any(|c| c.is_ascii_uppercase());
    word.contains(char::is_alphabetic)
        && (is_camel_case
            || word.contains('_')
            || word.contains("::")
            || word.starts_with("--")
            || word.starts_with('/')
            || word.ends_with("()"))
}

fn is_followed_by_type(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let following = (tree.end(id)..tree.len()).take(REACH);
    let mut texts = following.map(|node| tree.text(node).trim_start_matches([' ', '\n', ':', '?']));
    texts.find(|text| !text.is_empty()).is_some_and(|text| {
        let name = text.split(['<', '[', '(', '|']).next().unwrap_or(text);
        is_listed(TYPES, name.trim_end())
    })
}
