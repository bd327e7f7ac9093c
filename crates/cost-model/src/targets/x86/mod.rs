//! The rules of X86.

use super::Setup;
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    derive: |_, _, _, _| {},
    rules: |_, _| Box::new(X86),
};

struct X86;

impl Rules for X86 {}
