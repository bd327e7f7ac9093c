//! The questions for WebAssembly.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Op};

use super::common::{self, Right};
use super::grid::Grid;
use super::intrinsics;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, _: Release, family: Family) {
    let grid = Grid::up_to(512)
        .only(|ty| ty.lanes() <= 32)
        .with_single_lanes();
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory | Family::Reductions => {}
        Family::Arithmetic => {
            common::arithmetic_on_variables(questions, &grid);
            for op in [Op::Shl, Op::LShr, Op::AShr] {
                for right in [Right::Uniform, Right::SPLAT] {
                    common::operator(questions, op, right, grid.integers());
                }
            }
        }
        Family::Casts => {
            let grid = Grid::up_to(1024)
                .only(|ty| ty.lanes() <= 16)
                .with_single_lanes();
            common::casts(questions, &grid);
            common::casts_beside_memory(questions, &grid.only(|ty| ty.is_int()));
            factors(questions, &grid);
        }
        Family::FloatIntrinsics => {
            intrinsics::on_floats(questions, &grid);
            intrinsics::narrow_saturation(questions, &grid);
            let short = grid.only(|ty| ty.bits() <= 256 && ty.lanes() <= 16);
            intrinsics::library_functions(questions, &short);
            intrinsics::ldexp(questions, &short);
        }
        _ => common::plan(questions, &grid, family),
    }
}

/// Extensions that are only multiplied.
fn factors(questions: &mut Questions, grid: &Grid) {
    for (op, to, from) in common::conversions(grid) {
        if matches!(op, Op::ZExt | Op::SExt) && to.is_vector() {
            questions.ask(to, |w| {
                let product = format!("mul {}, %it", w.typed(Ir(to)));
                w.after(product);
                format!("{op} {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
    }
}
