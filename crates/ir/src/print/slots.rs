//! The numbers of metadata nodes and attribute groups.
//!
//! LLVM prints each instruction of a report alone. It then numbers what the module's globals reach,
//! and goes on with only that instruction's function, so the numbers restart in each function.
//! Only for an intrinsic call with a node among its arguments does it number every function.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::AttributeGroups;
use crate::model::ids::{AttributesId, Span};
use crate::model::metadata_table::{MetadataData, NodeKind};
use crate::{Function, GlobalId, GlobalKind, Inst, MetadataId, Module, Value};

#[derive(Clone)]
pub(super) struct Slots<'m> {
    module: &'m Module,
    /// What the globals reach, and then what `nodes_of` does.
    nodes: Option<Numbering>,
    nodes_of: Option<GlobalId>,
    shared: Arc<Shared>,
    use_all_nodes: bool,
    global_groups: AttributeGroups,
    /// The groups that calls in `groups_of` add to the module's.
    groups: FxHashMap<AttributesId, u32>,
    groups_of: Option<GlobalId>,
}

/// The numberings that hold for the whole module, and so for each copy of a printer.
#[derive(Default)]
struct Shared {
    of_globals: OnceLock<Numbering>,
    of_everything: OnceLock<Numbering>,
}

impl<'m> Slots<'m> {
    pub(super) fn new(module: &'m Module, global_groups: AttributeGroups) -> Self {
        Slots {
            module,
            nodes: None,
            nodes_of: None,
            shared: Arc::default(),
            use_all_nodes: false,
            global_groups,
            groups: FxHashMap::default(),
            groups_of: None,
        }
    }

    /// Works out the numbers that `inst` prints, if it prints any.
    pub(super) fn prepare(&mut self, inst: Inst<'m>) {
        let module = self.module;
        let call = inst.as_call();
        if call.is_some_and(|call| call.data.attributes != AttributesId::EMPTY) {
            self.number_groups(inst.function());
        }
        let shared = &self.shared;
        let start = || {
            (shared
                .of_globals
                .get_or_init(|| Numbering::of_globals(module)))
            .clone()
        };
        self.use_all_nodes = node_arguments(inst).next().is_some();
        if self.use_all_nodes {
            (shared.of_everything).get_or_init(|| start().with_every_function(module));
        } else if !inst.data.attachments.is_empty()
            && self.nodes_of.replace(inst.function().id()) != Some(inst.function().id())
        {
            let nodes = self.nodes.get_or_insert_with(start);
            nodes.forget_functions();
            nodes.function(inst.function());
        }
    }

    pub(super) fn node(&self, id: MetadataId) -> Option<u32> {
        let numbering = if self.use_all_nodes {
            self.shared.of_everything.get()
        } else {
            self.nodes.as_ref()
        };
        let id = self.module.first_equal()[id.index()];
        Some(numbering?.numbers[id.index()]).filter(|&number| number < NEVER)
    }

    pub(super) fn group(&self, id: AttributesId) -> Option<u32> {
        self.global_groups
            .shared
            .get(&id)
            .or_else(|| self.groups.get(&id))
            .copied()
    }

    fn number_groups(&mut self, function: Function<'m>) {
        if self.groups_of.replace(function.id()) == Some(function.id()) {
            return;
        }
        self.groups.clear();
        for id in function
            .instructions()
            .filter_map(Inst::as_call)
            .map(|call| call.data.attributes)
        {
            if id != AttributesId::EMPTY && self.group(id).is_none() {
                self.groups
                    .insert(id, self.global_groups.count + self.groups.len() as u32);
            }
        }
    }
}

/// The nodes that a call passes to an intrinsic.
fn node_arguments(inst: Inst<'_>) -> impl Iterator<Item = MetadataId> {
    let operands = if inst.as_call().is_some() {
        inst.operands()
    } else {
        &[]
    };
    let table = &inst.module.metadata;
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
struct Numbering {
    /// For each piece of metadata. One that is merged with another stays at [`NOT_YET`].
    numbers: Vec<u32>,
    reached_from_globals: u32,
    /// The nodes after those, by their numbers.
    order: Vec<MetadataId>,
    /// The operands still to visit, for each node on the path from the root.
    path: Vec<Span>,
}

impl Numbering {
    fn of_globals(module: &Module) -> Self {
        let first_mark = |item: &MetadataData| match item {
            MetadataData::Node(node) if node.kind != NodeKind::ArgumentList => NOT_YET,
            _ => NEVER,
        };
        let numbers = module.metadata.items.iter().map(first_mark).collect();
        let mut numbering = Numbering {
            numbers,
            order: Vec::new(),
            reached_from_globals: 0,
            path: Vec::new(),
        };
        let globals = module.global_order().iter().map(|&id| module.global(id));
        globals
            .filter(|global| global.kind != GlobalKind::Function)
            .for_each(|global| numbering.attachments(module, global.attachments));
        module
            .named_metadata
            .iter()
            .flat_map(|(_, nodes)| nodes)
            .for_each(|&node| numbering.visit(module, node));
        numbering.reached_from_globals = std::mem::take(&mut numbering.order).len() as u32;
        numbering
    }

    fn with_every_function(mut self, module: &Module) -> Self {
        let functions = (module.global_order().iter()).filter_map(|&id| module.function(id));
        functions.for_each(|function| self.function(function));
        self
    }

    fn forget_functions(&mut self) {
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
            reached_from_globals,
        } = self;
        let (numbers, pool) = (&mut numbers[..], &module.metadata.operands[..]);
        let (first_equal, mut rest) = (module.first_equal(), Span::default());
        loop {
            id = first_equal[id.index()];
            if numbers[id.index()] == NOT_YET {
                numbers[id.index()] = *reached_from_globals + order.len() as u32;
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
