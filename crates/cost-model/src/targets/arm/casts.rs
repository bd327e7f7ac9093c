//! Conversions.

use costlit_cost_tables::{Key, Op, Scalar, Scope, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::types::is_named_type;
use super::{Arm, ticks};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::casts::{self, at_most_one_instruction};
use crate::lookup::{Extent, Row};
use crate::query::{Cast, MemoryNeighbour};

/// Outside throughput, an MVE conversion that has a row is free or one instruction.
const FLAT_MVE_CAST_SIZES: Behaviour = Behaviour::until(Release::Llvm12);

impl Arm {
    pub(super) fn price_cast(&self, cx: &Context, query: &Cast) -> Cost {
        let Cast { to, from, .. } = *query;
        if query.beside == MemoryNeighbour::Masked && !from.is_vector() {
            return self.price_cast(
                cx,
                &Cast {
                    beside: MemoryNeighbour::Plain,
                    ..*query
                },
            );
        }
        if ![to, from].into_iter().all(|ty| is_named_type(cx, ty)) {
            return at_most_one_instruction(cx, by_registers(cx, query));
        }
        (self.beside_masked_access(cx, query))
            .or_else(|| Some(cx.through("folded into", self.widening_user(query)?, Cost::FREE)))
            .or_else(|| self.beside_memory(cx, query))
            .or_else(|| self.between_floats(cx, query))
            .or_else(|| self.neon_or_scalar_row(cx, query, ""))
            .or_else(|| self.mve_narrowing(cx, query))
            .or_else(|| self.mve_row(cx, query, "mve").filter(|_| !self.neon))
            .unwrap_or_else(|| {
                at_most_one_instruction(cx, self.in_beats(cx, from, by_registers(cx, query)))
            })
    }

    /// A masked access is never split, so a wide conversion beside one goes lane by lane.
    fn beside_masked_access(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let has_unit = if query.to.is_float() {
            self.mve_float && self.computes(query.to) && self.computes(query.from)
        } else {
            self.mve
        };
        let applies = has_unit
            && query.beside == MemoryNeighbour::Masked
            && query.to.is_fixed()
            && query.to.bits() > 128;
        applies.then(|| cx.number("mve-lane-conversion") * query.to.lanes() * ticks(cx))
    }

    fn beside_memory(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let is_whole = query.inst.is_some_and(|inst| inst.ty() == Some(query.to));
        if self.neon
            && self.mve
            && query.beside == MemoryNeighbour::Plain
            && is_whole
            && doubles_lanes(query)
            && let Some(refusal) = cx.refuse("NEON and MVE together")
        {
            return Some(refusal);
        }
        match query.beside {
            MemoryNeighbour::Plain => self
                .mve_row(cx, query, "mve-memory")
                .or_else(|| self.neon_or_scalar_row(cx, query, "memory")),
            MemoryNeighbour::Masked => self.mve_row(cx, query, "mve-masked-memory"),
            _ => None,
        }
    }

    fn neon_or_scalar_row(&self, cx: &Context, query: &Cast, class: &str) -> Option<Cost> {
        let cost = (self.neon || !query.from.is_vector()).then(|| pair_row(cx, query, class))??;
        Some(at_most_one_instruction(cx, cost))
    }

    fn mve_row(&self, cx: &Context, query: &Cast, class: &str) -> Option<Cost> {
        let cost = (self.mve && query.from.is_vector()).then(|| pair_row(cx, query, class))??;
        Some(match cx.has(FLAT_MVE_CAST_SIZES) {
            true => at_most_one_instruction(cx, cost * ticks(cx)),
            false => cost * ticks(cx),
        })
    }

    /// The sole user of an extension, if NEON has a form of it that takes the narrow lanes.
    fn widening_user<'a>(&self, query: &Cast<'a>) -> Option<Node<'a>> {
        let user = query
            .inst
            .filter(|_| self.neon && doubles_lanes(query))?
            .sole_use()?;
        matches!(
            user.opcode()?,
            Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl
        )
        .then_some(user)
    }

    fn between_floats(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let Cast { op, to, from, .. } = *query;
        if !matches!(op, Op::FPExt | Op::FPTrunc) {
            return None;
        }

        if self.neon
            && is_between(query, Scalar::F32, Scalar::F64)
            && from.is_vector()
            && let Some(cost) = cx
                .legal_row(op, "neon", &cx.legalize(from))
                .and_then(|row| row.cost())
        {
            return Some(at_most_one_instruction(cx, cost));
        }

        let each = cx.number(if self.computes(to) && self.computes(from) {
            "cast"
        } else {
            "float-conversion-call"
        });
        Some(each * if from.is_fixed() { from.lanes() } else { 1 })
    }

    /// MVE narrows several registers one lane at a time.
    fn mve_narrowing(&self, cx: &Context, query: &Cast) -> Option<Cost> {
        let from = query.from;
        let applies = self.mve
            && query.op == Op::Trunc
            && from.is_fixed()
            && matches!(from.lane_bits(), 8 | 16 | 32)
            && from.bits() > 128;
        applies.then(|| cx.number("mve-lane-conversion") * from.lanes())
    }
}

/// Whether bytes or halfwords are extended from half a register to a whole one.
fn doubles_lanes(query: &Cast) -> bool {
    matches!(query.op, Op::SExt | Op::ZExt)
        && [Ty::I8.fixed(8), Ty::I16.fixed(4)].contains(&query.from)
        && query.to.bits() == 128
}

fn is_between(query: &Cast, one: Scalar, other: Scalar) -> bool {
    let lanes = (query.to.scalar(), query.from.scalar());
    lanes == (one, other) || lanes == (other, one)
}

/// The row for this very pair of types.
fn pair_row(cx: &Context, query: &Cast, class: &str) -> Option<Cost> {
    let (to, from) = (query.to.without_pointers(), query.from.without_pointers());
    cx.exact_row(query.op, class, to, Some(from))?.cost()
}

/// The row of the result's register says how the operation is done: none for one plain
/// instruction, a cost for a sequence between registers of one size, or `expand`.
fn by_registers(cx: &Context, query: &Cast) -> Cost {
    let (op, to, from) = (query.op, cx.legalize(query.to), cx.legalize(query.from));
    if let Some(reason) = casts::why_free(cx, query, &to, &from) {
        return cx.free(reason);
    }
    let key = Key {
        scope: Scope::Legal,
        op,
        class: "into",
        ty: to.ty,
        from: None,
    };
    let is_paired = to.parts == from.parts && to.valid && from.valid;
    let are_scalars = !query.to.is_vector() && !query.from.is_vector();
    let is_in_place = is_paired
        && query.to.is_vector()
        && query.from.is_vector()
        && to.ty.bits() == from.ty.bits();
    match cx.row(&key, Extent::ONE) {
        None if is_paired => cx.per_register(&from, cx.number("cast")),
        Some(Row::Expand) if are_scalars => cx.number("expanded-cast"),
        _ if is_in_place && op == Op::ZExt => {
            cx.per_register(&from, cx.number("zero-extension-in-place"))
        }
        _ if is_in_place && op == Op::SExt => {
            cx.per_register(&from, cx.number("sign-extension-in-place"))
        }
        Some(Row::Priced(cost)) if is_in_place => cx.per_register(&from, cost),
        _ => casts::expanded(cx, query, &to, &from),
    }
}
