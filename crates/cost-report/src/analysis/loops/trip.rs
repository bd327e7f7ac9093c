//! What one trip round a loop does: how far its inductions move, and over which arrays.

use std::collections::BTreeSet;

use costlit_ir::{Opcode, Value};

use super::body::{Body, Slot, Stream, access};
use super::induction::{Induction, InductionKind, induction};
use super::linear::Sums;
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
