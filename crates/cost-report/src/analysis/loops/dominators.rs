//! Dominators, by Lengauer and Tarjan's algorithm with path compression. Nothing here recurses.

/// The blocks that the entry reaches, as nodes numbered in depth-first order.
pub(super) struct Dominators {
    /// The block of each node.
    pub(super) blocks: Vec<usize>,
    pub(super) predecessors: Vec<Vec<usize>>,
    /// Each node's place in a walk of the dominator tree, and how many nodes it dominates.
    starts: Vec<usize>,
    sizes: Vec<usize>,
}

impl Dominators {
    pub(super) fn new(successors: &[Vec<usize>]) -> Self {
        let (blocks, parents, predecessors) = number(successors);
        let immediate = immediate_dominators(&parents, &predecessors);
        let mut sizes = vec![1; blocks.len()];
        for node in (1..blocks.len()).rev() {
            sizes[immediate[node]] += sizes[node];
        }
        let (mut starts, mut next_free) = (vec![0; blocks.len()], vec![1; blocks.len()]);
        for node in 1..blocks.len() {
            starts[node] = next_free[immediate[node]];
            next_free[immediate[node]] += sizes[node];
            next_free[node] = starts[node] + 1;
        }
        Self {
            blocks,
            predecessors,
            starts,
            sizes,
        }
    }

    pub(super) fn dominates(&self, above: usize, below: usize) -> bool {
        let start = self.starts[above];
        (start..start + self.sizes[above]).contains(&self.starts[below])
    }
}

/// Each node's block, its parent in the depth-first tree, and its predecessors.
fn number(successors: &[Vec<usize>]) -> (Vec<usize>, Vec<usize>, Vec<Vec<usize>>) {
    let mut nodes = vec![None; successors.len()];
    let (mut blocks, mut parents) = (Vec::new(), Vec::new());
    let mut predecessors: Vec<Vec<usize>> = Vec::new();
    let mut edges = vec![(None, 0)];
    while let Some((from, block)) = edges.pop() {
        let node = *nodes[block].get_or_insert_with(|| {
            let node = blocks.len();
            blocks.push(block);
            parents.push(from.unwrap_or(0));
            predecessors.push(Vec::new());
            edges.extend(
                successors[block]
                    .iter()
                    .rev()
                    .map(|&next| (Some(node), next)),
            );
            node
        });
        predecessors[node].extend(from);
    }
    (blocks, parents, predecessors)
}

fn immediate_dominators(parents: &[usize], predecessors: &[Vec<usize>]) -> Vec<usize> {
    let count = parents.len();
    let mut linked = Linked {
        semi: (0..count).collect(),
        least: (0..count).collect(),
        ancestors: vec![None; count],
    };
    let mut immediate = vec![0; count];
    let mut semidominated = vec![Vec::new(); count];
    for node in (1..count).rev() {
        for &predecessor in &predecessors[node] {
            let least = linked.least_above(predecessor);
            linked.semi[node] = linked.semi[node].min(linked.semi[least]);
        }
        semidominated[linked.semi[node]].push(node);
        let parent = parents[node];
        linked.ancestors[node] = Some(parent);
        for waiting in std::mem::take(&mut semidominated[parent]) {
            let least = linked.least_above(waiting);
            let is_bypassed = linked.semi[least] < linked.semi[waiting];
            immediate[waiting] = if is_bypassed { least } else { parent };
        }
    }
    for node in 1..count {
        if immediate[node] != linked.semi[node] {
            immediate[node] = immediate[immediate[node]];
        }
    }
    immediate
}

/// The part of the depth-first tree that has been processed.
struct Linked {
    semi: Vec<usize>,
    /// The node with the least semidominator between each node and its ancestor.
    least: Vec<usize>,
    ancestors: Vec<Option<usize>>,
}

impl Linked {
    fn least_above(&mut self, start: usize) -> usize {
        let mut path = Vec::new();
        let mut node = start;
        while let Some(ancestor) = self.ancestors[node].filter(|&up| self.ancestors[up].is_some()) {
            path.push((node, ancestor));
            node = ancestor;
        }
        for (node, ancestor) in path.into_iter().rev() {
            if self.semi[self.least[ancestor]] < self.semi[self.least[node]] {
                self.least[node] = self.least[ancestor];
            }
            self.ancestors[node] = self.ancestors[ancestor];
        }
        self.least[start]
    }
}
