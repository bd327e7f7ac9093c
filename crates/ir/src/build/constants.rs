//! Constants that are made of others.

use super::{Builder, Result, fail};
use crate::dialect::{ALL_CONSTANT_EXPRESSIONS, CONSTANT_PRODUCTS, CONSTANT_SHIFTS_AND_COMPARES};
use crate::{ConstId, Constant, Opcode, Type, TypeId};

impl Builder {
    /// Whether the dialect has constant expressions with this opcode.
    pub(crate) fn has_expression(&self, opcode: Opcode) -> bool {
        use Opcode::*;
        match opcode {
            GetElementPtr | Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast => {
                true
            }
            Add | Sub | Xor | ExtractElement | InsertElement | ShuffleVector => true,
            Mul => self.has(CONSTANT_PRODUCTS),
            Shl | ICmp | FCmp => self.has(CONSTANT_SHIFTS_AND_COMPARES),
            _ => {
                self.has(ALL_CONSTANT_EXPRESSIONS)
                    && (opcode.is_binary() || opcode.is_cast() || matches!(opcode, FNeg | Select))
            }
        }
    }

    /// Checks that a vector, array or struct of type `ty` can hold `members`.
    pub(crate) fn check_members(
        &self,
        ty: TypeId,
        members: &[ConstId],
        offset: usize,
    ) -> Result<()> {
        let count = match self.module.ty(ty) {
            Type::Vector {
                lanes,
                scalable: false,
                ..
            } => (*lanes).into(),
            Type::Array { length, .. } => *length,
            Type::Struct { fields, .. } => fields.len() as u64,
            _ => return self.require(false, offset, "expected a type with members", ty),
        };
        if members.len() as u64 != count {
            return fail(
                offset,
                format!(
                    "'{}' has {count} members, not {}",
                    self.module.type_name(ty),
                    members.len()
                ),
            );
        }
        for (index, &member) in members.iter().enumerate() {
            let expected = self.module.ty(ty).member(index as u64).unwrap_or(ty);
            self.require_type(self.module.constant(member).ty(), expected, offset)?;
        }
        Ok(())
    }

    pub(crate) fn byte_array(&mut self, bytes: &[u8]) -> ConstId {
        let ty = self.intern_type(Type::Array {
            element: TypeId::I8,
            length: bytes.len() as u64,
        });
        let kind = if bytes.iter().all(|&byte| byte == 0) {
            Constant::Zero
        } else {
            Constant::Bytes(bytes.into())
        };
        self.intern_constant(ty, kind)
    }

    /// A `ptrauth`, without the zeros at its end that LLVM does not print.
    pub(crate) fn pointer_with_signature(&self, mut operands: Vec<ConstId>) -> Constant {
        const REQUIRED: usize = 2;
        while operands[REQUIRED.min(operands.len())..]
            .last()
            .is_some_and(|&last| self.module.constant(last).is_zero())
        {
            operands.pop();
        }
        Constant::PtrAuth(operands.into())
    }
}
