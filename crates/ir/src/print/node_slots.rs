//! The number that an instruction prints for a metadata node.
//!
//! LLVM prints each instruction of a report alone. It then numbers what the module's globals reach,
//! and goes on with only that instruction's function, so the numbers restart in each function.
//! Only for an intrinsic call with a node among its arguments does it number every function.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::numbering::{Numbering, node_arguments, nodes_among};
use crate::{Function, Inst, MetadataId};

#[derive(Clone, Default)]
pub(super) struct NodeSlots {
    /// What the globals reach, and then the last function that this copy has numbered.
    own: Option<Numbering>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// For each global. Whichever copy needs a function first numbers it.
    functions: OnceLock<Vec<OnceLock<Box<FunctionSlots>>>>,
    everything: Mutex<Option<Everything>>,
}

struct FunctionSlots {
    /// The nodes of each instruction in turn, sorted, with their numbers.
    slots: Vec<(MetadataId, u32)>,
    /// Where those of each instruction start, with one more entry for the end.
    starts: Vec<u32>,
}

/// The numbering of every function, as far as it has been needed.
struct Everything {
    numbering: Numbering,
    /// How far it has come in the module's order of globals, and for each global whether it has passed it.
    passed: usize,
    is_passed: Vec<bool>,
}

impl NodeSlots {
    #[inline]
    pub(super) fn number(&mut self, inst: Inst<'_>, node: MetadataId) -> Option<u32> {
        let function = inst.function();
        let FunctionSlots { slots, starts } = self.of_function(function);
        let index = (inst.id().0 - function.data.instructions.start) as usize;
        let slots = &slots[starts[index] as usize..starts[index + 1] as usize];
        let found = slots.binary_search_by_key(&node.0, |(it, _)| it.0).ok()?;
        Some(slots[found].1)
    }

    pub(super) fn number_ahead(&mut self, function: Function<'_>) {
        if function.instructions().any(has_nodes) {
            self.of_function(function);
        }
    }

    #[inline]
    fn of_function(&mut self, function: Function<'_>) -> &FunctionSlots {
        let Self { own, shared } = self;
        let blank = || Vec::from_iter(function.module.globals.iter().map(|_| OnceLock::new()));
        shared.functions.get_or_init(blank)[function.id().index()].get_or_init(|| {
            let own = own.get_or_insert_with(|| Numbering::new(function.module));
            Box::new(shared.number_function(function, own))
        })
    }
}

impl Shared {
    fn number_function(&self, function: Function<'_>, own: &mut Numbering) -> FunctionSlots {
        // If it is not needed, `own` keeps another function's numbers, and nothing is looked up in it.
        let needs_own = (function.instructions()).any(|it| has_nodes(it) && !numbers_all(it));
        if needs_own {
            own.replace_function(function);
        }
        let needs_all = function.instructions().any(numbers_all);
        let mut everything = (self.everything.lock()).unwrap_or_else(PoisonError::into_inner);
        if needs_all && everything.is_none() {
            *everything = Some(Everything {
                numbering: own.of_globals(),
                passed: 0,
                is_passed: vec![false; function.module.globals.len()],
            });
        }
        // Once one function has needed it, a later one is likely to.
        if let Some(everything) = &mut *everything {
            everything.pass(function, needs_own.then_some(own));
        }
        // A function that does not need the lock drops it here, so that other threads can go on.
        let everything = needs_all.then_some(everything);
        let of_all = (everything.as_ref()).and_then(|it| Some(&it.as_ref()?.numbering));
        FunctionSlots::new(function, |inst| {
            of_all.filter(|_| numbers_all(inst)).unwrap_or(own)
        })
    }
}

impl FunctionSlots {
    fn new<'n>(function: Function<'_>, numbering_of: impl Fn(Inst) -> &'n Numbering) -> Self {
        let count = function.data.instructions.range().len();
        let (mut slots, mut starts) = (Vec::with_capacity(count), Vec::with_capacity(count + 1));
        for inst in function.instructions() {
            let (start, numbering) = (slots.len(), numbering_of(inst));
            starts.push(start as u32);
            let slot = |node| Some((node, numbering.number(function.module, node)?));
            nodes_of(inst).for_each(|node| slots.extend(slot(node)));
            slots[start..].sort_unstable_by_key(|(node, _)| node.0);
        }
        starts.push(slots.len() as u32);
        Self { slots, starts }
    }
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

fn nodes_of(inst: Inst<'_>) -> impl Iterator<Item = MetadataId> {
    let attached = inst.attachments().iter().map(|&(_, node)| node);
    attached.chain(nodes_among(inst.module, inst.operands()))
}

fn has_nodes(inst: Inst<'_>) -> bool {
    nodes_of(inst).next().is_some()
}

fn numbers_all(inst: Inst<'_>) -> bool {
    node_arguments(inst).next().is_some()
}
