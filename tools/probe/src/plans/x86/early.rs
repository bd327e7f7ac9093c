//! The questions for X86 on LLVM 12.

use costlit_cost_tables::{Family, Op, Scalar, Ty};

use crate::plans::common::{self, Right};
use crate::plans::grid::Grid;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, family: Family) {
    let grid = Grid::up_to(1024)
        .with([Ty::of(Scalar::F80)])
        .only(|ty| ty.element() != Ty::BF16);
    match family {
        Family::Lanes => common::lanes(questions, &grid),
        Family::Shuffles => {
            common::shuffles(questions, &grid);
            // With two lanes, this is the only one-source mask that fits no special shape.
            for ty in grid.vectors().filter(|ty| ty.lanes() == 2) {
                common::shuffle(questions, ty, [1, 1].into_iter());
            }
        }
        Family::Arithmetic => {
            common::operator(questions, Op::Add, Right::Variable, grid.integers());
            common::operator(questions, Op::FAdd, Right::Variable, grid.floats());
        }
        Family::Reductions => {
            grid.vectors()
                .filter(|ty| ty.lanes().is_power_of_two())
                .for_each(|ty| halving_tree(questions, ty));
        }
        _ => {}
    }
}

fn halving_tree(questions: &mut Questions, ty: Ty) {
    let (ir, op) = (Ir(ty), if ty.is_float() { Op::FAdd } else { Op::Add });
    questions.ask(ty, |w| {
        let mut vector = w.arg(ir);
        for width in (0..ty.lanes().ilog2()).rev().map(|depth| 1 << depth) {
            let lane = |lane| {
                if lane < width {
                    format!("i32 {}", width + lane)
                } else {
                    "i32 undef".to_owned()
                }
            };
            let mask = (0..ty.lanes()).map(lane).collect::<Vec<_>>().join(", ");
            let upper = w.before(format!(
                "shufflevector {ir} {vector}, {ir} undef, {} <{mask}>",
                Ir(ty.with_int(32))
            ));
            vector = w.before(format!("{op} {ir} {vector}, {upper}"));
        }
        format!("extractelement {ir} {vector}, i32 0")
    });
}
