//! The rules of AArch64.

use super::Setup;
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    derive: |_, _, _, _| {},
    rules: |_, _| Box::new(AArch64),
};

struct AArch64;

impl Rules for AArch64 {}
