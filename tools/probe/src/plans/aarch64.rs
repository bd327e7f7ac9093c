//! The questions for AArch64.

use costlit_cost_model::Release;
use costlit_cost_tables::{Family, Op, Scalar, Shape, Ty};

use costlit_release::Behaviour;

use super::common::{self, Right};
use super::grid::{BEARS_SCALABLE_TYPES, Grid};
use super::intrinsics;
use crate::questions::{Ir, Questions};

/// Rules price arithmetic on `bfloat` in NEON, by that on `float`.
const BFLOAT_HAS_NO_ROWS: Behaviour = Behaviour::since(Release::Llvm22);

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    let grid = grid().only(|ty| can_be_asked(release, ty));
    let in_calls = grid.only(|ty| !ty.is_scalable() || release.has(BEARS_SCALABLE_TYPES));
    match family {
        Family::Lanes | Family::Memory | Family::Control => {}
        Family::Shuffles => shuffles(questions, &grid),
        Family::Arithmetic => arithmetic(questions, release, &grid),
        Family::Casts => casts(questions, release),
        Family::Compares => compares(questions, &grid),
        Family::IntegerIntrinsics => integer_intrinsics(questions, &in_calls),
        Family::FloatIntrinsics => {
            float_intrinsics(questions, &in_calls.only(|ty| !ty.is_vector()));
            float_intrinsics(questions, &in_calls.only(Ty::is_vector));
        }
        Family::Reductions => reductions(questions, &grid.only(Ty::is_fixed)),
    }
}

fn can_be_asked(release: Release, ty: Ty) -> bool {
    let has_usual_lanes =
        matches!(ty.lane_bits(), 1 | 8 | 16 | 32 | 64) && ty.element() != Ty::BF16;
    !ty.is_scalable() || has_usual_lanes || release.has(BEARS_SCALABLE_TYPES)
}

/// The usual types, with single lanes and with lanes that end up in scalar registers.
fn grid() -> Grid {
    let (wide, quad) = (Ty::int(128), Ty::of(Scalar::F128));
    let scalars = Grid::up_to(0);
    Grid::up_to(512)
        .with_scalable(512)
        .with(scalars.all().map(|element| element.fixed(1)))
        .with([wide.fixed(2), wide.fixed(3), quad.fixed(2), quad.fixed(3)])
}

fn shuffles(questions: &mut Questions, grid: &Grid) {
    let promoted = [
        Ty::int(24).fixed(4),
        Ty::int(48).fixed(2),
        Ty::int(12).fixed(8),
    ];
    let ragged = grid
        .all()
        .filter(|ty| !ty.is_vector())
        .flat_map(|ty| [ty.fixed(7), ty.fixed(15)]);
    let grid = grid.clone().with(promoted).with(ragged);
    let grid = grid.only(|ty| ty.lanes() > 1 && ty.bits() <= 512);
    for ty in grid.vectors() {
        let (ir, mask) = (Ir(ty), Ir(ty.with_int(32)));
        questions.ask(ty, |w| {
            format!(
                "shufflevector {}, {ir} poison, {mask} zeroinitializer",
                w.typed(ir)
            )
        });
    }
    intrinsics::lanewise(questions, "vector.reverse", 1, "", grid.vectors());
    let fixed = grid.only(Ty::is_fixed);
    intrinsics::lanewise(questions, "vector.splice.left", 2, ", i32 1", fixed.all());
    common::shuffles(questions, &fixed);
    for ty in fixed.all() {
        common::shuffle(questions, ty, 1..2);
        common::shuffle(questions, ty, 3..4);
    }
    // No mask of two floats is a general shuffle, but a step of a reduction is.
    common::reduction(
        questions,
        &Grid {
            types: vec![Ty::F32.fixed(2)],
        },
        Op::ReduceFMul,
    );
}

/// Rules price division by a constant, so every operand here is a variable.
fn arithmetic(questions: &mut Questions, release: Release, grid: &Grid) {
    use Op::*;
    for op in [
        And, Or, Xor, Add, Sub, Shl, LShr, AShr, Mul, UDiv, SDiv, URem, SRem,
    ] {
        common::operator(questions, op, Right::Variable, grid.integers());
    }
    let floats = || {
        grid.floats().filter(|ty| {
            ty.element() != Ty::BF16 || ty.is_scalable() || !release.has(BFLOAT_HAS_NO_ROWS)
        })
    };
    for op in [FAdd, FSub, FMul, FDiv, FRem] {
        common::operator(questions, op, Right::Variable, floats());
    }
    for ty in grid.floats() {
        questions.ask(ty, |w| format!("fneg {}", w.typed(Ir(ty))));
    }
}

/// LLVM lists many pairs of types, so odd lane counts and odd widths come first and settle the rows
/// for registers. Scalable vectors come before fixed ones, which may be priced as them.
fn casts(questions: &mut Questions, release: Release) {
    let shaped = |elements: &Grid, shapes: &[Shape]| {
        in_shapes(elements, shapes).only(|ty| can_be_asked(release, ty))
    };
    let usual = Grid::up_to(0);
    let odd = usual.clone().with([4, 12, 24, 48].map(Ty::int));
    let is_odd = |ty: Ty| !ty.lane_bits().is_power_of_two() || ty.lane_bits() == 4;
    conversions(questions, &usual, |_, _| true);
    relaning_bitcasts(
        questions,
        &shaped(&usual, &[1, 2, 4, 8, 16, 32, 64].map(Shape::Scalable)),
    );
    for shape in [Shape::Scalable, Shape::Fixed] {
        let with_odd_widths = shaped(&odd, &[1, 2, 3, 4, 7, 8, 16, 17, 32].map(shape));
        conversions(questions, &with_odd_widths, |to, from| {
            is_odd(to) || is_odd(from) || !to.lanes().is_power_of_two()
        });
        let listed = shaped(&usual, &[2, 4, 8, 16, 32, 1].map(shape));
        conversions(
            questions,
            &listed.only(|ty| ty.lane_bits() <= 64),
            |_, _| true,
        );
    }
    let (bytes, flags) = (Ty::I8.fixed(2), Ty::I1.fixed(32));
    for (to, from) in [
        (Ty::F16, bytes),
        (Ty::BF16, bytes),
        (flags, Ty::I32),
        (flags, Ty::I8.fixed(4)),
    ] {
        questions.push(false, |w| {
            format!("bitcast {} to {}", w.typed(Ir(from)), Ir(to))
        });
    }
}

/// Bitcasts that change the number of lanes are in none of LLVM's lists.
fn relaning_bitcasts(questions: &mut Questions, grid: &Grid) {
    let grid = grid.only(|ty| ty.bits() <= 128 && ty.lane_bits() <= 64);
    for to in grid.all() {
        for from in grid
            .all()
            .filter(|from| from.bits() == to.bits() && from.lanes() != to.lanes())
        {
            questions.push(false, |w| {
                format!("bitcast {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
    }
    questions.next_stage();
}

fn in_shapes(elements: &Grid, shapes: &[Shape]) -> Grid {
    let types =
        (shapes.iter()).flat_map(|&shape| elements.all().map(move |ty| ty.with_shape(shape)));
    Grid {
        types: types.collect(),
    }
}

fn conversions(questions: &mut Questions, grid: &Grid, wanted: impl Fn(Ty, Ty) -> bool) {
    let bitcasts = (grid.floats().filter(|ty| ty.is_scalable())).flat_map(|ty| {
        [
            (Op::BitCast, ty, ty.as_int()),
            (Op::BitCast, ty.as_int(), ty),
        ]
    });
    for (op, to, from) in common::conversions(grid).into_iter().chain(bitcasts) {
        if wanted(to, from) {
            questions.ask(to, |w| {
                // A scalar extension that nothing uses is free.
                w.after(format!("freeze {} %it", Ir(to)));
                format!("{op} {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
    }
    questions.next_stage();
}

fn compares(questions: &mut Questions, grid: &Grid) {
    let grid = grid.clone().with([Ty::I64.fixed(16)]);
    common::compares(questions, &grid);
    for ty in grid.all().filter(|ty| ty.is_fixed()) {
        let (ir, mask) = (Ir(ty), Ir(ty.with_int(1)));
        let compare = if ty.is_float() {
            "fcmp ogt"
        } else {
            "icmp sgt"
        };
        questions.ask(ty, |w| {
            let (left, right) = (w.arg(ir), w.arg(ir));
            let condition = w.before(format!("{compare} {ir} {left}, {right}"));
            format!("select {mask} {condition}, {ir} {left}, {ir} {right}")
        });
    }
}

fn integer_intrinsics(questions: &mut Questions, grid: &Grid) {
    let odd = Ty::int(48);
    let grid = grid
        .clone()
        .with([odd, odd.fixed(1), odd.fixed(2), Ty::int(24).fixed(1)])
        .with([4, 5, 7, 33, 40].map(Ty::int));
    intrinsics::on_integers(questions, &grid.only(|ty| !ty.is_vector()));
    intrinsics::on_integers(questions, &grid.only(Ty::is_vector));
    let predicates = grid.only(|ty| ty.is_bool() && ty.is_scalable());
    for (name, rest) in [
        ("ctpop", ""),
        ("ctlz", ", i1 false"),
        ("cttz", ", i1 false"),
    ] {
        intrinsics::lanewise(questions, name, 1, rest, predicates.all());
    }
    intrinsics::lane_masks(questions, &grid.only(Ty::is_fixed));
}

fn float_intrinsics(questions: &mut Questions, grid: &Grid) {
    intrinsics::on_floats(questions, grid);
    let narrow = grid.only(|ty| ty.lane_bits() == 16 && ty.is_float() && ty.bits() <= 256);
    intrinsics::transcendentals(questions, &narrow);
    intrinsics::ldexp(questions, grid);
    intrinsics::with_two_results(questions, grid);
    questions.next_stage();
}

fn reductions(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    for op in [ReduceAdd, ReduceAnd, ReduceOr, ReduceXor] {
        common::reduction(questions, grid, op);
    }
}
