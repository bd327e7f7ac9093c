//! The rules of AmdGpu.

use super::Setup;
use crate::rules::Rules;

pub(super) const SETUP: Setup = Setup {
    derive: |_, _, _, _| {},
    rules: |_, _| Box::new(AmdGpu),
};

struct AmdGpu;

impl Rules for AmdGpu {}
