//! Questions that suit any target. A target's plan takes whole families, or picks among the parts.

use costlit_cost_tables::{Family, Op, Ty};

use super::grid::Grid;
use super::intrinsics;
use crate::questions::{Ir, Questions, Writer};

pub(super) fn plan(questions: &mut Questions, grid: &Grid, family: Family) {
    let ops = || Op::ALL.iter().copied().filter(|op| op.family() == family);
    match family {
        Family::Lanes => lanes(questions, grid),
        Family::Shuffles => shuffles(questions, grid),
        Family::Arithmetic => arithmetic(questions, grid),
        Family::Casts => casts(questions, grid),
        Family::Compares => compares(questions, grid),
        Family::Memory => masked_memory(questions, grid),
        Family::IntegerIntrinsics => intrinsics::on_integers(questions, grid),
        Family::FloatIntrinsics => intrinsics::on_floats(questions, grid),
        Family::Reductions => ops().for_each(|op| reduction(questions, grid, op)),
        Family::Control => {}
    }
}

pub(super) fn lanes(questions: &mut Questions, grid: &Grid) {
    for index in [Some(1), Some(0), None] {
        for ty in grid.vectors().filter(|ty| index < Some(ty.lanes())) {
            let index = |w: &mut Writer| {
                index.map_or_else(|| w.typed("i32"), |index| format!("i32 {index}"))
            };
            questions.ask(ty, |w| {
                format!("extractelement {}, {}", w.typed(Ir(ty)), index(w))
            });
            questions.ask(ty, |w| {
                format!(
                    "insertelement {}, {}, {}",
                    w.typed(Ir(ty)),
                    w.typed(Ir(ty.element())),
                    index(w)
                )
            });
        }
        questions.next_stage();
    }
}

pub(super) fn shuffles(questions: &mut Questions, grid: &Grid) {
    let masks: [fn(u32, u32) -> u32; 7] = [
        |_, _| 0,
        |lane, lanes| lanes - 1 - lane,
        |lane, lanes| lane + lane % 2 * lanes,
        |lane, lanes| lane / 2 * 2 + lane % 2 * lanes,
        |lane, _| lane + 1,
        |lane, lanes| (lane * 3 + 2 + lane / 2) % lanes,
        |lane, lanes| (lane * 3 + 1) % lanes + (1 - lane % 2) * lanes,
    ];
    for mask in masks {
        for ty in grid.vectors().filter(|ty| ty.is_fixed()) {
            shuffle(
                questions,
                ty,
                (0..ty.lanes()).map(|lane| mask(lane, ty.lanes())),
            );
        }
    }
}

pub(super) fn shuffle(questions: &mut Questions, ty: Ty, mask: impl Iterator<Item = u32>) {
    let lanes: Vec<_> = mask.map(|lane| format!("i32 {lane}")).collect();
    let mask = format!("<{} x i32> <{}>", lanes.len(), lanes.join(", "));
    questions.ask(ty, |w| {
        format!(
            "shufflevector {}, {}, {mask}",
            w.typed(Ir(ty)),
            w.typed(Ir(ty))
        )
    });
}

/// A right operand, in one of the classes that rows know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Right {
    Variable,
    Uniform,
    /// These values in turn.
    Constant(&'static [i64]),
}

impl Right {
    pub(super) const MIXED: Self = Self::Constant(&[3, 5, 6, 7]);
    pub(super) const SPLAT: Self = Self::Constant(&[7]);
    pub(super) const MIXED_POWERS: Self = Self::Constant(&[2, 4]);
    pub(super) const SPLAT_POWER: Self = Self::Constant(&[4]);
    pub(super) const MIXED_NEGATED_POWERS: Self = Self::Constant(&[-2, -4]);
    pub(super) const SPLAT_NEGATED_POWER: Self = Self::Constant(&[-4]);

    /// Each class comes after those that it falls back on.
    pub(super) const ALL: [Self; 8] = [
        Self::Variable,
        Self::Uniform,
        Self::MIXED,
        Self::SPLAT,
        Self::MIXED_POWERS,
        Self::SPLAT_POWER,
        Self::MIXED_NEGATED_POWERS,
        Self::SPLAT_NEGATED_POWER,
    ];

    pub(super) fn suits(self, ty: Ty) -> bool {
        match self {
            Self::Variable => true,
            Self::Uniform => ty.is_vector(),
            Self::Constant(values) => {
                !ty.is_bool() && (values.len() == 1 || ty.is_fixed() && ty.lanes() > 1)
            }
        }
    }

    /// The operand, without its type.
    pub(super) fn write(self, w: &mut Writer, ty: Ty) -> String {
        let element = Ir(ty.element());
        match self {
            Self::Variable => w.arg(Ir(ty)),
            Self::Uniform => {
                let (vector, mask) = (w.typed(Ir(ty)), Ir(ty.with_int(32)));
                w.before(format!(
                    "shufflevector {vector}, {} poison, {mask} zeroinitializer",
                    Ir(ty)
                ))
            }
            Self::Constant(values) if !ty.is_vector() => values[0].to_string(),
            Self::Constant([value]) => format!("splat ({element} {value})"),
            Self::Constant(values) => {
                let lanes = values.iter().cycle().take(ty.lanes() as usize);
                format!(
                    "<{}>",
                    lanes
                        .map(|value| format!("{element} {value}"))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        }
    }
}

/// One stage of a binary operator.
pub(super) fn operator(
    questions: &mut Questions,
    op: Op,
    right: Right,
    types: impl Iterator<Item = Ty>,
) {
    for ty in types.filter(|&ty| right.suits(ty)) {
        questions.ask(ty, |w| {
            format!("{op} {}, {}", w.typed(Ir(ty)), right.write(w, ty))
        });
    }
    questions.next_stage();
}

pub(super) fn arithmetic(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    let (shifts, all) = (&Right::ALL[..4], &Right::ALL[..]);
    let plain = &Right::ALL[..1];
    let integer = [
        (And, plain),
        (Or, plain),
        (Xor, plain),
        (Add, plain),
        (Sub, plain),
        (Shl, shifts),
        (LShr, shifts),
        (AShr, shifts),
        (Mul, all),
        (UDiv, all),
        (SDiv, all),
        (URem, all),
        (SRem, all),
    ];
    for (op, classes) in integer {
        classes
            .iter()
            .for_each(|&right| operator(questions, op, right, grid.integers()));
    }
    float_arithmetic(questions, grid);
}

fn float_arithmetic(questions: &mut Questions, grid: &Grid) {
    for op in [Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FRem] {
        operator(questions, op, Right::Variable, grid.floats());
    }
    for ty in grid.floats() {
        questions.ask(ty, |w| format!("fneg {}", w.typed(Ir(ty))));
    }
}

/// For a target whose operators cost the same whatever their operands.
pub(super) fn arithmetic_on_variables(questions: &mut Questions, grid: &Grid) {
    use Op::*;
    for op in [
        And, Or, Xor, Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr,
    ] {
        operator(questions, op, Right::Variable, grid.integers());
    }
    float_arithmetic(questions, grid);
}

/// Every conversion between two types of the grid that have the same shape, narrowest first.
pub(super) fn conversions(grid: &Grid) -> Vec<(Op, Ty, Ty)> {
    use std::cmp::Ordering::*;
    let mut conversions = Vec::new();
    for to in grid.all() {
        for from in grid.all().filter(|from| from.shape() == to.shape()) {
            let ops: &[Op] = match (
                to.is_int(),
                from.is_int(),
                to.lane_bits().cmp(&from.lane_bits()),
            ) {
                (true, true, Less) => &[Op::Trunc],
                (true, true, Greater) => &[Op::ZExt, Op::SExt],
                (false, false, Less) => &[Op::FPTrunc],
                (false, false, Greater) => &[Op::FPExt],
                (true, false, _) => &[Op::FPToSI, Op::FPToUI],
                (false, true, _) => &[Op::SIToFP, Op::UIToFP],
                _ => &[],
            };
            conversions.extend(ops.iter().map(|&op| (op, to, from)));
        }
    }
    conversions
}

pub(super) fn casts(questions: &mut Questions, grid: &Grid) {
    for (op, to, from) in conversions(grid) {
        questions.ask(to, |w| format!("{op} {} to {}", w.typed(Ir(from)), Ir(to)));
    }
    questions.next_stage();
}

/// Extensions of a load, and truncations that are stored.
pub(super) fn casts_beside_memory(questions: &mut Questions, grid: &Grid) {
    for (op, to, from) in conversions(grid) {
        match op {
            Op::ZExt | Op::SExt | Op::FPExt => questions.ask(to, |w| {
                let load = format!("load {}, {}", Ir(from), w.typed("ptr"));
                format!("{op} {} {} to {}", Ir(from), w.before(load), Ir(to))
            }),
            Op::Trunc | Op::FPTrunc => questions.ask(to, |w| {
                let store = format!("store {} %it, {}", Ir(to), w.typed("ptr"));
                w.after(store);
                format!("{op} {} to {}", w.typed(Ir(from)), Ir(to))
            }),
            _ => {}
        }
    }
    questions.next_stage();
}

pub(super) fn compares(questions: &mut Questions, grid: &Grid) {
    for ty in grid.all() {
        let compare = if ty.is_float() {
            "fcmp ogt"
        } else {
            "icmp sgt"
        };
        questions.ask(ty, |w| {
            format!("{compare} {}, {}", w.typed(Ir(ty)), w.arg(Ir(ty)))
        });
    }
    let by_lane = grid.all().map(|ty| (ty, ty.with_int(1)));
    for (ty, condition) in by_lane.chain(grid.vectors().map(|ty| (ty, Ty::I1))) {
        questions.ask(ty, |w| {
            format!(
                "select {}, {}, {}",
                w.typed(Ir(condition)),
                w.typed(Ir(ty)),
                w.typed(Ir(ty))
            )
        });
    }
    questions.next_stage();
}

pub(super) fn masked_memory(questions: &mut Questions, grid: &Grid) {
    for ty in grid.vectors().filter(|ty| !ty.is_bool()) {
        let mask = Ir(ty.with_int(1));
        questions.ask(ty, |w| {
            let (pointer, mask, rest) = (w.arg("ptr"), w.typed(mask), w.typed(Ir(ty)));
            format!(
                "call {} @llvm.masked.load.{ty}.p0(ptr align 64 {pointer}, {mask}, {rest})",
                Ir(ty)
            )
        });
        questions.ask(ty, |w| {
            let (value, pointer, mask) = (w.typed(Ir(ty)), w.arg("ptr"), w.typed(mask));
            format!("call void @llvm.masked.store.{ty}.p0({value}, ptr align 64 {pointer}, {mask})")
        });
    }
}

pub(super) fn reduction(questions: &mut Questions, grid: &Grid, op: Op) {
    let on_floats = op.name().starts_with("vector.reduce.f");
    for ty in grid.vectors().filter(|ty| ty.is_float() == on_floats) {
        let element = Ir(ty.element());
        questions.ask(ty, |w| match op {
            Op::ReduceFAdd | Op::ReduceFMul => {
                format!(
                    "call reassoc {element} @llvm.{op}.{ty}({}, {})",
                    w.typed(element),
                    w.typed(Ir(ty))
                )
            }
            _ => format!("call {element} @llvm.{op}.{ty}({})", w.typed(Ir(ty))),
        });
    }
    questions.next_stage();
}
