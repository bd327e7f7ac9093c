//! Making constants from their operands.
//!
//! LLVM has dropped most kinds of constant expression. Where old bitcode has one, each use of it
//! gets instructions of its own, just before the user.

use rustc_hash::FxHashMap;

use super::constants::{Compound, Form};
use super::values::Slot;
use super::{Reader, Result, Typed, damaged, fail};
use crate::build::operation::Operation;
use crate::{ConstId, Constant, InstId, Opcode, TypeId, Value, limits};

/// The making of one operand.
struct Use {
    offset: usize,
    may_emit: bool,
    /// The parts that have become instructions, by their numbers.
    emitted: FxHashMap<u64, Typed>,
}

impl Reader<'_> {
    /// An operand of an instruction that is no plain value yet.
    pub(super) fn made_operand(&mut self, number: u64, offset: usize) -> Result<Typed> {
        let made = self.make(
            number,
            &mut Use {
                offset,
                may_emit: true,
                emitted: Default::default(),
            },
            0,
        )?;
        made.map_or_else(|| damaged(offset, "expected a constant"), Ok)
    }

    /// `None` if it would take instructions.
    pub(super) fn try_constant(&mut self, number: u64, offset: usize) -> Result<Option<Typed>> {
        self.make(
            number,
            &mut Use {
                offset,
                may_emit: false,
                emitted: Default::default(),
            },
            0,
        )
    }

    pub(super) fn constant_numbered(&mut self, number: u64, offset: usize) -> Result<Typed> {
        match self.try_constant(number, offset)? {
            Some(constant) if constant.value.is_constant() => Ok(constant),
            Some(_) => damaged(offset, "expected a constant"),
            None => fail(
                offset,
                "this release of LLVM has dropped a kind of constant expression that the file needs",
            ),
        }
    }

    /// A `blockaddress` prints the name of its block, which may be read after it. This changes
    /// interned constants in place, so it comes when no more are made.
    pub(super) fn name_addressed_blocks(&mut self, offset: usize) -> Result<()> {
        let module = &mut self.builder.module;
        for (id, &(function, number)) in &self.values.block_addresses {
            let blocks = self.values.blocks.get(&function);
            let Some(&block) = blocks.and_then(|blocks| blocks.get(number as usize)) else {
                return damaged(offset, "a 'blockaddress' names no block");
            };
            let block = module.block(block).name().into();
            module.constants[id.index()].kind = Constant::BlockAddress { function, block };
        }
        Ok(())
    }

    fn make(&mut self, number: u64, site: &mut Use, depth: u32) -> Result<Option<Typed>> {
        let Some(Slot::Compound(compound)) = self.values.slots.get(number as usize).cloned() else {
            return self.plain_value(number, site.offset).map(Some);
        };
        if let Some(&emitted) = site.emitted.get(&number) {
            return Ok(Some(emitted));
        }
        if depth >= limits::NESTING {
            let limit = limits::NESTING;
            return fail(
                site.offset,
                format!("a constant holds itself, or is nested more than {limit} deep"),
            );
        }
        self.stream.spend(compound.operands.len())?;
        let mut operands = Vec::with_capacity(compound.operands.len());
        for &operand in &compound.operands {
            let Some(operand) = self.make(operand, site, depth + 1)? else {
                return Ok(None);
            };
            operands.push(operand);
        }
        let made = match self.as_constant(&compound, &operands, site.offset)? {
            Some(id) => self.builder.operand_of(id),
            None if site.may_emit => self.as_instructions(&compound, &operands, site.offset)?,
            None => return Ok(None),
        };
        self.builder
            .require_type(made.ty, compound.ty, site.offset)?;
        if made.value.is_constant() {
            self.values.slots[number as usize] = Slot::Value(made);
        } else {
            site.emitted.insert(number, made);
        }
        Ok(Some(made))
    }

    fn as_constant(
        &mut self,
        compound: &Compound,
        operands: &[Typed],
        offset: usize,
    ) -> Result<Option<ConstId>> {
        let members = operands
            .iter()
            .map(|&operand| self.builder.constant_of(operand));
        let (ty, Some(members)) = (compound.ty, members.collect::<Option<Vec<_>>>()) else {
            return Ok(None);
        };
        let is_pointer = self.builder.module.ty(ty).is_pointer();
        let kind = match (compound.form, operands.first().map(|first| first.value)) {
            (Form::Aggregate, _) => {
                self.builder.check_members(ty, &members, offset)?;
                return Ok(Some(self.builder.aggregate(ty, members)));
            }
            (Form::Expression(operation), _) if self.builder.has_expression(operation.opcode) => {
                return self
                    .builder
                    .constant_operation(operation, members, offset)
                    .map(Some);
            }
            (Form::Expression(_), _) => return Ok(None),
            (Form::PtrAuth, _) if is_pointer => self.builder.pointer_with_signature(members),
            (Form::NoCfi, Some(Value::Global(id))) if is_pointer => Constant::NoCfi(id),
            (Form::DsoLocalEquivalent, Some(Value::Global(id))) if is_pointer => {
                Constant::DsoLocalEquivalent(id)
            }
            (Form::BlockAddress(number), Some(Value::Global(function))) if is_pointer => {
                let block = number.to_string().into();
                let id = self
                    .builder
                    .intern_constant(ty, Constant::BlockAddress { function, block });
                self.values.block_addresses.insert(id, (function, number));
                return Ok(Some(id));
            }
            _ => return damaged(offset, "expected the address of a global"),
        };
        Ok(Some(self.builder.intern_constant(ty, kind)))
    }

    fn as_instructions(
        &mut self,
        compound: &Compound,
        operands: &[Typed],
        offset: usize,
    ) -> Result<Typed> {
        match compound.form {
            Form::Expression(operation) => {
                let id = self.builder.emit_operation(operation, operands, offset)?;
                Ok(self.named_result(id, "constexpr"))
            }
            Form::Aggregate => self.insert_each(compound.ty, operands, offset),
            _ => damaged(offset, "expected a constant"),
        }
    }

    fn insert_each(&mut self, ty: TypeId, members: &[Typed], offset: usize) -> Result<Typed> {
        let poison = self.builder.intern_constant(ty, Constant::Poison);
        let mut whole = self.builder.operand_of(poison);
        for (index, &member) in (0..).zip(members) {
            let id = if self.builder.module.ty(ty).is_vector() {
                let operands = [whole, member, self.builder.int_operand(32, index.into())];
                self.builder.emit_operation(
                    Operation::new(Opcode::InsertElement),
                    &operands,
                    offset,
                )?
            } else {
                self.builder
                    .emit_member_access(whole, Some(member), &[index], offset)?
            };
            whole = self.named_result(id, "constexpr.ins");
        }
        Ok(whole)
    }

    fn named_result(&mut self, id: InstId, stem: &'static str) -> Typed {
        self.builder.module.instructions[id.index()].name = self.fresh_name(stem);
        self.builder.result_of(id)
    }
}
