//! The questions for AMDGPU.

use costlit_cost_tables::{Family, Op, Ty};
use costlit_release::{Behaviour, Release};

use super::common;
use super::grid::Grid;
use super::intrinsics;
use crate::questions::{Ir, Questions};

const RATES_ONLY_MACHINE_TYPES: Behaviour = Behaviour::until(Release::Llvm12);

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    let grid = match release.has(RATES_ONLY_MACHINE_TYPES) {
        true => grid().with(unnamed_types()),
        false => grid(),
    };
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory => {}
        Family::Arithmetic => {
            common::arithmetic_on_variables(questions, &grid);
            cheaper_divisions(questions, &grid);
        }
        Family::Casts => {
            let promoted = [2, 3, 4, 8, 16, 32].map(|lanes| Ty::int(17).fixed(lanes));
            let uneven = [3, 5, 7]
                .into_iter()
                .flat_map(|lanes| [4, 16, 48].map(|bits| Ty::int(bits).fixed(lanes)));
            common::casts(questions, &grid.clone().with(promoted).with(uneven));
            common::casts_beside_memory(questions, &grid.only(|ty| ty.lanes() <= 4));
        }
        Family::IntegerIntrinsics => {
            intrinsics::on_integers(questions, &grid);
            intrinsics::on_booleans(questions, &grid);
            intrinsics::lane_masks(questions, &grid);
        }
        Family::FloatIntrinsics => {
            intrinsics::on_floats(questions, &grid);
            intrinsics::transcendentals(questions, &grid);
            intrinsics::ldexp(questions, &grid);
        }
        _ => common::plan(questions, &grid, family),
    }
}

/// Registers come in runs of almost any length.
fn grid() -> Grid {
    let runs = [5, 6, 7, 9, 10, 11, 12]
        .into_iter()
        .flat_map(|lanes| [Ty::I32.fixed(lanes), Ty::F32.fixed(lanes)]);
    // Where lanes move for free, a rate and an expansion agree on the usual types. These tell them apart.
    let odd = [
        "v2i9", "v4i9", "v8i9", "v16i9", "v32i9", "v5i64", "v5f64", "v9i64", "v9f64", "v48i32",
        "v48f32", "v5i16", "v5f16", "v9f16", "v2i128", "v4f128", "v33i8", "v3f128", "v6i128",
        "v4i128", "v7i16", "v5i17", "v7i17", "v5bf16", "v7bf16", "v7f16", "v4i17", "v15i32",
        "v3i48",
    ];
    Grid::up_to(2048)
        .only(|ty| ty.lanes() <= 32 || ty.lane_bits() == 16)
        .with(runs)
        .with(odd.iter().filter_map(|name| name.parse().ok()))
}

/// Types that LLVM 12 has no rates for, and that end in the registers which the others miss.
fn unnamed_types() -> impl Iterator<Item = Ty> {
    let names = [
        "i9", "i17", "i48", "i256", "v3i1", "v3i8", "v2i17", "v2i48", "v1f16", "v17f32",
    ];
    names.into_iter().filter_map(|name| name.parse().ok())
}

fn cheaper_divisions(questions: &mut Questions, grid: &Grid) {
    for op in [Op::FDiv, Op::FRem] {
        for ty in grid.floats() {
            questions.ask(ty, |w| {
                format!("{op} afn {}, {}", w.typed(Ir(ty)), w.arg(Ir(ty)))
            });
        }
        for ty in grid.floats().filter(|ty| ty.lane_bits() <= 64) {
            let one = if ty.is_vector() {
                format!("splat ({} 1.0)", Ir(ty.element()))
            } else {
                "1.0".to_owned()
            };
            questions.ask(ty, |w| format!("{op} {} {one}, {}", Ir(ty), w.arg(Ir(ty))));
        }
    }
}
