//! A function's blocks, numbered from 0, with the loops that they lie in.

use std::iter;

use costlit_ir::{Block, BlockId, Function, Inst, InstId, Module, Value};

use super::Forest;

pub(super) struct Nest<'m> {
    pub(super) function: Function<'m>,
    pub(super) module: &'m Module,
    pub(super) blocks: Vec<Block<'m>>,
    pub(super) forest: Forest,
    /// The reachable blocks, each after those that lead to it other than by a back edge.
    pub(super) order: Vec<usize>,
    /// The blocks of each loop that are in no loop inside it.
    own_blocks: Vec<Vec<usize>>,
    /// Each loop's place in a walk of the forest, and how many loops it holds, itself included.
    spans: Vec<(usize, usize)>,
    first_instruction: usize,
}

impl<'m> Nest<'m> {
    pub(super) fn new(function: Function<'m>) -> Self {
        let blocks: Vec<_> = function.blocks().collect();
        let first = blocks[0].id().index();
        let numbered = |block: &Block| block.successors().map(|id| id.index() - first).collect();
        let successors: Vec<_> = blocks.iter().map(numbered).collect();
        let forest = Forest::new(&successors);
        let order = reverse_postorder(&successors);
        let mut own_blocks = vec![Vec::new(); forest.headers.len()];
        for &block in &order {
            if let Some(index) = forest.innermost[block] {
                own_blocks[index].push(block);
            }
        }
        let mut instructions = function.instructions();
        Self {
            function,
            module: function.module(),
            spans: spans(&forest.parents),
            first_instruction: instructions.next().map_or(0, |inst| inst.id().index()),
            blocks,
            forest,
            order,
            own_blocks,
        }
    }

    pub(super) fn number(&self, block: BlockId) -> usize {
        block.index() - self.blocks[0].id().index()
    }

    /// Among the function's instructions.
    pub(super) fn position(&self, inst: InstId) -> usize {
        inst.index() - self.first_instruction
    }

    pub(super) fn header(&self, index: usize) -> Block<'m> {
        self.blocks[self.forest.headers[index]]
    }

    /// The loop that a block is the header of.
    pub(super) fn headed_by(&self, block: usize) -> Option<usize> {
        self.forest.innermost[block].filter(|&index| self.forest.headers[index] == block)
    }

    pub(super) fn innermost(&self, block: BlockId) -> Option<usize> {
        self.forest.innermost[self.number(block)]
    }

    pub(super) fn contains(&self, outer: usize, block: BlockId) -> bool {
        let (start, size) = self.spans[outer];
        self.innermost(block)
            .is_some_and(|inner| (start..start + size).contains(&self.spans[inner].0))
    }

    pub(super) fn defines(&self, outer: usize, value: Value) -> bool {
        let inst = self.module.as_inst(value);
        inst.is_some_and(|inst| self.contains(outer, inst.block().id()))
    }

    pub(super) fn is_innermost(&self, index: usize) -> bool {
        self.spans[index].1 == 1
    }

    /// The loop directly inside `outer`, or directly in the function, that holds a block.
    pub(super) fn child_holding(&self, outer: Option<usize>, block: usize) -> Option<usize> {
        let parents = &self.forest.parents;
        iter::successors(self.forest.innermost[block], |&inner| parents[inner])
            .take_while(|&around| Some(around) != outer)
            .last()
    }

    pub(super) fn own_instructions(&self, index: usize) -> impl Iterator<Item = Inst<'m>> {
        let blocks = self.own_blocks[index].iter();
        blocks.flat_map(|&block| self.blocks[block].instructions())
    }

    /// The branches back to a loop's header.
    pub(super) fn back_edges(&self, index: usize) -> impl Iterator<Item = Inst<'m>> {
        let latches = self.header(index).predecessors();
        latches
            .filter(move |&block| self.contains(index, block))
            .filter_map(|block| self.module.block(block).instructions().next_back())
    }
}

fn reverse_postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut is_seen = vec![false; successors.len()];
    is_seen[0] = true;
    let (mut order, mut path) = (Vec::new(), vec![(0, successors[0].iter().rev())]);
    while let Some((block, rest)) = path.last_mut() {
        if let Some(&next) = rest.find(|&&next| !is_seen[next]) {
            is_seen[next] = true;
            path.push((next, successors[next].iter().rev()));
        } else {
            order.push(*block);
            path.pop();
        }
    }
    order.reverse();
    order
}

fn spans(parents: &[Option<usize>]) -> Vec<(usize, usize)> {
    let root = parents.len();
    let mut spans = vec![(0, 1); root + 1];
    for (index, parent) in parents.iter().enumerate() {
        spans[parent.unwrap_or(root)].1 += spans[index].1;
    }
    let mut next_free = vec![0; root + 1];
    for (index, parent) in parents.iter().enumerate().rev() {
        let parent = parent.unwrap_or(root);
        spans[index].0 = next_free[parent];
        next_free[parent] += spans[index].1;
        next_free[index] = spans[index].0 + 1;
    }
    spans
}
