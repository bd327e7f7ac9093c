//! What the instructions of a loop access and compute, given its inductions.

use std::collections::BTreeMap;

use costlit_ir::{Inst, Opcode, TypeId, Value};
use rustc_hash::FxHashMap;

use super::induction::{Induction, magnitude};
use super::linear::{Sum, Sums};
use super::nest::Nest;
use crate::report::Lanes;

/// The accesses that move through one array together.
pub(super) struct Stream {
    pub(super) array: Value,
    /// In bytes.
    pub(super) stride: Lanes,
    /// The values that its addresses are sums of.
    pub(super) terms: Vec<Value>,
    /// What is accessed at each offset within a stride.
    pub(super) slots: BTreeMap<i64, Slot>,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) lanes: u64,
    pub(super) bytes: u64,
}

/// The instructions of one loop, without those of the loops inside it.
pub(super) struct Body<'a> {
    pub(super) nest: &'a Nest<'a>,
    pub(super) sums: &'a Sums<'a>,
    pub(super) index: usize,
    /// What each induction adds on a trip.
    pub(super) changes: FxHashMap<Value, &'a Sum>,
}

impl Body<'_> {
    /// What a trip adds to a sum, if that is a constant.
    fn change(&self, sum: &Sum) -> Option<Sum> {
        let mut terms = sum.terms.iter();
        terms.try_fold(Sum::default(), |total, (value, factor)| {
            match self.changes.get(value) {
                Some(change) => total.plus(*factor, change),
                None => (!self.nest.defines(self.index, *value)).then_some(total),
            }
        })
    }

    pub(super) fn streams(&self) -> Vec<Stream> {
        let module = self.nest.module;
        let (mut streams, mut positions) = (Vec::new(), FxHashMap::default());
        for (pointer, ty) in self.nest.own_instructions(self.index).filter_map(access) {
            let address = self.sums.of(pointer);
            let stride = self.change(&address).as_ref().and_then(magnitude);
            let Some((stride, array)) = stride.zip(self.sums.array(pointer)) else {
                continue;
            };
            let position = *positions.entry(address.terms).or_insert_with_key(|terms| {
                let slots = BTreeMap::new();
                streams.push(Stream {
                    array,
                    stride,
                    terms: terms.iter().map(|&(value, _)| value).collect(),
                    slots,
                });
                streams.len() - 1
            });
            let slot = Slot {
                lanes: module.ty(ty).shape().map_or(1, |(lanes, _)| lanes.into()),
                bytes: self
                    .sums
                    .layout()
                    .store_size(module, ty)
                    .min(u32::MAX.into()),
            };
            let offset = address.fixed.rem_euclid(stride.count.into());
            streams[position].slots.insert(offset, slot);
        }
        streams
    }

    /// Whether an instruction computes with the data, rather than moving it or finding it.
    fn is_work(&self, inst: Inst) -> bool {
        let computes = match inst.opcode() {
            Opcode::FNeg | Opcode::FCmp | Opcode::Select => true,
            Opcode::Call => {
                let is_void = inst.name().is_empty();
                inst.intrinsic().is_none() || !is_void && access(inst).is_none()
            }
            opcode => opcode.is_binary(),
        };
        computes && self.change(&self.sums.of(inst.value())).is_none()
    }

    pub(super) fn work(&self) -> Vec<(u64, u64)> {
        let mut work: FxHashMap<_, (u64, u64)> = FxHashMap::default();
        let instructions = self.nest.own_instructions(self.index);
        for inst in instructions.filter(|&inst| self.is_work(inst)) {
            let (count, lanes) = work
                .entry((inst.opcode().name(), inst.intrinsic()))
                .or_default();
            *count += 1;
            *lanes += Lanes::of(inst).map_or(1, |lanes| lanes.count.into());
        }
        work.into_values().collect()
    }

    pub(super) fn width(&self, is_from_vectorizer: bool) -> Option<Lanes> {
        let instructions = self.nest.own_instructions(self.index);
        let (mut all, mut by_lanes) = (0, BTreeMap::<Lanes, usize>::new());
        for inst in instructions.filter(|&inst| self.is_work(inst) || access(inst).is_some()) {
            all += 1;
            if let Some(lanes) = Lanes::of(inst).filter(|&lanes| lanes != Lanes::ONE) {
                *by_lanes.entry(lanes).or_default() += 1;
            }
        }
        // A stray vector does not make a vector loop, nor does the set-up for an inner one.
        let vectors: usize = by_lanes.values().sum();
        let counts = is_from_vectorizer || 3 * vectors >= all;
        let commonest = by_lanes.into_iter().rev().max_by_key(|&(_, count)| count);
        let (lanes, _) = commonest.filter(|_| counts && self.nest.is_innermost(self.index))?;
        Some(lanes)
    }

    pub(super) fn count(&self, inductions: &[Induction]) -> Option<u64> {
        let branch = self.nest.back_edges(self.index).next()?;
        let test = self.nest.module.as_inst(*branch.operands().first()?)?;
        let &[left, right] = test.operands().first_chunk()?;
        let gap = self.sums.of(right).plus(-1, &self.sums.of(left))?;
        let change = self.change(&gap)?.as_fixed()?;
        let first_gap = inductions.iter().try_fold(gap, |gap, induction| {
            let term = gap.terms.iter().find(|(value, _)| *value == induction.phi);
            let factor = term.map_or(0, |&(_, factor)| factor);
            let without = gap.plus(factor.checked_neg()?, &Sum::opaque(induction.phi))?;
            without.plus(factor, &induction.start)
        })?;
        let more = first_gap.as_fixed()?.checked_div(change)?.checked_neg()?;
        let more = u64::try_from(more).ok();
        Some(more.filter(|_| test.opcode() == Opcode::ICmp)? + 1)
    }
}

/// The address and the type of what an instruction loads or stores.
pub(super) fn access(inst: Inst) -> Option<(Value, TypeId)> {
    let stored = || Some((*inst.operands().get(1)?, inst.operand_type(0)));
    match inst.intrinsic() {
        Some("masked.load" | "masked.gather" | "vp.load") => Some((inst.operand(0), inst.ty())),
        Some(name) if name.starts_with("aarch64.sve.ld") => {
            Some((*inst.operands().get(1)?, inst.ty()))
        }
        Some("masked.store" | "masked.scatter" | "vp.store") => stored(),
        _ => inst.pointer_operand().zip(inst.accessed_type()),
    }
}
