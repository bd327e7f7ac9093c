//! The questions for ARM.

use costlit_cost_tables::{Family, Op, Ty};
use costlit_oracle::early::MASKED_ALIGN_ARGUMENT;
use costlit_release::Release;

use super::common::{self, Right};
use super::grid::Grid;
use super::intrinsics;
use crate::questions::{Ir, Questions};

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    let grid = &Grid::up_to(1024).with([Ty::I32, Ty::I64, Ty::F32, Ty::F64].map(|ty| ty.fixed(1)));
    match family {
        Family::Lanes | Family::Memory => {}
        Family::Shuffles => common::shuffles(
            questions,
            &grid.only(|ty| ty.bits() <= 256 && ty.lanes() > 1),
        ),
        Family::Casts => casts(questions, release, grid),
        Family::IntegerIntrinsics => {
            integer_intrinsics(questions, &grid.only(|ty| ty.bits() <= 256))
        }
        Family::FloatIntrinsics => {
            intrinsics::on_floats(questions, &grid.only(|ty| ty.bits() <= 256));
            let even = &grid.only(|ty| ty.bits() <= 256 && ty.lanes() != 3);
            intrinsics::library_functions(questions, even);
            intrinsics::ldexp(questions, even);
        }
        Family::Reductions => {
            common::plan(questions, &grid.only(|ty| ty.bits() <= 256), family);
        }
        Family::Arithmetic => arithmetic(questions, &grid.only(|ty| ty.bits() <= 256)),
        _ => common::plan(questions, grid, family),
    }
}

/// No operator has rows for an operand's class.
fn arithmetic(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    for op in [
        And, Or, Xor, Add, Sub, Shl, LShr, AShr, Mul, UDiv, SDiv, URem, SRem,
    ] {
        common::operator(questions, op, Right::Variable, grid.integers());
    }
    for op in [FAdd, FSub, FMul, FDiv, FRem] {
        common::operator(questions, op, Right::Variable, grid.floats());
    }
    for ty in grid.floats() {
        questions.ask(ty, |w| format!("fneg {}", w.typed(Ir(ty))));
    }
}

/// Registers are measured first, on types that have no rows of their own.
fn casts(questions: &mut Questions, release: Release, grid: &Grid) {
    let unusual = [5, 12, 24, 48].map(Ty::int);
    let elements = unusual
        .into_iter()
        .chain([Ty::F16, Ty::BF16, Ty::F32, Ty::F64]);
    let vectors = [1, 2, 4, 8, 16, 5, 9]
        .into_iter()
        .flat_map(|lanes| elements.clone().map(move |ty| ty.fixed(lanes)));
    for (op, to, from) in
        common::conversions(&grid.only(|_| false).with(elements.clone().chain(vectors)))
    {
        if to.is_int() || from.is_int() || to.lanes() == 9 {
            questions.push(false, |w| {
                format!("{op} {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
    }
    questions.next_stage();
    let grid = &grid.only(|ty| ty.lanes() <= 32);
    common::casts(questions, grid);
    common::casts_beside_memory(questions, grid);
    casts_beside_masked_memory(
        questions,
        release,
        &grid.only(|ty| ty.is_vector() && ty.lanes() <= 16),
    );
}

fn casts_beside_masked_memory(questions: &mut Questions, release: Release, grid: &Grid) {
    let align = if release.has(MASKED_ALIGN_ARGUMENT) {
        ", i32 1"
    } else {
        ""
    };
    for (op, to, from) in common::conversions(grid) {
        let mask = Ir(to.with_int(1));
        match op {
            Op::ZExt | Op::SExt | Op::FPExt => questions.ask(to, |w| {
                let (pointer, mask, ir) = (w.typed("ptr"), w.typed(mask), Ir(from));
                let load = w.before(format!(
                    "call {ir} @llvm.masked.load.{from}.p0({pointer}{align}, {mask}, {ir} poison)"
                ));
                format!("{op} {ir} {load} to {}", Ir(to))
            }),
            Op::Trunc | Op::FPTrunc => questions.ask(to, |w| {
                let (pointer, mask, ir) = (w.typed("ptr"), w.typed(mask), Ir(to));
                w.after(format!(
                    "call void @llvm.masked.store.{to}.p0({ir} %it, {pointer}{align}, {mask})"
                ));
                format!("{op} {} to {ir}", w.typed(Ir(from)))
            }),
            _ => {}
        }
    }
}

fn integer_intrinsics(questions: &mut Questions, grid: &Grid) {
    // A count in one lane has a rule of its own, so a vector that no register holds stands in.
    for name in ["ctlz", "cttz"] {
        intrinsics::lanewise(
            questions,
            name,
            1,
            ", i1 false",
            [Ty::I32, Ty::int(128).fixed(2)].into_iter(),
        );
    }
    intrinsics::on_integers(questions, grid);
    let predicates = || grid.vectors().filter(|ty| ty.is_bool() && ty.lanes() <= 32);
    for (names, count, rest) in [
        (&["ctlz", "cttz", "abs"][..], 1, ", i1 false"),
        (&["ctpop", "bitreverse"], 1, ""),
        (
            &[
                "smax", "smin", "umax", "umin", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat",
            ],
            2,
            "",
        ),
    ] {
        for name in names {
            intrinsics::lanewise(questions, name, count, rest, predicates());
        }
    }
    for name in ["scmp", "ucmp"] {
        for ty in grid.wide_integers() {
            questions.ask(ty, |w| {
                intrinsics::call(
                    w,
                    &Ir(ty).to_string(),
                    &format!("{name}.{ty}.{ty}"),
                    ty,
                    2,
                    "",
                )
            });
        }
    }
}
