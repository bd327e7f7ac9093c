//! Intrinsics as sequences of simpler operations.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Predicate;
use costlit_release::{Behaviour, Release};

use super::lanes;
use crate::classify::{Operand, Power};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Arithmetic, Cast, Compare, Intrinsic};

/// The amount of a funnel shift is masked where the width allows. Before, it is always a remainder.
const MASKS_SHIFT_AMOUNTS: Behaviour = Behaviour::since(Release::Llvm21);
/// A funnel shift is expanded even when only its types are known.
const EXPANDS_FUNNELS_BY_TYPE: Behaviour = Behaviour::since(Release::Llvm20);
/// The compares and selects of an expansion say which predicate they are for.
const STEPS_HAVE_PREDICATES: Behaviour = Behaviour::since(Release::Llvm14);
/// Signed overflow is found from two compares, and not from the signs of all three values.
const OVERFLOWS_BY_TWO_COMPARES: Behaviour = Behaviour::since(Release::Llvm14);
/// The upper half of a product is shifted down at the product's width, and not the factors'.
const SHIFTS_WIDE_PRODUCT: Behaviour = Behaviour::since(Release::Llvm14);
/// The factors of `smul.with.overflow` are extended by their signs, and not by zeros.
const WIDENS_SIGNED_FACTORS: Behaviour = Behaviour::since(Release::Llvm14);

/// Expansions that win over an instruction, because of an argument's value.
pub(crate) fn by_arguments(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    let exponent = query
        .inst
        .filter(|_| query.op == Op::PowI)?
        .operand(1)
        .integer()?;
    let magnitude = exponent.unsigned_abs();
    let steps = magnitude.count_ones() + magnitude.checked_ilog2().unwrap_or(0);
    if cx.scope.optimizes_for_size() && i64::from(steps) > cx.quantity("powi-steps-for-size")? {
        return None;
    }
    // For a zero exponent LLVM's count of multiplications wraps around.
    let mut cost = cx.operator(Op::FMul, query.ty) * steps.checked_sub(1).unwrap_or(u32::MAX - 1);
    if exponent < 0 {
        cost += cx.operator(Op::FDiv, query.ty);
    }
    Some(cx.rule("by repeated squaring", cost))
}

pub(crate) fn into_simpler_operations(cx: &Context, query: &Intrinsic) -> Option<Cost> {
    use Op::*;
    let on = Steps { cx, ty: query.ty };
    Some(match query.op {
        FMulAdd => on.operator(FMul) + on.operator(FAdd),
        StrictFMulAdd => on.unknown_operator(3) * 2,
        SMax | SMin => on.compare(Predicate::Sgt) + on.select(Some(Predicate::Sgt)),
        UMax | UMin => on.compare(Predicate::Ugt) + on.select(Some(Predicate::Ugt)),
        Abs => on.absolute_value(),
        SAddOverflow => on.signed_overflow(Add),
        SSubOverflow => on.signed_overflow(Sub),
        UAddOverflow => on.operator(Add) + on.compare(Predicate::Ult),
        USubOverflow => on.operator(Sub) + on.compare(Predicate::Ugt),
        SMulOverflow if !cx.has(WIDENS_SIGNED_FACTORS) => {
            on.product_overflow(ZExt) + on.by_constant(AShr)
        }
        SMulOverflow => on.product_overflow(SExt) + on.by_constant(AShr),
        UMulOverflow => on.product_overflow(ZExt),
        SAddSat => on.signed_saturation(SAddOverflow),
        SSubSat => on.signed_saturation(SSubOverflow),
        UAddSat => on.intrinsic(UAddOverflow) + on.select(None),
        USubSat => on.intrinsic(USubOverflow) + on.select(None),
        SMulFix => on.fixed_point_product(SExt),
        UMulFix => on.fixed_point_product(ZExt),
        FShl | FShr if query.inst.is_some() || cx.has(EXPANDS_FUNNELS_BY_TYPE) => {
            on.funnel_shift(query)
        }
        FPToSISat => on.clamped(FPToSI, query.result) + on.zero_for_nan(query.result),
        FPToUISat => on.clamped(FPToUI, query.result),
        SCmp => on.three_way(Predicate::Sgt, Predicate::Slt, query.result),
        UCmp => on.three_way(Predicate::Ugt, Predicate::Ult, query.result),
        _ => return None,
    })
}

/// Operations on one type.
#[derive(Clone, Copy)]
struct Steps<'a> {
    cx: &'a Context<'a>,
    ty: Ty,
}

impl Steps<'_> {
    fn on(self, ty: Ty) -> Self {
        Self { ty, ..self }
    }

    fn operator(self, op: Op) -> Cost {
        self.cx.operator(op, self.ty)
    }

    fn with_right(self, op: Op, right: Operand) -> Cost {
        self.cx
            .arithmetic(&Arithmetic::new(op, self.ty).with_right(right))
    }

    fn by_constant(self, op: Op) -> Cost {
        self.with_right(op, Operand::UNIFORM_CONSTANT)
    }

    fn intrinsic(self, op: Op) -> Cost {
        self.cx.intrinsic(&Intrinsic::new(op, self.ty))
    }

    fn cast(self, op: Op, to: Ty) -> Cost {
        self.cx.cast(&Cast::new(op, to, self.ty))
    }

    fn compare(self, predicate: Predicate) -> Cost {
        let predicate = Some(predicate).filter(|_| self.cx.has(STEPS_HAVE_PREDICATES));
        let op = if self.ty.is_float() {
            Op::FCmp
        } else {
            Op::ICmp
        };
        self.cx.compare(&Compare::new(op, self.ty, predicate))
    }

    fn select(self, predicate: Option<Predicate>) -> Cost {
        let predicate = predicate.filter(|_| self.cx.has(STEPS_HAVE_PREDICATES));
        self.cx
            .compare(&Compare::new(Op::Select, self.ty, predicate))
    }

    /// An intrinsic that no rule knows, with so many operands.
    fn unknown_operator(self, operands: u32) -> Cost {
        let Self { cx, ty } = self;
        let each = cx.number("unknown-intrinsic");
        if ty.lanes() == 1 && !ty.is_scalable() {
            return each;
        }
        if ty.is_scalable() && cx.has(lanes::REFUSES_SCALABLE_LANES) {
            return lanes::not_scalarizable(cx);
        }
        each * ty.lanes() + cx.build(ty) + cx.take_apart(ty) * operands
    }

    fn doubled(self) -> Self {
        self.on(self.ty.with_int(self.ty.lane_bits() * 2))
    }

    fn absolute_value(self) -> Cost {
        let from_zero = Arithmetic {
            left: Operand::UNIFORM_CONSTANT,
            ..Arithmetic::new(Op::Sub, self.ty)
        };
        self.compare(Predicate::Sgt)
            + self.select(Some(Predicate::Sgt))
            + self.cx.arithmetic(&from_zero)
    }

    fn signed_overflow(self, op: Op) -> Cost {
        if !self.cx.has(OVERFLOWS_BY_TWO_COMPARES) {
            let signs = self.on(self.ty.with_int(1));
            return self.operator(op)
                + self.compare(Predicate::Sge) * 3
                + signs.select(None) * 2
                + signs.operator(Op::And);
        }
        self.operator(op)
            + self.compare(Predicate::Sgt) * 2
            + self.on(self.ty.with_int(1)).operator(Op::Xor)
    }

    fn signed_saturation(self, overflow: Op) -> Cost {
        self.intrinsic(overflow)
            + self.compare(Predicate::Sgt)
            + self.select(Some(Predicate::Sgt)) * 2
    }

    /// Multiplies at twice the width, and narrows both halves of the product.
    fn wide_product(self, extend: Op) -> Cost {
        let wide = self.doubled();
        self.cast(extend, wide.ty) * 2 + wide.operator(Op::Mul) + wide.cast(Op::Trunc, self.ty) * 2
    }

    fn product_overflow(self, extend: Op) -> Cost {
        let shifted = match self.cx.has(SHIFTS_WIDE_PRODUCT) {
            true => self.doubled(),
            false => self,
        };
        self.wide_product(extend) + shifted.by_constant(Op::LShr) + self.compare(Predicate::Ne)
    }

    fn fixed_point_product(self, extend: Op) -> Cost {
        self.wide_product(extend)
            + self.by_constant(Op::LShr)
            + self.by_constant(Op::Shl)
            + self.operator(Op::Or)
    }

    fn funnel_shift(self, query: &Intrinsic) -> Cost {
        let class = |index| {
            (query.inst).map_or(Operand::VARIABLE, |call| {
                call.operand(index).class().plain()
            })
        };
        let amount = class(2);
        let shift = |op, index| {
            let plain = Arithmetic::new(op, self.ty).with_right(amount);
            self.cx.arithmetic(&Arithmetic {
                left: class(index),
                ..plain
            })
        };
        let rotates = query
            .inst
            .is_some_and(|call| call.operand(0) == call.operand(1));
        let mut cost =
            self.operator(Op::Or) + self.operator(Op::Sub) + shift(Op::Shl, 0) + shift(Op::LShr, 1);
        if !amount.is_constant() {
            cost += self.wrapping_amount();
        }
        if !rotates {
            cost += self.compare(Predicate::Eq) + self.select(Some(Predicate::Eq));
        }
        cost
    }

    fn wrapping_amount(self) -> Cost {
        if !self.ty.lane_bits().is_power_of_two() {
            self.by_constant(Op::URem)
        } else if self.cx.has(MASKS_SHIFT_AMOUNTS) {
            self.by_constant(Op::And)
        } else {
            let width = Operand {
                power: Power::OfTwo,
                ..Operand::UNIFORM_CONSTANT
            };
            self.with_right(Op::URem, width)
        }
    }

    fn clamped(self, convert: Op, to: Ty) -> Cost {
        self.intrinsic(Op::MinNum) + self.intrinsic(Op::MaxNum) + self.cast(convert, to)
    }

    fn zero_for_nan(self, to: Ty) -> Cost {
        self.compare(Predicate::Uno) + self.on(to).select(Some(Predicate::Uno))
    }

    fn three_way(self, greater: Predicate, less: Predicate, to: Ty) -> Cost {
        let compares = self.compare(greater) + self.compare(less);
        let selects = |fact| self.cx.quantity(fact) == Some(1);
        if !self.ty.is_fixed() && selects("three-way-compare-selects")
            || self.ty.is_fixed() && selects("three-way-vector-selects")
        {
            return compares + self.on(to).select(None) * 2;
        }
        compares + self.on(to.with_int(1)).cast(Op::ZExt, to) * 2 + self.on(to).operator(Op::Sub)
    }
}
