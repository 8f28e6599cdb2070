//! How the tree groups blocks: which share a container, a repeated item or a path of elements.

use crate::Page;
use crate::analyze::blocks::Block;
use crate::dom::tree::{NodeId, ROOT};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// An element that holds blocks, or is the inline element in which one starts.
pub struct Group {
    pub node: NodeId,
    /// The index of the parent group. The root is its own parent.
    pub parent: usize,
    /// The index of the nearest ancestor that holds more blocks.
    pub wider: usize,
    pub depth: usize,
    pub blocks: Range<usize>,
    /// A number that is shared by groups that are reached through the same tags and classes.
    pub path: usize,
    /// The nearest group at or above this one that is one of several alike, such as a post or card.
    pub item: Option<usize>,
    /// How many siblings look like this one, itself included, and how many of them come before.
    pub alike: usize,
    pub rank: usize,
}

/// All groups of a page.
pub struct Groups {
    /// Parents come before their children.
    pub all: Vec<Group>,
    /// For each block, the innermost group, and the one of its owner.
    pub innermost: Vec<usize>,
    pub owners: Vec<usize>,
    pub path_count: usize,
}

impl Groups {
    #[inline(never)]
    pub fn of(page: &Page, blocks: &[&Block]) -> Self {
        let tree = &page.tree;
        let mut groups = Self {
            all: Vec::with_capacity(3 * blocks.len()),
            innermost: Vec::new(),
            owners: Vec::new(),
            path_count: 1,
        };
        groups.add(ROOT, 0, 0);
        let (mut open, mut entered) = (vec![0], Vec::new());
        for (index, block) in blocks.iter().enumerate() {
            while open.pop_if(|&mut top| tree.end(groups.all[top].node) <= block.start).is_some() {}
            let known = groups.all[open[open.len() - 1]].node;
            let innermost =
                if block.start == block.owner { block.owner } else { tree.parent(block.start) };
            entered.extend(tree.lineage(innermost).take_while(|&id| id != known));
            while let Some(node) = entered.pop() {
                open.push(groups.add(node, open[open.len() - 1], index));
            }
            groups.innermost.push(open[open.len() - 1]);
            groups.owners.push(
                open.iter()
                    .copied()
                    .rfind(|&group| groups.all[group].node == block.owner)
                    .unwrap_or(0),
            );
            groups.all[open[open.len() - 1]].blocks.end = index + 1;
        }
        for index in (1..groups.all.len()).rev() {
            let (parent, end) = (groups.all[index].parent, groups.all[index].blocks.end);
            groups.all[parent].blocks.end = groups.all[parent].blocks.end.max(end);
        }
        groups.relate(page);
        groups
    }

    fn add(&mut self, node: NodeId, parent: usize, first_block: usize) -> usize {
        let depth = self.all.get(parent).map_or(0, |parent| parent.depth + 1);
        let blocks = first_block..first_block;
        self.all.push(Group {
            node,
            parent,
            wider: 0,
            depth,
            blocks,
            path: 0,
            item: None,
            alike: 1,
            rank: 0,
        });
        self.all.len() - 1
    }

    fn relate(&mut self, page: &Page) {
        let capacity = self.all.len();
        let mut paths: FxHashMap<(usize, u32), usize> =
            FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        // For each path: the parent last seen with it, and the first sibling there.
        let mut first_alike: Vec<(usize, usize)> = vec![(usize::MAX, 0); capacity + 1];
        let mut first_sibling = vec![0; capacity];
        for (index, first_sibling) in first_sibling.iter_mut().enumerate().skip(1) {
            let (node, parent) = (self.all[index].node, self.all[index].parent);
            let look =
                (page.tree.tag(node) as u32) << 16 | u32::from(page.naming.first_class_word(node));
            let next_path = paths.len() + 1;
            let path = *paths.entry((self.all[parent].path, look)).or_insert(next_path);
            if first_alike[path].0 == parent {
                self.all[index].rank = self.all[first_alike[path].1].alike;
                self.all[first_alike[path].1].alike += 1;
            } else {
                first_alike[path] = (parent, index);
            }
            *first_sibling = first_alike[path].1;
            let is_wider = self.all[parent].blocks.len() > self.all[index].blocks.len();
            self.all[index].wider = if is_wider { parent } else { self.all[parent].wider };
            self.all[index].path = path;
        }
        for (index, &first_sibling) in first_sibling.iter().enumerate().skip(1) {
            let (alike, inherited) =
                (self.all[first_sibling].alike, self.all[self.all[index].parent].item);
            let group = &mut self.all[index];
            group.alike = alike;
            group.item =
                if alike >= 3 && group.blocks.len() >= 2 { Some(index) } else { inherited };
        }
        self.path_count = paths.len() + 1;
    }

    /// The smallest group that holds this block and others.
    pub fn container(&self, block: usize) -> usize {
        let owner = self.owners[block];
        if self.all[owner].blocks.len() > 1 { owner } else { self.all[owner].wider }
    }

    /// A group and its ancestors.
    pub fn lineage(&self, group: usize) -> impl Iterator<Item = &Group> {
        std::iter::successors(Some(&self.all[group]), |group| {
            (group.depth > 0).then(|| &self.all[group.parent])
        })
    }

    /// The smallest group that holds both blocks.
    pub fn common(&self, block: usize, other: usize) -> &Group {
        let mut group = &self.all[self.container(block)];
        while !group.blocks.contains(&other) && group.depth > 0 {
            group = &self.all[group.wider];
        }
        group
    }
}
