//! Marks that name their note, by a link or as the button of a pop-up.

use super::{Labels, MAX_MARK_NODES, SYMBOLS, first_text, is_named, mark, with_wrappers};
use crate::Page;
use crate::analyze::roles::{Role, elements_by_id, visibility};
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

/// The most elements that may continue a note after the one with its number.
const MAX_PARTS: usize = 12;

/// Only this many of a note's marks are recorded. The note stays if one of those does.
const MAX_MARKS_OF_NOTE: u32 = 16;

pub fn assign(page: &mut Page, labels: &mut Labels) {
    let marks: Vec<NodeId> = (1..page.tree.len()).filter(|&id| is_mark(page, id)).collect();
    if marks.is_empty() {
        return;
    }
    let by_id = elements_by_id(page);
    let target_of = |id| {
        let stated = |name| Some(page.tree.attr(id, name)?.trim_start_matches('#').to_owned());
        let names = [fragment(page, id), stated(Attr::Controls), stated(Attr::DescribedBy)];
        let find = |name: String| {
            let decoded = percent_decode_str(&name).decode_utf8_lossy();
            [&name[..], &decoded, &format!("user-content-{name}")]
                .into_iter()
                .find_map(|spelling| by_id.get(spelling).copied())
        };
        let target = names.into_iter().flatten().find_map(find)?;
        (target >= page.tree.end(id)).then_some((id, target, mark(page, id)?))
    };
    let pairs: Vec<_> = marks.into_iter().filter_map(target_of).collect();
    // For each target: the elements of its note, and how many marks lead there.
    let mut notes: FxHashMap<NodeId, (Vec<NodeId>, u32)> = FxHashMap::default();
    for (link, target, mark) in pairs {
        let (parts, count) =
            notes.entry(target).or_insert_with(|| (read_note(page, link, target, mark, labels), 0));
        *count += 1;
        if *count <= MAX_MARKS_OF_NOTE {
            page.roles.notes.extend(parts.iter().map(|&part| (link, part)));
        }
        let Some(&note) = parts.first() else { continue };
        let (whole, label) = (with_wrappers(page, link), page.roles.label(note).map(str::to_owned));
        match (page.role(note), label) {
            (Role::InlineNote, _) if *count == 1 => page.roles.set(whole, Role::Hidden),
            (Role::Note | Role::InlineNote, Some(label)) => {
                page.roles.set_labelled(whole, Role::NoteReference, label)
            }
            _ => {}
        }
    }
}

fn is_mark(page: &Page, id: NodeId) -> bool {
    let tree = &page.tree;
    if !matches!(tree.tag(id), Tag::A | Tag::Button | Tag::Sup | Tag::Span)
        || page.measures.words(id) > 2
    {
        return false;
    }
    let has_target = tree.attrs(id).any(|(name, value)| match name {
        Attr::Href => value.contains('#'),
        _ => matches!(name, Attr::Controls | Attr::DescribedBy),
    });
    if !has_target
        || tree.subtree(id).len() > MAX_MARK_NODES
        || tree.tag(page.measures.owner(id)).is_preformatted()
    {
        return false;
    }
    let is_raised =
        |node| tree.tag(node) == Tag::Sup || tree.style(node, "vertical-align") == Some("super");
    let is_bracketed = || {
        let text = first_text(page, id).map_or("", |node| tree.text(node).trim());
        let number = text.trim_matches(['[', ']']);
        let has_bracket = text.starts_with('[') || tree.text(id - 1).ends_with('[');
        text.starts_with(SYMBOLS[..3].as_ref()) || (has_bracket && number.parse::<u16>().is_ok())
    };
    let inline_lineage = || tree.lineage(id).take(4).take_while(|&node| !tree.tag(node).is_block());
    inline_lineage().any(|node| is_raised(node) || is_named(page, node))
        || tree.subtree(id).any(is_raised)
        || tree.attr_is(id, Attr::Rel, "footnote")
        || is_bracketed()
}

/// Returns the fragment of a link to this same page. Only the last part of the path is compared,
/// since a page may spell its own address in another way.
fn fragment(page: &Page, link: NodeId) -> Option<String> {
    let (address, fragment) = page.tree.attr(link, Attr::Href)?.trim().split_once('#')?;
    let last_part = |url: &url::Url| {
        let path = url.path().trim_end_matches("index.html").trim_end_matches('/');
        path.rsplit('/').next().unwrap_or("").trim_end_matches(".html").to_owned()
    };
    let is_here =
        address.is_empty() || last_part(&page.base.join(address).ok()?) == last_part(&page.url);
    is_here.then(|| fragment.to_owned())
}

/// Returns the elements of the note at `target`. If it is certainly a note, the first gets a role
/// and a label.
#[inline(never)]
fn read_note(
    page: &mut Page,
    link: NodeId,
    target: NodeId,
    own_mark: String,
    labels: &mut Labels,
) -> Vec<NodeId> {
    let (tree, measures) = (&page.tree, &page.measures);
    let is_popup = visibility::is_concealed(page, target)
        || tree.attr_is(target, Attr::AriaRole, "tooltip")
        || tree.attr(link, Attr::Href).is_none();
    if !tree.tag(target).is_block()
        && mark(page, target).as_ref() != Some(&own_mark)
        && measures.words(target) > 0
        && (is_popup || measures.owner(target) == measures.owner(link))
    {
        let is_beside_mark = measures.owner(target) == measures.owner(link);
        let role = if is_beside_mark { Role::InlineNote } else { Role::Note };
        hide_own_mark(page, target, &own_mark);
        page.roles.set_labelled(target, role, labels.unique(own_mark));
        return vec![target];
    }
    let Some(start) = block_at(page, target).filter(|&start| start > link) else {
        // An anchor in the middle of a block does not make all of that block a note.
        return vec![page.measures.owner(target)]
            .into_iter()
            .filter(|&node| node > link && !measures.holds(node, Holds::BLOCK))
            .collect();
    };
    let is_number_only = mark(page, start).as_ref() == Some(&own_mark);
    if measures.holds(start, Holds::H1 | Holds::MAIN)
        || (!is_number_only && tree.tag(start).heading_level().is_some())
    {
        return Vec::new();
    }
    let goes_on = |&next: &NodeId| {
        tree.tag(next).heading_level().is_none()
            && !matches!(tree.tag(next), Tag::Hr | Tag::Dt)
            && !tree.subtree(next).take(3).any(|node| is_target(page, node))
    };
    let following =
        std::iter::successors(tree.next_element(start), |&node| tree.next_element(node));
    let mut parts = vec![start];
    let is_among_notes = tree.lineage(start).take(3).any(|node| is_named(page, node));
    if is_number_only || (tree.tag(start) == Tag::P && is_among_notes) {
        parts.extend(following.take(MAX_PARTS).take_while(goes_on));
    }
    let starts_with_mark = first_text(page, start).is_some_and(|text| {
        let first = tree.text(text).split_whitespace().next().unwrap_or("");
        first.trim_matches(['[', ']', '(', ')', '.', ':']) == own_mark
            || (first == "[" && target > text)
    });
    let is_note = matches!(tree.tag(start), Tag::Li | Tag::Aside)
        || is_among_notes
        || is_popup
        || starts_with_mark;
    if is_number_only && parts.len() > 1 {
        page.roles.set(parts.remove(0), Role::Hidden);
    }
    let first = parts[0];
    let is_text = !page.tree.tag(first).is_preformatted()
        && !page.tree.tag(first).is_list()
        && page.tree.tag(first) != Tag::Tr;
    if is_note
        && is_text
        && mark(page, first).as_ref() != Some(&own_mark)
        && page.role(first) == Role::Plain
    {
        hide_own_mark(page, first, &own_mark);
        page.roles.set_labelled(first, Role::Note, labels.unique(own_mark));
        for &part in &parts[1..] {
            if page.tree.tag(part) == Tag::P {
                page.roles.set(part, Role::NotePart);
            }
        }
    }
    parts
}

fn is_target(page: &Page, id: NodeId) -> bool {
    page.tree.attr(id, Attr::Id).or(page.tree.attr(id, Attr::Name)).is_some()
}

/// The block that a target is, opens, or stands just before.
fn block_at(page: &Page, target: NodeId) -> Option<NodeId> {
    let (tree, owner) = (&page.tree, page.measures.owner(target));
    if page.measures.words(target) == 0
        && let Some(next) =
            (tree.end(target)..tree.len()).take(2).find(|&node| !tree.is_blank(node))
        && tree.tag(next).is_block()
    {
        return Some(next);
    }
    let opens_it = target - owner < MAX_MARK_NODES
        && (owner..target)
            .all(|node| tree.tag(node) != Tag::Text || page.measures.words(node) == 0);
    // One block may hold all the notes, with only line breaks between them.
    let holds_others = || {
        let is_next = |element: NodeId| {
            tree.tag(element) == Tag::Br
                && (element + 1..tree.end(owner)).take(4).any(|node| is_target(page, node))
        };
        !page.may_scan(owner) || tree.subtree(owner).any(is_next)
    };
    (owner == target || (opens_it && !holds_others())).then_some(owner)
}

/// Hides the note's own number, and its links back to the text.
fn hide_own_mark(page: &mut Page, note: NodeId, own_mark: &str) {
    if !page.may_scan(note) {
        return;
    }
    let first = first_text(page, note);
    for id in note + 1..page.tree.end(note) {
        let tree = &page.tree;
        let is_backlink = tree.classes(id).any(|class| {
            ["backref", "backlink", "back-link"].iter().any(|part| class.contains(part))
        }) || (tree.attr(id, Attr::Href).is_some_and(|href| href.contains('#'))
            && page.measures.words(id) == 0
            && !page.measures.holds(id, Holds::IMAGE));
        let is_own_number = tree.tag(id) != Tag::Text
            && first.is_some_and(|first| tree.subtree(id).contains(&first))
            && mark(page, id).as_deref() == Some(own_mark);
        if (is_backlink && page.measures.words(id) < page.measures.words(note)) || is_own_number {
            page.roles.set(id, Role::Hidden);
        }
    }
}
