//! The questions about X86's shuffles and reductions.
//!
//! Memory has no rows, and in late releases nor have lanes: their numbers are in `vectors.facts`.

use costlit_cost_tables::{Family, Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use crate::plans::common;
use crate::plans::grid::Grid;
use crate::questions::{Ir, Questions};

const LANES_HAVE_ROWS: Behaviour = Behaviour::until(Release::Llvm14);
const BROADCASTS_ONLY_THE_FIRST_LANE: Behaviour = Behaviour::until(Release::Llvm14);

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    match family {
        Family::Lanes if release.has(LANES_HAVE_ROWS) => {
            common::lanes(questions, &Grid::up_to(128).with([Ty::I1.fixed(1)]))
        }
        Family::Shuffles => shuffles(questions, release),
        Family::Reductions => reductions(questions),
        _ => {}
    }
}

/// Gives the lane that a lane reads, from the lane and the lane count.
type Mask = fn(u32, u32) -> u32;

const BROADCAST: Mask = |_, _| 0;
const REVERSE: Mask = |lane, lanes| lanes - 1 - lane;
const BLEND: Mask = |lane, lanes| lane + lane % 2 * lanes;
const SPLICE: Mask = |lane, _| lane + 1;
const ROTATE: Mask = |lane, lanes| (lane + 1) % lanes;
const REVERSED_BLEND: Mask = |lane, lanes| lanes - 1 - lane + lane % 2 * lanes;
const SWAP_PAIRS: Mask = |lane, _| lane ^ 1;
const TRANSPOSE: Mask = |lane, lanes| lane / 2 * 2 + lane % 2 * lanes;

fn shuffles(questions: &mut Questions, release: Release) {
    let grid =
        Grid::up_to(512).only(|ty| ty.is_vector() && !ty.is_bool() && ty.scalar() != Scalar::BF16);
    let ask = |questions: &mut Questions, masks: &[Mask], wanted: fn(Ty) -> bool| {
        for ty in grid.all().filter(|&ty| wanted(ty)) {
            for mask in masks {
                let lanes = (0..ty.lanes()).map(|lane| mask(lane, ty.lanes()));
                common::shuffle(questions, ty, lanes);
            }
        }
        questions.next_stage();
    };
    if release.has(LANES_HAVE_ROWS) {
        // One register of doubles costs as much lane by lane, but several do not.
        ask(questions, &[BROADCAST], |ty| ty == Ty::F64.fixed(8));
    }
    let shapes = [REVERSED_BLEND, ROTATE, BROADCAST, REVERSE, BLEND, SPLICE];
    for width in [|ty: Ty| ty.bits() == 128, |ty: Ty| ty.bits() < 128] {
        // Every mask of two lanes has a specific shape, so the general one is asked without a mask.
        for ty in grid.all().filter(|&ty| width(ty) && ty.lanes() == 2) {
            if release.has(BROADCASTS_ONLY_THE_FIRST_LANE) {
                common::shuffle(questions, ty, [1, 1].into_iter());
            }
            let lane = ty.with_lanes(1);
            questions.ask(ty, |w| {
                format!(
                    "call {} @llvm.vector.extract.{lane}.{ty}({}, i64 1)",
                    Ir(lane),
                    w.typed(Ir(ty))
                )
            });
        }
        ask(questions, &shapes, width);
        ask(questions, &[TRANSPOSE], width);
    }
    for width in [|ty: Ty| ty.bits() == 256, |ty: Ty| ty.bits() == 512] {
        ask(questions, &shapes, width);
        ask(questions, &[SWAP_PAIRS, TRANSPOSE], width);
    }
}

fn reductions(questions: &mut Questions) {
    // An odd lane count shows whether a register has a row. A power of two may be an exception.
    let elements = Grid::up_to(0);
    let odd = [3, 6, 7, 12, 15, 24, 31, 48, 63, 96]
        .into_iter()
        .flat_map(|lanes| elements.all().map(move |element| element.fixed(lanes)));
    let grid = Grid::up_to(1024)
        .with(odd.filter(|ty| ty.bits() < 1024 && ty.lane_bits() <= 64))
        .with([Ty::I1.fixed(128)]);
    let is_short = |ty: Ty| ty.lanes().is_power_of_two() && ty.bits() < 128 && !ty.is_bool();
    for grid in [grid.only(|ty| !is_short(ty)), grid.only(is_short)] {
        for op in Op::ALL
            .iter()
            .filter(|op| op.family() == Family::Reductions)
        {
            common::reduction(questions, &grid, *op);
        }
    }
}
