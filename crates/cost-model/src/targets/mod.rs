//! Each target's rules. A target is a folder here, and a folder of data in `costlit-cost-tables`.

mod none;

use costlit_ir::Function;
use costlit_subtarget::{Subtarget, Target, Triple};

use crate::lowering::Features;
use crate::rules::Rules;
use crate::{Flag, Settings};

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
    /// The flags of opt that only this target reads.
    pub(crate) flags: &'static [Flag],
    /// Sets the target's derived features for one function.
    pub(crate) derive: fn(Platform, &Subtarget, Function, &mut Features),
    /// Makes the rules. Functions with the same features share them.
    pub(crate) rules: fn(Platform, &Features) -> Box<dyn Rules>,
}

macro_rules! declare {
    ($($target:ident $module:ident)*) => {
        $(mod $module;)*

        pub(crate) fn setup(target: Option<Target>) -> &'static Setup {
            match target {
                None => &none::SETUP,
                $(Some(Target::$target) => &$module::SETUP,)*
            }
        }
    };
}

costlit_subtarget::with_targets!(declare);

/// The flags of opt that the rules of one target or another read.
pub fn target_flags() -> impl Iterator<Item = &'static Flag> {
    Target::all().flat_map(|target| setup(Some(target)).flags)
}
