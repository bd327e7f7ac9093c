//! Vector multiplications whose factors are narrower than their lanes.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::X86;
use crate::classify::{Node, Power};
use crate::context::Context;
use crate::cost::Cost;
use crate::legalize::Legal;
use crate::query::{Arithmetic, Cast};

/// Any vector of bytes is multiplied as words, and not only a short one.
const WIDENS_ALL_BYTE_PRODUCTS: Behaviour = Behaviour::only(Release::Llvm14);
/// Narrow factors save instructions on any CPU, and not only on Silvermont.
const KNOWS_NARROW_PRODUCTS: Behaviour = Behaviour::since(Release::Llvm14);
const KNOWS_PMULUDQ: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) fn of_narrow_factors(
    x86: &X86,
    cx: &Context,
    query: &Arithmetic,
    legal: &Legal,
) -> Option<Cost> {
    let ty = query.ty;
    let is_short = ty.bits() <= 64 || cx.has(WIDENS_ALL_BYTE_PRODUCTS);
    if ty.is_vector() && ty.lane_bits() == 8 && is_short && cx.has(KNOWS_NARROW_PRODUCTS) {
        return Some(bytes_as_words(cx, query));
    }
    let inst = query.inst.filter(|_| legal.ty.is_vector())?;
    let factors = || [0, 1].map(|index| Factor::of(inst.operand(index), ty));
    let class = match legal.ty.lane_bits() {
        32 => in_32_bit_lanes(x86, cx, factors(), query, legal)?,
        64 if !cx.has(KNOWS_PMULUDQ) => return None,
        64 if factors().iter().all(|it| it.fits_unsigned(32)) => "32-bit-factors",
        _ => return None,
    };
    cx.legal_row(Op::Mul, class, legal)?.cost()
}

fn bytes_as_words(cx: &Context, query: &Arithmetic) -> Cost {
    let (bytes, words) = (query.ty, query.ty.with_int(16));
    let cost = cx.cast(&Cast::new(Op::ZExt, words, bytes))
        + cx.arithmetic(&Arithmetic {
            ty: words,
            inst: None,
            ..*query
        })
        + cx.cast(&Cast::new(Op::Trunc, bytes, words));
    cx.rule("a few bytes are multiplied as words", cost)
}

/// The row class of a product in 32-bit lanes.
fn in_32_bit_lanes(
    x86: &X86,
    cx: &Context,
    factors: [Factor; 2],
    query: &Arithmetic,
    legal: &Legal,
) -> Option<&'static str> {
    let fit_signed = |bits| factors.iter().all(|it| it.magnitude_bits < bits);
    let fit_unsigned = |bits| factors.iter().all(|it| it.fits_unsigned(bits));
    // `pmaddwd` needs one factor whose upper half is zero, or can be made so at no cost.
    let has_clear_top =
        |it: &Factor| !it.is_signed || it.is_constant || it.magnitude_bits == 15 || !x86.sse41;
    let has_pmaddwd = !x86.slow_pmaddwd && cx.has(KNOWS_NARROW_PRODUCTS);
    if fit_signed(16) && has_pmaddwd && factors.iter().any(has_clear_top) {
        return (query.right.power == Power::None).then_some("pmaddwd");
    }
    if !x86.silvermont || legal.ty != Ty::I32.fixed(4) {
        None
    } else if fit_signed(8) || fit_unsigned(8) {
        Some("8-bit-factors")
    } else {
        (fit_signed(16) || fit_unsigned(16)).then_some("16-bit-factors")
    }
}

/// What an extension or a constant shows of a factor's range.
#[derive(Clone, Copy)]
struct Factor {
    /// Without the sign.
    magnitude_bits: u32,
    is_signed: bool,
    is_constant: bool,
}

impl Factor {
    fn of(value: Node, ty: Ty) -> Self {
        let extended_bits = || Some(value.operand(0).ty()?.lane_bits());
        let variable = |magnitude_bits, is_signed| Self {
            magnitude_bits,
            is_signed,
            is_constant: false,
        };
        let known = match value.opcode() {
            Some(Opcode::ZExt) => extended_bits().map(|bits| variable(bits, false)),
            Some(Opcode::SExt) => extended_bits().map(|bits| variable(bits - 1, true)),
            _ => Self::of_constant(value),
        };
        known.unwrap_or(variable(ty.lane_bits(), false))
    }

    fn of_constant(value: Node) -> Option<Self> {
        let constant = value.constant().filter(|_| !value.is_zero())?;
        let mut factor = Self {
            magnitude_bits: 0,
            is_signed: false,
            is_constant: true,
        };
        let mut lanes = constant
            .splat()
            .into_iter()
            .chain(constant.lanes())
            .peekable();
        lanes.peek()?;
        for lane in lanes {
            let lane = lane.as_int()?.as_i64()?;
            let magnitude = if lane < 0 { !lane } else { lane };
            factor.magnitude_bits = factor
                .magnitude_bits
                .max(i64::BITS - magnitude.leading_zeros());
            factor.is_signed |= lane < 0;
        }
        Some(factor)
    }

    fn fits_unsigned(self, bits: u32) -> bool {
        !self.is_signed && self.magnitude_bits <= bits
    }
}
