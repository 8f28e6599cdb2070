//! Writes lists, with their numbers, nesting and task boxes.

use super::TextWriter;
use super::layout::Container;
use crate::analyze::roles::is_struck;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};
use crate::{Page, Role};

/// CommonMark's list numbers have at most nine digits.
const MAX_LIST_NUMBER: i64 = 999_999_999;

impl TextWriter<'_> {
    pub(super) fn list(&mut self, id: NodeId) {
        let (page, tree) = (self.page, &self.page.tree);
        self.end_paragraph();
        let is_ordered = tree.tag(id) == Tag::Ol;
        let sign = if is_ordered {
            self.layout.list_sign('.', ')')
        } else {
            self.layout.list_sign('-', '*')
        };
        let is_sublist =
            tree.tag(tree.parent(id)) == Tag::Li || tree.tag(tree.parent(id)).is_list();
        let mut numbering = Numbering::of(tree, id);
        let mut after_last_item = None;
        let mut members = members(page, id).into_iter().peekable();
        while let Some(member) = members.next() {
            if tree.tag(member) != Tag::Li
                || matches!(page.role(member), Role::Note | Role::TabPanel | Role::Hidden)
            {
                self.node(member);
                continue;
            }
            let number = numbering.next(tree, member);
            if !self.selection.keeps(member) {
                continue;
            }
            self.end_paragraph();
            let before = self.layout.len();
            // Only a bullet or a 1 can interrupt the text of the item above.
            let is_tight = after_last_item
                .map_or(is_sublist && (!is_ordered || number == 1), |end| end == before);
            let marker = if is_ordered { format!("{number}{sign} ") } else { format!("{sign} ") };
            // Authors often put a sublist after its item instead of inside it.
            let sublist = members.next_if(|&next| tree.tag(next).is_list());
            self.inside(
                Container::list_item(&marker, task_box(page, member), is_tight),
                |writer| {
                    writer.struck_if(is_struck(page, member), |writer| writer.children(member));
                    sublist.into_iter().for_each(|sublist| writer.node(sublist));
                },
            );
            if self.layout.len() > before {
                after_last_item = Some(self.layout.len());
            }
        }
        self.end_paragraph();
        if after_last_item == Some(self.layout.len()) {
            self.layout.end_list(sign);
        }
    }
}

struct Numbering {
    upcoming: i64,
    step: i64,
}

impl Numbering {
    fn of(tree: &Tree, list: NodeId) -> Self {
        let items =
            || tree.children(list).filter(|&child| tree.tag(child) == Tag::Li).count() as i64;
        let (first, step) =
            if tree.attr(list, Attr::Reversed).is_some() { (items(), -1) } else { (1, 1) };
        Self { upcoming: stated_number(tree, list, Attr::Start).unwrap_or(first), step }
    }

    fn next(&mut self, tree: &Tree, item: NodeId) -> i64 {
        let number = stated_number(tree, item, Attr::Value).unwrap_or(self.upcoming);
        self.upcoming = number + self.step;
        number.clamp(0, MAX_LIST_NUMBER)
    }
}

fn stated_number(tree: &Tree, id: NodeId, name: Attr) -> Option<i64> {
    tree.attr(id, name)?.trim().parse::<i32>().ok().map(i64::from)
}

/// Returns a list's children, and in place of a wrapper that a framework has put around items,
/// those items.
fn members(page: &Page, list: NodeId) -> Vec<NodeId> {
    let tree = &page.tree;
    let is_wrapper = |id| {
        matches!(tree.tag(id), Tag::Div | Tag::Span | Tag::Other)
            && page.role(id) == Role::Plain
            && tree.child_elements(id).any(|child| tree.tag(child) == Tag::Li)
    };
    let mut found = Vec::new();
    for child in tree.children(list) {
        if is_wrapper(child) {
            found.extend(members(page, child));
        } else if !tree.is_blank(child) {
            found.push(child);
        }
    }
    found
}

/// Returns GFM's mark for a checkbox that comes before an item's text, or an empty string.
pub(super) fn task_box(page: &Page, item: NodeId) -> &'static str {
    let tree = &page.tree;
    let mut leading =
        tree.subtree(item).skip(1).take_while(|&id| !tree.has_text(id) && tree.tag(id) != Tag::Li);
    match leading.find(|&id| tree.tag(id) == Tag::Input && tree.attr_is(id, Attr::Type, "checkbox"))
    {
        Some(checkbox) if tree.attr(checkbox, Attr::Checked).is_some() => "[x] ",
        Some(_) => "[ ] ",
        None => "",
    }
}
