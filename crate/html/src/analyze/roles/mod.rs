//! Decides what each element is for, so that selection and the writers need not know the markup
//! of any site generator.

mod callout;
mod footnotes;
mod furniture;
mod tabs;
mod visibility;

pub use callout::missing_callout_title;

use crate::Page;
use crate::analyze::measure::Holds;
use crate::analyze::vocabulary::Hints;
use crate::dom::names::{Attr, Tag};
use crate::dom::tree::NodeId;
use crate::elements::{code, math, table};
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Never written.
    Hidden,
    /// Navigation, banners and controls: written only for the whole page.
    Furniture,
    Code,
    /// A declaration in an API reference.
    Signature,
    Math,
    /// A table of data that GFM can hold.
    Grid,
    /// A table of data with code blocks or tables in its cells.
    Records,
    Callout,
    /// These three have a label.
    TabPanel,
    NoteReference,
    Note,
}

impl Role {
    /// Whether the element is content without words: it is written whole, not from its text nodes.
    pub fn is_opaque(self) -> bool {
        self == Self::Math
    }
}

pub struct Roles {
    roles: Vec<Role>,
    labels: FxHashMap<NodeId, String>,
    /// Each footnote reference with its note.
    pub notes: Vec<(NodeId, NodeId)>,
}

impl Roles {
    pub fn plain(nodes: usize) -> Self {
        Self { roles: vec![Role::Plain; nodes], labels: FxHashMap::default(), notes: Vec::new() }
    }

    pub fn of(&self, id: NodeId) -> Role {
        self.roles[id]
    }

    pub fn label(&self, id: NodeId) -> Option<&str> {
        self.labels.get(&id).map(String::as_str)
    }

    fn set(&mut self, id: NodeId, role: Role) {
        self.roles[id] = role;
    }

    fn set_labelled(&mut self, id: NodeId, role: Role, label: String) {
        self.set(id, role);
        self.labels.insert(id, label);
    }
}

pub fn assign(page: &mut Page) {
    tabs::assign(page);
    footnotes::assign(page);
    let openable = visibility::openable(page);
    let (mut id, mut code_end, mut grid_end) = (1, 0, 0);
    while id < page.tree.len() {
        if page.tree.tag(id) != Tag::Text && page.role(id) == Role::Plain {
            let concealed = visibility::is_concealed(page, id);
            let role = if id < code_end {
                if concealed || code::is_decoration(page, id) { Role::Hidden } else { Role::Plain }
            } else if math::is_formula(page, id) {
                Role::Math
            } else if visibility::is_noise(page, id)
                || (concealed && !visibility::is_revealed(page, id, &openable))
            {
                Role::Hidden
            } else {
                of_visible(page, id, id < grid_end)
            };
            if concealed {
                page.naming.add_hints(id, Hints::CONCEALED);
            }
            page.roles.set(id, role);
            // A separator goes with the link that it sets off.
            if role == Role::Hidden && id >= code_end && page.tree.text(id - 1).trim_ascii() == "·"
            {
                page.roles.set(id - 1, Role::Hidden);
            }
        }
        match page.role(id) {
            role if role == Role::Hidden || role.is_opaque() => id = page.tree.end(id) - 1,
            Role::Code => code_end = page.tree.end(id),
            Role::Grid => grid_end = page.tree.end(id),
            _ => {}
        }
        id += 1;
    }
}

fn of_visible(page: &Page, id: NodeId, in_grid: bool) -> Role {
    if in_grid {
        // A cell's text is data, whatever it is called.
        Role::Plain
    } else if code::is_block(page, id) {
        Role::Code
    } else if furniture::is_furniture(page, id) {
        Role::Furniture
    } else if page.tree.tag(id) == Tag::Table {
        table::role(page, id)
    } else if is_signature(page, id) {
        Role::Signature
    } else if callout::is_callout(page, id) {
        Role::Callout
    } else {
        Role::Plain
    }
}

fn is_signature(page: &Page, id: NodeId) -> bool {
    let tag = page.tree.tag(id);
    page.has_hint(id, Hints::SIGNATURE)
        && (tag == Tag::Dt || tag.heading_level().is_some())
        && !page.measures.holds(id, Holds::PRE)
}

/// Each id in the page, and each anchor name, with its element.
fn elements_by_id(page: &Page) -> FxHashMap<&str, NodeId> {
    let tree = &page.tree;
    let name = |id| {
        tree.attr(id, Attr::Id)
            .or_else(|| tree.attr(id, Attr::Name).filter(|_| tree.tag(id) == Tag::A))
    };
    (0..tree.len()).rev().filter_map(|id| Some((name(id)?, id))).collect()
}
