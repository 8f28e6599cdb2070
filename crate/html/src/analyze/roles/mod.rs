//! Decides what each element is for, so that selection and the writers need not know the markup
//! of any site generator.

mod buttons;
mod callout;
mod footnotes;
mod furniture;
mod missing_tabs;
mod spoken;
mod status;
mod tabs;
mod visibility;

pub use callout::missing_callout_title;
pub use footnotes::tooltip_text;
pub use status::{is_struck, of_cell as wordless_cell_text};

use crate::Page;
use crate::dom::names::Tag;
use crate::dom::tree::NodeId;
use crate::elements::math::{self, Formula};
use crate::elements::{code, embed, field, image, table};
use crate::measure::Holds;
use crate::vocabulary::Hints;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// What an element is to a reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Nothing special: it is written as its tag says.
    Plain,
    /// It is never written.
    Hidden,
    /// Navigation, banners and controls: written only for the whole page.
    Furniture,
    /// A code block. Its label, if it has one, is the title or language that stood inside it.
    Code,
    /// A declaration in an API reference.
    Signature,
    /// A formula, written as TeX.
    Math,
    /// A table of data that GFM can hold.
    Grid,
    /// A table of data with code blocks or tables in its cells.
    Records,
    /// A note or a warning that is set off from the text.
    Callout,
    /// A word of status, written apart from the name beside it.
    Badge,
    /// A frame, player or snippet, written as a link.
    Embed,
    /// A later paragraph of the note before it.
    NotePart,
    /// An icon, a drawing or a list of options, written as its label.
    Icon,
    /// A row of tabs of which some have no content, written as a sentence that names those.
    MissingTabs,
    /// The content of one tab. Its label is the tab's text.
    TabPanel,
    /// A footnote's mark. Its label is that of its note.
    NoteReference,
    /// A footnote. Its label is the mark that is written for it.
    Note,
    /// A note inside a sentence. Its mark is written there, and its text after the paragraph.
    InlineNote,
    /// A footnote's mark that has the note in an attribute. It is written as an inline note is.
    TooltipNote,
}

impl Role {
    /// Whether the element is content without words: it is written whole, not from its text nodes.
    pub fn is_opaque(self) -> bool {
        matches!(
            self,
            Self::Math | Self::Embed | Self::Icon | Self::MissingTabs | Self::TooltipNote
        )
    }
}

/// The role of each node, and what was learnt in finding it.
pub struct Roles {
    roles: Vec<Role>,
    labels: FxHashMap<NodeId, String>,
    formulas: FxHashMap<NodeId, Formula>,
    /// Each footnote mark with each element of its note.
    pub notes: Vec<(NodeId, NodeId)>,
}

impl Roles {
    pub fn plain(nodes: usize) -> Self {
        Self {
            roles: vec![Role::Plain; nodes],
            labels: FxHashMap::default(),
            formulas: FxHashMap::default(),
            notes: Vec::new(),
        }
    }

    pub fn of(&self, id: NodeId) -> Role {
        self.roles[id]
    }

    pub fn label(&self, id: NodeId) -> Option<&str> {
        self.labels.get(&id).map(String::as_str)
    }

    /// Returns the formula of an element whose role is [`Role::Math`].
    pub fn formula(&self, id: NodeId) -> &Formula {
        &self.formulas[&id]
    }

    fn set(&mut self, id: NodeId, role: Role) {
        self.roles[id] = role;
    }

    fn set_labelled(&mut self, id: NodeId, role: Role, label: String) {
        self.set(id, role);
        self.labels.insert(id, label);
    }
}

/// Gives every element its role. Tabs and footnotes go first, since they make hidden elements
/// content.
pub fn assign(page: &mut Page) {
    tabs::assign(page);
    missing_tabs::assign(page);
    let mut pass = RolePass {
        note_wrappers: footnotes::assign(page),
        openable: visibility::openable(page),
        searched_for_tabs: FxHashSet::default(),
        code: 0..0,
        inline_code: 0..0,
        grid_end: 0,
        records_end: 0,
    };
    let mut id = 1;
    while id < page.tree.len() {
        if page.tree.tag(id) != Tag::Text && page.role(id) == Role::Plain {
            pass.assign(page, id);
        }
        match page.role(id) {
            role if role == Role::Hidden || role.is_opaque() => id = page.tree.end(id) - 1,
            Role::Code => pass.code = page.tree.subtree(id),
            Role::Records => pass.records_end = pass.records_end.max(page.tree.end(id)),
            Role::Grid => pass.grid_end = page.tree.end(id),
            _ if page.tree.tag(id).is_inline_code() && id >= pass.inline_code.end => {
                pass.inline_code = page.tree.subtree(id)
            }
            _ => {}
        }
        id += 1;
    }
}

/// The state of the one pass over the elements, in document order, that assigns most roles.
struct RolePass {
    /// The elements around footnotes, which must not be hidden or dropped.
    note_wrappers: FxHashSet<NodeId>,
    /// The ids of the elements that a button opens.
    openable: FxHashSet<String>,
    /// The parents of concealed elements that have been tried as tab sets.
    searched_for_tabs: FxHashSet<NodeId>,
    /// The nodes of the last code block and the last inline code that the pass has entered.
    code: Range<NodeId>,
    inline_code: Range<NodeId>,
    /// Where the last table of each kind ends.
    grid_end: NodeId,
    records_end: NodeId,
}

impl RolePass {
    fn assign(&mut self, page: &mut Page, id: NodeId) {
        let is_concealed = visibility::is_concealed(page, id);
        if is_concealed {
            page.naming.add_hints(id, Hints::CONCEALED);
        }
        if let Some(code) = [&self.code, &self.inline_code].into_iter().find(|code| id < code.end)
            && visibility::is_unseen_in_code(page, id, code.start)
        {
            return page.roles.set(id, Role::Hidden);
        }
        if id < self.code.end {
            if is_concealed || code::is_decoration(page, id) {
                page.roles.set(id, Role::Hidden);
            }
            return;
        }
        let is_displayed = !is_concealed || !visibility::is_not_displayed(page, id);
        if let Some(formula) = math::formula(page, id) {
            page.roles.formulas.insert(id, formula);
            return page.roles.set(id, Role::Math);
        }
        if is_displayed && let Some(text) = status::icon_text(page, id) {
            return page.roles.set_labelled(id, Role::Icon, text);
        }
        if is_concealed && spoken::is_needed_label(page, id) {
            return page.roles.set(id, Role::Badge);
        }
        // In a table of data, a list of options says which values a setting can take.
        if page.tree.tag(id) == Tag::Select
            && is_displayed
            && id < self.grid_end.max(self.records_end)
            && let Some(options) = field::describe(page, id)
        {
            return page.roles.set_labelled(id, Role::Icon, options);
        }
        if is_concealed
            && page.tree.tag(id).is_block()
            && self.searched_for_tabs.insert(page.tree.parent(id))
            && tabs::assign_unnamed(page, id)
        {
            return;
        }
        let holds_note = self.note_wrappers.contains(&id);
        let role = if is_displayed && embed::of(page, id).is_some() {
            Role::Embed
        } else if visibility::is_noise(page, id)
            || (is_concealed && !holds_note && !visibility::is_revealed(page, id, &self.openable))
        {
            Role::Hidden
        } else {
            of_visible(page, id, id < self.grid_end, holds_note)
        };
        page.roles.set(id, role);
        match role {
            Role::Code => take_labels(page, id),
            // A separator goes with the link that it sets off.
            Role::Hidden if page.tree.text(id - 1).trim_ascii() == "·" => {
                page.roles.set(id - 1, Role::Hidden)
            }
            Role::Plain if page.tree.tag(id) == Tag::Noscript => {
                if let Some(placeholder) = image::placeholder_of(page, id) {
                    page.roles.set(placeholder, Role::Hidden);
                }
            }
            _ => {}
        }
    }
}

fn of_visible(page: &Page, id: NodeId, in_grid: bool, holds_note: bool) -> Role {
    if status::is_badge(page, id) {
        Role::Badge
    } else if in_grid {
        // A cell's text is data, whatever it is called.
        Role::Plain
    } else if code::is_block(page, id) {
        Role::Code
    } else if !holds_note && furniture::is_furniture(page, id) {
        Role::Furniture
    } else if page.tree.tag(id) == Tag::Table {
        table::role(page, id)
    } else if is_signature(page, id) {
        Role::Signature
    } else if !holds_note && callout::is_callout(page, id) {
        Role::Callout
    } else {
        Role::Plain
    }
}

/// Hides the labels inside a code block, and keeps their title or else a language from them.
#[inline(never)]
fn take_labels(page: &mut Page, block: NodeId) {
    let labels = code::labels(page, block);
    if let Some(label) = code::title(page, &labels) {
        page.roles.set_labelled(block, Role::Code, label);
    }
    labels.into_iter().for_each(|label| page.roles.set(label, Role::Hidden));
}

fn is_signature(page: &Page, id: NodeId) -> bool {
    let tag = page.tree.tag(id);
    page.has_hint(id, Hints::SIGNATURE)
        && (tag == Tag::Dt || tag.heading_level().is_some())
        && !page.measures.holds(id, Holds::PRE)
}

/// Maps each id and each anchor's name to the first element that has it.
fn elements_by_id(page: &Page) -> FxHashMap<&str, NodeId> {
    let tree = &page.tree;
    let name = |id| tree.anchors(id).map(move |name| (name, id));
    (0..tree.len()).rev().flat_map(name).collect()
}
