//! Parts of a page that are certainly not its content. Doubtful ones are left to the model.

use super::buttons::{MAX_CONTROL_WORDS, is_control};
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, ROOT};
use crate::measure::Holds;
use crate::vocabulary::Hints;

const MAX_SIGN_UP_WORDS: u32 = 60;
const MAX_COOKIE_BANNER_WORDS: u32 = 150;

/// Whether the element is certainly navigation, a banner or a control.
pub fn is_furniture(page: &Page, id: NodeId) -> bool {
    let is_candidate = is_landmark(page, id)
        || is_control(page, id)
        || is_named_so(page, id)
        || is_skip_link(page, id);
    is_candidate && !wraps_content(page, id)
}

/// Whether the element holds the page's content, whatever it is called. An unclosed `<nav>` or a
/// class such as `has-toc` can end up around the whole article.
fn wraps_content(page: &Page, id: NodeId) -> bool {
    let measures = &page.measures;
    let words = measures.unlinked_words(id);
    matches!(page.tree.tag(id), Tag::Html | Tag::Body | Tag::Main | Tag::H1)
        || measures.holds(id, Holds::MAIN | Holds::PRE)
        || (words > MAX_COOKIE_BANNER_WORDS && words * 2 > measures.unlinked_words(ROOT))
        || (measures.holds(id, Holds::H1)
            && !page.has_hint(id, Hints::COOKIE | Hints::POPUP)
            && (!page.may_scan(id)
                || page.tree.all(id, Tag::H1).any(|h1| measures.unlinked_words(h1) > 0)))
}

fn is_landmark(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    let is_outside_content = || {
        !tree.lineage(id).any(|node| {
            page.has_hint(
                node,
                Hints::MAIN | Hints::ARTICLE | Hints::QUOTE | Hints::SECTION | Hints::LIST_ITEM,
            )
        })
    };
    match (tree.tag(id), tree.attr(id, Attr::AriaRole)) {
        _ if page.has_hint(id, Hints::PAGER) => true,
        (Tag::Nav | Tag::Dialog | Tag::Textarea, _) => true,
        (
            _,
            Some(
                "navigation" | "menu" | "menubar" | "search" | "dialog" | "alertdialog"
                | "contentinfo" | "tooltip",
            ),
        ) => true,
        (Tag::Footer, _) => {
            is_outside_content()
                && !tree
                    .lineage(id)
                    .take(4)
                    .any(|node| page.has_hint(node, Hints::POST | Hints::COMMENT))
        }
        _ => false,
    }
}

/// Whether the element's name says that it is furniture, and its content agrees.
fn is_named_so(page: &Page, id: NodeId) -> bool {
    let (hints, measures) = (page.naming.hints(id), &page.measures);
    let names = Hints::CONTENTS
        | Hints::BREADCRUMB
        | Hints::COOKIE
        | Hints::SHARE
        | Hints::COPY
        | Hints::PROMOTION;
    if !hints.intersects(names) || is_named_after_subject(page, id) {
        return false;
    }
    let (tag, words) = (page.tree.tag(id), measures.words(id));
    let is_mostly_links = measures.link_words(id) * 2 >= words;
    let is_operable = measures.holds(id, Holds::BUTTON | Holds::LINK) || tag == Tag::A;
    let says_copy = |text: String| {
        let text = text.to_ascii_lowercase();
        matches!(text.split([' ', '!', '.']).next(), Some("copy" | "copied" | "copycopied"))
    };
    // A contents list that points at other pages is what an index page is for.
    (hints.contains(Hints::CONTENTS)
        && (measures.jump_words(id) * 2 >= words || links_to_own_page(page, id)))
        || (hints.contains(Hints::BREADCRUMB)
            && (is_mostly_links || words <= MAX_CONTROL_WORDS)
            && !measures.holds(id, Holds::HEADING))
        || (hints.contains(Hints::COOKIE)
            && (hints.contains(Hints::BANNER)
                || (measures.holds(id, Holds::BUTTON) && words <= MAX_COOKIE_BANNER_WORDS)))
        || (hints.contains(Hints::SHARE)
            && is_operable
            && measures.unlinked_words(id) <= 6
            && words <= MAX_CONTROL_WORDS
            && tag.is_block()
            && !matches!(tag, Tag::Dl | Tag::Table))
        || (hints.contains(Hints::COPY) && words <= 4 && page.short_text(id).is_some_and(says_copy))
        || (hints.contains(Hints::PROMOTION)
            && measures.holds(id, Holds::FIELD)
            && words <= MAX_SIGN_UP_WORDS)
}

/// Whether a name like furniture's comes from what the text is about. A manual names its entry for
/// `copy_file` or `Cookie` so, and a heading's link back to the contents.
fn is_named_after_subject(page: &Page, id: NodeId) -> bool {
    let (tree, measures) = (&page.tree, &page.measures);
    let owner = measures.owner(id);
    let is_term = tree.tag(owner).heading_level().is_some() || tree.tag(owner) == Tag::Dt;
    let own_id = tree.attr(id, Attr::Id);
    let shows_content = |node| match tree.tag(node) {
        Tag::Th | Tag::Blockquote => true,
        // The entries of a contents list and the steps of a path can be anything.
        _ if page.has_hint(id, Hints::CONTENTS | Hints::BREADCRUMB) => false,
        Tag::A => {
            let target = tree.attr(node, Attr::Href).and_then(|href| href.strip_prefix('#'));
            own_id.is_some() && target == own_id
        }
        tag => tag.is_inline_code(),
    };
    (is_term && 2 * measures.words(id) > measures.words(owner))
        || page.has_hint(id, Hints::CALLOUT)
        || own_id.is_some_and(|name| name.contains(['.', '/', '(']))
        || tree.subtree(id).take(64).any(shows_content)
}

/// Whether the last link names this page and a fragment, as DocBook writes its jumps.
fn links_to_own_page(page: &Page, id: NodeId) -> bool {
    if page.measures.link_words(id) * 2 < page.measures.words(id) || !page.may_scan(id) {
        return false;
    }
    let href = page.tree.all(id, Tag::A).last().and_then(|link| page.tree.attr(link, Attr::Href));
    let target = href.filter(|href| href.contains('#')).and_then(|href| page.base.join(href).ok());
    target.is_some_and(|url| url.path() == page.url.path())
}

fn is_skip_link(page: &Page, id: NodeId) -> bool {
    let measures = &page.measures;
    let is_skip = |text: String| text.starts_with("Skip to ") || text.starts_with("Jump to ");
    page.tree.tag(id) == Tag::A
        && (3..=5).contains(&measures.jump_words(id))
        && page.tree.tag(measures.owner(id)) != Tag::P
        && page.short_text(id).is_some_and(is_skip)
}
