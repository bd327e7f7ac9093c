//! The faults for which LLVM drops all debug information, and the one upgrade that it needs.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::build::Builder;
use crate::model::metadata::{MetadataData, Node, NodeKind};
use crate::{Function, Inst, Metadata, MetadataId, Module};

const COMPILE_UNITS: &[u8] = b"llvm.dbg.cu";

impl Builder {
    /// Up to LLVM 16, a compile unit also listed what its functions import. Bitcode gets those
    /// entries moved to the functions.
    pub(crate) fn move_local_imports(&mut self) {
        let mut scopes = Scopes::new(&self.module);
        let mut seen = FxHashSet::default();
        let mut new_lists = Vec::new();
        let mut moved = FxHashMap::<MetadataId, Vec<MetadataId>>::default();
        for unit in compile_units(&self.module) {
            let Some(imports) = unit
                .node_field("imports")
                .filter(|list| seen.insert(list.id))
            else {
                continue;
            };
            let mut kept = Vec::new();
            for import in imports.operands() {
                match import
                    .node_field("scope")
                    .and_then(|scope| scopes.subprogram(scope))
                {
                    Some(subprogram) => moved.entry(subprogram).or_default().push(import.id),
                    None => kept.push(import.id),
                }
            }
            if kept.len() < imports.operands().len() {
                new_lists.push((unit.id, Some(imports.id), kept));
            }
        }
        for (subprogram, imports) in moved {
            let retained = self.module.metadata(subprogram).node_field("retainedNodes");
            let old = retained
                .into_iter()
                .flat_map(Metadata::operands)
                .map(|node| node.id);
            new_lists.push((
                subprogram,
                retained.map(|list| list.id),
                old.chain(imports).collect(),
            ));
        }
        for (holder, old, members) in new_lists {
            self.replace_list(holder, old, &members);
        }
    }

    fn replace_list(
        &mut self,
        holder: MetadataId,
        old: Option<MetadataId>,
        members: &[MetadataId],
    ) {
        let (new, mut operands) = (
            self.add_tuple(members),
            self.module.node_operands(holder).to_vec(),
        );
        match operands.iter().rposition(|&operand| Some(operand) == old) {
            Some(position) => operands[position] = new,
            None => operands.push(new),
        }
        let Node { operands, .. } = self.tuple(&operands);
        if let MetadataData::Node(node) = &mut self.module.metadata[holder.index()] {
            node.operands = operands;
        }
    }
}

/// Checks how locations, scopes, subprograms and compile units hang together.
pub(super) fn is_well_formed(module: &Module) -> bool {
    let mut scopes = Scopes::new(module);
    let mut described = FxHashSet::default();
    compile_units(module).all(|unit| unit.debug_kind() == b"DICompileUnit")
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
            .node_field("scope")
            .filter(|scope| scope.debug_kind() == b"DICompositeType");
        class.is_some_and(|class| class.has_field("identifier"))
    };
    subprogram.debug_kind() == b"DISubprogram"
        && subprogram
            .node_field("unit")
            .is_some_and(|unit| unit.debug_kind() == b"DICompileUnit")
        && (subprogram.has_field("declaration") || !is_member())
}

/// Finds the subprogram that a scope is in, or that a location was inlined into.
struct Scopes<'m> {
    module: &'m Module,
    /// For each node that has been asked about. Null while it is, or if it is in none.
    subprograms: Vec<Option<MetadataId>>,
    path: Vec<MetadataId>,
}

impl<'m> Scopes<'m> {
    fn new(module: &'m Module) -> Self {
        Scopes {
            module,
            subprograms: vec![None; module.metadata.len()],
            path: Vec::new(),
        }
    }

    fn is_location(&self, id: MetadataId) -> bool {
        (self.module.node(id)).is_some_and(|node| node.kind == NodeKind::Location)
    }

    fn belongs(&mut self, inst: Inst<'m>, subprogram: MetadataId) -> bool {
        match inst.location_node() {
            Some(location) => {
                self.is_location(location.id) && self.subprogram(location) == Some(subprogram)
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
    fn subprogram(&mut self, mut node: Metadata<'m>) -> Option<MetadataId> {
        let found = loop {
            if let Some(known) = self.subprograms[node.id.index()] {
                break known;
            }
            self.subprograms[node.id.index()] = Some(MetadataId::NULL);
            self.path.push(node.id);
            node = match (
                self.module.node(node.id).map(|node| node.kind),
                self.module.node_operands(node.id),
            ) {
                (Some(NodeKind::Location), &[scope]) => self.module.metadata(scope),
                // The usual order, told without reading the text.
                (Some(NodeKind::Location), &[scope, call])
                    if self.is_location(call) && !self.is_location(scope) =>
                {
                    self.module.metadata(call)
                }
                (Some(NodeKind::Location), _) if let Some(call) = node.inlined_at() => call,
                _ if node.debug_kind() == b"DISubprogram" => break node.id,
                _ if node.debug_kind().starts_with(b"DILexicalBlock")
                    && let Some(outer) = node.node_field("scope") =>
                {
                    outer
                }
                _ => break MetadataId::NULL,
            };
        };
        for id in self.path.drain(..) {
            self.subprograms[id.index()] = Some(found);
        }
        Some(found).filter(|&found| found != MetadataId::NULL)
    }
}
