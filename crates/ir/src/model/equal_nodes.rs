//! Finds metadata that has the same content, which LLVM merges unless it is a distinct node.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::ids::{MetadataId, Span};
use super::metadata_table::{MetadataData, MetadataTable, Node, NodeKind};

/// Each takes as long as the first, and only cycles of equal nodes inside each other need more.
const MOST_PASSES: usize = 16;

/// The first pass over the start of a table, made before the rest is read. For bitcode it has
/// only the locations.
#[derive(Debug, Default)]
pub(crate) struct HeadStart {
    first_equal: Vec<MetadataId>,
    firsts: HashTable<MetadataId>,
    /// The items that were null, and have been filled in since.
    awaited: Vec<MetadataId>,
}

impl HeadStart {
    pub(crate) fn of_text(table: &MetadataTable) -> Self {
        let mut merger = Self::merger(table);
        merger.pass(ids(table), false);
        if !merger.is_settled {
            return Self::default();
        }
        let is_awaited = |&id: &MetadataId| matches!(table[id], MetadataData::Null);
        Self::left_by(merger, ids(table).filter(is_awaited).collect())
    }

    /// Its writer has merged the nodes, and instructions add only locations. So no order matters,
    /// and only the locations are entered.
    pub(crate) fn of_bitcode(table: &MetadataTable) -> Self {
        let (mut merger, mut awaited) = (Self::merger(table), Vec::new());
        for (id, item) in ids(table).zip(&table.items) {
            match item {
                MetadataData::Null => awaited.push(id),
                MetadataData::Node(node) if node.kind == NodeKind::Location && !node.distinct => {
                    merger.merge(id);
                }
                _ => {}
            }
        }
        Self::left_by(merger, awaited)
    }

    fn merger(table: &MetadataTable) -> Merger<'_> {
        // With room for what comes later, such as the locations of instructions in bitcode.
        let firsts = HashTable::with_capacity(table.items.len() / 2);
        Merger::new(table, Vec::new(), firsts)
    }

    fn left_by(merger: Merger, awaited: Vec<MetadataId>) -> Self {
        Self {
            first_equal: merger.first_equal,
            firsts: merger.firsts,
            awaited,
        }
    }
}

/// For each item, the one that stands for all that are equal to it.
pub(crate) fn first_equal(
    table: &MetadataTable,
    is_bitcode: bool,
    head_start: HeadStart,
) -> Vec<MetadataId> {
    let awaited = head_start.awaited;
    let later = ids(table).skip(head_start.first_equal.len());
    let mut merger = Merger::new(table, head_start.first_equal, head_start.firsts);
    merger.pass(awaited.iter().copied().chain(later), is_bitcode);
    // What holds an awaited item was compared as if that had no equal.
    merger.is_settled &= (awaited.iter()).all(|&id| merger.first_equal[id.index()] == id);
    for _ in 1..MOST_PASSES {
        if merger.is_settled {
            break;
        }
        merger.firsts.clear();
        merger.pass(ids(table), is_bitcode);
        for id in ids(table) {
            merger.first_equal[id.index()] = latest(&merger.first_equal, id);
        }
    }
    merger.first_equal
}

fn ids(
    table: &MetadataTable,
) -> impl DoubleEndedIterator<Item = MetadataId> + ExactSizeIterator + Clone + use<> {
    (0..table.items.len() as u32).map(MetadataId)
}

#[inline]
fn can_merge(data: MetadataData) -> bool {
    match data {
        // No node holds a list of arguments, or a value of a function.
        MetadataData::Node(node) => !node.distinct && node.kind != NodeKind::ArgumentList,
        MetadataData::Value(value) => value.is_constant(),
        MetadataData::String(_) => true,
        MetadataData::Expression { distinct, .. } => !distinct,
        // Bitcode has each string once.
        MetadataData::UnreadString(_) | MetadataData::Null | MetadataData::Undefined { .. } => {
            false
        }
    }
}

/// What an earlier pass merged an item with may have been merged in this one.
#[inline(always)]
fn latest(first_equal: &[MetadataId], id: MetadataId) -> MetadataId {
    first_equal[first_equal[id.index()].index()]
}

struct Merger<'m> {
    table: &'m MetadataTable,
    first_equal: Vec<MetadataId>,
    /// False once a node in a cycle may have been merged: the others were compared before that.
    is_settled: bool,
    /// Whether each is still to be visited. What is merged with nothing never is.
    is_due: Vec<bool>,
    firsts: HashTable<MetadataId>,
    /// Each node above the one being visited.
    path: Vec<Visit>,
}

struct Visit {
    id: MetadataId,
    /// The operands still to visit.
    rest: Span,
    may_be_in_cycle: bool,
}

impl<'m> Merger<'m> {
    fn new(
        table: &'m MetadataTable,
        mut first_equal: Vec<MetadataId>,
        firsts: HashTable<MetadataId>,
    ) -> Self {
        // With room for those that come after a head start.
        first_equal.reserve(table.items.capacity() - first_equal.len());
        first_equal.extend(ids(table).skip(first_equal.len()));
        Merger {
            table,
            first_equal,
            is_settled: true,
            is_due: Vec::new(),
            firsts,
            path: Vec::new(),
        }
    }

    fn pass(&mut self, ids: impl DoubleEndedIterator<Item = MetadataId> + Clone, is_bitcode: bool) {
        self.is_due.resize(self.table.items.len(), false);
        let mut count = 0;
        ids.clone().for_each(|id| {
            let is_due = self.first_equal[id.index()] == id && can_merge(self.table[id]);
            self.is_due[id.index()] = is_due;
            count += usize::from(is_due);
        });
        let content = Content {
            table: self.table,
            first_equal: &self.first_equal,
        };
        (self.firsts).reserve(count, |&id| content.hash(id).unwrap_or_default());
        self.is_settled = true;
        // Text has most nodes before their operands, and bitcode after them.
        match is_bitcode {
            true => ids.for_each(|id| self.visit(id)),
            false => ids.rev().for_each(|id| self.visit(id)),
        }
    }

    #[inline(always)]
    fn visit(&mut self, root: MetadataId) {
        if self.is_due[root.index()] {
            self.descend(root);
        }
    }

    /// Merges operands before the nodes that hold them, without recursion: chains can be long.
    fn descend(&mut self, root: MetadataId) {
        let mut visit = self.enter(root);
        loop {
            let operands = self.table.operands[visit.rest.range()].iter();
            let mut operands = operands.map(|it| self.first_equal[it.index()]).zip(1..);
            if let Some((operand, passed)) = operands.find(|(it, _)| self.is_due[it.index()]) {
                let inner = self.enter(operand);
                visit.rest.start += passed;
                visit.may_be_in_cycle |= !inner.rest.is_empty();
                self.path.push(std::mem::replace(&mut visit, inner));
                continue;
            }
            let is_merged = self.merge(visit.id);
            self.is_settled &= !(is_merged && visit.may_be_in_cycle);
            let Some(above) = self.path.pop() else { return };
            visit = above;
        }
    }

    #[inline]
    fn enter(&mut self, id: MetadataId) -> Visit {
        self.is_due[id.index()] = false;
        let node = self.table.node(id);
        Visit {
            id,
            rest: node.map_or(Span::default(), |it| it.operands),
            may_be_in_cycle: false,
        }
    }

    /// Tells whether an equal one came before it.
    #[inline(always)]
    fn merge(&mut self, id: MetadataId) -> bool {
        let content = Content {
            table: self.table,
            first_equal: &self.first_equal,
        };
        let Some(hash) = content.hash(id) else {
            return false;
        };
        let hash_again = |&it: &_| content.hash(it).unwrap_or_default();
        let entry = (self.firsts).entry(hash, |&it| content.are_equal(it, id), hash_again);
        let first = *entry.or_insert(id).get();
        self.first_equal[id.index()] = first;
        first != id
    }
}

struct Content<'a> {
    table: &'a MetadataTable,
    first_equal: &'a [MetadataId],
}

impl Content<'_> {
    /// `None` for a node that holds itself, which is distinct.
    #[inline(always)]
    fn hash(&self, id: MetadataId) -> Option<u64> {
        let mut state = FxHasher::default();
        match self.table[id] {
            MetadataData::Node(node) => {
                (node.digest, node.line, node.column).hash(&mut state);
                for operand in self.operands(node) {
                    (operand != id).then(|| operand.hash(&mut state))?;
                }
            }
            MetadataData::String(text) | MetadataData::Expression { elements: text, .. } => {
                self.table.text(text).hash(&mut state);
            }
            MetadataData::Value(value) => value.hash(&mut state),
            MetadataData::Null | MetadataData::UnreadString(_) | MetadataData::Undefined { .. } => {
            }
        }
        Some(state.finish())
    }

    fn are_equal(&self, left: MetadataId, right: MetadataId) -> bool {
        let fields = |node: Node| (node.kind, node.digest, node.line, node.column);
        match [self.table[left], self.table[right]] {
            [MetadataData::Node(left), MetadataData::Node(right)] => {
                fields(left) == fields(right) && self.operands(left).eq(self.operands(right))
            }
            [MetadataData::String(left), MetadataData::String(right)]
            | [
                MetadataData::Expression { elements: left, .. },
                MetadataData::Expression {
                    elements: right, ..
                },
            ] => self.table.text(left) == self.table.text(right),
            [MetadataData::Value(left), MetadataData::Value(right)] => left == right,
            _ => false,
        }
    }

    #[inline(always)]
    fn operands(&self, node: Node) -> impl Iterator<Item = MetadataId> {
        let operands = self.table.operands[node.operands.range()].iter();
        operands.map(|&operand| latest(self.first_equal, operand))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dialect, Module};

    /// A second thread finds them early in bitcode, but no LLVM of today writes such tags there.
    #[test]
    fn equal_nodes_that_were_found_before_an_upgrade_are_found_again() {
        let source = br#"
            define void @f(ptr %p) {
              store i8 0, ptr %p, !tbaa !0
              store i8 1, ptr %p, !tbaa !0
              ret void
            }
            !0 = !{!"char", !1}
            !1 = !{!"root"}
        "#;
        let builder = crate::input::read(source, Dialect::default(), None).unwrap();
        let before = builder.module.first_equal().to_vec();
        let (early, plain) = (
            builder.finish(None),
            Module::parse(source, Dialect::default()),
        );
        assert_ne!(early.first_equal(), before);
        assert_eq!(early.first_equal(), plain.unwrap().first_equal());
    }

    #[test]
    fn the_head_start_of_bitcode_merges_what_a_whole_pass_does() {
        let files: [&[u8]; 3] = [
            include_bytes!("../../tests/bitcode/loops.22.bc"),
            include_bytes!("../../tests/bitcode/shapes.14.bc"),
            include_bytes!("../../tests/bitcode/shapes.22.bc"),
        ];
        for file in files {
            let module = Module::parse(file, Dialect::default()).unwrap();
            let plain = first_equal(&module.metadata, true, HeadStart::default());
            let quick = module.first_equal();
            for id in ids(&module.metadata).filter(|&id| module.metadata.node(id).is_some()) {
                assert_eq!(plain[quick[id.index()].index()], plain[id.index()]);
                assert_eq!(quick[plain[id.index()].index()], quick[id.index()]);
            }
        }
    }
}
