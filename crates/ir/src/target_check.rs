//! What `opt` refuses only once it knows the target.

use crate::dialect::TARGET_RULES;
use crate::error::line_starts;
use crate::{DataLayout, Inst, Module, Opcode, ParseError, Type};

const AMDGPU_STACK: u32 = 5;

pub(crate) fn check(
    module: &Module,
    source: &[u8],
    triple: &str,
    layout: &DataLayout,
) -> Result<(), ParseError> {
    let is_amdgpu = triple.starts_with("amdgcn") || triple.starts_with("r600");
    let masks_pointers = || (module.functions.iter()).any(|it| it.intrinsic == Some("ptrmask"));
    if !module.dialect.has(TARGET_RULES) || !(is_amdgpu || masks_pointers()) {
        return Ok(());
    }
    let fault = |inst: Inst<'_>| match inst.opcode() {
        Opcode::Alloca if is_amdgpu && module.address_space(inst.ty()) != Some(AMDGPU_STACK) => {
            Some(format!(
                "an alloca on AMDGPU must be in addrspace({AMDGPU_STACK})"
            ))
        }
        Opcode::Call if inst.intrinsic() == Some("ptrmask") => {
            let bits = layout.index_bits(module.address_space(inst.ty()).unwrap_or(0));
            let mask = module.ty(module.scalar_type(inst.operand_type(1)));
            (*mask != Type::Int(bits)).then(|| {
                format!("on this target, the mask of 'llvm.ptrmask' must have {bits} bits")
            })
        }
        _ => None,
    };
    let mut instructions = module
        .definitions()
        .flat_map(|function| function.instructions());
    let Some((inst, message)) = instructions.find_map(|inst| Some((inst, fault(inst)?))) else {
        return Ok(());
    };
    if module.is_bitcode {
        let function = inst.function().global().printed_name();
        return Err(ParseError::of_file(format!("{message} (in '@{function}')")));
    }
    let start = line_starts(source).take(inst.line() as usize - 1).last();
    Err(ParseError::at(source, start.unwrap_or(0), message))
}
