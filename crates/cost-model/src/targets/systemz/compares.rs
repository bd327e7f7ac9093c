//! Compares and selects.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::{Opcode, Predicate};
use costlit_release::{Behaviour, Release};

use super::casts::resizing_mask;
use super::{I128, SystemZ, each_register, registers};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Compare;

/// A select takes a branch when its condition compares two `i128`.
const BRANCHES_ON_QUADWORDS: Behaviour = Behaviour::since(Release::Llvm20);
/// A load of any integer from a word up tests its value, and not only that of a register's width.
const TESTS_ANY_WIDE_LOAD: Behaviour = Behaviour::until(Release::Llvm14);

impl SystemZ {
    pub(super) fn price_compare(&self, cx: &Context, query: &Compare) -> Cost {
        let ty = query.ty;
        match query.op {
            _ if !cx.is_throughput() => by_type(cx, query),
            Op::Select if self.is_in_vector_registers(ty) => {
                each_register(cx, ty) + resizing_mask(cx, query.inst, ty)
            }
            _ if self.is_in_vector_registers(ty) => of_vectors(cx, query),
            Op::ICmp if !ty.is_vector() => of_integers(cx, query),
            Op::Select if !ty.is_vector() => self.scalar_select(cx, query),
            _ => by_type(cx, query),
        }
    }

    /// Only general registers can be loaded on a condition. Anything else takes a branch.
    fn scalar_select(&self, cx: &Context, query: &Compare) -> Cost {
        let test = query.inst.and_then(|it| it.operand(0).being(Opcode::ICmp));
        let branches = match test.and_then(|test| test.operand(0).ty()) {
            _ if query.ty.is_float() => true,
            Some(I128) if cx.has(BRANCHES_ON_QUADWORDS) => !self.vectors_3,
            _ => self.is_quadword(query.ty),
        };
        cx.number(if branches {
            "select-by-branch"
        } else {
            "compare"
        })
    }
}

fn by_type(cx: &Context, query: &Compare) -> Cost {
    let inst = None;
    generic::compares::price(cx, &Compare { inst, ..*query })
}

fn of_integers(cx: &Context, query: &Compare) -> Cost {
    let ty = query.ty;
    if let Some(load) = query.inst.and_then(|it| tested_load(cx, it)) {
        return cx.through("folded into", load, Cost::FREE);
    }
    let comes_extended = |it: &Node| it.is(Opcode::Load) || it.integer().is_some();
    let extensions = match query.inst {
        _ if ty.bits() > 16 => 0,
        Some(inst) => inst.operands().filter(|it| !comes_extended(it)).count() as u32,
        None => 2,
    };
    cx.number("compare") + cx.number("cast") * extensions
}

/// A load that is needed anyway also compares its value with zero.
fn tested_load<'a>(cx: &Context, compare: Node<'a>) -> Option<Node<'a>> {
    let load = compare.operand(0).being(Opcode::Load)?;
    let block = |node: Node| node.inst().map(|inst| inst.block().id());
    let has_form = |bits| matches!(bits, 32 | 64) || bits > 32 && cx.has(TESTS_ANY_WIDE_LOAD);
    let is_tested = load
        .ty()
        .is_some_and(|ty| ty.is_int() && has_form(ty.bits()))
        && compare.operand(1).integer() == Some(0)
        && load.users().len() > 1
        && block(load) == block(compare);
    is_tested.then_some(load)
}

fn of_vectors(cx: &Context, query: &Compare) -> Cost {
    use Predicate::*;
    let compare = cx.number(match query.ty.element() {
        Ty::F32 => "float-vector-compare",
        _ => "compare",
    });
    let fixing_up = match query.inst.and_then(Node::predicate) {
        Some(Ne | Uge | Ule | Sge | Sle) => cx.number("inverted-predicate"),
        Some(One | Ord | Ueq | Uno) => cx.number("two-sided-predicate"),
        _ => Cost::FREE,
    };
    (compare + fixing_up) * registers(query.ty)
}

/// What was compared to make the first operand of `user`, directly or through one operator.
pub(super) fn compared_type(user: Node) -> Option<Ty> {
    let is_compare = |node: Node| node.is(Opcode::ICmp) || node.is(Opcode::FCmp);
    let condition = user.operand(0);
    let joins_compares = condition.operands().len() == 2 && condition.operands().all(is_compare);
    let compare = match is_compare(condition) {
        true => condition,
        false => joins_compares.then(|| condition.operand(0))?,
    };
    compare.operand(0).ty()
}
