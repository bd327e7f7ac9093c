//! Intrinsics that work lane by lane.

use costlit_cost_tables::Op;
use costlit_ir::{Constant, Flags, Opcode};
use costlit_release::{Behaviour, Release};

use super::X86;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::{expansions, intrinsics};
use crate::query::{Cast, Intrinsic};

const LRINT_IS_A_CAST: Behaviour = Behaviour::since(Release::Llvm19);
/// A count of zeros that has an instruction costs one, however wide its integer is.
const COUNTS_ZEROS_IN_ONE: Behaviour = Behaviour::until(Release::Llvm14);

pub(super) fn price(x86: &X86, cx: &Context, query: &Intrinsic) -> Cost {
    if let Some(cost) = expansions::by_arguments(cx, query) {
        return cost;
    }
    if let Some(access) = swapping_access(x86, cx, query) {
        return cx.through("folded into", access, Cost::FREE);
    }
    if matches!(query.op, Op::LRint | Op::LLRint) && cx.has(LRINT_IS_A_CAST) {
        return cx.cast(&Cast::new(Op::FPToSI, query.result, query.ty));
    }
    let is_cheap = query.op == Op::Ctlz && x86.lzcnt || query.op == Op::Cttz && x86.bmi;
    if is_cheap && cx.has(COUNTS_ZEROS_IN_ONE) && query.inst.is_some() && query.ty.lanes() == 1 {
        return cx.number("integer-operator");
    }
    let legal = cx.legalize(query.result);
    let row = |class: &&str| cx.legal_row(query.op, class, &legal);
    match classes(query)
        .iter()
        .find_map(row)
        .and_then(|row| row.cost())
    {
        Some(cost) => cost,
        None => intrinsics::expanded(cx, query),
    }
}

/// The load or store that `movbe` swaps the bytes of.
fn swapping_access<'a>(x86: &X86, cx: &Context, query: &Intrinsic<'a>) -> Option<Node<'a>> {
    let call = query
        .inst
        .filter(|_| query.op == Op::BSwap && x86.fast_movbe)?;
    if cx.legalize(query.ty).ty.is_vector() {
        return None;
    }
    let store = call.sole_use().and_then(|user| user.being(Opcode::Store));
    store.or_else(|| {
        call.operand(0)
            .being(Opcode::Load)
            .filter(|load| load.sole_use().is_some())
    })
}

/// The row classes that a call's arguments and flags put it in, most specific first.
fn classes(query: &Intrinsic) -> &'static [&'static str] {
    if matches!(query.op, Op::MinNum | Op::MaxNum) && query.flags.contains(Flags::NNAN) {
        return &["no-nans", ""];
    }
    let Some(call) = query.inst else { return &[""] };
    match query.op {
        Op::FShl | Op::FShr if call.operand(0) != call.operand(1) => &[""],
        Op::FShl | Op::FShr if is_one_amount(call.operand(2)) => &["rotate-const", "rotate"],
        Op::FShl | Op::FShr => &["rotate"],
        _ => intrinsics::classes(query),
    }
}

/// Whether every lane that is not poison holds the same integer.
fn is_one_amount(amount: Node) -> bool {
    let Some(constant) = amount.constant() else {
        return false;
    };
    let mut lanes = constant
        .lanes()
        .filter(|lane| !matches!(lane.kind(), Constant::Poison))
        .map(|lane| lane.as_int());
    amount.class().is_uniform_constant()
        || lanes
            .next()
            .flatten()
            .is_some_and(|first| lanes.all(|lane| lane == Some(first)))
}
