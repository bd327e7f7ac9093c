//! The natural loops of a control-flow graph, in near-linear time.

use super::dominators::Dominators;

/// Loops are numbered so that each comes before the one around it.
pub(crate) struct Forest {
    /// The header block of each loop.
    pub(crate) headers: Vec<usize>,
    pub(crate) parents: Vec<Option<usize>>,
    /// The innermost loop of each block.
    pub(crate) innermost: Vec<Option<usize>>,
}

impl Forest {
    /// Block 0 is the entry.
    pub(crate) fn new(successors: &[Vec<usize>]) -> Self {
        let graph = Dominators::new(successors);
        let mut forest = Self {
            headers: Vec::new(),
            parents: Vec::new(),
            innermost: vec![None; successors.len()],
        };
        // A finished loop is merged into its header, so that no outer loop walks it again.
        let mut merged_into: Vec<usize> = (0..graph.blocks.len()).collect();
        for header in (0..graph.blocks.len()).rev() {
            let latches = graph.predecessors[header].iter().copied();
            let mut pending: Vec<_> = latches
                .filter(|&from| graph.dominates(header, from))
                .collect();
            if pending.is_empty() {
                continue;
            }
            let this = forest.open(graph.blocks[header]);
            while let Some(node) = pending.pop() {
                let node = outermost(&mut merged_into, node);
                if node != header {
                    merged_into[node] = header;
                    forest.enclose(graph.blocks[node], this);
                    pending.extend(&graph.predecessors[node]);
                }
            }
        }
        forest
    }

    fn open(&mut self, header: usize) -> usize {
        let index = self.headers.len();
        self.headers.push(header);
        self.parents.push(None);
        self.innermost[header] = Some(index);
        index
    }

    /// Puts a block, or the loop that it heads, into a loop.
    fn enclose(&mut self, block: usize, outer: usize) {
        match self.innermost[block] {
            Some(inner) => self.parents[inner] = Some(outer),
            None => self.innermost[block] = Some(outer),
        }
    }
}

fn outermost(merged_into: &mut [usize], mut node: usize) -> usize {
    while merged_into[node] != node {
        merged_into[node] = merged_into[merged_into[node]];
        node = merged_into[node];
    }
    node
}
