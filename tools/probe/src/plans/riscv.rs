//! The questions for RISC-V.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Ty};

use super::common;
use super::grid::{BEARS_SCALABLE_TYPES, Grid};
use super::intrinsics;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    // Short vectors show what the scalar registers do, where there are no others.
    let short = Grid::up_to(256).only(|ty| ty.lanes() <= 3);
    // The rows of vectors go by their lanes: one group, the longest, and several.
    let is_telling = |ty: Ty| match ty.lane_bits() {
        _ if !ty.is_vector() => true,
        _ if ty.lanes() == 2 || ty.lanes() == 4 && ty.is_fixed() => true,
        1 => false,
        8 | 16 => ty.bits() >= if ty.is_fixed() { 1024 } else { 512 },
        _ => ty.bits() == if ty.is_fixed() { 2048 } else { 1024 },
    };
    let is_mask_question = |ty: Ty| ty.is_bool() && family == Family::Compares;
    let grid = (Grid::up_to(2048).with_scalable(1024))
        .with([Ty::F16, Ty::BF16].map(|lane| lane.fixed(128)))
        .only(is_telling)
        .only(|ty| !ty.is_scalable() || release.has(BEARS_SCALABLE_TYPES) || is_mask_question(ty));
    match family {
        Family::Arithmetic => {
            common::arithmetic(questions, &short);
            common::arithmetic_on_variables(questions, &grid);
        }
        Family::Compares => common::compares(questions, &grid),
        Family::IntegerIntrinsics => {
            intrinsics::on_integers(questions, &grid);
            let masks = || grid.vectors().filter(|ty| ty.is_bool());
            for name in ["ctlz", "cttz"] {
                intrinsics::lanewise(questions, name, 1, ", i1 false", masks());
            }
            for name in ["ctpop", "bitreverse"] {
                intrinsics::lanewise(questions, name, 1, "", masks());
            }
            intrinsics::lanewise(questions, "abs", 1, ", i1 false", masks());
            for name in [
                "smax", "smin", "umax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat",
            ] {
                intrinsics::lanewise(questions, name, 2, "", masks());
            }
            for (name, count, rest) in [
                ("ctpop", 1, ""),
                ("ctlz", 1, ", i1 false"),
                ("cttz", 1, ", i1 false"),
                ("fshl", 3, ""),
                ("fshr", 3, ""),
            ] {
                predicated(questions, name, count, rest, grid.wide_integers());
            }
        }
        Family::FloatIntrinsics => {
            intrinsics::on_floats(questions, &grid);
            intrinsics::library_functions(questions, &grid);
            intrinsics::ldexp(questions, &grid);
            saturating_to_narrow_lanes(questions, &grid);
            for name in [
                "floor",
                "ceil",
                "round",
                "roundeven",
                "roundtozero",
                "rint",
                "nearbyint",
            ] {
                predicated(questions, name, 1, "", grid.floats());
            }
        }
        _ => {}
    }
}

/// One stage of the `vp` twin of an intrinsic.
fn predicated(
    questions: &mut Questions,
    name: &str,
    count: usize,
    rest: &str,
    types: impl Iterator<Item = Ty>,
) {
    for ty in types.filter(|ty| ty.is_vector()) {
        questions.ask(ty, |w| {
            let rest = format!(
                "{rest}, {}, {}",
                w.typed(Ir(ty.with_int(1))),
                w.typed("i32")
            );
            intrinsics::call(
                w,
                &Ir(ty).to_string(),
                &format!("vp.{name}.{ty}"),
                ty,
                count,
                &rest,
            )
        });
    }
    questions.next_stage();
}

fn saturating_to_narrow_lanes(questions: &mut Questions, grid: &Grid) {
    for name in ["fptosi.sat", "fptoui.sat"] {
        for result in grid
            .integers()
            .filter(|ty| ty.is_vector() && ty.lane_bits() < 32)
        {
            let ty = result.with_element(Ty::F32);
            let name = format!("{name}.{result}.{ty}");
            questions.ask(ty, |w| {
                intrinsics::call(w, &Ir(result).to_string(), &name, ty, 1, "")
            });
        }
    }
    questions.next_stage();
}
