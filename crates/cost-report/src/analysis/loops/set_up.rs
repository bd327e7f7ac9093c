//! Tells the code that comes with vectorizing or unrolling a loop from the program's own.
//!
//! Around a loop, that is the vectors that feed and reduce it, the integers and branches that
//! choose among its versions, and the copies of its body that finish the last few elements.

use costlit_ir::{Inst, Opcode, Value};

use super::body::access;
use super::families::Families;
use super::linear::Sums;
use super::nest::Nest;
use super::trip::Trip;
use crate::report::{Lanes, Role};

/// Says of each instruction whether it may be set-up code.
pub(super) fn mark(nest: &Nest, sums: &Sums, trips: &[Trip], families: &Families) -> Vec<bool> {
    let is_copy = copies(nest, sums, trips, families);
    let is_scalar_work =
        |inst: &Inst| !is_copy[nest.position(inst.id())] && Lanes::of(*inst).is_none();
    let mut is_set_up = vec![true; is_copy.len()];
    let instructions = nest.function.instructions();
    let mut pending: Vec<_> = instructions
        .filter(|&inst| is_never_bookkeeping(inst))
        .collect();
    while let Some(inst) = pending.pop() {
        let position = nest.position(inst.id());
        if !is_set_up[position] || !is_scalar_work(&inst) {
            continue;
        }
        is_set_up[position] = false;
        let level = nest.innermost(inst.block().id());
        let address = inst.pointer_operand();
        let data = inst
            .operands()
            .iter()
            .filter(|&&operand| Some(operand) != address);
        let sources = data.filter_map(|&operand| nest.module.as_inst(operand));
        pending.extend(sources.filter(|source| nest.innermost(source.block().id()) == level));
    }
    for (index, block) in nest.blocks.iter().enumerate() {
        if nest.forest.innermost[index].is_some_and(|around| nest.is_innermost(around)) {
            let positions = block.instructions().map(|inst| nest.position(inst.id()));
            positions.for_each(|position| is_set_up[position] = false);
        }
    }
    is_set_up
}

/// Counting trips and comparing addresses takes none of these.
fn is_never_bookkeeping(inst: Inst) -> bool {
    use Opcode::*;
    let module = inst.module();
    match inst.opcode() {
        Load | Store | AtomicRmw | CmpXchg | Fence | Invoke | Ret | FCmp | SDiv | SRem => true,
        UDiv | URem => {
            let divisor = module.as_inst(inst.operand(1));
            let factors = divisor.iter().flat_map(|divisor| divisor.operands());
            let mut sources = factors
                .filter_map(|&value| module.as_inst(value))
                .chain(divisor);
            let is_scalable_step = sources.any(|source| source.intrinsic() == Some("vscale"));
            !inst.operand(1).is_constant() && !is_scalable_step
        }
        Call if inst.intrinsic().is_none_or(|name| name.starts_with("mem")) => true,
        _ => module.ty(inst.ty()).is_float(),
    }
}

/// The accesses that follow a widened loop to its arrays, and what is computed from them.
fn copies(nest: &Nest, sums: &Sums, trips: &[Trip], families: &Families) -> Vec<bool> {
    let mut is_copy = vec![false; nest.function.instructions().len()];
    for &block in &nest.order {
        let widened = families.follows[block].filter(|&last| {
            let shape = &families.shapes[last];
            shape.role != Role::Remainder && shape.step > Some(Lanes::ONE)
        });
        let Some(trip) = widened.map(|last| &trips[last]) else {
            continue;
        };
        for inst in nest.blocks[block].instructions() {
            let array = access(inst).and_then(|(address, _)| sums.array(address));
            let uses_copy = inst
                .operands()
                .iter()
                .any(|&operand| matches!(operand, Value::Inst(id) if is_copy[nest.position(id)]));
            is_copy[nest.position(inst.id())] = uses_copy && inst.opcode() != Opcode::Phi
                || array.is_some_and(|array| trip.touches(nest, array));
        }
    }
    is_copy
}
