//! Statements, and the instructions that compute.

use super::lexer::Kind;
use super::{Parser, Result, Typed, fail};
use crate::build::instruction::Outcome;
use crate::model::ids::Span;
use crate::model::instruction::Detail;
use crate::{Flags, InstId, Opcode, Predicate, TypeId, Value};

impl Parser<'_> {
    /// One line of a block.
    pub(super) fn statement(&mut self) -> Result<()> {
        self.builder.line = self.lexer.line;
        let name = self.eat_kind(Kind::Local);
        if name.is_some() {
            self.expect(b'=')?;
        }
        let outcome = self.instruction()?;
        match (outcome.result, name) {
            (Some(result), _) => {
                let printed = self.define_local(name, result)?;
                if let Some(id) = outcome.named {
                    self.builder.module.instructions[id.index()].name = printed;
                }
            }
            (None, Some(name)) => {
                return fail(name.start, "this instruction has no result to name");
            }
            (None, None) => {}
        }
        self.instruction_attachments(outcome.attachments)
    }

    fn instruction(&mut self) -> Result<Outcome> {
        use Opcode::*;
        let offset = self.offset();
        let tail = self.tail_marker()?;
        let opcode = self.expect_keyword(Opcode::from_name, "an instruction")?;
        let flags = self.flags(opcode)? | tail;
        let id = match opcode {
            Call | Invoke | CallBr => return self.call(opcode, flags, offset),
            Ret => self.ret()?,
            Br => self.branch()?,
            Switch => self.switch()?,
            IndirectBr => self.indirect_branch()?,
            Unreachable => self
                .builder
                .emit(opcode, flags, TypeId::VOID, &[], Detail::None),
            Resume | CleanupRet | CatchRet | CatchSwitch | CleanupPad | CatchPad | LandingPad => {
                self.exception_handling(opcode)?
            }
            Alloca => self.alloca()?,
            Load | Store | Fence | CmpXchg | AtomicRmw => self.memory_access(opcode)?,
            GetElementPtr => self.gep(flags)?,
            ICmp | FCmp => self.compare(opcode, flags)?,
            Phi => self.phi(flags)?,
            Select | ExtractElement | InsertElement => self.typed_operands(opcode, flags)?,
            ShuffleVector => self.shuffle()?,
            ExtractValue | InsertValue => self.member_access(opcode)?,
            FNeg | Freeze | VaArg => self.unary(opcode, flags)?,
            _ if opcode.is_cast() => self.cast(opcode, flags)?,
            _ => self.binary(opcode, flags)?,
        };
        if matches!(opcode, Phi | Select) {
            self.builder
                .check_fast_math(flags, self.builder.module.inst(id).ty(), offset)?;
        }
        Ok(self.builder.plain_outcome(id))
    }

    fn tail_marker(&mut self) -> Result<Flags> {
        let marker = match self.word() {
            b"tail" => Flags::TAIL,
            b"musttail" => Flags::MUSTTAIL,
            b"notail" => Flags::NOTAIL,
            _ => return Ok(Flags::empty()),
        };
        self.advance();
        if self.word() == b"call" {
            Ok(marker)
        } else {
            self.expected("'call'")
        }
    }

    /// A comma, and a value with its type.
    pub(super) fn next_operand(&mut self) -> Result<Typed> {
        self.expect(b',')?;
        self.typed_value()
    }

    /// `type a, b`
    fn operand_pair(&mut self) -> Result<(TypeId, [Value; 2])> {
        let first = self.typed_value()?;
        self.expect(b',')?;
        Ok((first.ty, [first.value, self.value(first.ty)?]))
    }

    fn binary(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let (ty, operands) = self.operand_pair()?;
        self.builder.check_arithmetic(opcode, ty, offset)?;
        Ok(self
            .builder
            .emit(opcode, flags, ty, &operands, Detail::None))
    }

    fn unary(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let Typed { mut ty, value } = self.typed_value()?;
        match opcode {
            Opcode::FNeg => self.builder.check_arithmetic(opcode, ty, offset)?,
            Opcode::VaArg => ty = self.expect(b',').and_then(|()| self.value_type())?,
            _ => {}
        }
        self.builder.refuse_label(ty, offset)?;
        Ok(self.builder.emit(opcode, flags, ty, &[value], Detail::None))
    }

    fn cast(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let operand = self.typed_value()?;
        self.expect_word("to")?;
        let ty = self.value_type()?;
        self.builder.check_cast(opcode, operand.ty, ty, offset)?;
        Ok(self
            .builder
            .emit(opcode, flags, ty, &[operand.value], Detail::None))
    }

    pub(super) fn predicate(&mut self, opcode: Opcode) -> Result<Predicate> {
        let float = opcode == Opcode::FCmp;
        self.expect_keyword(
            |word| Predicate::from_keyword(word, float),
            if float {
                "a predicate, such as 'oeq'"
            } else {
                "a predicate, such as 'eq'"
            },
        )
    }

    fn compare(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let predicate = self.predicate(opcode)?;
        let offset = self.offset();
        let (ty, operands) = self.operand_pair()?;
        let ty = self.builder.compare_type(predicate, ty, offset)?;
        Ok(self
            .builder
            .emit(opcode, flags, ty, &operands, Detail::Compare(predicate)))
    }

    fn typed_operands(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let count = if opcode == Opcode::ExtractElement {
            2
        } else {
            3
        };
        let mut operands = [self.typed_value()?; 3];
        for operand in &mut operands[1..count] {
            *operand = self.next_operand()?;
        }
        let ty = self.builder.result_type(
            opcode,
            &operands.map(|operand| operand.ty)[..count],
            offset,
        )?;
        self.builder.refuse_label(ty, offset)?;
        Ok(self.builder.emit(
            opcode,
            flags,
            ty,
            &operands.map(|operand| operand.value)[..count],
            Detail::None,
        ))
    }

    fn shuffle(&mut self) -> Result<InstId> {
        let offset = self.offset();
        let (first, second) = (self.typed_value()?, self.next_operand()?);
        self.expect(b',')?;
        let mask_offset = self.offset();
        let mask_type = self.value_type()?;
        let types = [first.ty, second.ty, mask_type];
        let lanes = match self.plain_mask(mask_type, first.ty) {
            Some(lanes) => {
                self.builder
                    .result_type(Opcode::ShuffleVector, &types, offset)?;
                lanes
            }
            None => {
                let mask = self.constant(mask_type)?;
                self.builder
                    .result_type(Opcode::ShuffleVector, &types, offset)?;
                self.builder.mask_lanes(mask, first.ty, mask_offset)?
            }
        };
        Ok(self.builder.emit_shuffle(first, second.value, &lanes))
    }

    /// Reads a well-formed mask in the usual spelling, without making a constant for each lane.
    fn plain_mask(&mut self, mask_type: TypeId, source: TypeId) -> Option<Vec<i32>> {
        let (Some((count, false)), Some((width, false))) =
            (self.builder.shape(mask_type), self.builder.shape(source))
        else {
            return None;
        };
        let mut lexer = self.at(b'<').then(|| self.lexer.clone())?;
        let lanes = lexer.plain_mask()?;
        let fits = self.builder.module.scalar_type(mask_type) == TypeId::I32
            && lanes.len() == count as usize
            && lanes.iter().all(|&lane| lane < 2 * width as i32);
        fits.then(|| {
            self.lexer = lexer;
            self.advance();
            lanes
        })
    }

    fn member_access(&mut self, opcode: Opcode) -> Result<InstId> {
        let offset = self.offset();
        let aggregate = self.typed_value()?;
        let inserted = if opcode == Opcode::InsertValue {
            Some(self.next_operand()?)
        } else {
            None
        };
        let mut indices = smallvec::SmallVec::<[u32; 4]>::new();
        let mut member = aggregate.ty;
        while self.eat_operand_comma() || indices.is_empty() {
            let (offset, index) = (self.offset(), self.unsigned()?);
            member = self.builder.member_at(member, index, offset)?;
            indices.push(index);
        }
        self.builder
            .emit_member_access(aggregate, inserted, &indices, offset)
    }

    fn phi(&mut self, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let ty = self.value_type()?;
        self.builder.refuse_label(ty, offset)?;
        let mut values = smallvec::SmallVec::<[Value; 8]>::new();
        let start = self.builder.module.incoming_blocks.len();
        while if values.is_empty() {
            self.at(b'[')
        } else {
            self.eat_operand_comma()
        } {
            self.expect(b'[')?;
            values.push(self.value(ty)?);
            self.expect(b',')?;
            let Value::Block(block) = self.value(TypeId::LABEL)? else {
                return fail(offset, "expected a block");
            };
            self.builder.module.incoming_blocks.push(block);
            self.expect(b']')?;
        }
        let detail = Detail::Phi(Span::new(start, self.builder.module.incoming_blocks.len()));
        // LLVM loses the fast-math flags of a phi that has attachments.
        let has_attachments = self.token.kind == Kind::MetadataName;
        let flags = if has_attachments {
            Flags::empty()
        } else {
            flags
        };
        Ok(self.builder.emit(Opcode::Phi, flags, ty, &values, detail))
    }
}
