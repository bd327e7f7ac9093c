//! Gathers and scatters.

use costlit_cost_tables::{CostKind, Op, Scalar, Ty};
use costlit_ir::Opcode;

use super::{Vectors, early};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::memory::{by_tuned_lanes, scalarized};
use crate::query::{Compare, Memory};

/// From so many lanes on, 32-bit indices save a register.
const NARROW_INDEX_LANES: u32 = 16;

impl Vectors {
    pub(super) fn can_index(&self, query: &Memory) -> bool {
        let is_worthwhile = match query.ty.lanes() {
            2 => !self.x86.avx512f,
            4 => !self.x86.avx512f || self.x86.avx512vl,
            _ => true,
        };
        is_worthwhile && self.has_instruction(query)
    }

    fn has_instruction(&self, query: &Memory) -> bool {
        let exists = if query.is_load() {
            self.gathers
        } else {
            self.scatters
        };
        let has_wide_lanes = matches!(
            query.ty.scalar(),
            Scalar::Int(32 | 64) | Scalar::Ptr(_) | Scalar::F32 | Scalar::F64
        );
        exists && has_wide_lanes && query.ty.lanes() > 1
    }

    /// Outside throughput, any number of gathers or scatters counts as one instruction.
    pub(super) fn early_indexed(&self, cx: &Context, query: &Memory) -> Cost {
        match (self.can_index(query), cx.is_throughput()) {
            (_, false) if cx.has(early::SIZES_ANY_GATHER_AS_ONE) && self.has_instruction(query) => {
                cx.number("memory-access")
            }
            (false, true) if cx.has(early::LEAVES_ADDRESSES_PACKED) => {
                early::memory::indexed_by_lanes(cx, query)
            }
            (true, true) => self.indexed(cx, query),
            (true, false) => cx.number("memory-access"),
            (false, true) if query.variable_mask => {
                let test = cx.compare(&Compare::new(Op::ICmp, Ty::I1, None));
                by_tuned_lanes(cx, query) + test * query.ty.lanes()
            }
            (false, true) => by_tuned_lanes(cx, query),
            (false, false) => scalarized(cx, query),
        }
    }

    /// One instruction for each register of data or of indices, whichever there are more of.
    pub(super) fn indexed(&self, cx: &Context, query: &Memory) -> Cost {
        let ty = query.ty;
        let indices = ty.with_int(self.index_bits(cx, query));
        let parts = cx.legalize(ty).parts.max(cx.legalize(indices).parts);
        if parts > 1 && ty.lanes() >= parts {
            let ty = ty.with_lanes(ty.lanes() / parts);
            return self.indexed(cx, &Memory { ty, ..*query }) * parts;
        }
        let instruction = cx.number("indexed-access");
        if cx.kind.is(CostKind::CodeSize) {
            return instruction;
        }
        instruction + cx.memory(&query.plain(ty.element())) * ty.lanes()
    }

    fn index_bits(&self, cx: &Context, query: &Memory) -> u32 {
        let pointer_bits = cx.pointer(0).lane_bits();
        let pointers = query
            .inst
            .map(|call| call.operand(usize::from(!query.is_load())));
        let may_narrow = self.x86.avx512f && query.ty.lanes() >= NARROW_INDEX_LANES;
        if may_narrow && pointer_bits >= 64 && pointers.is_some_and(has_narrow_index) {
            Ty::I32.lane_bits()
        } else {
            pointer_bits
        }
    }
}

/// Whether the pointers are one base, plus at most one variable index that is not 64 bits wide.
fn has_narrow_index(pointers: Node) -> bool {
    let Some(gep) = pointers.being(Opcode::GetElementPtr) else {
        return false;
    };
    let base = gep.operand(0);
    let has_one_base = base.ty().is_some_and(|ty| !ty.is_vector())
        || base.splatted_scalar().is_some()
        || base.constant().is_some_and(|base| base.splat().is_some());
    let is_narrow =
        |index: Node| index.is(Opcode::SExt) || index.ty().is_some_and(|ty| ty.lane_bits() != 64);
    let mut variables = gep.operands().skip(1).filter(|index| !index.is_constant());
    has_one_base && variables.next().is_none_or(is_narrow) && variables.next().is_none()
}
