//! Gives a `<div>` or `<span>` the tag that its ARIA role, class or style makes it act as, so that
//! everything after this step sees ordinary tables and paragraphs.

use crate::analyze::hints::Naming;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};
use crate::vocabulary::Hints;

/// The most wrappers between a table and its rows, or between a row and a cell.
const MAX_WRAPPERS: usize = 4;

/// How many nodes of a span are searched for text before it is taken for a picture's frame.
const MAX_LEADING_NODES: usize = 16;

/// In these elements a span that is set as a block is a line of code or part of a formula.
const SET_VERBATIM: Hints =
    Hints::MATH.union(Hints::MATH_RENDERING).union(Hints::CODE_EDITOR).union(Hints::CODE_LINE);

/// Rules that look for these expect them inside a line, however they are displayed.
const STAYS_INLINE: Hints = Hints::FOOTNOTE
    .union(Hints::POPUP)
    .union(Hints::BADGE)
    .union(Hints::ICON)
    .union(Hints::HIDDEN)
    .union(Hints::SCREEN_READER);

/// Changes the tags in place. No node moves, so `naming` stays valid.
#[inline(never)]
pub fn apply(tree: &mut Tree, naming: &Naming) {
    let (mut id, mut cell_end, mut phrase_end) = (0, 0, 0);
    while id < tree.len() {
        let (tag, hints) = (tree.tag(id), naming.hints(id));
        if tag.is_preformatted() || tag.is_inline_code() || hints.intersects(SET_VERBATIM) {
            id = tree.end(id);
            continue;
        }
        if tag.is_cell() {
            cell_end = cell_end.max(tree.end(id));
        } else if is_one_phrase(tag) {
            phrase_end = phrase_end.max(tree.end(id));
        } else if hints.contains(Hints::TABLE) && is_generic(tag) && id >= cell_end {
            // A table in a cell would turn the outer table into paragraphs, so it stays as it is.
            for (node, tag) in table_tags(tree, id).unwrap_or_default() {
                tree.nodes[node].tag = tag;
            }
        } else if hints.contains(Hints::BLOCK)
            && id >= phrase_end
            && matches!(tag, Tag::Span | Tag::Other)
            && !hints.intersects(STAYS_INLINE)
            && tree.subtree(id).take(MAX_LEADING_NODES).any(|node| tree.has_text(node))
        {
            let stated = tree.attr(id, Attr::As).map(|name| Tag::from_name(name.as_bytes()));
            tree.nodes[id].tag = if stated == Some(Tag::P) { Tag::P } else { Tag::Div };
        }
        id += 1;
    }
}

/// Whether the element is kept or dropped as a whole. A block inside it is only set off by spaces.
fn is_one_phrase(tag: Tag) -> bool {
    tag.heading_level().is_some()
        || matches!(tag, Tag::A | Tag::Button | Tag::Dt | Tag::Summary | Tag::Label)
}

fn is_generic(tag: Tag) -> bool {
    matches!(tag, Tag::Div | Tag::Span | Tag::Other | Tag::Section | Tag::Ul | Tag::Ol)
}

/// The new tag of each part of a table, or `None` if the element is no table after all.
fn table_tags(tree: &Tree, table: NodeId) -> Option<Vec<(NodeId, Tag)>> {
    let mut plan = TablePlan { tree, tags: vec![(table, Tag::Table)], rows: 0, width: 0 };
    for child in tree.children(table) {
        let (rows, planned) = (plan.rows, plan.tags.len());
        if plan.add_rows(child, MAX_WRAPPERS).is_none() {
            // A title or a toolbar may stand beside the rows, and is kept as a caption.
            if plan.rows > rows || tree.tag(child) == Tag::Text || part(tree, child).is_some() {
                return None;
            }
            plan.tags.truncate(planned);
            plan.tags.push((child, Tag::Caption));
        }
    }
    (plan.rows > 1 && plan.width > 1).then_some(plan.tags)
}

/// The tags that a table's parts would get. Each step returns `None` if text would be left
/// outside the cells, where the writer of tables would not find it.
struct TablePlan<'a> {
    tree: &'a Tree,
    tags: Vec<(NodeId, Tag)>,
    rows: usize,
    width: usize,
}

impl TablePlan<'_> {
    /// Adds a row, or a wrapper of rows, which becomes a row group.
    fn add_rows(&mut self, id: NodeId, wrappers_left: usize) -> Option<()> {
        let tree = self.tree;
        if tree.tag(id) == Tag::Text {
            return tree.is_blank(id).then_some(());
        }
        if part(tree, id) == Some(Tag::Tr) {
            return self.add_row(id);
        }
        if wrappers_left == 0 {
            return is_blank(tree, id).then_some(());
        }
        let rows = self.rows;
        tree.children(id).try_for_each(|child| self.add_rows(child, wrappers_left - 1))?;
        if self.rows > rows {
            let is_head = tree.has_class_word(id, &["thead"]);
            self.tags.push((id, if is_head { Tag::Thead } else { Tag::Tbody }));
        }
        Some(())
    }

    fn add_row(&mut self, row: NodeId) -> Option<()> {
        let (tree, planned) = (self.tree, self.tags.len());
        for child in tree.children(row) {
            // A wrapper around one cell becomes that cell.
            let only_child = |&id: &NodeId| {
                let mut children = tree.children(id).filter(|&child| !tree.is_blank(child));
                children.next().filter(|_| children.next().is_none())
            };
            let mut inward = std::iter::successors(Some(child), only_child).take(MAX_WRAPPERS);
            match inward.find_map(|id| part(tree, id)) {
                Some(tag) if tag.is_cell() => self.tags.push((child, tag)),
                _ if is_blank(tree, child) => {}
                _ => return None,
            }
        }
        self.width = self.width.max(self.tags.len() - planned);
        self.rows += 1;
        self.tags.push((row, Tag::Tr));
        Some(())
    }
}

/// Whether a small subtree has neither text nor a picture, as a spacer or a drag handle has not.
fn is_blank(tree: &Tree, id: NodeId) -> bool {
    tree.subtree(id).len() <= MAX_LEADING_NODES
        && !tree.subtree(id).any(|node| tree.has_text(node) || tree.tag(node) == Tag::Img)
}

/// The row or cell that an element says it is. <https://www.w3.org/TR/wai-aria-1.2/#table>
fn part(tree: &Tree, id: NodeId) -> Option<Tag> {
    if matches!(tree.tag(id), Tag::Text | Tag::Img | Tag::Table) || tree.tag(id).is_preformatted() {
        return None;
    }
    let by_role = match tree.attr(id, Attr::AriaRole) {
        Some("row") => Some(Tag::Tr),
        Some("cell" | "gridcell") => Some(Tag::Td),
        Some("columnheader" | "rowheader") => Some(Tag::Th),
        _ => None,
    };
    // The names are LaTeXML's, Tailwind's, Bootstrap's, those of converters from tables to divs,
    // and the values of CSS's `display`.
    let of_name = |name| match name {
        "ltx_tr" | "table-row" | "d-table-row" | "divTableRow" | "row" | "tr" => Some(Tag::Tr),
        "ltx_th" | "divTableHead" | "th" => Some(Tag::Th),
        "ltx_td" | "table-cell" | "d-table-cell" | "divTableCell" | "cell" | "td" => Some(Tag::Td),
        _ => None,
    };
    let named = || tree.classes(id).chain(tree.style(id, "display")).filter_map(of_name);
    by_role.or_else(|| named().max_by_key(|&tag| tag == Tag::Th))
}
