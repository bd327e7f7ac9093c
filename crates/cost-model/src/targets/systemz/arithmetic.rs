//! Unary and binary operators.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::{Int, Opcode};
use costlit_release::{Behaviour, Release};

use super::{SystemZ, each_register, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::arithmetic::MULTIPLIES_QUOTIENT_BACK;
use crate::generic::{self, lanes};
use crate::query::Arithmetic;

/// Logical operators combine at any width, and not only where a register holds the type.
const COMBINES_ANY_WIDTH: Behaviour = Behaviour::until(Release::Llvm14);

#[derive(Clone, Copy, PartialEq)]
enum Divisor {
    Variable,
    Constant,
    /// Or the negation of one, in every lane.
    PowerOfTwo,
}

impl Divisor {
    /// `None` for what is no integer division. Only an instruction's own operand is looked at.
    fn of(query: &Arithmetic) -> Option<Self> {
        if !query.is_division() || query.ty.is_float() {
            return None;
        }
        let Some(divisor) = (query.inst.map(|it| it.operand(1))).filter(|it| it.is_constant())
        else {
            return Some(Self::Variable);
        };
        let is_power = |int: &Int| int.is_power_of_two() || int.is_negated_power_of_two();
        let uniform = divisor.scope.module.as_uniform_int(divisor.value);
        Some(match uniform.is_some_and(is_power) {
            true => Self::PowerOfTwo,
            false => Self::Constant,
        })
    }

    fn cost(self, cx: &Context, op: Op) -> Cost {
        cx.number(match (self, op) {
            (Self::Variable, _) => "divide",
            (Self::Constant, _) => "divide-by-constant",
            (Self::PowerOfTwo, Op::SDiv | Op::SRem) => "signed-divide-by-power",
            (Self::PowerOfTwo, _) => "integer-operator",
        })
    }
}

impl SystemZ {
    pub(super) fn price_arithmetic(&self, cx: &Context, query: &Arithmetic) -> Cost {
        if !cx.is_throughput() {
            return generic::arithmetic::whatever_the_type(cx, query);
        }
        let own = match query.ty.is_vector() {
            false => self.on_scalars(cx, query),
            true if self.is_in_vector_registers(query.ty) => self.on_vectors(cx, query),
            true => None,
        };
        own.or_else(|| remainder_in_scalars(cx, query))
            .unwrap_or_else(|| generic::arithmetic::price(cx, query))
    }

    fn on_scalars(&self, cx: &Context, query: &Arithmetic) -> Option<Cost> {
        if let Some(operand) = self.combined_operand(query) {
            return Some(cx.through("combined with", operand, Cost::FREE));
        }
        Some(match query.op {
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv => cx.number("float-instruction"),
            Op::FRem => cx.number("runtime-call"),
            Op::Or => cx.number("integer-operator"),
            Op::Xor if query.ty.is_bool() => cx.number("xor-of-conditions"),
            op => Divisor::of(query)?.cost(cx, op),
        })
    }

    /// The operand that makes one instruction with this operator, as in a `nand` or an `andc`.
    fn combined_operand<'a>(&self, query: &Arithmetic<'a>) -> Option<Node<'a>> {
        let combines = |operand: &Node| {
            let on_quadwords = match (query.op, operand.opcode()) {
                (Op::Xor, Some(Opcode::Or)) | (Op::And, Some(Opcode::Xor)) => true,
                (Op::Xor, Some(Opcode::And | Opcode::Xor)) | (Op::Or, Some(Opcode::Xor)) => {
                    self.vectors_1
                }
                _ => return false,
            };
            let has_instruction = match query.ty.bits() {
                65.. if !self.release.has(COMBINES_ANY_WIDTH) => {
                    self.is_quadword(query.ty) && on_quadwords
                }
                _ => self.miscellaneous_3,
            };
            has_instruction && operand.sole_use().is_some()
        };
        query.inst?.operands().find(combines)
    }

    fn on_vectors(&self, cx: &Context, query: &Arithmetic) -> Option<Cost> {
        let Arithmetic { op, ty, .. } = *query;
        Some(match (op, ty.lane_bits()) {
            (Op::Shl | Op::LShr | Op::AShr, _) => each_register(cx, ty),
            (Op::FAdd | Op::FSub | Op::FMul | Op::FDiv, 32) if !self.vectors_1 => {
                floats_by_lane(cx, query, cx.operator(op, ty.element()))
            }
            (Op::FAdd | Op::FSub | Op::FMul | Op::FDiv, 32 | 64 | 128) => each_register(cx, ty),
            (Op::FRem, _) => floats_by_lane(cx, query, cx.number("runtime-call")),
            _ => self.vector_division(cx, query, Divisor::of(query)?)?,
        })
    }

    fn vector_division(&self, cx: &Context, query: &Arithmetic, divisor: Divisor) -> Option<Cost> {
        let (ty, each) = (query.ty, divisor.cost(cx, query.op));
        match divisor {
            Divisor::Constant => Some(by_lane(cx, query, each)),
            Divisor::PowerOfTwo => Some(each * registers(ty)),
            Divisor::Variable if self.vectors_3 && ty.lane_bits() >= 32 => {
                Some(each * registers(ty))
            }
            Divisor::Variable => (i64::from(ty.lanes()) > cx.quantity("most-divided-lanes")?)
                .then(|| cx.number("too-many-divisions")),
        }
    }
}

/// A division gives its remainder too, but a vector's is still multiplied back and subtracted.
fn remainder_in_scalars(cx: &Context, query: &Arithmetic) -> Option<Cost> {
    let divide = match query.op {
        _ if !cx.has(MULTIPLIES_QUOTIENT_BACK) || cx.legalize(query.ty).ty.bits() > 64 => {
            return None;
        }
        Op::SRem => Op::SDiv,
        Op::URem => Op::UDiv,
        _ => return None,
    };
    Some(generic::arithmetic::divide_multiply_subtract(
        cx, divide, query,
    ))
}

/// Two floats are widened to four before they are taken apart.
fn floats_by_lane(cx: &Context, query: &Arithmetic, each: Cost) -> Cost {
    by_lane(cx, query, each) * if query.ty == Ty::F32.fixed(2) { 2 } else { 1 }
}

fn by_lane(cx: &Context, query: &Arithmetic, each: Cost) -> Cost {
    let operands = match query.inst {
        Some(inst) => lanes::take_apart_operands(cx, inst.operands()),
        None => cx.take_apart(query.ty),
    };
    cx.rule(
        "one lane at a time",
        each * query.ty.lanes() + operands + cx.build(query.ty),
    )
}
