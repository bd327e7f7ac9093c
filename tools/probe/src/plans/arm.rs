//! The questions for ARM.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Op, Ty};

use super::common::{self, Right};
use super::grid::Grid;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    let grid = &Grid::up_to(1024).with([Ty::I64.fixed(1)]);
    match release {
        Release::Llvm22 => every_instruction(questions, grid, family),
        Release::Llvm14 => what_selects_build_on(questions, grid, family),
        _ => {}
    }
}

fn every_instruction(questions: &mut Questions, grid: &Grid, family: Family) {
    match family {
        Family::Lanes => {}
        Family::Arithmetic => arithmetic(questions, &grid.only(|ty| ty.bits() <= 256)),
        _ => common::plan(questions, grid, family),
    }
}

fn what_selects_build_on(questions: &mut Questions, grid: &Grid, family: Family) {
    let short = &grid.only(|ty| ty.bits() <= 256);
    match family {
        Family::Arithmetic => {
            for op in [Op::And, Op::Or, Op::Sub] {
                common::operator(questions, op, Right::Variable, short.integers());
            }
        }
        Family::Compares => common::compares(questions, grid),
        Family::FloatIntrinsics => float_extremes(questions, short),
        _ => {}
    }
}

/// No operator has rows for an operand's class.
fn arithmetic(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    for op in [And, Or, Xor, Add, Sub, Shl, LShr, AShr, Mul, UDiv, SDiv, URem, SRem] {
        common::operator(questions, op, Right::Variable, grid.integers());
    }
    for op in [FAdd, FSub, FMul, FDiv, FRem] {
        common::operator(questions, op, Right::Variable, grid.floats());
    }
    for ty in grid.floats() {
        questions.ask(ty, |w| format!("fneg {}", w.typed(Ir(ty))));
    }
}

/// `minnum` and `maxnum`, spelt as a compare and a select.
fn float_extremes(questions: &mut Questions, grid: &Grid) {
    for predicate in ["olt", "ogt"] {
        for ty in grid.floats().filter(|ty| ty.is_vector()) {
            questions.push(false, |w| {
                let (ir, left, right) = (Ir(ty), w.typed(Ir(ty)), w.arg(Ir(ty)));
                let test = w.before(format!("fcmp nnan {predicate} {left}, {right}"));
                format!("select {} {test}, {left}, {ir} {right}", Ir(ty.with_int(1)))
            });
        }
    }
}
