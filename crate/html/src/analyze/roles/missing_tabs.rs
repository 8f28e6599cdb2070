//! Finds tabs whose panels only a script would fill, so that the reader learns what is missing.

use super::tabs::{is_label, is_selected};
use super::visibility::is_not_displayed;
use super::{Role, elements_by_id};
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use rustc_hash::FxHashMap;

/// A larger element is a wrapper that shares its name with a row of tabs.
const MAX_LIST_NODES: usize = 400;

/// How far above a row of tabs its panels are looked for.
const MAX_LEVELS_UP: usize = 4;

/// Replaces each row of tabs that lacks some of its panels with a sentence that names those.
#[inline(never)]
pub fn assign(page: &mut Page) {
    let tree = &page.tree;
    let is_list = |&id: &NodeId| {
        page.has_hint(id, Hints::TAB_LIST)
            && tree.subtree(id).len() <= MAX_LIST_NODES
            && !is_not_displayed(page, id)
            && !tree.subtree(id).any(|node| page.has_hint(node, Hints::TAB_PANEL))
    };
    let lists: Vec<NodeId> = (1..tree.len()).filter(is_list).collect();
    if lists.is_empty() {
        return;
    }
    let by_id = elements_by_id(page);
    let described =
        lists.into_iter().filter_map(|list| Some((list, describe(page, list, &by_id)?)));
    for (list, sentence) in described.collect::<Vec<_>>() {
        page.roles.set_labelled(list, Role::MissingTabs, sentence);
    }
}

fn describe(page: &Page, list: NodeId, by_id: &FxHashMap<&str, NodeId>) -> Option<String> {
    let tree = &page.tree;
    let tabs = tabs_in(page, list);
    let tab_words: u32 = tabs.iter().map(|&tab| page.measures.words(tab)).sum();
    if tabs.len() < 2 || page.measures.words(list) > tab_words + 2 {
        return None;
    }
    let selected = tabs.iter().position(|&tab| is_selected(page, tab)).unwrap_or(0);
    if are_filters(page, &tabs, selected) {
        return None;
    }
    let targets: Vec<Option<NodeId>> =
        tabs.iter().map(|&tab| by_id.get(target_name(page, tab)?).copied()).collect();
    let in_order = panels_after(page, list);
    let is_filled = |panel: NodeId| !is_empty(page, panel);
    let filled_panels = in_order.iter().filter(|&&panel| is_filled(panel)).count();
    // A browser adds the tabs that it has opened as further panels, under the same labels.
    let labels_shown: Vec<&str> = (in_order.iter().filter(|&&panel| is_filled(panel)))
        .filter_map(|&panel| page.roles.label(panel))
        .collect();
    let has_labelled_panel = |index: usize| labels_shown.contains(&&*page.text_of(tabs[index]));
    let is_missing = |index: usize| match targets[index] {
        _ if has_labelled_panel(index) => false,
        // Some sets have one panel, which a script fills for whichever tab is selected.
        Some(_) if index != selected && targets[index] == targets[selected] => true,
        Some(panel) => page.has_hint(panel, Hints::TAB_PANEL) && !is_filled(panel),
        None if in_order.len() == tabs.len() => !is_filled(in_order[index]),
        None => {
            index != selected
                && tree.attr_is(tabs[index], Attr::AriaRole, "tab")
                && (filled_panels == 1 || (in_order.is_empty() && targets[selected].is_some()))
        }
    };
    let missing = (0..tabs.len()).filter(|&index| is_missing(index));
    let labels: Vec<String> = missing.map(|index| page.text_of(tabs[index])).collect();
    if labels.is_empty() {
        return None;
    }
    let mut sentence = format!("Tabs whose content is not in the page: {}.", labels.join(", "));
    for (index, &tab) in tabs.iter().enumerate() {
        if !is_missing(index) && !has_labelled_panel(index) {
            sentence += &format!(" Shown: {}.", page.text_of(tab));
        }
    }
    Some(sentence)
}

/// Whether the tabs only narrow one list that is all there, as those of Javadoc's summaries do.
/// Javadoc's ids say so in any language.
fn are_filters(page: &Page, tabs: &[NodeId], selected: usize) -> bool {
    let is_javadoc = |id: &str| id.ends_with("-tab0");
    page.text_of(tabs[selected]).split(' ').next() == Some("All")
        || (page.tree.attr(tabs[selected], Attr::Id).is_some_and(is_javadoc)
            && target_name(page, tabs[0]) == target_name(page, tabs[1]))
}

/// The tabs of a row. A link to another page is not one, since its content can be fetched.
fn tabs_in(page: &Page, list: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    let leaves_page = |node| tree.attr(node, Attr::Href).is_some_and(|href| !href.starts_with('#'));
    let mut tabs: Vec<NodeId> = Vec::new();
    for id in tree.subtree(list).skip(1) {
        if (tree.attr_is(id, Attr::AriaRole, "tab") || target_name(page, id).is_some())
            && tabs.last().is_none_or(|&last| id >= tree.end(last))
            && is_label(page, id)
            && !tree.subtree(id).any(leaves_page)
        {
            tabs.push(id);
        }
    }
    tabs
}

/// The id of the panel that a tab says it opens.
fn target_name(page: &Page, tab: NodeId) -> Option<&str> {
    let jump = || page.tree.attr(tab, Attr::Href).filter(|href| href.starts_with('#'));
    Some(page.tree.attr(tab, Attr::Controls).or_else(jump)?.trim_start_matches('#'))
}

/// The outermost panels between a row of tabs and the end of the nearest element that has any.
fn panels_after(page: &Page, list: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    let (mut panels, mut id) = (Vec::new(), tree.end(list));
    for ancestor in tree.lineage(list).skip(1).take(MAX_LEVELS_UP) {
        // The next row of tabs owns what follows it, which also keeps this search linear.
        while id < tree.end(ancestor) && !page.has_hint(id, Hints::TAB_LIST) {
            let is_panel = page.role(id) == Role::TabPanel;
            panels.extend(is_panel.then_some(id));
            id = if is_panel { tree.end(id) } else { id + 1 };
        }
        if !panels.is_empty() {
            break;
        }
    }
    panels
}

/// Whether a panel holds nothing, or only a word to say that it is loading.
fn is_empty(page: &Page, panel: NodeId) -> bool {
    let is_media = |node| matches!(page.tree.tag(node), Tag::Iframe | Tag::Video | Tag::Embed);
    page.measures.words(panel) <= 1
        && !page.measures.holds(panel, Holds::IMAGE | Holds::FIELD)
        && page.short_text(panel).is_some_and(|text| text.is_empty() || text.starts_with("Loading"))
        && !page.tree.subtree(panel).any(is_media)
}
