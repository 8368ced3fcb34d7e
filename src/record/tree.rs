//! A tree of moves, whose nodes are known by their indices.

use std::iter;
use std::num::NonZeroU32;

/// The node before the first move.
pub(crate) const ROOT: u32 = 0;

/// Flat, so that nothing recurses on a deep tree, not even `drop`.
#[derive(Clone)]
pub(crate) struct Tree<M>(Vec<Entry<M>>);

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
        Tree(vec![Entry::leaf(None, 0, ROOT)])
    }

    pub fn move_count(&self) -> usize {
        self.0.len() - 1
    }

    /// Adds `mv` after the other moves from `parent`.
    #[inline]
    pub fn add(&mut self, parent: u32, mv: M) -> u32 {
        let count = u32::try_from(self.0.len()).ok();
        let node = count.and_then(NonZeroU32::new).expect("memory ends before the indices do");
        match self.0[parent as usize].last_child.replace(node) {
            Some(elder) => self.0[elder.get() as usize].next_sibling = Some(node),
            None => self.0[parent as usize].first_child = Some(node),
        }
        self.0.push(Entry::leaf(Some(mv), self.0[parent as usize].ply + 1, parent));
        node.get()
    }

    pub fn mv(&self, node: u32) -> Option<M> {
        self.0[node as usize].mv
    }

    pub fn ply(&self, node: u32) -> usize {
        self.0[node as usize].ply as usize
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        (node != ROOT).then(|| self.0[node as usize].parent)
    }

    pub fn first_child(&self, node: u32) -> Option<u32> {
        self.0[node as usize].first_child.map(NonZeroU32::get)
    }

    pub fn next_sibling(&self, node: u32) -> Option<u32> {
        self.0[node as usize].next_sibling.map(NonZeroU32::get)
    }

    /// The first child of `node` that `mv` leads to.
    pub fn child(&self, node: u32, mv: M) -> Option<u32> {
        iter::successors(self.first_child(node), |&child| self.next_sibling(child))
            .find(|&child| self.mv(child) == Some(mv))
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

    fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(node), |&node| self.parent(node))
    }
}
