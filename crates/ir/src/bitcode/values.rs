//! The numbered values of the module and of one function, and operands that name them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::call::Assembly;
use super::constants::Compound;
use super::{Reader, Record, Result, Typed, damaged, fail};
use crate::upgrade::Intrinsic;
use crate::{BlockId, ConstId, GlobalId, TypeId, Value};

#[derive(Default)]
pub(super) struct Values<'s> {
    pub(super) slots: Vec<Slot<'s>>,
    /// What each `llvm.*` function means, by its number and the type that a call gives it.
    pub(super) callees: FxHashMap<(u64, TypeId), Option<Intrinsic>>,
    /// Whether any constant expression must become instructions.
    pub(super) has_old_expressions: bool,
    /// Each `blockaddress`, with the number of its block.
    pub(super) block_addresses: FxHashMap<ConstId, (GlobalId, u64)>,
    /// The blocks of each function, by their numbers in the file.
    pub(super) blocks: FxHashMap<GlobalId, Vec<BlockId>>,
}

#[derive(Clone)]
pub(super) enum Slot<'s> {
    Value(Typed),
    /// A constant whose operands may come later, and so is made when it is first used.
    Compound(Rc<Compound>),
    /// A function named `llvm.*`. It is a global of that name only if it is no known intrinsic.
    Intrinsic {
        name: &'s [u8],
        function_type: TypeId,
        global: Option<GlobalId>,
    },
    Assembly(Rc<Assembly>),
}

impl Reader<'_> {
    /// An operand counts back from the next value, and wraps around for a later one.
    #[inline]
    pub(super) fn operand_number(&self, record: &mut Record<'_>) -> Result<u64> {
        Ok((self.values.slots.len() as u32)
            .wrapping_sub(record.next()? as u32)
            .into())
    }

    /// An operand that is followed by its type if it is defined later.
    #[inline]
    pub(super) fn operand(&mut self, record: &mut Record<'_>) -> Result<Typed> {
        let number = self.operand_number(record)?;
        self.operand_numbered(number, record)
    }

    #[inline]
    pub(super) fn operand_numbered(
        &mut self,
        number: u64,
        record: &mut Record<'_>,
    ) -> Result<Typed> {
        match self.values.slots.get(number as usize) {
            Some(&Slot::Value(known)) => Ok(known),
            Some(_) => self.made_operand(number, record.offset),
            None => {
                let ty = self.value_type(record)?;
                self.value_numbered(number, ty, record.offset)
            }
        }
    }

    /// An operand whose type follows from the instruction.
    #[inline]
    pub(super) fn operand_of_type(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<Typed> {
        let value = match ty {
            TypeId::LABEL => self.label(record)?,
            TypeId::METADATA => {
                let number = self.operand_number(record)?;
                Value::Metadata(self.defined_metadata(number, record.offset)?)
            }
            _ => {
                let number = self.operand_number(record)?;
                return self.value_numbered(number, ty, record.offset);
            }
        };
        Ok(Typed { ty, value })
    }

    pub(super) fn value_numbered(
        &mut self,
        number: u64,
        ty: TypeId,
        offset: usize,
    ) -> Result<Typed> {
        let found = match self.values.slots.get(number as usize) {
            Some(&Slot::Value(known)) => known,
            Some(_) => self.made_operand(number, offset)?,
            None if !self.body.is_open => {
                return damaged(offset, format_args!("there is no value {number}"));
            }
            None => *(self.body.forward.entry(number)).or_insert_with(|| Typed {
                ty,
                value: self.builder.forward_reference(ty),
            }),
        };
        self.builder
            .require_type(found.ty, ty, offset)
            .map(|()| found)
    }

    /// Gives the next number to an argument or a result.
    #[inline]
    pub(super) fn define_value(&mut self, value: Typed, offset: usize) -> Result<()> {
        if let Some(used) = self.body.forward.remove(&(self.values.slots.len() as u64)) {
            self.builder.require_type(value.ty, used.ty, offset)?;
            self.builder.define_forward(used.value, value.value);
        }
        self.values.slots.push(Slot::Value(value));
        Ok(())
    }

    /// A slot that holds no compound constant, as anything but a callee.
    pub(super) fn plain_value(&mut self, number: u64, offset: usize) -> Result<Typed> {
        let id = match self.values.slots.get(number as usize) {
            Some(&Slot::Value(known)) => return Ok(known),
            Some(&Slot::Intrinsic {
                global: Some(id), ..
            }) => id,
            Some(&Slot::Intrinsic {
                name,
                function_type,
                ..
            }) => match self.intrinsic(number, name, function_type, offset)? {
                Some(Intrinsic::Current(id, _)) => id,
                _ => {
                    return fail(
                        offset,
                        format!("'{}' can only be called", name.escape_ascii()),
                    );
                }
            },
            _ => return damaged(offset, format_args!("there is no value {number}")),
        };
        Ok(Typed {
            ty: self.builder.module.global(id).ty,
            value: Value::Global(id),
        })
    }

    pub(super) fn intrinsic(
        &mut self,
        number: u64,
        name: &[u8],
        function_type: TypeId,
        offset: usize,
    ) -> Result<Option<Intrinsic>> {
        if let Some(&known) = self.values.callees.get(&(number, function_type)) {
            return Ok(known);
        }
        self.stream.spend(name.len())?;
        let intrinsic = self.builder.called_intrinsic(name, function_type, offset)?;
        self.values
            .callees
            .insert((number, function_type), intrinsic);
        Ok(intrinsic)
    }
}
