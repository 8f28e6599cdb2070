//! Small marks that change what the text beside them means: badges, icons and strokes.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use smartfetch_document::text::single_line;

const MAX_BADGE_WORDS: u32 = 8;

/// An element with one of these words that touches a name is a badge, whatever its class.
const STATUSES: [&str; 22] = [
    "deprecated",
    "experimental",
    "obsolete",
    "required",
    "optional",
    "beta",
    "alpha",
    "preview",
    "legacy",
    "unstable",
    "stable",
    "nightly",
    "new",
    "removed",
    "internal",
    "enterprise",
    "pro",
    "readonly",
    "read-only",
    "since",
    "added",
    "default",
];

/// What icon sets call a tick and a cross.
const TICKS: [&str; 6] = ["check", "checkmark", "tick", "yes", "done", "supported"];
const CROSSES: [&str; 8] = ["x", "xmark", "times", "cross", "close", "no", "cancel", "unsupported"];

/// Words in the names that a drawing program or an icon set gives, which say nothing about the
/// page.
const EMPTY_NAMES: [&str; 16] = [
    "icon", "logo", "image", "svg", "arrow", "chevron", "caret", "layer", "group", "shape",
    "vector", "artboard", "asset", "external", "link", "created",
];

/// Whether the element is a word of status, such as "Deprecated", that must be set apart from the
/// name beside it.
pub fn is_badge(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let tag = tree.tag(id);
    let is_inline = matches!(
        tag,
        Tag::Span
            | Tag::Sup
            | Tag::Small
            | Tag::Em
            | Tag::I
            | Tag::B
            | Tag::Strong
            | Tag::A
            | Tag::Code
            | Tag::Other
    );
    let is_in_title = || {
        let owner = tree.tag(measures.owner(tree.parent(id)));
        tag == Tag::Div && (owner == Tag::Dt || owner.heading_level().is_some())
    };
    if measures.words(id) > MAX_BADGE_WORDS || !(is_inline || is_in_title()) {
        return false;
    }
    if page.has_hint(id, Hints::BADGE) && page.is_short(id) && has_letters(page, id) {
        // Highlighters have tokens called `tag` and `label`. TypeDoc's `tsd-tag` is a real badge.
        let is_in_code = tree.lineage(id).take(3).any(|node| tree.tag(node).is_inline_code());
        return tree.has_class_word(id, &["badge", "tsd"])
            || !(is_in_code || tree.has_class_word(id, &["token", "hljs"]));
    }
    if tree.end(id) != id + 2 {
        return false;
    }
    let follows_name =
        || tree.text(id - 1).ends_with(|c: char| c.is_alphanumeric() || matches!(c, ')' | '>'));
    // Before a name, only a whole capitalised word counts: `<b>new</b>Line` marks a search's match.
    let precedes_name = || {
        let mut after = (id + 2..tree.end(tree.parent(id))).take(3).map(|node| tree.text(node));
        tree.text(id + 1).starts_with(|c: char| c.is_ascii_uppercase())
            && is_status(tree.text(id + 1))
            && tree.attr(id, Attr::Class).is_some()
            && after
                .find(|text| !text.is_empty())
                .is_some_and(|text| text.starts_with(char::is_alphabetic))
    };
    (tag != Tag::Code
        && follows_name()
        && (matches!(tag, Tag::Sup | Tag::Small) || tree.attrs(id).next().is_some())
        && is_status(tree.text(id + 1).split(' ').next().unwrap_or("")))
        || precedes_name()
}

pub fn is_status(word: &str) -> bool {
    STATUSES.iter().any(|status| status.eq_ignore_ascii_case(word))
}

/// Returns what an icon or a drawing says, unless the text around it says the same.
pub fn icon_text(page: &Page, id: NodeId) -> Option<String> {
    let (tree, measures) = (&page.tree, &page.measures);
    let tag = tree.tag(id);
    if !matches!(tag, Tag::Svg | Tag::I | Tag::Span | Tag::Other | Tag::Div | Tag::Input | Tag::Img)
    {
        return None;
    }
    let owner = measures.owner(tree.parent(id));
    let is_in_cell = tree.lineage(owner).take(3).any(|node| tree.tag(node).is_cell());
    if let Some(drawn) = tree.attr(id, Attr::DrawnText) {
        let name = name(page, id).filter(|name| is_telling(name) && !drawn.contains(name));
        return Some(name.map_or_else(|| drawn.to_owned(), |name| format!("{name}: {drawn}")));
    }
    let is_icon = tag == Tag::Svg
        || page.has_hint(id, Hints::ICON | Hints::ICON_FONT)
        || tree.attr_is(id, Attr::AriaRole, "img");
    if !(is_icon || is_in_cell) || tree.subtree(id).len() > 8 || !page.is_short(id) {
        return None;
    }
    let cell = tree.lineage(owner).take(3).find(|&node| tree.tag(node).is_cell());
    let has_own_words = has_letters(page, id);
    let is_named_otherwise = !has_own_words
        || page.has_hint(id, Hints::ICON_FONT)
        || tree.attr_is(id, Attr::AriaRole, "img");
    if measures.holds(id, Holds::IMAGE | Holds::LINK)
        || (tag == Tag::Img && tree.attr(id, Attr::Alt).is_some_and(|alt| !alt.is_empty()))
    {
        return None;
    }
    if cell.is_some_and(|cell| measures.words(cell) == measures.words(id)) {
        return if is_named_otherwise { of_cell(page, id) } else { None };
    }
    let spoken = tree.subtree(id).find(|&node| {
        page.has_hint(node, Hints::SCREEN_READER) && measures.words(node) == measures.words(id)
    });
    let name = match spoken {
        Some(spoken) if has_own_words => single_line(&tree.raw_text(spoken)),
        _ if is_named_otherwise && !has_symbol(page, id) => name(page, id)?,
        _ => return None,
    };
    let is_decoration = |node| {
        matches!(tree.tag(node), Tag::A | Tag::Button | Tag::Label)
            || tree.attr_is(node, Attr::AriaHidden, "true")
    };
    let neighbours = || (id.saturating_sub(4)..id).chain((tree.end(id)..tree.len()).take(6));
    let is_said = |node| tree.text(node).trim().eq_ignore_ascii_case(&name);
    let is_beside_text = measures.words(owner) > measures.words(id)
        && !measures.holds(owner, Holds::BLOCK)
        || is_in_cell;
    let is_content = is_beside_text || (tag == Tag::Svg && name.split(' ').count() > 3);
    (is_icon
        && is_content
        && is_telling(&name)
        && !tree.lineage(id).take(3).any(is_decoration)
        && !neighbours().any(is_said))
    .then_some(name)
}

/// Returns what a cell with no words says, by an icon in it or by its own attributes.
pub fn of_cell(page: &Page, id: NodeId) -> Option<String> {
    let tree = &page.tree;
    if tree.tag(id) == Tag::Input {
        let state = if tree.attr(id, Attr::Checked).is_some() { "[x]" } else { "[ ]" };
        return tree.attr_is(id, Attr::Type, "checkbox").then(|| state.into());
    }
    // The empty corner of a table is named only to satisfy checkers.
    if tree.tag(id) == Tag::Th
        && tree.child_elements(id).next().is_none()
        && tree.child_elements(tree.parent(id)).next() == Some(id)
        && !has_symbol(page, id)
    {
        return None;
    }
    if has_symbol(page, id) {
        let is_spoken = tree.attr(id, Attr::AriaLabel).is_some();
        let name = name(page, id)?;
        return Some(if is_spoken { name } else { format!("{} {name}", page.text_of(id)) });
    }
    // An element that only wraps another leaves the word to that one.
    if tree.child_elements(id).next().is_some() || has_letters(page, id) {
        return name(page, id);
    }
    let shape = tree.attr(id, Attr::Shape).filter(|shape| !shape.contains(' ') && shape.len() < 60);
    let is_called = |names: &[&str]| {
        let mut in_shape = shape.unwrap_or("").split(|c: char| !c.is_alphabetic());
        let is_utility = |class: &str| {
            class.contains("-x-") && !class.contains("x-circle") && !class.contains("x-mark")
                || class.starts_with("no-")
        };
        let classes = tree.classes(id).filter(|class| !is_utility(class));
        in_shape.any(|word| names.contains(&word))
            || classes.flat_map(|class| class.split(['-', '_'])).any(|word| names.contains(&word))
    };
    name(page, id).or_else(|| match (is_called(&TICKS), is_called(&CROSSES)) {
        (true, false) => Some("✓".into()),
        (false, true) => Some("✗".into()),
        _ => None,
    })
}

/// Returns the element's accessible name. <https://www.w3.org/TR/accname-1.2/>
fn name(page: &Page, id: NodeId) -> Option<String> {
    let names = [Attr::AriaLabel, Attr::Title, Attr::Tooltip].into_iter();
    names.filter_map(|name| page.tree.attr(id, name)).map(single_line).find(|name| !name.is_empty())
}

/// Whether an icon's name says something about the page, and not only what the picture is.
pub fn is_telling(name: &str) -> bool {
    let is_empty = |word: &str| EMPTY_NAMES.iter().any(|known| known.eq_ignore_ascii_case(word));
    let is_identifier = !name.contains(' ')
        && name.contains(['_', '/', '-'])
        && name.starts_with(char::is_lowercase);
    let mut words = name.split(|c: char| !c.is_alphabetic());
    !is_identifier && !words.any(is_empty)
}

/// Whether the element has a letter or a digit. Its count of words would not tell, since a word
/// that touches the one before it is not counted.
pub fn has_letters(page: &Page, id: NodeId) -> bool {
    page.tree.subtree(id).any(|node| page.tree.text(node).contains(char::is_alphanumeric))
}

/// Whether the element holds only an emoji or a sign, and neither letters nor a glyph of an icon
/// font.
fn has_symbol(page: &Page, id: NodeId) -> bool {
    let is_symbol = |c: char| !c.is_whitespace() && !('\u{e000}'..='\u{f8ff}').contains(&c);
    !has_letters(page, id)
        && page.tree.subtree(id).any(|node| page.tree.text(node).contains(is_symbol))
}

/// Whether the element's tag, class or style draws a line through it.
pub fn is_struck(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let by_class = |class: &str| {
        !class.contains(':')
            && (class.ends_with("line-through")
                || class.ends_with("strikethrough")
                || matches!(class, "strike" | "strikeout" | "struck"))
    };
    let by_style = |property| {
        tree.style(id, property)
            .is_some_and(|value| value.to_ascii_lowercase().contains("line-through"))
    };
    matches!(tree.tag(id), Tag::Del | Tag::S | Tag::Strike)
        || (page.has_hint(id, Hints::STRUCK) && tree.classes(id).any(by_class))
        || by_style("text-decoration")
        || by_style("text-decoration-line")
}
