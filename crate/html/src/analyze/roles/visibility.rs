//! Which elements a reader never sees, and which hidden ones are a click away.

use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::elements::{code, image, language, math};
use crate::measure::{Holds, is_unrendered};
use crate::vocabulary::Hints;
use rustc_hash::FxHashSet;

/// A `<noscript>` with fewer words only asks the reader to turn scripts on, or repeats an image.
const MIN_NOSCRIPT_WORDS: u32 = 40;

/// A hidden inline element with fewer words is a label such as "Show less", and not folded text.
const MIN_FOLDED_WORDS: u32 = 8;

/// A permalink's mark has no more nodes.
const MAX_MARK_NODES: usize = 12;
/// The most words of a text that is written twice, once to be seen and once to be spoken.
const MAX_RESPOKEN_WORDS: u32 = 12;

/// Whether the element is never content, whether it is shown or not.
pub fn is_noise(page: &Page, id: NodeId) -> bool {
    is_unrendered(page.tree.tag(id))
        || math::is_rendering(page, id)
        || is_permalink(page, id)
        || code::is_gutter(page, id)
}

fn is_permalink(page: &Page, id: NodeId) -> bool {
    let (tree, words) = (&page.tree, page.measures.words(id));
    let is_link = tree.tag(id) == Tag::A;
    if words > 6
        || !(is_link || tree.tag(id) == Tag::Span)
        || tree.subtree(id).len() > MAX_MARK_NODES
    {
        return false;
    }
    let is_linked =
        is_link || tree.tag(tree.parent(id)) == Tag::A || page.measures.holds(id, Holds::LINK);
    if page.has_hint(id, Hints::PERMALINK) && is_linked {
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
        && tree.subtree(id).any(|node| tree.has_text(node))
        && tree.subtree(id).all(|node| tree.text(node).chars().all(is_mark))
}

/// Whether the markup hides the element from the eye or from screen readers when the page loads.
pub fn is_concealed(page: &Page, id: NodeId) -> bool {
    let hints = page.naming.hints(id);
    let by_class = hints.intersects(Hints::HIDDEN | Hints::SCREEN_READER | Hints::ICON_FONT)
        && !hints.contains(Hints::SHOWN);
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
            Attr::Style => hides(page, id),
            _ => false,
        })
}

fn hides(page: &Page, id: NodeId) -> bool {
    let sets = |name, to: &str| {
        page.tree.style(id, name).is_some_and(|value| value.eq_ignore_ascii_case(to))
    };
    sets("display", "none") || sets("visibility", "hidden")
}

/// Whether the element is text in code that its style makes too small to see, as a page would to
/// add words to a command that people copy. Around all of the code, such a style only resets sizes.
pub fn is_unseen_in_code(page: &Page, id: NodeId, code: NodeId) -> bool {
    let tree = &page.tree;
    let is_zero = |property| {
        tree.style(id, property).is_some_and(|value| {
            let number = value.split(|c: char| !c.is_ascii_digit() && c != '.').next();
            number.is_some_and(|number| {
                !number.is_empty() && number.trim_matches(['0', '.']).is_empty()
            })
        })
    };
    let is_clipped = || tree.style(id, "overflow") == Some("hidden");
    let by_style = || {
        is_zero("font-size")
            || is_zero("font")
            || is_zero("opacity")
            || ((is_zero("width") || is_zero("height")) && is_clipped())
    };
    let has_text = |node| tree.has_text(node);
    let restores_size = |node| tree.style(node, "font-size").is_some();
    (page.has_hint(id, Hints::SIZELESS) || (tree.attr(id, Attr::Style).is_some() && by_style()))
        && page.may_scan(id)
        && tree.subtree(id).any(has_text)
        && !tree.subtree(id).skip(1).any(restores_size)
        && (code..id).rev().chain(tree.end(id)..tree.end(code)).any(has_text)
}

/// Collects the ids of the elements that a button on the page opens.
pub fn openable(page: &Page) -> FxHashSet<String> {
    let tree = &page.tree;
    let targets = tree.attributes.iter().filter(|(name, _)| *name == Attr::Controls);
    let targets = targets.map(|(_, value)| &tree.text[value.range()]);
    targets.map(|target| target.trim_start_matches('#').to_owned()).collect()
}

/// Whether a concealed element is content all the same.
#[inline(never)]
pub fn is_revealed(page: &Page, id: NodeId, openable: &FxHashSet<String>) -> bool {
    let (tree, words) = (&page.tree, page.measures.words(id));
    match tree.tag(id) {
        Tag::Html | Tag::Body | Tag::Main | Tag::H1 => true,
        Tag::Noscript | Tag::Noframes => {
            words >= MIN_NOSCRIPT_WORDS
                || (words > 0 && words == page.measures.words(ROOT))
                || image::is_only_in(page, id)
        }
        _ if is_all_of_cell(page, id) => true,
        _ if words == 0 => false,
        _ if is_other_tab(page, id) => true,
        _ => {
            is_whole_page(page, id)
                || is_collapsed(page, id, openable)
                || is_seen_but_not_spoken(page, id)
                || is_code_variant(page, id)
        }
    }
}

/// Whether the element holds nearly all of the page. Sites hide that until a script has run, or
/// while a dialog is open.
fn is_whole_page(page: &Page, id: NodeId) -> bool {
    let (words, total) = (page.measures.unlinked_words(id), page.measures.unlinked_words(ROOT));
    // An empty `h1` is the mark of a template that waits to be filled, such as an error's screen.
    let is_worded = |title| page.measures.words(title) > 0;
    let holds_title = || {
        page.measures.holds(id, Holds::H1)
            && (!page.may_scan(id) || page.tree.all(id, Tag::H1).any(is_worded))
    };
    let holds_landmark = || page.measures.holds(id, Holds::MAIN) || holds_title();
    (words * 2 > total && holds_landmark()) || (words >= 100 && words * 10 > total * 9)
}

/// Whether the element is the folded part of an accordion or another slide of a carousel. Both are
/// kept, as a closed `<details>` is.
fn is_collapsed(page: &Page, id: NodeId, openable: &FxHashSet<String>) -> bool {
    let tree = &page.tree;
    let folds = |node| {
        page.has_hint(node, Hints::COLLAPSIBLE | Hints::CAROUSEL) && tree.tag(node) != Tag::Details
    };
    let is_opened_by_button = tree.attr(id, Attr::Id).is_some_and(|name| openable.contains(name))
        || tree.attr(id, Attr::LabelledBy).is_some();
    let is_loop_copy =
        || tree.classes(id).any(|class| class.contains("clone") || class.contains("duplicate"));
    !page.has_hint(id, Hints::SCREEN_READER | Hints::POPUP | Hints::NAVIGATION | Hints::ICON_FONT)
        && (tree.tag(id).is_block() || page.measures.words(id) >= MIN_FOLDED_WORDS)
        && (is_opened_by_button || tree.lineage(id).take(3).any(folds))
        && !is_loop_copy()
}

/// Whether the element is named like a tab's panel, though no tab was found for it.
fn is_other_tab(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let names = ["tab", "tabs", "tabbed", "pane"];
    let is_named = tree.attr(id, Attr::Tab).is_some()
        || tree
            .attr(id, Attr::Id)
            .is_some_and(|name| name.split(['-', '_']).any(|word| names.contains(&word)))
        || tree.lineage(id).take(2).any(|node| tree.has_class_word(node, &names));
    is_named
        && tree.tag(id).is_block()
        && !page
            .has_hint(id, Hints::POPUP | Hints::NAVIGATION | Hints::MOBILE | Hints::SCREEN_READER)
}

/// Whether the element is all that a table's cell holds. There an icon's name or a text for screen
/// readers is the only way to tell a tick from a cross.
fn is_all_of_cell(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let mut around = tree.lineage(page.measures.owner(id)).take(3);
    let Some(cell) = around.find(|&node| tree.tag(node).is_cell()) else { return false };
    // A faded symbol keeps the place of one that does not apply.
    let is_faded = tree.style(id, "opacity").is_some();
    let is_shown_or_spoken =
        !is_not_displayed(page, id) || (id == cell && page.has_hint(id, Hints::HIDDEN));
    is_shown_or_spoken && !is_faded && page.measures.words(id) == page.measures.words(cell)
}

/// Whether the element is hidden from everyone, and not only from the eye or from screen readers.
pub fn is_not_displayed(page: &Page, id: NodeId) -> bool {
    page.has_hint(id, Hints::HIDDEN)
        || page.tree.attr(id, Attr::Hidden).is_some()
        || hides(page, id)
}

/// Whether the element is a hidden code block that a switch of language or package manager would
/// show. A hidden copy of a neighbouring block is not one: it serves another theme or the
/// clipboard.
fn is_code_variant(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let is_pre = |&node: &NodeId| tree.tag(node) == Tag::Pre;
    if !(is_pre(&id) || measures.holds(id, Holds::PRE))
        || !is_not_displayed(page, id)
        || !page.may_scan(id)
    {
        return false;
    }
    let Some(own) = tree.subtree(id).find(is_pre) else { return false };
    // Alone and in no language, a hidden block is data for a script.
    let is_alone = measures.words(tree.parent(id)) == measures.words(id);
    if own == id && is_alone && language::of_block(page, own).is_none() {
        return false;
    }
    let reach = tree.subtree(id).len() + 4 * measures.words(id) as usize + 32;
    let neighbours = [
        (id.saturating_sub(reach)..id).rfind(is_pre),
        (tree.end(id)..tree.len()).take(32).find(is_pre),
    ];
    let letters = |pre| tree.raw_text(pre).replace(char::is_whitespace, "");
    let is_copy = |other| {
        measures.words(other) <= 2 * measures.words(own)
            && page.may_scan(other)
            && letters(other) == letters(own)
    };
    measures.words(id) <= measures.words(own) + 4 && !neighbours.into_iter().flatten().any(is_copy)
}

/// Whether an `aria-hidden` element is content. The attribute mostly marks decoration, but it is
/// also put on a card's second link, and on a price that is written again for screen readers.
fn is_seen_but_not_spoken(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_spoken = |node| page.has_hint(node, Hints::SCREEN_READER);
    let is_title = tree.tag(id).heading_level().is_some()
        || (tree.tag(id) == Tag::A && page.measures.words(id) > 3);
    tree.attr_is(id, Attr::AriaHidden, "true")
        && !page.has_hint(id, Hints::SCREEN_READER | Hints::ICON_FONT)
        && !is_not_displayed(page, id)
        && (is_title
            || (page.measures.words(id) <= MAX_RESPOKEN_WORDS
                && tree.children(tree.parent(id)).take(8).any(is_spoken)))
}
