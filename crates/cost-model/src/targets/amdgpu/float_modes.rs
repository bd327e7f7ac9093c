//! How a function treats denormals, NaNs and contraction.

use costlit_ir::Function;
use costlit_release::{Behaviour, Release};

use crate::lowering::Features;
use crate::targets::Platform;

/// Any denormal mode but `ieee` counts as flushing.
const LAX_FLOAT_MODES: Behaviour = Behaviour::until(Release::Llvm14);
/// `unsafe-fp-math` allows contraction, and whatever the `afn` flag does.
const HEEDS_UNSAFE_MATH: Behaviour = Behaviour::until(Release::Llvm21);

pub(super) fn derive(platform: Platform, function: Function, features: &mut Features) {
    let flags = &platform.settings.flags;
    let lax = platform.settings.release.has(LAX_FLOAT_MODES);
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

    let is_unsafe = platform.settings.release.has(HEEDS_UNSAFE_MATH)
        && (platform.options_from)
            .attr("unsafe-fp-math")
            .map_or(flags.is_on("enable-unsafe-fp-math"), |it| it == "true");
    features.derive("unsafe-math", is_unsafe);
    features.derive(
        "contract",
        flags.get("fp-contract") == Some("fast") || is_unsafe,
    );
    features.derive("ieee-mode", is_ieee(function));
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
