//! Finds the values that move by a constant on each trip round a loop.

use costlit_ir::{Inst, Opcode, Value};

use super::linear::{Sum, Sums};
use super::nest::Nest;
use crate::report::Lanes;

/// A value that moves by a constant on each trip.
pub(super) struct Induction {
    pub(super) phi: Value,
    pub(super) start: Sum,
    /// Without its sign.
    pub(super) step: Lanes,
    pub(super) change: Sum,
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

pub(super) fn induction(nest: &Nest, sums: &Sums, index: usize, phi: Inst) -> Option<Induction> {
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
pub(super) fn magnitude(sum: &Sum) -> Option<Lanes> {
    let (count, scalable) = match (sum.fixed, sum.scalable, &sum.terms[..]) {
        (0, 0, _) => return None,
        (count, 0, []) => (count, false),
        (0, count, []) => (count, true),
        _ => return None,
    };
    let count = count.unsigned_abs().try_into().ok()?;
    Some(Lanes { count, scalable })
}
