//! The questions for X86.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Op, Scalar, Ty};

use super::common::{self, Right};
use super::grid::Grid;
use super::x86_vectors;
use crate::questions::{Ir, Questions};

const F80: Ty = Ty::of(Scalar::F80);

pub(super) fn plan(questions: &mut Questions, _release: Release, family: Family) {
    let grid = registers_and_pairs();
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory | Family::Reductions => {
            x86_vectors::plan(questions, family)
        }
        Family::Arithmetic => arithmetic(questions, &grid),
        Family::Casts => casts(questions),
        Family::Compares => common::compares(questions, &grid),
        Family::IntegerIntrinsics => common::integer_intrinsics(questions, &grid),
        Family::FloatIntrinsics => float_intrinsics(questions, &grid),
        Family::Control => {}
    }
}

/// Every type that fills one register or two, and the masks.
fn registers_and_pairs() -> Grid {
    let is_wanted = |ty: Ty| !ty.is_vector() || ty.is_bool() || ty.bits() >= 128 || ty.lanes() == 3;
    Grid::up_to(1024)
        .with([F80, Ty::I1.fixed(1), Ty::I1.fixed(128)])
        .only(is_wanted)
}

fn arithmetic(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    let (plain, classes) = (&Right::ALL[..1], &Right::ALL[..4]);
    let divisors = &[Right::Variable, Right::MIXED, Right::SPLAT][..];
    let integer = [
        (&[And, Or, Xor, Add, Sub, Mul][..], plain),
        (&[Shl, LShr, AShr], classes),
        (&[UDiv, SDiv, URem, SRem], divisors),
    ];
    for (ops, classes) in integer {
        for (&op, &right) in ops
            .iter()
            .flat_map(|op| classes.iter().map(move |right| (op, right)))
        {
            common::operator(
                questions,
                op,
                right,
                grid.integers().filter(|ty| !is_few_bytes(*ty)),
            );
        }
    }
    for (wide, extension, narrow) in [
        (32, "zext", 8),
        (32, "sext", 8),
        (32, "zext", 16),
        (64, "zext", 32),
    ] {
        for ty in grid
            .vectors()
            .filter(|ty| ty.is_int() && ty.lane_bits() == wide)
        {
            questions.ask(ty, |w| {
                let extend = format!(
                    "{extension} {} to {}",
                    w.typed(Ir(ty.with_int(narrow))),
                    Ir(ty)
                );
                let factor = w.before(extend);
                format!("mul {} {factor}, {factor}", Ir(ty))
            });
        }
        questions.next_stage();
    }
    for op in [FAdd, FSub, FMul, FDiv, FRem] {
        common::operator(questions, op, Right::Variable, grid.floats());
    }
    for ty in grid.floats() {
        questions.ask(ty, |w| format!("fneg {}", w.typed(Ir(ty))));
    }
}

fn is_few_bytes(ty: Ty) -> bool {
    ty.is_vector() && ty.lane_bits() == 8 && ty.bits() <= 64
}

/// Vectors of odd lengths have no rows of their own, so they show the rows of their registers.
fn casts(questions: &mut Questions) {
    let usual = Grid::up_to(0);
    let elements = usual.only(|ty| ty.lane_bits() <= 64);
    let vectors = |lengths: &[u32]| Grid {
        types: lengths
            .iter()
            .flat_map(|&lanes| elements.all().map(move |ty| ty.fixed(lanes)))
            .collect(),
    };
    let scalars = usual.with([F80, Ty::int(256)]);
    for grid in [
        scalars,
        vectors(&[48, 24, 13, 7, 3]),
        vectors(&[1]),
        vectors(&[2, 4, 8, 16, 32, 64]),
    ] {
        let (resizes, others): (Vec<_>, Vec<_>) = common::conversions(&grid)
            .into_iter()
            .partition(|(_, to, from)| to.is_int() == from.is_int());
        let is_narrow = |(_, to, from): &(Op, Ty, Ty)| {
            [to, from]
                .iter()
                .any(|ty| ty.is_int() && ty.lane_bits() < 32)
        };
        let (narrow, wide): (Vec<_>, Vec<_>) = others.into_iter().partition(is_narrow);
        for stage in [resizes, wide, narrow] {
            for (op, to, from) in stage {
                questions.ask(to, |w| format!("{op} {} to {}", w.typed(Ir(from)), Ir(to)));
            }
            questions.next_stage();
        }
    }
}

fn float_intrinsics(questions: &mut Questions, grid: &Grid) {
    common::float_intrinsics(questions, grid);
    for name in ["minnum", "maxnum"] {
        for ty in grid.floats() {
            let result = format!("nnan {}", Ir(ty));
            questions.ask(ty, |w| {
                common::call(w, &result, &format!("{name}.{ty}"), ty, 2, "")
            });
        }
    }
}
