//! Numbers the metadata nodes that globals and functions reach, depth first.

use crate::model::ids::Span;
use crate::model::metadata_table::{MetadataData, NodeKind};
use crate::{Function, GlobalKind, Inst, MetadataId, Module, Value};

/// The nodes that a call passes to an intrinsic.
pub(super) fn node_arguments(inst: Inst<'_>) -> impl Iterator<Item = MetadataId> {
    nodes_among(inst.module, inst.as_call().map_or(&[], |_| inst.operands()))
}

pub(super) fn nodes_among(module: &Module, operands: &[Value]) -> impl Iterator<Item = MetadataId> {
    let table = &module.metadata;
    operands.iter().filter_map(move |&operand| match operand {
        Value::Metadata(id)
            if table[id].is_node() && table.kind(id) != Some(NodeKind::ArgumentList) =>
        {
            Some(id)
        }
        _ => None,
    })
}

const NOT_YET: u32 = u32::MAX;
/// For strings, values, and the nodes that are printed in place.
const NEVER: u32 = u32::MAX - 1;

#[derive(Clone)]
pub(super) struct Numbering {
    /// For each piece of metadata. One that is merged with another stays at [`NOT_YET`].
    numbers: Vec<u32>,
    /// How many nodes keep their numbers from one function to the next.
    lasting: u32,
    /// The nodes after those, by their numbers.
    order: Vec<MetadataId>,
    /// The operands still to visit, for each node on the path from the root.
    path: Vec<Span>,
}

impl Numbering {
    /// Starts with what variables and named metadata reach.
    pub(super) fn new(module: &Module) -> Self {
        let first_mark = |item: &MetadataData| match item {
            MetadataData::Node(node) if node.kind != NodeKind::ArgumentList => NOT_YET,
            _ => NEVER,
        };
        let mut numbering = Numbering {
            numbers: module.metadata.items.iter().map(first_mark).collect(),
            lasting: 0,
            order: Vec::new(),
            path: Vec::new(),
        };
        let globals = module.global_order().iter().map(|&id| module.global(id));
        globals
            .filter(|global| global.kind != GlobalKind::Function)
            .for_each(|global| numbering.attachments(module, global.attachments));
        let named = module.named_metadata.iter().flat_map(|(_, nodes)| nodes);
        named.for_each(|&node| numbering.visit(module, node));
        numbering.keep_numbers();
        numbering
    }

    /// A copy that has no function.
    pub(super) fn of_globals(&self) -> Self {
        let mut copy = self.clone();
        copy.forget_function();
        copy
    }

    pub(super) fn number(&self, module: &Module, id: MetadataId) -> Option<u32> {
        let id = module.first_equal()[id.index()];
        Some(self.numbers[id.index()]).filter(|&number| number < NEVER)
    }

    /// Takes back the numbers of the last function, and gives them to this one.
    pub(super) fn replace_function(&mut self, function: Function<'_>) {
        self.forget_function();
        self.function(function);
    }

    /// Goes on with a function, whose numbers last.
    pub(super) fn add_function(&mut self, function: Function<'_>) {
        self.function(function);
        self.keep_numbers();
    }

    /// The same for the function that `other` has, and quicker. Whatever a numbered node reaches has
    /// a number too, so the new nodes come in the same order here.
    pub(super) fn add_function_of(&mut self, other: &Self) {
        for node in &other.order {
            let number = &mut self.numbers[node.index()];
            let is_new = *number == NOT_YET;
            *number = self.lasting.min(*number);
            self.lasting += u32::from(is_new);
        }
    }

    fn keep_numbers(&mut self) {
        self.lasting += self.order.drain(..).len() as u32;
    }

    fn forget_function(&mut self) {
        for node in self.order.drain(..) {
            self.numbers[node.index()] = NOT_YET;
        }
    }

    fn function(&mut self, function: Function<'_>) {
        let module = function.module;
        self.attachments(module, function.global().attachments);
        let mut records = &module.debug_records[function.data.debug_records.range()];
        for inst in function.instructions() {
            while let [(before, node), later @ ..] = records
                && *before == inst.id()
            {
                self.visit(module, *node);
                records = later;
            }
            node_arguments(inst).for_each(|node| self.visit(module, node));
            self.attachments(module, inst.data.attachments);
        }
    }

    fn attachments(&mut self, module: &Module, attachments: Span) {
        module.attachments[attachments.range()]
            .iter()
            .for_each(|&(_, node)| self.visit(module, node));
    }

    /// Numbers a node, and then its operands depth first.
    #[inline]
    fn visit(&mut self, module: &Module, root: MetadataId) {
        if self.numbers[root.index()] == NOT_YET {
            self.descend(module, root);
        }
    }

    fn descend(&mut self, module: &Module, mut id: MetadataId) {
        let Numbering {
            numbers,
            order,
            path,
            lasting,
        } = self;
        let (numbers, pool) = (&mut numbers[..], &module.metadata.operands[..]);
        let (first_equal, mut rest) = (module.first_equal(), Span::default());
        loop {
            id = first_equal[id.index()];
            if numbers[id.index()] == NOT_YET {
                numbers[id.index()] = *lasting + order.len() as u32;
                order.push(id);
                if !rest.is_empty() {
                    path.push(rest);
                }
                rest = (module.metadata.node(id)).map_or(Span::default(), |node| node.operands);
            }
            id = loop {
                let operands = &pool[rest.range()];
                let is_new = |operand: &MetadataId| numbers[operand.index()] == NOT_YET;
                if let Some(index) = operands.iter().position(is_new) {
                    rest.start += index as u32 + 1;
                    break operands[index];
                }
                let Some(above) = path.pop() else { return };
                rest = above;
            };
        }
    }
}
