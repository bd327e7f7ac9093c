//! The faults for which LLVM drops all debug information, and the one upgrade that it needs.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::Builder;
use crate::model::metadata_table::{Field, MetadataData, NodeKind};
use crate::{Function, Inst, Metadata, MetadataId, Module};

const COMPILE_UNITS: &[u8] = b"llvm.dbg.cu";

impl Builder {
    /// Up to LLVM 16, a compile unit also listed what its functions import. Bitcode gets those
    /// entries moved to the functions.
    pub(crate) fn move_local_imports(&mut self) {
        let mut scopes = LazyCell::new(|| Scopes::new(&self.module));
        let mut seen = FxHashSet::default();
        let mut new_lists = Vec::new();
        let mut moved = FxHashMap::<MetadataId, Vec<MetadataId>>::default();
        for unit in compile_units(&self.module) {
            let Some(imports) = unit
                .field(Field::Imports)
                .filter(|list| seen.insert(list.id))
            else {
                continue;
            };
            let mut kept = Vec::new();
            for import in imports.operands() {
                match import
                    .field(Field::Scope)
                    .and_then(|scope| scopes.subprogram(scope))
                {
                    Some(subprogram) => moved.entry(subprogram).or_default().push(import.id),
                    None => kept.push(import.id),
                }
            }
            if kept.len() < imports.operands().len() {
                new_lists.push((unit.id, Field::Imports, kept));
            }
        }
        for (subprogram, imports) in moved {
            let retained = self.module.metadata(subprogram).field(Field::RetainedNodes);
            let old = retained
                .into_iter()
                .flat_map(Metadata::operands)
                .map(|node| node.id);
            new_lists.push((
                subprogram,
                Field::RetainedNodes,
                old.chain(imports).collect(),
            ));
        }
        for (holder, field, members) in new_lists {
            let list = self.add_tuple(&members);
            self.set_field(holder, field, list);
        }
    }

    /// A field that the node did not have comes after the last that is read. For a subprogram's
    /// retained nodes that is their turn to be numbered, since it has a unit.
    fn set_field(&mut self, holder: MetadataId, field: Field, operand: MetadataId) {
        let table = &mut self.module.metadata;
        let Some(&(mut node)) = table.node(holder) else {
            return;
        };
        let mut fields = Vec::from_iter(table.fields_of(holder));
        match fields.iter_mut().find(|(other, _)| *other == field) {
            Some((_, old)) => *old = operand,
            None => {
                let last_read = fields.iter().rposition(|&(it, _)| it != Field::Other);
                fields.insert(last_read.map_or(0, |at| at + 1), (field, operand));
            }
        }
        node.operands = table.node_with(node.kind, fields).operands;
        table[holder] = MetadataData::Node(node);
    }
}

/// Checks how locations, scopes, subprograms and compile units hang together.
pub(super) fn is_well_formed(module: &Module) -> bool {
    let mut scopes = Scopes::new(module);
    let mut described = FxHashSet::default();
    compile_units(module).all(|unit| unit.kind() == Some(NodeKind::CompileUnit))
        && module
            .definitions()
            .all(|function| match subprogram_of(function) {
                Some(subprogram) => {
                    described.insert(subprogram.id)
                        && is_definition(subprogram)
                        && function
                            .instructions()
                            .all(|inst| scopes.belongs(inst, subprogram.id))
                }
                None => true,
            })
}

fn compile_units(module: &Module) -> impl Iterator<Item = Metadata<'_>> {
    let lists = module
        .named_metadata
        .iter()
        .filter(|(name, _)| **name == *COMPILE_UNITS);
    lists
        .flat_map(|(_, units)| units)
        .map(|&unit| module.metadata(unit))
}

fn subprogram_of(function: Function<'_>) -> Option<Metadata<'_>> {
    function
        .module
        .attachment(function.global().attachments, "dbg")
}

fn is_definition(subprogram: Metadata<'_>) -> bool {
    let is_member = || {
        let class = subprogram
            .field(Field::Scope)
            .filter(|scope| scope.kind() == Some(NodeKind::CompositeType));
        class.is_some_and(|class| class.field(Field::Identifier).is_some())
    };
    subprogram.kind() == Some(NodeKind::Subprogram)
        && subprogram
            .field(Field::Unit)
            .is_some_and(|unit| unit.kind() == Some(NodeKind::CompileUnit))
        && (subprogram.field(Field::Declaration).is_some() || !is_member())
}

/// Finds the subprogram that a scope is in, or that a location was inlined into.
struct Scopes {
    /// For each node. Null while it is being asked about, or if it is in none.
    subprograms: Vec<MetadataId>,
    path: Vec<MetadataId>,
}

const UNASKED: MetadataId = MetadataId(u32::MAX);

impl Scopes {
    fn new(module: &Module) -> Self {
        Scopes {
            subprograms: vec![UNASKED; module.metadata.items.len()],
            path: Vec::new(),
        }
    }

    fn belongs(&mut self, inst: Inst<'_>, subprogram: MetadataId) -> bool {
        match inst.location_node() {
            Some(location) => {
                location.kind() == Some(NodeKind::Location)
                    && self.subprogram(location) == Some(subprogram)
            }
            // Inlining needs the location of a call.
            None => {
                let callee = inst.as_call().and_then(|call| call.called_function());
                !callee.is_some_and(|callee| {
                    !callee.global().may_be_replaced()
                        && !callee.is_declaration()
                        && subprogram_of(callee).is_some()
                })
            }
        }
    }

    /// Without recursion, since chains can be long, and in malformed IR endless.
    fn subprogram(&mut self, mut node: Metadata<'_>) -> Option<MetadataId> {
        let found = loop {
            match self.subprograms[node.id.index()] {
                UNASKED => self.subprograms[node.id.index()] = MetadataId::NULL,
                known => break known,
            }
            self.path.push(node.id);
            let outer = match node.kind() {
                Some(NodeKind::Subprogram) => break node.id,
                // The call that it was inlined at, or else its scope.
                Some(NodeKind::Location) => {
                    let last = node.module.metadata.operands_of(node.id).last();
                    last.map(|&id| node.module.metadata(id))
                }
                Some(NodeKind::LexicalBlock) => node.field(Field::Scope),
                _ => None,
            };
            let Some(outer) = outer else {
                break MetadataId::NULL;
            };
            node = outer;
        };
        for id in self.path.drain(..) {
            self.subprograms[id.index()] = found;
        }
        Some(found).filter(|&found| found != MetadataId::NULL)
    }
}
