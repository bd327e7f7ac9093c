//! Instructions to text.

use crate::{DataLayout, InstId, Module, TypeId};

/// Prints instructions as LLVM's cost printer does. It numbers metadata and attribute groups for
/// one function at a time, so print a function's instructions together.
pub struct Printer<'m> {
    module: &'m Module,
    layout: &'m DataLayout,
}

impl<'m> Printer<'m> {
    pub fn new(module: &'m Module, layout: &'m DataLayout) -> Self {
        Printer { module, layout }
    }

    /// Appends what follows `for instruction: ` in a report: two spaces, the instruction, and no newline.
    pub fn instruction(&mut self, id: InstId, out: &mut Vec<u8>) {
        out.extend_from_slice(self.module.inst(id).opcode().name().as_bytes());
    }
}

pub(crate) fn type_name(module: &Module, ty: TypeId) -> String {
    format!("{:?}", module.ty(ty))
}
