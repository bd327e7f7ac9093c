//! How a function treats denormals, NaNs and contraction.

use costlit_ir::Function;
use rustc_hash::FxHashSet;

use crate::machine::Features;
use crate::targets::Platform;

pub(super) fn derive(platform: Platform, function: Function, features: &mut Features) {
    let flags = &platform.settings.flags;
    let lax = platform.profile.lax_float_modes;
    let mode = |name| function.attr(name).or(flags.get(name));
    let general = mode("denormal-fp-math");
    let flushes = |mode: Option<&str>| {
        let mut directions = mode.unwrap_or("ieee").split(',');
        if lax {
            directions.any(|it| it != "ieee")
        } else {
            directions.all(|it| it == "preserve-sign")
        }
    };
    features.derive(
        "flush-f32",
        flushes(mode("denormal-fp-math-f32").or(general)),
    );
    features.derive("flush-f16", flushes(general));

    let is_unsafe = || {
        last_to_bring_a_subtarget(function)
            .attr("unsafe-fp-math")
            .map_or(flags.is_on("enable-unsafe-fp-math"), |it| it == "true")
    };
    features.derive(
        "contract",
        flags.get("fp-contract") == Some("fast") || lax && is_unsafe(),
    );
    features.derive("ieee-mode", is_ieee(function));
}

/// LLVM reads `unsafe-fp-math` only from a function that brings a new subtarget, and keeps that
/// answer for the functions that follow.
fn last_to_bring_a_subtarget(function: Function) -> Function {
    let mut seen = FxHashSet::default();
    let mut last = function;
    for earlier in function.module().definitions() {
        if seen.insert(["target-cpu", "target-features"].map(|name| earlier.attr(name))) {
            last = earlier;
        }
        if earlier.id() == function.id() {
            break;
        }
    }
    last
}

/// Whether signalling NaNs are quieted. Graphics shaders do without.
fn is_ieee(function: Function) -> bool {
    let stage = function.calling_convention().strip_prefix("amdgpu_");
    let is_shader =
        stage.is_some_and(|stage| !matches!(stage, "kernel" | "gfx" | "gfx_whole_wave"));
    function
        .attr("amdgpu-ieee")
        .map_or(!is_shader, |it| it == "true")
}
