//! The addressing modes of each instruction set.

use costlit_cost_tables::{Scalar, Ty};

use super::types::is_named_type;
use super::{Arm, InstructionSet};
use crate::context::Context;
use crate::query::Address;

/// The immediate offsets of one kind of load: multiples of `step`, counted in steps.
struct Offsets {
    step: i64,
    /// The facts that hold the most steps below and above the base.
    below: &'static str,
    above: &'static str,
}

impl Offsets {
    fn either_way(step: i64, most: &'static str) -> Self {
        Self {
            step,
            below: most,
            above: most,
        }
    }

    fn include(&self, cx: &Context, offset: i64) -> bool {
        let most = cx.quantity(if offset < 0 { self.below } else { self.above });
        offset % self.step == 0
            && most.is_some_and(|most| (offset / self.step).unsigned_abs() <= most as u64)
    }
}

impl Arm {
    pub(super) fn has_addressing_mode(&self, cx: &Context, address: &Address) -> bool {
        let access = address.access.map(Ty::without_pointers);
        match (address.offset, address.scale) {
            _ if address.global.is_some() => false,
            (0, 0) => true,
            _ if access.is_some_and(|ty| !is_named_type(cx, ty)) => false,
            (offset, 0) => self
                .offsets(access)
                .is_some_and(|it| it.include(cx, offset)),
            (0, scale) => self.scales_index(cx, access, scale),
            _ => false,
        }
    }

    /// `access` is `None` for an aggregate.
    fn offsets(&self, access: Option<Ty>) -> Option<Offsets> {
        match self.set {
            InstructionSet::Thumb1 => Some(thumb1_offsets(access)),
            InstructionSet::Thumb2 => self.thumb2_offsets(access?),
            InstructionSet::Arm => match access? {
                Ty::I1 | Ty::I8 | Ty::I32 => Some(Offsets::either_way(1, "long-offset-steps")),
                Ty::I16 => Some(Offsets::either_way(1, "offset-steps")),
                Ty::F32 | Ty::F64 if self.vfp => Some(Offsets::either_way(4, "offset-steps")),
                _ => None,
            },
        }
    }

    fn thumb2_offsets(&self, ty: Ty) -> Option<Offsets> {
        if ty.is_vector() && self.neon {
            return None;
        }
        if ty.is_vector() && self.mve {
            let step = match ty.scalar() {
                Scalar::Int(bits @ (8 | 16 | 32)) => bits / 8,
                Scalar::F16 | Scalar::F32 if self.mve_float => ty.lane_bits() / 8,
                _ => return None,
            };
            return Some(Offsets::either_way(step.into(), "mve-offset-steps"));
        }
        match (ty.bits() / 8).max(1) {
            2 if ty.is_float() && self.half_registers => {
                Some(Offsets::either_way(2, "offset-steps"))
            }
            bytes if bytes == 8 || ty.is_float() && self.vfp => {
                Some(Offsets::either_way(4, "offset-steps"))
            }
            1 | 2 | 4 => Some(Offsets {
                step: 1,
                below: "offset-steps",
                above: "long-offset-steps",
            }),
            _ => None,
        }
    }

    /// An odd scale adds the index to a shifted copy of itself.
    fn scales_index(&self, cx: &Context, access: Option<Ty>, scale: i64) -> bool {
        let shifted = (scale & !1).unsigned_abs();
        let is_shift = shifted.is_power_of_two();
        match (self.set, access) {
            (InstructionSet::Thumb1, _)
            | (_, Some(Ty::I64))
            | (InstructionSet::Arm, Some(Ty::I16)) => scale == 1,
            (InstructionSet::Arm, Some(Ty::I1 | Ty::I8 | Ty::I32)) => scale == 1 || is_shift,
            (InstructionSet::Thumb2, Some(Ty::I1 | Ty::I8 | Ty::I16 | Ty::I32)) => {
                scale == 1 || is_shift && Some(scale & !1) <= cx.quantity("thumb2-greatest-scale")
            }
            _ => false,
        }
    }
}

fn thumb1_offsets(access: Option<Ty>) -> Offsets {
    let step = match access {
        Some(Ty::I1 | Ty::I8) => 1,
        Some(Ty::I16) => 2,
        _ => 4,
    };
    Offsets {
        step,
        below: "thumb1-steps-below",
        above: "thumb1-steps-above",
    }
}
