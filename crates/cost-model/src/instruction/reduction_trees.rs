//! Finds the reduction that a tree of shuffles and operators spells out.

use costlit_cost_tables::Op;
use costlit_ir::Opcode;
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
    let opcode = root
        .opcode()
        .filter(|_| extract.operand(1).index() == Some(0))?;
    let op = match opcode {
        Opcode::Add => Op::ReduceAdd,
        Opcode::FAdd => Op::ReduceFAdd,
        _ => return None,
    };
    let is_tree = |level: fn(Node, u32) -> Option<Node>| {
        let mut widths = (0..ty.lanes().ilog2()).map(|depth| 1 << depth);
        widths
            .try_fold(root, |node, width| level(node.being(opcode)?, width))
            .is_some()
    };
    let query = Reduction {
        op,
        ty,
        ordered: false,
        inst: None,
    };
    let cost = if is_tree(halving_level) {
        cx.reduction(&query)
    } else if is_tree(pairwise_level) {
        reductions::pairwise_tree(cx, &query)
    } else {
        return None;
    };
    Some(cx.through("it ends the reduction tree of", root, cost))
}

/// The vector whose lanes `width..2 * width` this operator combines with the vector itself.
fn halving_level(operator: Node, width: u32) -> Option<Node> {
    let (left, right) = (operator.operand(0), operator.operand(1));
    let (shuffle, whole) = if left.is(Opcode::ShuffleVector) {
        (left, right)
    } else {
        (right, left)
    };
    (picked_from(shuffle, width, |lane| width + lane)? == whole).then_some(whole)
}

/// The vector whose first `width` even lanes this operator combines with its odd ones.
fn pairwise_level(operator: Node, width: u32) -> Option<Node> {
    let (left, right) = (operator.operand(0), operator.operand(1));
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
