//! A tree of moves, whose nodes are known by their indices.

use std::iter;
use std::num::NonZeroU32;

/// The node before the first move.
pub(crate) const ROOT: u32 = 0;

/// Flat, so that nothing recurses on a deep tree, not even `drop`.
#[derive(Clone)]
pub(crate) struct Tree<M> {
    entries: Vec<Entry<M>>,
    /// The entries of removed nodes, to be used again.
    free: Vec<NonZeroU32>,
}

#[derive(Clone)]
struct Entry<M> {
    mv: Option<M>,
    ply: u32,
    parent: u32,
    first_child: Option<NonZeroU32>,
    last_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
}

impl<M> Entry<M> {
    fn leaf(mv: Option<M>, ply: u32, parent: u32) -> Entry<M> {
        Entry { mv, ply, parent, first_child: None, last_child: None, next_sibling: None }
    }
}

impl<M: Copy + Eq> Tree<M> {
    pub fn new() -> Tree<M> {
        Tree { entries: vec![Entry::leaf(None, 0, ROOT)], free: Vec::new() }
    }

    pub fn move_count(&self) -> usize {
        self.entries.len() - 1 - self.free.len()
    }

    /// Adds `mv` after the other moves from `parent`.
    #[inline]
    pub fn add(&mut self, parent: u32, mv: M) -> u32 {
        let leaf = Entry::leaf(Some(mv), self.entries[parent as usize].ply + 1, parent);
        let node = if let Some(node) = self.free.pop() {
            self.entries[node.get() as usize] = leaf;
            node
        } else {
            let count = u32::try_from(self.entries.len()).ok();
            self.entries.push(leaf);
            count.and_then(NonZeroU32::new).expect("memory ends before the indices do")
        };
        match self.entries[parent as usize].last_child.replace(node) {
            Some(elder) => self.entries[elder.get() as usize].next_sibling = Some(node),
            None => self.entries[parent as usize].first_child = Some(node),
        }
        node.get()
    }

    /// Removes `node`, which is not the root, and all that is under it. Returns those nodes.
    pub fn remove(&mut self, node: u32) -> impl Iterator<Item = u32> {
        self.unlink(node);
        let (first, mut next) = (self.free.len(), self.free.len());
        self.free.extend(NonZeroU32::new(node));
        while let Some(removed) = self.free.get(next) {
            let entry = |node: NonZeroU32| &self.entries[node.get() as usize];
            let eldest = entry(*removed).first_child;
            self.free.extend(iter::successors(eldest, |&child| entry(child).next_sibling));
            next += 1;
        }
        self.free[first..].iter().map(|node| node.get())
    }

    /// The nodes on the way back from `node` to the root that are not first children.
    pub fn branches(&self, node: u32) -> impl Iterator<Item = u32> {
        let is_first = |&node: &u32| {
            self.parent(node).is_none_or(|parent| self.first_child(parent) == Some(node))
        };
        self.ancestry(node).filter(move |node| !is_first(node))
    }

    /// Puts `node`, which has an elder sibling, before all its siblings.
    pub fn promote(&mut self, node: u32) {
        self.unlink(node);
        let parent = self.entries[node as usize].parent as usize;
        self.entries[node as usize].next_sibling = self.entries[parent].first_child;
        self.entries[parent].first_child = NonZeroU32::new(node);
    }

    fn unlink(&mut self, node: u32) {
        let Entry { parent, next_sibling, .. } = self.entries[node as usize];
        let elder = self.children(parent).take_while(|&child| child != node).last();
        match elder {
            Some(elder) => self.entries[elder as usize].next_sibling = next_sibling,
            None => self.entries[parent as usize].first_child = next_sibling,
        }
        if next_sibling.is_none() {
            self.entries[parent as usize].last_child = elder.and_then(NonZeroU32::new);
        }
    }

    pub fn mv(&self, node: u32) -> Option<M> {
        self.entries[node as usize].mv
    }

    pub fn ply(&self, node: u32) -> usize {
        self.entries[node as usize].ply as usize
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        (node != ROOT).then(|| self.entries[node as usize].parent)
    }

    pub fn first_child(&self, node: u32) -> Option<u32> {
        self.entries[node as usize].first_child.map(NonZeroU32::get)
    }

    pub fn next_sibling(&self, node: u32) -> Option<u32> {
        self.entries[node as usize].next_sibling.map(NonZeroU32::get)
    }

    /// The first child of `node` that `mv` leads to.
    pub fn child(&self, node: u32, mv: M) -> Option<u32> {
        self.children(node).find(|&child| self.mv(child) == Some(mv))
    }

    /// The moves from the root to `node`.
    pub fn path(&self, node: u32) -> Vec<M> {
        let mut moves: Vec<M> = self.ancestry(node).filter_map(|node| self.mv(node)).collect();
        moves.reverse();
        moves
    }

    /// Every node, each followed by all that is under it and then by its alternatives.
    pub fn preorder(&self) -> impl Iterator<Item = u32> {
        iter::successors(Some(ROOT), |&node| {
            self.first_child(node)
                .or_else(|| self.ancestry(node).find_map(|node| self.next_sibling(node)))
        })
    }

    fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(node), |&node| self.parent(node))
    }
}
