//! What one trip round a loop does: how far its inductions move, and over which arrays.

use std::collections::{BTreeMap, BTreeSet};

use costlit_ir::{Inst, Opcode, TypeId, Value};
use rustc_hash::FxHashMap;

use super::linear::{Sum, Sums};
use super::nest::Nest;
use crate::report::Lanes;

/// No compiler repeats a body more often in one trip.
const MOST_COPIES: u32 = 4096;

pub(super) struct Trip {
    pub(super) inductions: Vec<Induction>,
    pub(super) streams: Vec<Stream>,
    /// Names for the arrays that it reads or writes, which other builds of the source share.
    pub(super) arrays: BTreeSet<String>,
    /// The lanes that most of its vector operations have, if it is a vector loop.
    pub(super) width: Option<Lanes>,
    /// The loop vectorizer made it, or left it to finish a loop that it made.
    pub(super) is_from_vectorizer: bool,
    /// How many trips it makes, if that is a constant.
    pub(super) count: Option<u64>,
    /// For each operation on data, how many instructions do it, and on how many lanes together.
    work: Vec<(u64, u64)>,
}

/// A value that moves by a constant on each trip.
pub(super) struct Induction {
    pub(super) phi: Value,
    pub(super) start: Sum,
    /// Without its sign.
    pub(super) step: Lanes,
    change: Sum,
    pub(super) kind: InductionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InductionKind {
    Index,
    /// Its step is in bytes.
    Pointer,
    /// An integer that only decides when to stop.
    Counter,
}

/// The accesses that move through one array together.
pub(super) struct Stream {
    pub(super) array: Value,
    /// In bytes.
    pub(super) stride: Lanes,
    /// The values that its addresses are sums of.
    pub(super) terms: Vec<Value>,
    /// What is accessed at each offset within a stride.
    slots: BTreeMap<i64, Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    lanes: u64,
    bytes: u64,
}

impl Trip {
    pub(super) fn new(nest: &Nest, sums: &Sums, index: usize) -> Self {
        let phis = (nest.header(index).instructions()).filter(|inst| inst.opcode() == Opcode::Phi);
        let inductions: Vec<_> = phis
            .filter_map(|phi| induction(nest, sums, index, phi))
            .collect();
        let is_from_vectorizer = nest.back_edges(index).any(|branch| {
            let properties = branch.attachment("llvm.loop").into_iter();
            let mut names = (properties.flat_map(|node| node.operands()))
                .filter_map(|property| property.operands().next()?.as_str());
            names.any(|name| name == "llvm.loop.isvectorized")
        });
        let addresses = nest.own_instructions(index).filter_map(access);
        // Whether a fixed address is read inside the loop or before it differs among its versions.
        let moving = addresses.filter(|&(address, _)| nest.defines(index, address));
        let arrays = moving.filter_map(|(address, _)| sums.array(address));
        let changes = inductions.iter().map(|each| (each.phi, &each.change));
        let body = Body {
            nest,
            sums,
            index,
            changes: changes.collect(),
        };
        Self {
            streams: body.streams(),
            arrays: arrays.map(|array| array_name(nest, array)).collect(),
            width: body.width(is_from_vectorizer),
            count: body.count(&inductions),
            work: body.work(),
            is_from_vectorizer,
            inductions,
        }
    }

    pub(super) fn touches(&self, nest: &Nest, array: Value) -> bool {
        self.arrays.contains(&array_name(nest, array))
    }

    /// The greatest amount that divides the steps of one kind of induction.
    pub(super) fn step_of(&self, kind: InductionKind) -> Option<Lanes> {
        let inductions = self.inductions.iter().filter(|each| each.kind == kind);
        inductions
            .map(|each| each.step)
            .reduce(|left, right| Lanes {
                count: gcd(left.count.into(), right.count.into()) as u32,
                scalable: left.scalable && right.scalable,
            })
    }

    /// The step of the index that the vectorizer adds, which counts the source loop's trips.
    pub(super) fn vectorizer_step(&self) -> Option<Lanes> {
        let integers = (self.inductions.iter()).filter(|each| each.kind != InductionKind::Pointer);
        let step = integers.map(|each| each.step).max()?;
        let width = self.width.filter(|_| self.is_from_vectorizer)?;
        // The fields of a structure can share one vector.
        let fits = step.count.is_multiple_of(width.count) || width.count > step.count;
        (fits && step != Lanes::ONE).then_some(step)
    }

    /// The stride of the stream that moves least.
    pub(super) fn stride(&self) -> Option<Lanes> {
        self.streams.iter().map(|stream| stream.stride).min()
    }

    /// How many elements a trip handles, going by this loop alone.
    pub(super) fn elements(&self) -> Option<Lanes> {
        if let Some(step) = self.vectorizer_step() {
            return Some(step);
        }
        let index = self.step_of(InductionKind::Index);
        let counter = self.step_of(InductionKind::Counter);
        let pointer = self.step_of(InductionKind::Pointer);
        let step = match (index, pointer) {
            (None, Some(_)) if self.streams.is_empty() => counter.or(Some(Lanes::ONE)),
            _ => index.or(pointer).or(counter),
        }?;
        // An unroller counts the copies that it made from zero.
        let unrolled = (self.inductions.iter())
            .find(|each| each.kind == InductionKind::Counter && each.start.as_fixed() == Some(0))
            .filter(|_| self.inductions.len() > 1)
            .map_or(1, |counter| counter.step.count);
        Some(Lanes {
            count: self.copies(step, index.is_some()).max(unrolled),
            scalable: step.scalable,
        })
    }

    /// A step of 4 is four elements only if the body does its work four times over. It may as
    /// well skip three, or be the size of one.
    fn copies(&self, step: Lanes, is_index: bool) -> u32 {
        let capacity = |stream: &Stream| {
            // Intrinsics load a vector of any type, whatever the elements that the index counts.
            let size = |slot: &Slot| match slot.lanes {
                2.. if is_index => slot.bytes,
                lanes => lanes,
            };
            stream.slots.values().map(size).sum::<u64>()
        };
        let fixed_streams = self.streams.iter().filter(|each| !each.stride.scalable);
        let most = match (step.scalable, is_index, self.width) {
            (true, false, Some(width)) => self.scalable_elements().unwrap_or(width.count.into()),
            _ => fixed_streams.map(capacity).fold(step.count.into(), gcd),
        } as u32;
        let instructions: u64 = self.work.iter().map(|&(count, _)| count).sum();
        let is_repeated = |&copies: &u32| {
            let repeated = self
                .work
                .iter()
                .filter(|&&(_, lanes)| lanes >= copies.into());
            // Simplifying the copies together takes a few operations away.
            4 * repeated.map(|&(count, _)| count).sum::<u64>() >= 3 * instructions
        };
        let has_evidence = !self.streams.is_empty() || instructions > 0;
        let mut divisors = (2..=most.min(MOST_COPIES))
            .rev()
            .filter(|&each| most.is_multiple_of(each));
        // Intrinsics also compute in lanes of any size, such as bytes in pairs of `i64`.
        let mut slots = self.streams.iter().flat_map(|stream| stream.slots.values());
        let is_by_hand = is_index && self.width.is_some() && slots.all(|slot| slot.lanes > 1);
        divisors
            .find(|copies| has_evidence && (is_by_hand || is_repeated(copies)))
            .unwrap_or(1)
    }

    /// How many elements the pointers of a scalable loop pass, for each unit of `vscale`.
    fn scalable_elements(&self) -> Option<u64> {
        let elements = self.streams.iter().filter_map(|stream| {
            let slot = stream.slots.values().next()?;
            (u64::from(stream.stride.count) * slot.lanes).checked_div(slot.bytes)
        });
        elements.reduce(gcd).filter(|&count| count > 0)
    }
}

/// The instructions of one loop, without those of the loops inside it.
struct Body<'a> {
    nest: &'a Nest<'a>,
    sums: &'a Sums<'a>,
    index: usize,
    /// What each induction adds on a trip.
    changes: FxHashMap<Value, &'a Sum>,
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

    fn streams(&self) -> Vec<Stream> {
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

    fn work(&self) -> Vec<(u64, u64)> {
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

    fn width(&self, is_from_vectorizer: bool) -> Option<Lanes> {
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

    fn count(&self, inductions: &[Induction]) -> Option<u64> {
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

fn induction(nest: &Nest, sums: &Sums, index: usize, phi: Inst) -> Option<Induction> {
    let incoming = |is_inside: bool| {
        let pairs = phi.operands().iter().zip(phi.incoming_blocks());
        pairs
            .filter(move |&(_, &from)| nest.contains(index, from) == is_inside)
            .map(|(&value, _)| sums.of(value))
    };
    let next = incoming(true).next()?;
    if incoming(true).any(|other| other != next) {
        return None;
    }
    let change = next.plus(-1, &Sum::opaque(phi.value()))?;
    let first = incoming(false).next()?;
    let has_one_start = incoming(false).all(|other| other == first);
    let kind = if nest.module.ty(phi.ty()).is_pointer() {
        InductionKind::Pointer
    } else if only_counts(phi) {
        InductionKind::Counter
    } else {
        InductionKind::Index
    };
    Some(Induction {
        phi: phi.value(),
        start: if has_one_start {
            first
        } else {
            Sum::opaque(phi.value())
        },
        step: magnitude(&change)?,
        change,
        kind,
    })
}

fn only_counts(phi: Inst) -> bool {
    let module = phi.module();
    let ends_use = |user: Inst| match user.opcode() {
        Opcode::ICmp => user.sole_use().is_some_and(|by| by.opcode() == Opcode::Br),
        _ => user == phi,
    };
    phi.users().iter().map(|&id| module.inst(id)).all(|user| {
        let is_step = matches!(user.opcode(), Opcode::Add | Opcode::Sub);
        ends_use(user) || is_step && user.users().iter().all(|&id| ends_use(module.inst(id)))
    })
}

/// The size of a sum that is a constant, or a constant multiple of `vscale`, other than zero.
fn magnitude(sum: &Sum) -> Option<Lanes> {
    let (count, scalable) = match (sum.fixed, sum.scalable, &sum.terms[..]) {
        (0, 0, _) => return None,
        (count, 0, []) => (count, false),
        (0, count, []) => (count, true),
        _ => return None,
    };
    let count = count.unsigned_abs().try_into().ok()?;
    Some(Lanes { count, scalable })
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

fn array_name(nest: &Nest, array: Value) -> String {
    match (array, nest.function.arguments().next()) {
        (Value::Arg(id), Some(first)) => format!("%{}", id.index() - first.index()),
        (Value::Global(id), _) => format!("@{}", nest.module.global(id).name()),
        _ => "*".to_owned(),
    }
}

fn gcd(mut left: u64, mut right: u64) -> u64 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}
