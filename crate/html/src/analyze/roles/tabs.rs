//! Moves each tab's label to its panel, and shows every panel.

use super::{Role, elements_by_id, visibility};
use crate::Page;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::measure::Holds;
use crate::vocabulary::Hints;
use rustc_hash::FxHashMap;
use smartfetch_document::text::single_line;

const MAX_LABEL_WORDS: u32 = 12;

/// How far above the panels their tabs are looked for, and how many nodes before them.
const MAX_LEVELS_UP: usize = 3;
const MAX_NODES_BACK: usize = 600;

/// Tabs are matched by position for only this many sets, since each search goes back over the same
/// nodes.
const MAX_SEARCHED_SETS: usize = 2000;

/// The limits of the search for panels that have no telling name, and are known only by their
/// place.
const MAX_UNNAMED_PANELS: usize = 12;
const MAX_UNNAMED_NODES_BACK: usize = 80;

/// Labels each panel that has a telling name with the text of its tab, and hides that tab.
#[inline(never)]
pub fn assign(page: &mut Page) {
    let sets = panel_sets(page);
    if sets.is_empty() {
        return;
    }
    let linked = linked_tabs(page);
    for (count, panels) in sets.into_iter().enumerate() {
        let in_order =
            if count < MAX_SEARCHED_SETS { tabs_before(page, &panels) } else { Vec::new() };
        for (index, &panel) in panels.iter().enumerate() {
            let tab = linked
                .get(&panel)
                .or(in_order.get(index))
                .copied()
                .filter(|&tab| is_label(page, tab));
            let own_title =
                || page.tree.attr(panel, Attr::TabTitle).or(page.tree.attr(panel, Attr::AriaLabel));
            match tab.map(|tab| page.text_of(tab)).or_else(|| own_title().map(single_line)) {
                Some(label) => page.roles.set_labelled(panel, Role::TabPanel, label),
                None => page.roles.set(panel, Role::TabPanel),
            }
            if let Some(tab) = tab {
                page.roles.set(tab, Role::Hidden);
            }
        }
    }
}

pub fn is_label(page: &Page, id: NodeId) -> bool {
    (1..=MAX_LABEL_WORDS).contains(&page.measures.words(id))
        && !page.measures.holds(id, Holds::PRE | Holds::H1)
        && page.is_short(id)
}

pub fn is_selected(page: &Page, tab: NodeId) -> bool {
    match page.tree.attr(tab, Attr::Selected) {
        Some(state) => state == "true",
        None => page.tree.classes(tab).any(|class| matches!(class, "active" | "selected")),
    }
}

/// Looks for a row of controls before `hidden`, with one sibling for each, of which one is shown.
/// Returns whether there is such a set.
#[inline(never)]
pub fn assign_unnamed(page: &mut Page, hidden: NodeId) -> bool {
    let tree = &page.tree;
    let is_panel = |&id: &NodeId| {
        tree.tag(id) == tree.tag(hidden)
            && can_be_panel(page, id)
            && page.measures.words(id) > 0
            && !page.has_hint(id, Hints::POPUP | Hints::NAVIGATION | Hints::MOBILE)
    };
    let mut starts = tree.previous_element(hidden).into_iter().chain([hidden]).filter(is_panel);
    let found = starts.find_map(|start| {
        let tabs = controls_before(page, start);
        let following = std::iter::successors(Some(start), |&id| tree.next_element(id));
        let panels: Vec<NodeId> = following.take(tabs.len()).filter(is_panel).collect();
        let shown = panels.iter().filter(|&&id| !visibility::is_concealed(page, id)).count();
        (tabs.len() > 1 && panels.len() == tabs.len() && shown == 1).then_some((tabs, panels))
    });
    let Some((tabs, panels)) = found else { return false };
    for (tab, panel) in tabs.into_iter().zip(panels) {
        // A panel that has been taken for a code block or a callout stays one.
        if page.role(panel) == Role::Plain && !crate::elements::code::is_block(page, panel) {
            page.roles.set_labelled(panel, Role::TabPanel, page.text_of(tab));
            page.roles.set(tab, Role::Hidden);
        } else if panel >= hidden {
            page.roles.set(panel, Role::Code);
        }
    }
    true
}

/// Finds the row of buttons that is the last text before a panel.
fn controls_before(page: &Page, panel: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    let is_control = |id| {
        let is_jump = || tree.attr(id, Attr::Href).is_none_or(|href| href.starts_with('#'));
        let is_operable = match tree.tag(id) {
            Tag::Button | Tag::Label => true,
            Tag::A => is_jump(),
            _ => page.has_hint(id, Hints::TAB) || tree.attr(id, Attr::Tab).is_some(),
        };
        is_operable
            && tree.end(id) <= panel
            && is_label(page, id)
            && !page.has_hint(id, Hints::COPY)
    };
    let mut controls: Vec<NodeId> = Vec::new();
    for text in (0..panel).rev().take(MAX_UNNAMED_NODES_BACK) {
        if tree.tag(text) != Tag::Text || page.measures.words(text) == 0 {
            continue;
        }
        let control = tree.lineage(text).take(4).find(|&id| is_control(id));
        let shares_row = |&control: &NodeId| {
            controls.first().is_none_or(|&first| {
                tree.lineage(first)
                    .skip(1)
                    .take(2)
                    .zip(tree.lineage(control).skip(1))
                    .any(|(one, other)| one == other)
            })
        };
        match control.filter(shares_row) {
            Some(control) if controls.last() == Some(&control) => {}
            Some(control) if controls.len() < MAX_UNNAMED_PANELS => controls.push(control),
            _ => break,
        }
    }
    controls.reverse();
    controls
}

/// Finds the panels, grouped by their parent.
fn panel_sets(page: &Page) -> Vec<Vec<NodeId>> {
    let tree = &page.tree;
    let is_named = |id| page.has_hint(id, Hints::TAB_PANEL);
    let mut sets: Vec<Vec<NodeId>> = Vec::new();
    let mut set_of_parent: FxHashMap<NodeId, usize> = FxHashMap::default();
    for id in 1..tree.len() {
        // Bootstrap's `tab-content` is the wrapper of the panels, where others' is a panel.
        let is_panel =
            is_named(id) && can_be_panel(page, id) && !tree.child_elements(id).any(is_named);
        let panels = if is_panel { vec![id] } else { unnamed_panels(page, id) };
        for panel in panels {
            let index = *set_of_parent.entry(tree.parent(panel)).or_insert(sets.len());
            sets.resize_with(sets.len().max(index + 1), Vec::new);
            sets[index].push(panel);
        }
    }
    sets
}

fn can_be_panel(page: &Page, id: NodeId) -> bool {
    matches!(page.tree.tag(id), Tag::Div | Tag::Section | Tag::Article | Tag::Li | Tag::Other)
}

/// Finds the panels of a row of `<label>` tabs that is followed by a wrapper with one child for
/// each, as Material for MkDocs writes them.
fn unnamed_panels(page: &Page, tab_list: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    if !page.has_hint(tab_list, Hints::TAB_LIST) {
        return Vec::new();
    }
    let labels =
        tree.child_elements(tab_list).filter(|&child| tree.tag(child) == Tag::Label).count();
    let panels: Vec<NodeId> = tree
        .next_element(tab_list)
        .into_iter()
        .flat_map(|wrapper| tree.child_elements(wrapper))
        .collect();
    let is_unnamed =
        |&panel: &NodeId| can_be_panel(page, panel) && !page.has_hint(panel, Hints::TAB_PANEL);
    if labels > 1 && labels == panels.len() && panels.iter().all(is_unnamed) {
        panels
    } else {
        Vec::new()
    }
}

/// Maps each panel to the tab that names it or that it names.
fn linked_tabs(page: &Page) -> FxHashMap<NodeId, NodeId> {
    let (tree, by_id) = (&page.tree, elements_by_id(page));
    let find = |name: &str| by_id.get(name.trim_start_matches('#')).copied();
    let mut linked = FxHashMap::default();
    for id in 1..tree.len() {
        if page.has_hint(id, Hints::TAB_PANEL) {
            if let Some(tab) =
                tree.attr(id, Attr::LabelledBy).and_then(find).filter(|&tab| tab < id)
            {
                linked.insert(id, tab);
            }
        } else if tree.tag(id) != Tag::Text
            && tree
                .lineage(id)
                .take(3)
                .any(|node| page.has_hint(node, Hints::TAB | Hints::TAB_LIST))
        {
            let target = tree
                .attr(id, Attr::Controls)
                .or(tree.attr(id, Attr::Href).filter(|href| href.starts_with('#')));
            if let Some(panel) = target.and_then(find) {
                // Where all tabs name one panel, it holds the content of the selected one.
                let tab = linked.entry(panel).or_insert(id);
                if is_selected(page, id) && tree.parent(*tab) == tree.parent(id) {
                    *tab = id;
                }
            }
        }
    }
    linked
}

/// Finds one tab for each panel by position. Returns none if their numbers differ.
fn tabs_before(page: &Page, panels: &[NodeId]) -> Vec<NodeId> {
    let tree = &page.tree;
    let is_tab = |id| {
        let in_list = page.has_hint(tree.parent(id), Hints::TAB_LIST)
            && matches!(tree.tag(id), Tag::Label | Tag::Li | Tag::Button | Tag::A);
        (in_list || page.has_hint(id, Hints::TAB)) && is_label(page, id)
    };
    for ancestor in tree.lineage(panels[0]).skip(1).take(MAX_LEVELS_UP) {
        let mut tabs: Vec<NodeId> = Vec::new();
        for id in
            page.visible((ancestor + 1).max(panels[0].saturating_sub(MAX_NODES_BACK))..panels[0])
        {
            if is_tab(id)
                && tree.end(id) <= panels[0]
                && tabs.last().is_none_or(|&last| id >= tree.end(last))
            {
                tabs.push(id);
            }
        }
        if !tabs.is_empty() {
            return if tabs.len() == panels.len() { tabs } else { Vec::new() };
        }
    }
    Vec::new()
}
