//! Which elements a reader never sees, and which hidden ones are a click away.

use crate::html::measure::{Holds, is_unrendered};
use crate::html::names::{Attr, Tag};
use crate::html::tree::{NodeId, ROOT};
use crate::html::vocabulary::Hints;
use crate::html::{Page, code};
use rustc_hash::FxHashSet;

/// Less than this in a `<noscript>` is a plea to turn scripts on, or a copy of an image.
const MIN_NOSCRIPT_WORDS: u32 = 40;

const MAX_MARK_NODES: usize = 12;

/// Never content, whether shown or not.
pub fn is_noise(page: &Page, id: NodeId) -> bool {
    let tag = page.tree.tag(id);
    is_unrendered(tag)
        || page.has_hint(id, Hints::ICON_FONT) && page.measures.words(id) <= 1
        || page.has_hint(id, Hints::MATH_RENDERING)
        || is_permalink(page, id)
        || code::is_gutter(page, id)
}

fn is_permalink(page: &Page, id: NodeId) -> bool {
    let (tree, words) = (&page.tree, page.measures.words(id));
    let is_link = tree.tag(id) == Tag::A;
    if words > 6
        || tree.subtree(id).len() > MAX_MARK_NODES
        || !(is_link || tree.tag(id) == Tag::Span)
    {
        return false;
    }
    if page.has_hint(id, Hints::PERMALINK) && (is_link || page.measures.holds(id, Holds::LINK)) {
        // Some generators give this class to a link around the heading's own text.
        let text = tree.raw_text(id).to_ascii_lowercase();
        let word = text.trim_matches(|c: char| !c.is_alphanumeric());
        if matches!(word, "" | "source" | "edit" | "link" | "anchor")
            || word.starts_with("permalink")
        {
            return true;
        }
    }
    let is_jump = || tree.attr(id, Attr::Href).is_some_and(|href| href.contains('#'));
    let is_mark = |c: char| c.is_whitespace() || "¶§#🔗⚓∞\u{200b}\u{fe0f}".contains(c);
    is_link
        && words == 0
        && !page.measures.holds(id, Holds::IMAGE)
        && is_jump()
        && tree.subtree(id).any(|node| !tree.text(node).trim().is_empty())
        && tree.subtree(id).all(|node| tree.text(node).chars().all(is_mark))
}

/// Hidden when the page loads, as far as its markup tells.
pub fn is_concealed(page: &Page, id: NodeId) -> bool {
    let hints = page.naming.hints(id);
    let by_class =
        hints.intersects(Hints::HIDDEN | Hints::SCREEN_READER) && !hints.contains(Hints::SHOWN);
    let by_tag = match page.tree.tag(id) {
        Tag::Dialog => page.tree.attr(id, Attr::Open).is_none(),
        Tag::Noscript | Tag::Noframes => true,
        _ => false,
    };
    by_class
        || by_tag
        || page.tree.attrs(id).any(|(name, value)| match name {
            Attr::Hidden => value != "until-found",
            Attr::AriaHidden => value == "true",
            Attr::Style => hides(value),
            _ => false,
        })
}

fn hides(style: &str) -> bool {
    style.split(';').filter_map(|declaration| declaration.split_once(':')).any(
        |(property, value)| {
            let value = value.split('!').next().unwrap_or("").trim_ascii();
            let sets = |name: &str, to: &str| {
                value.eq_ignore_ascii_case(to) && property.trim_ascii().eq_ignore_ascii_case(name)
            };
            sets("display", "none") || sets("visibility", "hidden")
        },
    )
}

/// The ids that a button on the page opens.
pub fn openable(page: &Page) -> FxHashSet<String> {
    let tree = &page.tree;
    let buttons = (0..tree.len()).filter(|&id| tree.attr(id, Attr::AriaExpanded).is_some());
    let targets = buttons.filter_map(|id| tree.attr(id, Attr::Controls));
    targets.map(|target| target.trim_start_matches('#').to_owned()).collect()
}

/// Whether a concealed element is content all the same.
pub fn is_revealed(page: &Page, id: NodeId, openable: &FxHashSet<String>) -> bool {
    let (tree, words) = (&page.tree, page.measures.words(id));
    match tree.tag(id) {
        Tag::Html | Tag::Body | Tag::Main | Tag::H1 => true,
        Tag::Noscript | Tag::Noframes => {
            words >= MIN_NOSCRIPT_WORDS || (words > 0 && words == page.measures.words(ROOT))
        }
        _ if words == 0 => false,
        _ => {
            is_whole_page(page, id) || is_collapsed(page, id, openable) || has_spoken_twin(page, id)
        }
    }
}

/// Sites hide everything until a script has run, or while a dialog is open.
fn is_whole_page(page: &Page, id: NodeId) -> bool {
    let (words, total) = (page.measures.unlinked_words(id), page.measures.unlinked_words(ROOT));
    let holds_landmark = page.measures.holds(id, Holds::MAIN | Holds::H1);
    (holds_landmark && words * 2 > total) || (words >= 100 && words * 10 > total * 9)
}

/// The folded part of an accordion, which is like a closed `<details>`.
fn is_collapsed(page: &Page, id: NodeId, openable: &FxHashSet<String>) -> bool {
    let tree = &page.tree;
    let folds = |node| page.has_hint(node, Hints::COLLAPSIBLE) && tree.tag(node) != Tag::Details;
    tree.tag(id).is_block()
        && !page.has_hint(id, Hints::SCREEN_READER | Hints::POPUP | Hints::NAVIGATION)
        && (tree.lineage(id).take(2).any(folds)
            || tree.attr(id, Attr::Id).is_some_and(|name| openable.contains(name)))
}

/// A price or rating is often written twice: `aria-hidden` for the eye, and again for screen
/// readers. One of the two has to stay.
fn has_spoken_twin(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_spoken = |node| page.has_hint(node, Hints::SCREEN_READER);
    tree.attr_is(id, Attr::AriaHidden, "true")
        && !page.has_hint(id, Hints::HIDDEN | Hints::SCREEN_READER)
        && tree.attr(id, Attr::Hidden).is_none()
        && !tree.attr(id, Attr::Style).is_some_and(hides)
        && tree.child_elements(tree.parent(id)).take(4).any(is_spoken)
}
