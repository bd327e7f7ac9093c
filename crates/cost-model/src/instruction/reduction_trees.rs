//! Finds the reduction that a tree of shuffles and operators spells out.

use costlit_cost_tables::{Family, Op};
use costlit_ir::{Opcode, Predicate};
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic::reductions;
use crate::query::Reduction;

/// Under `-costmodel-reduxcost`, the extraction that ends a reduction tree carries its cost.
const PRICES_REDUCTION_TREES: Behaviour = Behaviour::only(Release::Llvm12);

/// The cost of the whole tree, if this extraction ends one.
pub(super) fn price(cx: &Context, extract: Node) -> Option<Cost> {
    if !cx.has(PRICES_REDUCTION_TREES) || !cx.settings.flags.is_on("costmodel-reduxcost") {
        return None;
    }
    let root = extract.operand(0);
    let ty = root.ty().filter(|ty| ty.lanes().is_power_of_two())?;
    let (op, ..) = combination(root).filter(|_| extract.operand(1).index() == Some(0))?;
    let is_tree = |level: for<'a> fn([Node<'a>; 2], u32) -> Option<Node<'a>>| {
        let mut widths = (0..ty.lanes().ilog2()).map(|depth| 1 << depth);
        widths
            .try_fold(root, |node, width| {
                level(combination(node).filter(|it| it.0 == op)?.1, width)
            })
            .is_some()
    };
    let query = Reduction {
        op,
        ty,
        ordered: false,
        inst: None,
    };
    let cost = if op.family() != Family::Reductions {
        // LLVM prices a tree of any operator, but only some have rules here.
        (is_tree(halving_level) || is_tree(pairwise_level)).then_some(Cost::NOT_MODELLED)?
    } else if is_tree(halving_level) {
        cx.reduction(&query)
    } else if is_tree(pairwise_level) {
        reductions::pairwise_tree(cx, &query)
    } else {
        return None;
    };
    Some(cx.through("it ends the reduction tree of", root, cost))
}

/// The reduction that an operator, a minimum or a maximum is a step of, and its two operands.
fn combination(node: Node) -> Option<(Op, [Node; 2])> {
    use Predicate::*;
    let opcode = node.opcode()?;
    if opcode.is_binary() {
        let reduction = Op::named(&format!("vector.reduce.{}", opcode.name()));
        let op = reduction.or(Op::named(opcode.name()))?;
        return Some((op, [node.operand(0), node.operand(1)]));
    }
    let test = node.being(Opcode::Select)?.operand(0);
    let predicate = test.predicate()?;
    let (compared, chosen) = (
        [0, 1].map(|it| test.operand(it)),
        [1, 2].map(|it| node.operand(it)),
    );
    (chosen == compared || chosen == [compared[1], compared[0]]).then_some(())?;
    // A minimum costs what a maximum does.
    let op = match predicate {
        Olt | Ole | Ogt | Oge | FUlt | FUle | FUgt | FUge => Op::ReduceFMax,
        Slt | Sle | Sgt | Sge => Op::ReduceSMax,
        Ult | Ule | Ugt | Uge => Op::ReduceUMax,
        _ => return None,
    };
    Some((op, compared))
}

/// The vector whose lanes `width..2 * width` this operator combines with the vector itself.
fn halving_level([left, right]: [Node; 2], width: u32) -> Option<Node> {
    let (shuffle, whole) = if left.is(Opcode::ShuffleVector) {
        (left, right)
    } else {
        (right, left)
    };
    (picked_from(shuffle, width, |lane| width + lane)? == whole).then_some(whole)
}

/// The vector whose first `width` even lanes this operator combines with its odd ones.
fn pairwise_level([left, right]: [Node; 2], width: u32) -> Option<Node> {
    [(left, right), (right, left)]
        .into_iter()
        .find_map(|(even, odd)| {
            let whole = picked_from(odd, width, |lane| 2 * lane + 1)?;
            // Lane zero is in place already, so the last level needs no shuffle for it.
            let in_place = width == 1 && even == whole && !even.is(Opcode::ShuffleVector);
            (in_place || picked_from(even, width, |lane| 2 * lane)? == whole).then_some(whole)
        })
}

/// The first source of a shuffle whose first `width` lanes read `wanted`, and the rest nothing.
fn picked_from(shuffle: Node, width: u32, wanted: impl Fn(u32) -> u32) -> Option<Node> {
    let picks = (0..width).map(|lane| (lane, wanted(lane)));
    shuffle
        .mask()?
        .moves()
        .eq(picks)
        .then(|| shuffle.operand(0))
}
