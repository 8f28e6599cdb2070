//! From HTML to the content a reader came for.
//!
//! `parse` makes a tree. [`Page::new`] measures it, gives elements their roles and cuts the text
//! into blocks. A [`Selection`] says which blocks stay, and `write` puts them in a format. It does no
//! I/O, runs no script and applies no style sheet. `docs/extraction.md` describes the rules.
//!
//! Nearly all of a call's time is spent here, so this crate is compiled for speed and the others
//! for size. Its larger steps are `#[inline(never)]`: merged into their one caller, they would make
//! functions that Bun and Node take hundreds of milliseconds to optimise. So are the bodies of
//! the longest loops, since Node switches to optimised code only at a call.

#![warn(missing_docs)]

mod analyze;
mod dom;
mod elements;
pub mod links;
mod measure;
pub mod select;
mod signals;
mod vocabulary;
mod write;

pub use dom::parse::parse;
pub use select::Selection;
pub use signals::{metadata, quality, verdict};

use crate::measure::Measures;
use crate::vocabulary::Hints;
use analyze::blocks::{self, Block};
use analyze::hints::Naming;
use analyze::implied_tags;
use analyze::roles::{self, Role, Roles};
use dom::names::Tag;
use dom::tree::{NodeId, Tree};
use smartfetch_document::Format;
use smartfetch_document::structure::Structure;
use smartfetch_document::text::collapse_whitespace;
use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicUsize, Ordering};
use url::Url;

/// An element within both limits is short: it may be a label, a mark or a title, and rules may read
/// its text freely.
const MAX_SHORT_NODES: usize = 32;
const MAX_SHORT_BYTES: usize = 400;

/// The rules that assign roles may read this many times the page's size in all. Ordinary pages need
/// less than one.
const MAX_SCANS: usize = 8;

/// A parsed page, with all that is known about it before its content is chosen.
pub struct Page {
    tree: Tree,
    url: Url,
    /// What relative links are resolved against.
    base: Url,
    naming: Naming,
    measures: Measures,
    roles: Roles,
    blocks: Vec<Block>,
    /// What [`Page::may_scan`] has left to give. Atomic only so that threads can share a page.
    scan_room: AtomicUsize,
}

impl Page {
    /// Analyses a tree that was downloaded from `url`.
    pub fn new(mut tree: Tree, url: Url) -> Self {
        let naming = Naming::read(&tree);
        implied_tags::apply(&mut tree, &naming);
        let mut page = Self {
            base: metadata::base_url(&tree, &url),
            url,
            naming,
            measures: Measures::take(&tree),
            roles: Roles::plain(tree.len()),
            blocks: Vec::new(),
            scan_room: AtomicUsize::new(MAX_SCANS * (tree.len() + tree.text.len())),
            tree,
        };
        roles::assign(&mut page);
        page.blocks = blocks::segment(&page);
        page
    }

    /// Writes the selection in a format, and returns the text with the places of its parts.
    pub fn write(&self, selection: &Selection, format: Format) -> (String, Structure) {
        let (text, placement) = write::write(self, selection, format);
        let structure = placement.finish(self, selection, text.len());
        (text, structure)
    }

    /// The page's `<title>`, or else the title that it gives for sharing.
    pub fn title(&self) -> Option<String> {
        metadata::title(&self.tree)
    }

    /// Whether the page had more nodes than the limit, so that its end is missing.
    pub fn was_cut(&self) -> bool {
        self.tree.was_cut
    }

    /// The size of the visible text in bytes.
    pub fn text_bytes(&self) -> usize {
        self.blocks.iter().map(|block| block.bytes as usize).sum()
    }

    /// The text of each visible block whose number of words is in the range. Quotations and code
    /// are left out.
    pub fn paragraphs(&self, words: RangeInclusive<u32>) -> impl Iterator<Item = String> {
        let is_said_by_page = |block: &Block| {
            self.role(block.owner) != Role::Code && !block.inherited.contains(Hints::QUOTE)
        };
        let fitting = self
            .blocks
            .iter()
            .filter(move |block| words.contains(&block.words) && is_said_by_page(block));
        fitting.map(|block| self.join_text(self.visible(block.nodes())))
    }

    fn role(&self, id: NodeId) -> Role {
        self.roles.of(id)
    }

    fn has_hint(&self, id: NodeId, hints: Hints) -> bool {
        self.naming.hints(id).intersects(hints)
    }

    /// The nodes of a range that are outside its hidden elements.
    fn visible(&self, nodes: Range<NodeId>) -> impl Iterator<Item = NodeId> {
        let mut next = nodes.start;
        std::iter::from_fn(move || {
            while next < nodes.end && self.role(next) == Role::Hidden {
                next = self.tree.end(next);
            }
            next += 1;
            (next <= nodes.end).then(|| next - 1)
        })
    }

    /// The visible text inside an element, on one line.
    fn text_of(&self, id: NodeId) -> String {
        self.join_text(self.visible(id + 1..self.tree.end(id)))
    }

    /// The visible text of an element, or `None` if it is not short. The limit keeps the cost low
    /// even when a rule asks about every one of many nested elements.
    fn short_text(&self, id: NodeId) -> Option<String> {
        self.is_short(id).then(|| self.text_of(id))
    }

    fn is_short(&self, id: NodeId) -> bool {
        let nodes = self.tree.subtree(id);
        nodes.len() <= MAX_SHORT_NODES
            && nodes.map(|node| self.tree.text(node).len()).sum::<usize>() <= MAX_SHORT_BYTES
    }

    /// Whether a rule that assigns roles may read this whole subtree. Nested candidates would each
    /// read the same nodes again, so all such scans draw on one allowance.
    fn may_scan(&self, id: NodeId) -> bool {
        let cost = |node| {
            let attributes: usize = self.tree.attrs(node).map(|(_, value)| value.len()).sum();
            1 + self.tree.text(node).len() + attributes
        };
        let room = self.scan_room.load(Ordering::Relaxed);
        let left = self.tree.subtree(id).try_fold(room, |room, node| room.checked_sub(cost(node)));
        self.scan_room.store(left.unwrap_or(0), Ordering::Relaxed);
        left.is_some()
    }

    /// The text of these nodes on one line, with a formula as its TeX and an icon as its name.
    fn join_text(&self, nodes: impl Iterator<Item = NodeId>) -> String {
        self.join_text_apart(nodes, |_| false)
    }

    /// Joins text as [`Self::join_text`] does, and puts a space before each node that
    /// `starts_item`.
    fn join_text_apart(
        &self,
        nodes: impl Iterator<Item = NodeId>,
        starts_item: impl Fn(NodeId) -> bool,
    ) -> String {
        let mut text = String::new();
        let (mut owner, mut opaque_end, mut badge_end) = (None, 0, None);
        for id in nodes {
            if id < opaque_end {
                continue;
            }
            let here = Some(self.measures.owner(id));
            if std::mem::replace(&mut owner, here) != here
                || self.tree.tag(id) == Tag::Br
                || starts_item(id)
                || badge_end.take_if(|end| *end <= id).is_some()
            {
                text.push(' ');
            }
            match self.role(id) {
                Role::Badge => {
                    text.push(' ');
                    badge_end = Some(self.tree.end(id));
                }
                Role::Icon | Role::MissingTabs => {
                    text.extend([" ", self.roles.label(id).unwrap_or(""), " "])
                }
                Role::Math => text += &self.roles.formula(id).tex,
                _ => text += self.tree.text(id),
            }
            if self.role(id).is_opaque() {
                opaque_end = self.tree.end(id);
            }
        }
        collapse_whitespace(&text)
    }
}
