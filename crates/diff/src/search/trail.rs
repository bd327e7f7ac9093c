//! The readings of the output that the search has tried, as a tree with a level for each step.

use std::ops::{Index, Range};
use std::rc::Rc;

use crate::pattern::{Fit, Match};

pub(crate) type NodeId = usize;

/// What became of a check.
#[derive(Clone, Debug, Default)]
pub(crate) enum Outcome {
    #[default]
    Matched,
    Changed(Rc<Fit>),
    /// The line where it had to match is nothing like it.
    Replaced,
    Missing,
    /// A NEXT that matches on the line before, or a SAME that matches on a later line.
    OnOtherLine,
    /// It matches here, but FileCheck takes the match that starts at this offset.
    Preempted(usize),
    /// A COUNT that falls short by this many.
    TooFew(u32),
    /// It depends on a check that is missing.
    Untried,
}

/// How well the place for the next check is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Footing {
    #[default]
    Exact,
    /// The line is known, but not the place in it.
    Line,
    /// Any number of lines may lie between.
    Loose,
    /// A label is missing, and so is all that stands under it.
    Lost,
}

/// All that decides how the remaining checks will fare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// Where the matches so far end.
    pub(crate) position: usize,
    pub(crate) footing: Footing,
    /// Within a group of DAGs: where the match before the group ends.
    pub(crate) group_floor: Option<usize>,
    /// Stands for the group's matches so far.
    pub(crate) group_hash: u64,
    /// Stands for the values that are still to be used.
    pub(crate) values_hash: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) parent: NodeId,
    pub(crate) outcome: Outcome,
    /// The text that the check accounts for.
    pub(crate) found: Option<Match>,
    /// The lines before it that a NEXT does not allow.
    pub(crate) added: Range<usize>,
    /// The NOTs that match before it, and where.
    pub(crate) forbidden: Vec<(usize, Range<usize>)>,
    pub(crate) state: State,
    /// Within a group of DAGs: where its first match starts, unless the NOTs before it cannot be tried.
    pub(crate) group_start: Option<usize>,
    /// Of the whole reading so far.
    pub(crate) penalty: u64,
    /// The sum of the reading's positions. Of two equal readings, the earlier is taken.
    pub(crate) lateness: usize,
    /// Other readings that reach the same state for about the same penalty.
    pub(crate) rivals: Vec<NodeId>,
}

/// The root is node 0, and the nodes of step `n` have depth `n + 1`.
pub(crate) struct Trail {
    nodes: Vec<Node>,
    links: Vec<Link>,
}

/// Skew-binary jumps reach any ancestor in logarithmic time.
#[derive(Clone, Copy, Default)]
struct Link {
    depth: usize,
    jump: NodeId,
}

impl Trail {
    pub(crate) fn new() -> Self {
        Self {
            nodes: vec![Node::default()],
            links: vec![Link::default()],
        }
    }

    pub(crate) fn push(&mut self, node: Node) -> NodeId {
        let parent = self.links[node.parent];
        let near = self.links[parent.jump];
        let is_even = parent.depth - near.depth == near.depth - self.links[near.jump].depth;
        self.links.push(Link {
            depth: parent.depth + 1,
            jump: if is_even { near.jump } else { node.parent },
        });
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.nodes.truncate(length);
        self.links.truncate(length);
    }

    /// How many steps lie behind a node.
    pub(crate) fn depth(&self, id: NodeId) -> usize {
        self.links[id].depth
    }

    /// What the reading that leads to `id` made of an earlier step.
    pub(crate) fn at_step(&self, mut id: NodeId, step: usize) -> &Node {
        while self.depth(id) > step + 1 {
            let jump = self.links[id].jump;
            id = if self.depth(jump) > step {
                jump
            } else {
                self.nodes[id].parent
            };
        }
        &self.nodes[id]
    }

    /// A node and its ancestors, without the root.
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent)).take_while(|&id| id != 0)
    }
}

impl Index<NodeId> for Trail {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}
