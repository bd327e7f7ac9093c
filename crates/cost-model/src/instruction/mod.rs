//! Turns an instruction into the question that prices it.

mod calls;
mod early;
mod gep;
pub(crate) mod later_rules;
mod memory;
mod reduction_trees;
mod shuffles;
pub(crate) mod vector_predication;

use std::sync::LazyLock;

use costlit_cost_tables::{CostKind, Op};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

pub(crate) use self::memory::masked_access;
use crate::classify::{Node, Operand};
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Arithmetic, Cast, Compare, Lane, MemoryNeighbour};

/// Latency comes from the result's type alone, whatever the target.
const COARSE_LATENCY: Behaviour = Behaviour::until(Release::Llvm14);
/// A select between boolean vectors can be an `and` or an `or` even under a scalar condition.
const LOOSE_LOGICAL_SELECTS: Behaviour = Behaviour::until(Release::Llvm14);
const LOGICAL_SELECTS: Behaviour = Behaviour::since(Release::Llvm14);
/// Some instructions that have a size have no throughput.
const FEW_THROUGHPUTS: Behaviour = Behaviour::until(Release::Llvm14);
/// An instruction that no rule is for has an unknown throughput.
const UNPRICED_IS_UNKNOWN: Behaviour = Behaviour::until(Release::Llvm20);

pub(crate) fn price(cx: &Context, inst: Node) -> Cost {
    if cx.has(COARSE_LATENCY) && cx.kind.is(CostKind::Latency) {
        return early::latency(cx, inst);
    }
    if cx.has(FEW_THROUGHPUTS) && early::has_no_throughput(cx, inst) && cx.is_throughput() {
        return unpriced(cx, "this release does not price such an instruction");
    }
    by_target(cx, inst)
}

fn by_target(cx: &Context, inst: Node) -> Cost {
    cx.rules()
        .instruction(cx, inst)
        .or_else(|| by_opcode(cx, inst))
        .unwrap_or(Cost::NOT_MODELLED)
}

/// `None` for an instruction on a type that is not modelled.
pub(crate) fn by_opcode(cx: &Context, inst: Node) -> Option<Cost> {
    use Opcode::*;
    let opcode = inst.opcode()?;
    let op = operation(opcode);
    Some(match opcode {
        Ret | Br | Switch | Phi => cx.control(op?, Some(inst)),
        _ if opcode.is_binary() || opcode == FNeg => cx.arithmetic(&arithmetic(op?, inst)?),
        _ if opcode.is_cast() => match cast(op?, inst) {
            Some(query) => naming_its_neighbour(cx, &query, cx.cast(&query)),
            None => cx.number("other-instruction"),
        },
        ICmp | FCmp => cx.compare(&compare(op?, inst)?),
        Select => select(cx, inst),
        ExtractElement => match reduction_trees::price(cx, inst) {
            Some(cost) => cost,
            None => cx.lane(&lane(op?, inst, 1)?),
        },
        InsertElement => cx.lane(&lane(op?, inst, 2)?),
        ShuffleVector => shuffles::price(cx, inst)?,
        Load | Store => memory::price(cx, inst),
        GetElementPtr => gep::price(cx, inst)?,
        Call | Invoke | CallBr => calls::price(cx, inst)?,
        Alloca if is_static_allocation(inst) => cx.free("it is part of the function's frame"),
        ExtractValue => cx.free("the fields of an aggregate are held apart"),
        Freeze => cx.free("no bits change"),
        _ if cx.has(UNPRICED_IS_UNKNOWN) => {
            unpriced(cx, "this release does not price such an instruction")
        }
        InsertValue => cx.number("insert-field"),
        _ => cx.number("other-instruction"),
    })
}

fn unpriced(cx: &Context, why: &'static str) -> Cost {
    let cost = if cx.is_throughput() {
        Cost::UNKNOWN
    } else {
        cx.number("other-instruction")
    };
    cx.rule(why, cost)
}

/// The operation that has an opcode's name.
fn operation(opcode: Opcode) -> Option<Op> {
    static BY_OPCODE: LazyLock<Vec<Option<Op>>> =
        LazyLock::new(|| Opcode::ALL.iter().map(|it| Op::named(it.name())).collect());
    BY_OPCODE[opcode as usize]
}

fn arithmetic(op: Op, inst: Node) -> Option<Arithmetic> {
    let right = inst
        .operands()
        .nth(1)
        .map_or(Operand::VARIABLE, Node::class);
    Some(Arithmetic {
        op,
        ty: inst.ty()?,
        left: inst.operand(0).class(),
        right,
        inst: Some(inst),
    })
}

fn cast(op: Op, inst: Node) -> Option<Cast> {
    let neighbour = match op {
        Op::ZExt | Op::SExt | Op::FPExt => {
            Some((inst.operand(0), [Op::Load, Op::MaskedLoad, Op::Gather]))
        }
        Op::Trunc | Op::FPTrunc => inst
            .sole_use()
            .map(|user| (user, [Op::Store, Op::MaskedStore, Op::Scatter])),
        _ => None,
    };
    let beside = neighbour.map_or(
        MemoryNeighbour::None,
        |(neighbour, [plain, masked, indexed])| match neighbour
            .intrinsic()
            .or(neighbour.opcode().map(Opcode::name))
            .and_then(Op::named)
        {
            Some(op) if op == plain => MemoryNeighbour::Plain,
            Some(op) if op == masked => MemoryNeighbour::Masked,
            Some(op) if op == indexed => MemoryNeighbour::Indexed,
            _ => MemoryNeighbour::None,
        },
    );
    Some(Cast {
        op,
        to: inst.ty()?,
        from: inst.operand(0).ty()?,
        beside,
        inst: Some(inst),
    })
}

/// Says which load or store made a cast free, where one did.
fn naming_its_neighbour(cx: &Context, query: &Cast, cost: Cost) -> Cost {
    let Some(inst) = query
        .inst
        .filter(|_| cx.explaining && query.beside != MemoryNeighbour::None)
    else {
        return cost;
    };
    let neighbour = match query.op {
        Op::Trunc | Op::FPTrunc => inst.sole_use(),
        _ => Some(inst.operand(0)),
    };
    let is_free_alone = || {
        cx.cast(&Cast::new(query.op, query.to, query.from))
            .is_free()
    };
    match neighbour {
        Some(neighbour) if cost.is_free() && !is_free_alone() => {
            cx.through("folded into", neighbour, cost)
        }
        _ => cost,
    }
}

fn compare(op: Op, inst: Node) -> Option<Compare> {
    let (left, right) = (inst.operand(0), inst.operand(1));
    let plain = Compare::new(op, left.ty()?, inst.predicate());
    Some(Compare {
        left: left.class(),
        right: right.class(),
        inst: Some(inst),
        ..plain
    })
}

fn select(cx: &Context, inst: Node) -> Cost {
    let [test, yes, no] = [0, 1, 2].map(|index| inst.operand(index));
    let (Some(ty), Some(condition)) = (inst.ty(), test.ty()) else {
        return cx.number("aggregate-select");
    };
    let is_logical = ty == condition || ty.is_bool() && cx.has(LOOSE_LOGICAL_SELECTS);
    let logic = match is_logical && cx.has(LOGICAL_SELECTS) {
        true if yes.is_all_ones() => Some((Op::Or, no)),
        true if no.is_zero() => Some((Op::And, yes)),
        _ => None,
    };
    match logic {
        Some((op, right)) => cx.arithmetic(&Arithmetic {
            op,
            ty,
            left: test.class(),
            right: right.class(),
            inst: Some(inst),
        }),
        None => cx.compare(&Compare {
            condition,
            left: yes.class(),
            right: no.class(),
            inst: Some(inst),
            ..Compare::new(Op::Select, ty, None)
        }),
    }
}

fn lane(op: Op, inst: Node, index_operand: usize) -> Option<Lane> {
    let index = inst
        .operand(index_operand)
        .index()
        .filter(|&index| index != u32::MAX);
    Some(Lane {
        op,
        ty: inst.operand(0).ty()?,
        index,
        inst: Some(inst),
    })
}

fn is_static_allocation(alloca: Node) -> bool {
    let in_entry_block = alloca.inst().is_some_and(|inst| {
        inst.function()
            .blocks()
            .next()
            .is_some_and(|entry| entry.id() == inst.block().id())
    });
    in_entry_block
        && alloca.operand(0).integer().is_some()
        && !alloca.flags().contains(costlit_ir::Flags::INALLOCA)
}
