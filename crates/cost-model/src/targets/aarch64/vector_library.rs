//! Calls of a vector math library, which `-vector-library` names.

use costlit_cost_tables::{Op, Scalar};

use super::{AArch64, registers};
use crate::IntrinsicStrategy;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Intrinsic, Memory, Shuffle};

/// The libraries that have functions with two results. No other function changes a printed cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VectorLibrary {
    ArmPerformance,
    Sleef,
}

impl VectorLibrary {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "ArmPL" => Some(Self::ArmPerformance),
            "sleefgnuabi" => Some(Self::Sleef),
            _ => None,
        }
    }
}

/// A call that leaves its results in memory, and the loads that fetch them.
pub(super) fn call(target: &AArch64, cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let ty = query.ty;
    let library = target.vector_library?;
    let is_offered = matches!(ty.scalar(), Scalar::F32 | Scalar::F64) && registers::is_granule(ty);
    if !is_offered || cx.settings.intrinsic_strategy == IntrinsicStrategy::InstructionCost {
        return None;
    }
    let in_memory = if query.op == Op::Modf { 1 } else { 2 };
    let mut cost =
        cx.number("runtime-routine") + cx.memory(&Memory::aligned(Op::Load, ty)) * in_memory;
    if ty.is_scalable() && library == VectorLibrary::ArmPerformance {
        cost += cx.shuffle(&Shuffle::new(ShuffleShape::Broadcast, ty.with_int(1)));
    }
    Some(cx.rule("a call of the vector library", cost))
}
