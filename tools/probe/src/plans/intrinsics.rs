//! Questions about intrinsics that suit any target.

use costlit_cost_tables::{Op, Ty};

use super::common::Right;
use super::grid::Grid;
use crate::questions::{Ir, Questions, Writer};

/// A call whose result is `result`, with `count` arguments of type `ty` and then the text `rest`.
pub(super) fn call(
    w: &mut Writer,
    result: &str,
    name: &str,
    ty: Ty,
    count: usize,
    rest: &str,
) -> String {
    let arguments: Vec<_> = (0..count).map(|_| w.typed(Ir(ty))).collect();
    format!("call {result} @llvm.{name}({}{rest})", arguments.join(", "))
}

/// One stage of an intrinsic whose result has the type of its first `count` arguments.
pub(super) fn lanewise(
    questions: &mut Questions,
    name: &str,
    count: usize,
    rest: &str,
    types: impl Iterator<Item = Ty>,
) {
    for ty in types {
        questions.ask(ty, |w| {
            call(
                w,
                &Ir(ty).to_string(),
                &format!("{name}.{ty}"),
                ty,
                count,
                rest,
            )
        });
    }
    questions.next_stage();
}

pub(super) fn on_integers(questions: &mut Questions, grid: &Grid) {
    let types = || grid.wide_integers();
    for (name, count, rest) in [
        ("smax", 2, ""),
        ("smin", 2, ""),
        ("umax", 2, ""),
        ("umin", 2, ""),
        ("abs", 1, ", i1 false"),
        ("bitreverse", 1, ""),
        ("ctpop", 1, ""),
        ("ctlz", 1, ", i1 false"),
        ("ctlz", 1, ", i1 true"),
        ("cttz", 1, ", i1 false"),
        ("cttz", 1, ", i1 true"),
    ] {
        lanewise(questions, name, count, rest, types());
    }
    lanewise(
        questions,
        "bswap",
        1,
        "",
        types().filter(|ty| ty.lane_bits() % 16 == 0),
    );
    for op in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
        for ty in types() {
            let result = format!("{{{}, {}}}", Ir(ty), Ir(ty.with_int(1)));
            questions.ask(ty, |w| {
                call(w, &result, &format!("{op}.with.overflow.{ty}"), ty, 2, "")
            });
        }
    }
    for name in ["sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"] {
        lanewise(questions, name, 2, "", types());
    }
    funnel_shifts(questions, grid);
}

/// `get.active.lane.mask`, counting in each of the grid's vectors.
pub(super) fn lane_masks(questions: &mut Questions, grid: &Grid) {
    for ty in grid.wide_integers().filter(|ty| ty.is_vector()) {
        let (mask, counter) = (ty.with_int(1), ty.element());
        let name = format!("get.active.lane.mask.{mask}.{counter}");
        questions.push(false, |w| {
            call(w, &Ir(mask).to_string(), &name, counter, 2, "")
        });
    }
    questions.next_stage();
}

pub(super) fn funnel_shifts(questions: &mut Questions, grid: &Grid) {
    for amount in [Right::Variable, Right::SPLAT] {
        for (name, rotates) in [
            ("fshl", false),
            ("fshr", false),
            ("fshl", true),
            ("fshr", true),
        ] {
            for ty in grid.wide_integers() {
                questions.ask(ty, |w| {
                    let (ir, high) = (Ir(ty), w.typed(Ir(ty)));
                    let low = if rotates { high.clone() } else { w.typed(ir) };
                    format!(
                        "call {ir} @llvm.{name}.{ty}({high}, {low}, {ir} {})",
                        amount.write(w, ty)
                    )
                });
            }
        }
        questions.next_stage();
    }
}

pub(super) fn on_floats(questions: &mut Questions, grid: &Grid) {
    let by_arity: [&[&str]; 3] = [
        &[
            "sqrt",
            "fabs",
            "canonicalize",
            "floor",
            "ceil",
            "trunc",
            "rint",
            "nearbyint",
            "round",
            "roundeven",
        ],
        &[
            "copysign",
            "minnum",
            "maxnum",
            "minimum",
            "maximum",
            "minimumnum",
            "maximumnum",
        ],
        &["fma", "fmuladd"],
    ];
    for (names, count) in by_arity.into_iter().zip(1..) {
        names
            .iter()
            .for_each(|name| lanewise(questions, name, count, "", grid.floats()));
    }
    lanewise(
        questions,
        Op::StrictFMulAdd.name(),
        3,
        r#", metadata !"round.dynamic", metadata !"fpexcept.strict""#,
        grid.floats(),
    );
    for name in [
        "lrint",
        "llrint",
        "lround",
        "llround",
        "fptosi.sat",
        "fptoui.sat",
    ] {
        for (ty, bits) in grid.floats().flat_map(|ty| [(ty, 32), (ty, 64)]) {
            let result = ty.with_int(bits);
            if name != "llround" || !ty.is_vector() {
                questions.ask(ty, |w| {
                    call(
                        w,
                        &Ir(result).to_string(),
                        &format!("{name}.{result}.{ty}"),
                        ty,
                        1,
                        "",
                    )
                });
            }
        }
    }
    questions.next_stage();
}

/// The functions of the C library. Most are calls, but some registers have them unexpanded.
pub(super) fn library_functions(questions: &mut Questions, grid: &Grid) {
    transcendentals(questions, grid);
    with_two_results(questions, grid);
}

pub(super) fn transcendentals(questions: &mut Questions, grid: &Grid) {
    let unary = [
        "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "exp2",
        "exp10", "log", "log2", "log10",
    ];
    for (names, count) in [(&unary[..], 1), (&["atan2", "pow"], 2)] {
        for name in names {
            lanewise(questions, name, count, "", grid.floats());
        }
    }
}

pub(super) fn with_two_results(questions: &mut Questions, grid: &Grid) {
    for name in ["sincos", "sincospi", "modf"] {
        for ty in grid.floats() {
            let result = format!("{{{0}, {0}}}", Ir(ty));
            questions.ask(ty, |w| call(w, &result, &format!("{name}.{ty}"), ty, 1, ""));
        }
    }
}

pub(super) fn ldexp(questions: &mut Questions, grid: &Grid) {
    for ty in grid.floats() {
        let (ir, exponent) = (Ir(ty), ty.with_int(32));
        questions.ask(ty, |w| {
            let (value, power) = (w.typed(ir), w.typed(Ir(exponent)));
            format!("call {ir} @llvm.ldexp.{ty}.{exponent}({value}, {power})")
        });
    }
}

/// The intrinsics that an `i1` register may have an instruction for.
pub(super) fn on_booleans(questions: &mut Questions, grid: &Grid) {
    let booleans = || grid.all().filter(|ty| ty.is_bool());
    for name in ["abs", "ctlz", "cttz"] {
        lanewise(questions, name, 1, ", i1 false", booleans());
    }
    lanewise(questions, "ctpop", 1, "", booleans());
    for name in ["sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"] {
        lanewise(questions, name, 2, "", booleans());
    }
}

/// Saturating conversions to bytes and halfwords.
pub(super) fn narrow_saturation(questions: &mut Questions, grid: &Grid) {
    for name in ["fptosi.sat", "fptoui.sat"] {
        for (ty, bits) in grid.floats().flat_map(|ty| [(ty, 8), (ty, 16)]) {
            let result = ty.with_int(bits);
            let name = format!("{name}.{result}.{ty}");
            questions.ask(ty, |w| call(w, &Ir(result).to_string(), &name, ty, 1, ""));
        }
    }
    questions.next_stage();
}
