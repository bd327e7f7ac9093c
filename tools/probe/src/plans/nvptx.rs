//! The questions for NVPTX.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Ty};

use super::grid::Grid;
use super::{common, intrinsics};
use crate::questions::Questions;

pub(super) fn plan(questions: &mut Questions, _: Release, family: Family) {
    // No register has more than four lanes.
    let grid = Grid::up_to(256)
        .only(|ty| ty.lanes() <= 8)
        .with_single_lanes();
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory | Family::Reductions => {}
        Family::Arithmetic => common::arithmetic_on_variables(questions, &grid),
        Family::Casts => {
            common::casts(
                questions,
                &grid.with([Ty::int(31).fixed(2), Ty::int(15).fixed(2)]),
            );
            between_address_spaces(questions);
        }
        Family::IntegerIntrinsics => {
            intrinsics::on_integers(questions, &grid);
            intrinsics::on_booleans(questions, &grid);
        }
        Family::FloatIntrinsics => {
            let grid = grid.only(|ty| ty.lanes() <= 4);
            intrinsics::on_floats(questions, &grid);
            intrinsics::library_functions(questions, &grid);
            intrinsics::ldexp(questions, &grid);
        }
        _ => common::plan(questions, &grid, family),
    }
}

/// Pointers into tensor memory have 32 bits, and the others here 64.
fn between_address_spaces(questions: &mut Questions) {
    for spaces in [[0, 6], [6, 0], [0, 1]] {
        for lanes in [1, 2, 4] {
            let [from, to] = spaces.map(|space| format!("<{lanes} x ptr addrspace({space})>"));
            questions.push(false, |w| {
                format!("addrspacecast {} to {to}", w.typed(&from))
            });
        }
    }
}
