//! The kinds of generated test.

mod analysis;
mod asm;
mod costs;
pub(crate) mod functions;
mod ir;
mod layout;
mod mc;
mod mca;
mod mir;
mod own;

use crate::style::Style;

/// Where several fit a test, the first is its style.
pub(crate) const STYLES: &[&dyn Style] = &[
    &costs::Costs,
    &analysis::Analysis,
    &ir::Ir,
    &asm::Assembly,
    &mir::MachineIr,
    &mc::MachineCode,
    &mca::MachineCodeAnalysis,
    &own::Own,
];
