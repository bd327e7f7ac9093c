//! The questions for PowerPC, whose rows say only which operations each register has.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Scalar, Ty};

use super::common;
use super::grid::Grid;
use super::intrinsics;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, _: Release, family: Family) {
    let grid = &grid();
    let whole_registers = &grid.only(|ty| ty.is_vector() && ty.bits() == 128);
    match family {
        Family::Lanes => lanes(questions, whole_registers),
        Family::Shuffles => common::shuffles(questions, whole_registers),
        Family::Memory => {}
        _ => operations(questions, grid, family),
    }
}

/// Scalars, vectors of one or two registers, and a few that fill less.
pub(super) fn grid() -> Grid {
    let quadwords = [Ty::int(128), Ty::of(Scalar::F128)];
    let rare = [
        Ty::int(256),
        Ty::of(Scalar::PpcF128),
        Ty::of(Scalar::PpcF128).fixed(2),
    ];
    Grid::up_to(256)
        .only(|ty| ty.lanes() <= 4 || ty.bits() >= 128)
        .only(|ty| ty.lanes() != 3 && (ty.scalar() != Scalar::BF16 || ty.lanes() <= 2))
        .with_single_lanes()
        .with(rare)
        .with(quadwords.iter().flat_map(|ty| [ty.fixed(1), ty.fixed(2)]))
}

/// A variable index shows best how many units a move takes.
fn lanes(questions: &mut Questions, grid: &Grid) {
    for ty in grid.vectors() {
        questions.ask(ty, |w| {
            format!("extractelement {}, {}", w.typed(Ir(ty)), w.typed("i32"))
        });
        questions.ask(ty, |w| {
            let (vector, lane) = (w.typed(Ir(ty)), w.typed(Ir(ty.element())));
            format!("insertelement {vector}, {lane}, {}", w.typed("i32"))
        });
    }
}

/// What suits any target that has no row for an operand's class, a shuffle or a reduction.
pub(super) fn operations(questions: &mut Questions, grid: &Grid, family: Family) {
    match family {
        Family::Arithmetic => common::arithmetic_on_variables(questions, grid),
        Family::Casts => casts(questions, grid),
        Family::Compares => common::compares(questions, grid),
        Family::IntegerIntrinsics => {
            intrinsics::on_integers(questions, &grid.clone().with([Ty::int(256).fixed(2)]));
            intrinsics::on_booleans(questions, &grid.only(|ty| ty.lanes() == 1));
            three_way_compares(questions, grid);
        }
        Family::FloatIntrinsics => {
            intrinsics::on_floats(questions, grid);
            intrinsics::library_functions(questions, grid);
            intrinsics::ldexp(questions, grid);
            intrinsics::narrow_saturation(questions, grid);
        }
        _ => {}
    }
}

/// Narrow lanes fill the same register as their extension does.
fn casts(questions: &mut Questions, grid: &Grid) {
    let promoted = [2, 4, 8, 16].map(|lanes| Ty::int(4).fixed(lanes));
    common::casts(questions, &grid.clone().with(promoted));
    for to in grid.all() {
        for from in grid.all().filter(|&it| it != to && it.bits() == to.bits()) {
            questions.ask(to, |w| {
                format!("bitcast {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
    }
}

fn three_way_compares(questions: &mut Questions, grid: &Grid) {
    for ty in grid.wide_integers() {
        for name in ["scmp", "ucmp"] {
            let (result, name) = (Ir(ty).to_string(), format!("{name}.{ty}.{ty}"));
            questions.ask(ty, |w| intrinsics::call(w, &result, &name, ty, 2, ""));
        }
    }
}
