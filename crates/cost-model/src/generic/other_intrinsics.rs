//! Intrinsics that do not work lane by lane, and those that no rule knows.

use costlit_cost_tables::{Op, Ty};
use costlit_ir::{Predicate, Type};
use costlit_release::{Behaviour, Release};

use super::{intrinsics, lanes};
use crate::classify::{Node, ShuffleShape};
use crate::context::Context;
use crate::cost::Cost;
use crate::lookup::Row;
use crate::query::{Arithmetic, Cast, Compare, Intrinsic, Lane, Memory, Reduction, Shuffle};

/// The vectors in a struct that an intrinsic returns are built lane by lane, as a lone one is.
pub(crate) const BUILDS_STRUCT_RESULTS: Behaviour = Behaviour::since(Release::Llvm21);
/// The moves of an unknown intrinsic with no vector result are counted from minus one.
const UNDERCOUNTS_MOVES: Behaviour = Behaviour::until(Release::Llvm12);

const TARGET_PREFIXES: [&str; 17] = [
    "aarch64",
    "amdgcn",
    "arm",
    "bpf",
    "dx",
    "hexagon",
    "loongarch",
    "mips",
    "nvvm",
    "ppc",
    "r600",
    "riscv",
    "s390",
    "spv",
    "ve",
    "wasm",
    "x86",
];

/// `name` follows `llvm.`.
fn belongs_to_a_target(name: &str) -> bool {
    (name.split_once('.')).is_some_and(|(prefix, _)| TARGET_PREFIXES.contains(&prefix))
}

pub(crate) fn price(cx: &Context, name: &str, call: Node) -> Cost {
    if belongs_to_a_target(name) {
        return cx.number("target-intrinsic");
    }
    let known = if cx.sees_arguments() {
        by_arguments(cx, name, call)
    } else {
        None
    };
    known
        .or_else(|| by_types(cx, name, call))
        .unwrap_or_else(|| unknown(cx, call))
}

fn by_arguments(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let argument = |index| call.operand(index).ty();
    let shuffle = match name {
        "memcpy" => return Some(cx.number("memcpy")),
        "stepvector" => return Some(cx.rules().step_vector(cx, call.ty()?)),
        "experimental.cttz.elts" => return count_trailing_zero_lanes(cx, call),
        "loop.dependence.raw.mask" | "loop.dependence.war.mask" => {
            return dependence_mask(cx, name, call);
        }
        "vector.extract" if call.ty()?.is_fixed() => {
            Shuffle::extract(call.ty()?, argument(0)?, call.operand(1).index()?)
        }
        "vector.insert" if argument(1)?.is_fixed() => {
            Shuffle::insert(argument(1)?, argument(0)?, call.operand(2).index()?)
        }
        "vector.extract" | "vector.insert" => return Some(cx.number("unknown-intrinsic")),
        "vector.splice" | "vector.splice.left" => Shuffle::new(
            ShuffleShape::Splice {
                index: call.operand(2).integer()?,
            },
            call.ty()?,
        ),
        "vector.splice.right" => Shuffle::new(
            ShuffleShape::Splice {
                index: -call.operand(2).integer()?,
            },
            call.ty()?,
        ),
        _ => return None,
    };
    Some(cx.shuffle(&shuffle))
}

fn by_types(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let argument = |index| call.operand(index).ty();
    match name {
        "vector.reverse" | "experimental.vp.reverse" => {
            Some(cx.shuffle(&Shuffle::new(ShuffleShape::Reverse, call.ty()?)))
        }
        "get.active.lane.mask" => Some(
            cx.rules()
                .lane_mask(cx, call.ty()?.with_element(argument(0)?)),
        ),
        "experimental.vector.match" => Some(search(cx, argument(0)?, argument(1)?)),
        "vp.load.ff" => Some(cx.rule("no target here has such a load", Cost::INVALID)),
        "experimental.memset.pattern" => Some(cx.number("memset-pattern")),
        _ if name.starts_with("experimental.vector.histogram.") => {
            histogram(cx, name, argument(0)?, argument(1)?)
        }
        _ => None,
    }
}

pub(crate) fn step_vector(cx: &Context, ty: Ty) -> Cost {
    if ty.is_scalable() {
        return lanes::not_scalarizable(cx);
    }
    let is_single = ty.lanes() == 1;
    cx.number("unknown-intrinsic") * ty.lanes() + if is_single { Cost::FREE } else { cx.build(ty) }
}

/// Counts the elements between two pointers, and masks that many lanes.
fn dependence_mask(cx: &Context, name: &str, call: Node) -> Option<Cost> {
    let address = call.operand(0).ty()?.as_int();
    let mut cost = cx.operator(Op::Sub, address);
    let predicate = if name == "loop.dependence.raw.mask" {
        cost += cx.intrinsic(&Intrinsic::new(Op::Abs, address));
        Predicate::Eq
    } else {
        Predicate::Sle
    };
    let in_elements = Arithmetic::new(Op::SDiv, address).with_right(call.operand(2).class());
    Some(
        cost + cx.arithmetic(&in_elements)
            + cx.compare(&Compare::new(Op::ICmp, address, Some(predicate)))
            + cx.compare(&Compare::new(Op::Select, address, Some(predicate)))
            + cx.rules().lane_mask(cx, call.ty()?.with_element(address)),
    )
}

/// Adds each lane's number to the base, and compares the sums with the limit.
pub(crate) fn lane_mask(cx: &Context, counters: Ty) -> Cost {
    let add = Intrinsic::new(Op::UAddSat, counters);
    // This addition gets none of the discounts that a target gives to a call of `uadd.sat`.
    let adding = match cx.legal_row(Op::UAddSat, "lane-mask", &cx.legalize(counters)) {
        Some(Row::Priced(cost)) => cost,
        Some(Row::Expand) => intrinsics::expanded(cx, &add),
        None => cx.intrinsic(&add),
    };
    adding + cx.compare(&Compare::new(Op::ICmp, counters, Some(Predicate::Ult)))
}

/// Compares the haystack with each needle in turn.
fn search(cx: &Context, haystack: Ty, needles: Ty) -> Cost {
    let found = haystack.with_int(1);
    let each = cx.lane(&Lane::new(Op::ExtractElement, needles, 1))
        + cx.lane(&Lane::new(Op::InsertElement, haystack, 0))
        + cx.shuffle(&Shuffle::new(ShuffleShape::Broadcast, haystack))
        + cx.compare(&Compare::new(Op::ICmp, haystack, Some(Predicate::Eq)))
        + cx.operator(Op::Or, found);
    each * needles.lanes() + cx.operator(Op::And, found)
}

/// Loads, updates and stores each bucket in turn.
fn histogram(cx: &Context, name: &str, pointers: Ty, bucket: Ty) -> Option<Cost> {
    if pointers.is_scalable() {
        return Some(lanes::not_scalarizable(cx));
    }
    let update = match Op::named(name.strip_prefix("experimental.vector.histogram.")?)? {
        Op::Add => cx.operator(Op::Add, bucket),
        op => cx.intrinsic(&Intrinsic::new(op, bucket)),
    };
    let access = |op| cx.memory(&Memory::aligned(op, bucket));
    let each = cx.lane(&Lane::new(Op::ExtractElement, pointers, 1))
        + access(Op::Load)
        + update
        + access(Op::Store);
    Some(each * pointers.lanes())
}

/// Numbers the lanes backwards, masks the numbers, and takes the greatest.
fn count_trailing_zero_lanes(cx: &Context, call: Node) -> Option<Cost> {
    let (source, result) = (call.operand(0).ty()?, call.ty()?);
    let greatest_vscale = cx
        .scope
        .function
        .vscale_range()
        .and_then(|(_, greatest)| greatest);
    let most_lanes = match greatest_vscale {
        _ if source.is_fixed() => u64::from(source.lanes()),
        Some(vscale) => u64::from(source.lanes()) * u64::from(vscale),
        None => u64::MAX,
    };
    let greatest = most_lanes - u64::from(call.operand(1).is_all_ones());
    let bits = (u64::BITS - greatest.leading_zeros())
        .min(result.lane_bits())
        .next_power_of_two()
        .max(8);
    let numbers = source.with_int(bits);
    let reduce = Reduction {
        op: Op::ReduceUMax,
        ty: numbers,
        ordered: false,
        inst: None,
    };
    Some(
        cx.rules().step_vector(cx, numbers)
            + cx.operator(Op::Sub, numbers)
            + cx.cast(&Cast::new(Op::SExt, numbers, source))
            + cx.operator(Op::And, numbers)
            + cx.reduction(&reduce)
            + cx.operator(Op::Sub, numbers.element()),
    )
}

/// An intrinsic that no rule knows, by the types of its result and its vector arguments.
pub(crate) fn without_rule(cx: &Context, result: Option<Ty>, arguments: &[Ty]) -> Cost {
    let Some(&first) = arguments.first().filter(|ty| ty.is_fixed()) else {
        return lanes::not_scalarizable(cx);
    };
    let each = cx.number("unknown-intrinsic");
    if first.lanes() == 1 {
        return each;
    }
    let moves = result.map_or(Cost::FREE, |ty| cx.build(ty))
        + arguments.iter().map(|&ty| cx.take_apart(ty)).sum::<Cost>();
    cx.rule("one lane at a time", each * first.lanes() + moves)
}

/// One instruction for each lane of the longest vector in sight.
pub(crate) fn unknown(cx: &Context, call: Node) -> Cost {
    let results: Vec<Ty> = match cx.scope.module.ty(call.type_id()) {
        Type::Struct { fields, .. } if cx.has(BUILDS_STRUCT_RESULTS) => fields
            .iter()
            .filter_map(|&field| cx.scope.ty(field))
            .collect(),
        _ => call.ty().into_iter().collect(),
    };
    let arguments = || call.operands().filter_map(Node::ty);
    if call
        .ty()
        .into_iter()
        .chain(arguments())
        .any(Ty::is_scalable)
        && cx.has(lanes::REFUSES_SCALABLE_LANES)
    {
        return lanes::not_scalarizable(cx);
    }
    let most_lanes = call
        .ty()
        .into_iter()
        .chain(arguments())
        .map(Ty::lanes)
        .max()
        .unwrap_or(1);
    if most_lanes == 1 {
        return cx.number("unknown-intrinsic");
    }
    let is_vectorized =
        !results.is_empty() && results.iter().all(|ty| ty.is_fixed() && ty.lanes() > 1);
    let moves = if cx.sees_arguments() && is_vectorized {
        results.iter().map(|&ty| cx.build(ty)).sum::<Cost>()
            + lanes::take_apart_operands(cx, call.operands())
    } else {
        let start = -i64::from(cx.has(UNDERCOUNTS_MOVES));
        let result = call.ty().filter(|ty| ty.is_vector());
        result.map_or(Cost::of(start), |ty| cx.build(ty))
            + arguments().map(|ty| cx.take_apart(ty)).sum::<Cost>()
    };
    cx.rule(
        "one lane at a time",
        cx.number("unknown-intrinsic") * most_lanes + moves,
    )
}
