//! The rules of NVPTX.
//!
//! A thread has scalar registers. A few short vectors are packed into one, and the rest are split.

mod assembly;
mod intrinsics;
mod subtarget;

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::Setup;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{self, casts};
use crate::legalize::{self, Action};
use crate::machine_types::is_machine_type;
use crate::query::{Address, Arithmetic, Cast, Intrinsic, Lanes};
use crate::rules::Rules;

/// One instruction builds a vector that is packed into 32 bits.
const PACKS_IN_ONE_STEP: Behaviour = Behaviour::since(Release::Llvm21);
/// The offset of an address must fit 32 bits.
const LIMITS_OFFSETS: Behaviour = Behaviour::since(Release::Llvm19);

pub(super) const SETUP: Setup = Setup {
    flags: subtarget::FLAGS,
    derive: subtarget::derive,
    rules: |platform, _| {
        Box::new(Nvptx {
            release: platform.settings.release,
        })
    },
};

struct Nvptx {
    release: Release,
}

impl Rules for Nvptx {
    fn preference(&self, ty: Ty) -> Action {
        if ty.is_bool() && ty.is_fixed() && ty.lanes() > 1 {
            return Action::Split;
        }
        legalize::usual_preference(ty)
    }

    fn instruction(&self, cx: &Context, inst: Node) -> Option<Cost> {
        assembly::price(cx, inst)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        // LLVM takes a scalable vector of odd lanes for an `i64`, whose rows apply in every kind.
        let has_rows = matches!(query.op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor);
        let legal = cx.legalize(query.ty);
        if has_rows && !legal.valid && !is_machine_type(legal.ty) {
            return cx.rule(legal, Cost::INVALID);
        }
        generic::arithmetic::price(cx, &query.without_operands())
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        casts::exception(cx, query).unwrap_or_else(|| casts::by_result_register(cx, query))
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        let is_packed_pair = matches!(wide.element(), Ty::I16 | Ty::I32) && wide.lanes() == 2;
        let unpacks = is_packed_pair && narrow.lanes() == 2 && !narrow.is_bool();
        !unpacks && generic::memory::converts_unless_told(self.release, op, wide, narrow)
    }

    fn lanes(&self, cx: &Context, query: &Lanes) -> Cost {
        if query.op == Op::InsertElement && is_packed(query.ty) && cx.has(PACKS_IN_ONE_STEP) {
            return cx.number("pack");
        }
        generic::lanes::one_by_one(cx, query)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(cx, query)
    }

    /// An address is a symbol, or a register and an offset.
    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        let fits = match address.global {
            Some(_) => address.offset == 0,
            None => i32::try_from(address.offset).is_ok() || !cx.has(LIMITS_OFFSETS),
        };
        fits && address.scale == 0
    }
}

fn is_packed(ty: Ty) -> bool {
    ty.is_fixed() && matches!((ty.lanes(), ty.lane_bits()), (2, 16) | (4, 8))
}
