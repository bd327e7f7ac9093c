//! Each target's rules. A target is a folder here, and a folder of data in `costlit-cost-tables`.

mod aarch64;
mod amdgpu;
mod arm;
mod none;
mod x86;

use costlit_ir::Function;
use costlit_subtarget::{Subtarget, Target, Triple};

use crate::Settings;
use crate::lowering::Features;
use crate::rules::Rules;

/// What a function inherits from its module.
#[derive(Clone, Copy)]
pub(crate) struct Platform<'a> {
    pub(crate) triple: &'a Triple,
    pub(crate) settings: &'a Settings,
    /// The function whose `unsafe-fp-math` holds.
    pub(crate) options_from: Function<'a>,
}

/// How to set a target up.
pub(crate) struct Setup {
    /// Sets the target's derived features for one function.
    pub(crate) derive: fn(Platform, &Subtarget, Function, &mut Features),
    /// Makes the rules. Functions with the same features share them.
    pub(crate) rules: fn(Platform, &Features) -> Box<dyn Rules>,
}

pub(crate) fn setup(target: Option<Target>) -> &'static Setup {
    match target {
        None => &none::SETUP,
        Some(Target::X86) => &x86::SETUP,
        Some(Target::AArch64) => &aarch64::SETUP,
        Some(Target::Arm) => &arm::SETUP,
        Some(Target::AmdGpu) => &amdgpu::SETUP,
    }
}
