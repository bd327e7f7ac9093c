//! The numbers of metadata nodes and attribute groups.
//!
//! LLVM prints each instruction of a report alone. It then numbers what the module's globals reach,
//! and goes on with only that instruction's function, so the numbers restart in each function.
//! Only for an intrinsic call with a node among its arguments does it number every function.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::AttributeGroups;
use super::numbering::{Numbering, node_arguments};
use crate::model::ids::AttributesId;
use crate::{Function, GlobalId, Inst, MetadataId, Module};

#[derive(Clone)]
pub(super) struct Slots<'m> {
    module: &'m Module,
    /// What the globals reach, and then the last function that needed numbers of its own.
    nodes: Option<Numbering>,
    /// The function that is being printed.
    nodes_of: Option<GlobalId>,
    /// Each copy of a printer shares it.
    everything: Arc<Mutex<Option<Everything>>>,
    /// For the instructions in `nodes_of` that number every function, and whether this is one.
    among_all: FxHashMap<MetadataId, Option<u32>>,
    numbers_all: bool,
    global_groups: AttributeGroups,
    /// The groups that calls in `groups_of` add to the module's.
    groups: FxHashMap<AttributesId, u32>,
    groups_of: Option<GlobalId>,
}

/// The numbering of every function, as far as it has been needed.
struct Everything {
    numbering: Numbering,
    /// How far it has come in the module's order of globals, and for each global whether it has passed it.
    passed: usize,
    is_passed: Vec<bool>,
}

impl Everything {
    /// Goes on through a function, which `own` may have numbered by itself.
    fn pass(&mut self, function: Function<'_>, own: Option<&Numbering>) {
        let module = function.module();
        while !self.is_passed[function.id().index()] {
            let id = module.global_order()[self.passed];
            if let Some(own) = own.filter(|_| id == function.id()) {
                self.numbering.add_function_of(own);
            } else if let Some(next) = module.function(id) {
                self.numbering.add_function(next);
            }
            self.is_passed[id.index()] = true;
            self.passed += 1;
        }
    }
}

impl<'m> Slots<'m> {
    pub(super) fn new(module: &'m Module, global_groups: AttributeGroups) -> Self {
        Slots {
            module,
            nodes: None,
            nodes_of: None,
            everything: Arc::default(),
            among_all: FxHashMap::default(),
            numbers_all: false,
            global_groups,
            groups: FxHashMap::default(),
            groups_of: None,
        }
    }

    /// Works out the numbers that `inst` prints, if it prints any.
    pub(super) fn prepare(&mut self, inst: Inst<'m>) {
        let call = inst.as_call();
        if call.is_some_and(|call| call.data.attributes != AttributesId::EMPTY) {
            self.number_groups(inst.function());
        }
        self.numbers_all = numbers_all(inst);
        if self.numbers_all || !inst.data.attachments.is_empty() {
            self.number_nodes(inst.function());
        }
    }

    fn number_nodes(&mut self, function: Function<'m>) {
        if self.nodes_of.replace(function.id()) == Some(function.id()) {
            return;
        }
        let module = self.module;
        let own = self.nodes.get_or_insert_with(|| Numbering::new(module));
        let is_needed = |inst: Inst| !inst.attachments().is_empty() && !numbers_all(inst);
        let needs_own = function.instructions().any(is_needed);
        if needs_own {
            own.replace_function(function);
        }

        let calls = function.instructions().filter(|&inst| numbers_all(inst));
        let attached = |inst: Inst<'m>| inst.attachments().iter().map(|&(_, node)| node);
        let nodes = Vec::from_iter(calls.flat_map(|it| node_arguments(it).chain(attached(it))));
        let mut everything = (self.everything.lock()).unwrap_or_else(PoisonError::into_inner);
        if everything.is_none() && !nodes.is_empty() {
            *everything = Some(Everything {
                numbering: own.of_globals(),
                passed: 0,
                is_passed: vec![false; module.globals.len()],
            });
        }
        // Once one function has needed it, a later one is likely to.
        if let Some(everything) = &mut *everything {
            everything.pass(function, needs_own.then_some(own));
            let number = |id| (id, everything.numbering.number(module, id));
            self.among_all = nodes.into_iter().map(number).collect();
        }
    }

    pub(super) fn node(&self, id: MetadataId) -> Option<u32> {
        match self.numbers_all {
            true => *self.among_all.get(&id)?,
            false => self.nodes.as_ref()?.number(self.module, id),
        }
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

fn numbers_all(inst: Inst<'_>) -> bool {
    node_arguments(inst).next().is_some()
}
