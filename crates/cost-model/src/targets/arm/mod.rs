//! The rules of Arm.

use super::Setup;
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    derive: |_, _, _, _| {},
    rules: |_, _| Box::new(Arm),
};

struct Arm;

impl Rules for Arm {}
