//! The rules of the releases that have vector registers, but hardly any costs of their own.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::{RiscV, casts, compares, intrinsics, memory};
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::Legal;
use crate::lookup::Row;
use crate::query::{Address, Arithmetic, Cast, Compare, Intrinsic, Memory, MemoryNeighbour, Topic};
use crate::rules::Rules;

/// No extending load reads, and no truncating store writes, a vector that fits a register.
const KEEPS_VECTOR_ACCESSES_PLAIN: Behaviour = Behaviour::since(Release::Llvm14);

pub(super) struct Untuned(pub(super) RiscV);

impl Rules for Untuned {
    fn has_room_for(&self, register: Ty) -> bool {
        self.0.fits_a_group(register)
    }

    fn gap(&self, cx: &Context, topic: Topic) -> Option<&'static str> {
        self.0.gap(cx, topic)
    }

    fn arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        let group = self.0.group(cx, query.ty);
        if !group.ty().is_vector() {
            return generic::arithmetic::price(cx, query);
        }
        match group.row(query.op) {
            Some(Row::Priced(cost)) => cost,
            Some(Row::Expand) => generic::arithmetic::expanded(cx, query),
            None => generic::arithmetic::without_rows(cx, query, &group.legal),
        }
    }

    fn cast(&self, cx: &Context, query: &Cast) -> Cost {
        let [to, from] = [query.to, query.from].map(|ty| self.0.group(cx, ty));
        casts::without_instruction(query, &to, &from)
    }

    fn is_free_cast(&self, query: &Cast, to: &Legal, from: &Legal) -> bool {
        let loads_bit = query.from == Ty::I1 && query.to == Ty::I32 && self.0.xlen == 64;
        self.0.is_free_cast(query, to, from) || loads_bit && query.beside == MemoryNeighbour::Plain
    }

    fn converts_in_memory(&self, op: Op, wide: Ty, narrow: Ty) -> bool {
        let vector = if op == Op::Trunc { wide } else { narrow };
        let is_plain = self.0.release.has(KEEPS_VECTOR_ACCESSES_PLAIN)
            && wide.is_vector()
            && vector.lanes().is_power_of_two()
            && self.0.vectorizes(vector)
            && self.0.fits_a_group(vector);
        !is_plain && generic::memory::converts_unless_told(self.0.release, op, wide, narrow)
    }

    fn compare(&self, cx: &Context, query: &Compare) -> Cost {
        compares::by_rows(&self.0.group(cx, query.ty), query)
    }

    fn masked_memory(&self, cx: &Context, query: &Memory) -> Cost {
        match query.op {
            Op::Gather | Op::Scatter if query.ty.is_fixed() => memory::masked(&self.0, cx, query),
            _ => generic::memory::scalarized(cx, query),
        }
    }

    fn folds_address(&self, cx: &Context, address: &Address) -> bool {
        let address = Address {
            access: None,
            ..*address
        };
        memory::is_addressing_mode(&self.0, cx, &address)
    }

    fn intrinsic(&self, cx: &Context, query: &Intrinsic) -> Cost {
        intrinsics::price(&self.0, cx, query)
    }
}
