//! The questions for X86.

mod vectors;

use costlit_cost_tables::{Family, Op, Scalar, Ty};
use costlit_release::{Behaviour, Release};

use crate::plans::common::{self, Right};
use crate::plans::grid::Grid;
use crate::plans::intrinsics;
use crate::questions::{Ir, Questions};

/// An extension that has no row of its own is free after a load.
const EXTENDING_LOADS_HAVE_ROWS: Behaviour = Behaviour::until(Release::Llvm12);

const F80: Ty = Ty::of(Scalar::F80);

/// Its lanes are held as scalar doubles, which no vector of doubles is beside SSE2.
const PAIRS_OF_DOUBLES: Ty = Ty::of(Scalar::PpcF128).fixed(3);

/// An operation, its result and its operand.
type Conversion = (Op, Ty, Ty);

pub(super) fn plan(questions: &mut Questions, release: Release, family: Family) {
    let grid = registers_and_pairs();
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory | Family::Reductions => {
            vectors::plan(questions, release, family)
        }
        Family::Arithmetic => arithmetic(questions, &grid),
        Family::Casts => {
            casts(questions);
            if release.has(EXTENDING_LOADS_HAVE_ROWS) {
                let is_usual = |ty: Ty| ty.is_int() && !ty.is_bool() && ty.lanes() != 3;
                common::casts_beside_memory(questions, &Grid::up_to(512).only(is_usual));
            }
        }
        Family::Compares => common::compares(questions, &grid.with([PAIRS_OF_DOUBLES])),
        Family::IntegerIntrinsics => integer_intrinsics(questions, &grid),
        Family::FloatIntrinsics => float_intrinsics(questions, &grid),
        Family::Control => {}
    }
}

/// Every type that fills one register or two, and the masks.
fn registers_and_pairs() -> Grid {
    let is_wanted = |ty: Ty| !ty.is_vector() || ty.is_bool() || ty.bits() >= 128 || ty.lanes() == 3;
    Grid::up_to(1024)
        .with([F80, Ty::I1.fixed(1), Ty::I1.fixed(128)])
        .with([F80, Ty::of(Scalar::F128), Ty::int(128)].map(|ty| ty.fixed(3)))
        .only(is_wanted)
}

fn arithmetic(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    // A register that is not full tells a row from a sum over lanes that happens to equal it.
    let part_filled = [
        Ty::I32.fixed(5),
        Ty::I64.fixed(5),
        Ty::I32.fixed(9),
        Ty::I16.fixed(9),
        PAIRS_OF_DOUBLES,
    ];
    let grid = &grid.clone().with(part_filled);
    let (plain, classes) = (&Right::ALL[..1], &Right::ALL[..4]);
    let divisors = &[Right::Variable, Right::MIXED, Right::SPLAT][..];
    let integer = [
        (&[And, Or, Xor, Add, Sub, Mul][..], plain),
        (&[Shl, LShr, AShr], classes),
        (&[UDiv, SDiv, URem, SRem], divisors),
    ];
    for (ops, classes) in integer {
        for (op, &right) in pairs(ops, classes.iter()) {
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

/// Odd lengths and odd widths have no rows of their own, so they show the rows of their registers.
fn casts(questions: &mut Questions) {
    let usual = Grid::up_to(0).only(|ty| ty.lane_bits() <= 64);
    let with_odd_widths = usual.clone().with([4, 7, 12, 24, 48].map(Ty::int));
    let vectors = |elements: &Grid, lengths: &[u32]| {
        let of_length = |lanes| elements.all().map(move |ty| ty.fixed(lanes));
        let types = lengths.iter().copied().flat_map(of_length).collect();
        common::conversions(&Grid { types })
    };
    let large = [F80, Ty::of(Scalar::F128), Ty::int(128), Ty::int(256)];
    let mut odd = vectors(&with_odd_widths, &[2, 4, 7, 8, 16, 24, 32, 64]);
    odd.retain(has_odd_width);
    odd.extend(vectors(&usual, &[3, 7, 13, 24, 48]));
    odd.extend(vectors(&usual.only(|ty| ty.is_int()), &[96, 200]));
    odd.extend(vectors(&usual.clone().with(large), &[5]));
    odd.sort_by_key(|(_, to, _)| to.lanes().next_power_of_two());
    let groups = [
        common::conversions(&with_odd_widths.clone().with(large)),
        odd,
        vectors(&usual, &[1]),
        vectors(&usual, &[2, 4, 8, 16, 32, 64]),
    ];
    for (depth, group) in pairs(&[0, 1, 2], groups.iter()) {
        for conversion in group.iter().filter(|it| depth_of(it) == depth) {
            let &(op, to, from) = conversion;
            let is_usual = to.lanes().is_power_of_two() && !has_odd_width(conversion);
            questions.push(is_usual, |w| {
                format!("{op} {} to {}", w.typed(Ir(from)), Ir(to))
            });
        }
        questions.next_stage();
    }
}

fn has_odd_width(&(_, to, from): &Conversion) -> bool {
    [to, from]
        .iter()
        .any(|ty| ty.is_int() && !matches!(ty.lane_bits(), 1 | 8 | 16 | 32 | 64 | 128 | 256))
}

/// Conversions between floats and narrow integers build on resizes and on those of wide integers.
fn depth_of(&(_, to, from): &Conversion) -> u8 {
    let is_narrow = |ty: Ty| ty.is_int() && ty.lane_bits() < 32;
    if to.is_int() == from.is_int() {
        0
    } else if is_narrow(to) || is_narrow(from) {
        2
    } else {
        1
    }
}

/// A `poison` argument is free to take apart, which tells an instruction from one for each lane.
fn integer_intrinsics(questions: &mut Questions, grid: &Grid) {
    let short = grid.only(|ty| ty.lanes() <= 4 && ty.lane_bits() >= 32);
    for (name, rest) in [
        ("bitreverse", ""),
        ("bswap", ""),
        ("ctpop", ""),
        ("ctlz", ", i1 false"),
        ("cttz", ", i1 false"),
    ] {
        for ty in short.integers() {
            let ir = Ir(ty);
            questions.ask(ty, |_| {
                format!("call {ir} @llvm.{name}.{ty}({ir} poison{rest})")
            });
        }
        intrinsics::lanewise(questions, name, 1, rest, short.integers());
    }
    intrinsics::on_integers(questions, grid);
    intrinsics::lane_masks(questions, grid);
}

fn float_intrinsics(questions: &mut Questions, grid: &Grid) {
    intrinsics::on_floats(questions, grid);
    for (name, ty) in pairs(&["minnum", "maxnum"], grid.floats()) {
        let result = format!("nnan {}", Ir(ty));
        questions.ask(ty, |w| {
            intrinsics::call(w, &result, &format!("{name}.{ty}"), ty, 2, "")
        });
    }
    let singles = grid.floats().filter(|ty| ty.scalar() == Scalar::F32);
    for (name, ty) in pairs(&["fptosi.sat", "fptoui.sat", "lround"], singles) {
        for result in [8, 16].map(|bits| ty.with_int(bits)) {
            let name = format!("{name}.{result}.{ty}");
            questions.ask(ty, |w| {
                intrinsics::call(w, &Ir(result).to_string(), &name, ty, 1, "")
            });
        }
    }
    intrinsics::ldexp(questions, grid);
    // A `half`, and a `float` on Windows, are widened for these.
    let widened =
        grid.only(|ty| ty.scalar() == Scalar::F16 || ty.element() == Ty::F32 && ty.lanes() <= 4);
    intrinsics::library_functions(questions, &widened);
}

fn pairs<A: Copy, B>(
    first: &[A],
    second: impl Iterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    first
        .iter()
        .flat_map(move |&a| second.clone().map(move |b| (a, b)))
}
