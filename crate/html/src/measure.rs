//! How much text each subtree holds, and which kinds of element.

use crate::dom::names::{Attr, Tag};
use crate::dom::tree::{NodeId, Tree};
use bitflags::bitflags;
use smartfetch_document::text::WordCounter;

bitflags! {
    /// Kinds of element that a subtree has.
    #[derive(Clone, Copy, Default)]
    pub struct Holds: u16 {
        const BLOCK = 1 << 0;
        const HEADING = 1 << 1;
        const H1 = 1 << 2;
        const PRE = 1 << 3;
        const TABLE = 1 << 4;
        const MAIN = 1 << 5;
        const BUTTON = 1 << 6;
        const LINK = 1 << 7;
        const FIELD = 1 << 8;
        const IMAGE = 1 << 9;
        const BREAK = 1 << 10;
    }
}

#[derive(Clone, Copy, Default)]
struct Totals {
    words: u32,
    link_words: u32,
    /// The words in links to a place on the same page.
    jump_words: u32,
}

/// Counts of words and kinds of element, for any subtree.
pub struct Measures {
    /// For each node, the totals of all nodes before it.
    before: Vec<Totals>,
    ends: Vec<u32>,
    holds: Vec<Holds>,
    /// The nearest block-level element at or above each node.
    owners: Vec<u32>,
}

impl Measures {
    #[inline(never)]
    pub fn take(tree: &Tree) -> Self {
        let mut before = Vec::with_capacity(tree.len() + 1);
        let mut owners = vec![0; tree.len()];
        let (mut totals, mut counter, mut last_owner) =
            (Totals::default(), WordCounter::default(), 0);
        let (mut link_end, mut is_jump, mut unrendered_end) = (0, false, 0);
        for id in 0..tree.len() {
            before.push(totals);
            let tag = tree.tag(id);
            owners[id] = if tag.is_block() { id as u32 } else { owners[tree.parent(id)] };
            if owners[id] != last_owner
                || matches!(tag, Tag::Br | Tag::A | Tag::Button | Tag::Label)
                || id == link_end
            {
                (counter, last_owner) = (WordCounter::default(), owners[id]);
            }
            match tag {
                Tag::Text if id >= unrendered_end => {
                    let words = counter.feed(tree.text(id));
                    totals.words += words;
                    totals.link_words += if id < link_end { words } else { 0 };
                    totals.jump_words += if id < link_end && is_jump { words } else { 0 };
                }
                Tag::A => {
                    if let Some(href) = tree.attr(id, Attr::Href) {
                        (link_end, is_jump) =
                            (tree.end(id), href.len() > 1 && href.starts_with('#'));
                    }
                }
                _ if is_unrendered(tag) => unrendered_end = unrendered_end.max(tree.end(id)),
                _ => {}
            }
        }
        before.push(totals);
        let ends = tree.nodes.iter().map(|node| node.end).collect();
        Self { before, ends, holds: holdings(tree), owners }
    }

    pub fn words(&self, id: NodeId) -> u32 {
        self.before[self.ends[id] as usize].words - self.before[id].words
    }

    pub fn link_words(&self, id: NodeId) -> u32 {
        self.before[self.ends[id] as usize].link_words - self.before[id].link_words
    }

    pub fn jump_words(&self, id: NodeId) -> u32 {
        self.before[self.ends[id] as usize].jump_words - self.before[id].jump_words
    }

    pub fn unlinked_words(&self, id: NodeId) -> u32 {
        self.words(id) - self.link_words(id)
    }

    /// Whether any of `kinds` is among the node's descendants.
    pub fn holds(&self, id: NodeId, kinds: Holds) -> bool {
        self.holds[id].intersects(kinds)
    }

    /// Returns the nearest block-level element at or above the node.
    pub fn owner(&self, id: NodeId) -> NodeId {
        self.owners[id] as usize
    }
}

/// Whether a browser leaves the text inside such an element out of the page.
pub fn is_unrendered(tag: Tag) -> bool {
    use Tag::*;
    matches!(
        tag,
        Title | Script | Svg | Iframe | Select | Datalist | Video | Audio | Canvas | Noembed | Rp
    )
}

fn holdings(tree: &Tree) -> Vec<Holds> {
    let mut holds = vec![Holds::empty(); tree.len()];
    for id in (1..tree.len()).rev() {
        let tag = tree.tag(id);
        let mut own = match tag {
            Tag::Text => continue,
            Tag::H1 => Holds::H1 | Holds::HEADING,
            Tag::Table => Holds::TABLE,
            Tag::Main => Holds::MAIN,
            Tag::Button => Holds::BUTTON,
            Tag::A => Holds::LINK,
            Tag::Input | Tag::Select | Tag::Textarea => Holds::FIELD,
            Tag::Img => Holds::IMAGE,
            Tag::Br => Holds::BREAK,
            _ if tag.heading_level().is_some() => Holds::HEADING,
            _ if tag.is_preformatted() => Holds::PRE,
            _ => Holds::empty(),
        };
        own.set(Holds::BLOCK, tag.is_block());
        own |= holds[id];
        holds[tree.parent(id)] |= own;
    }
    holds
}
