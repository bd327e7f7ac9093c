//! Statements, and the instructions that compute.

use super::lexer::Kind;
use super::{Parser, Result, Typed, fail};
use crate::model::ids::{LocalName, Span};
use crate::model::instruction::{Detail, InstData};
use crate::{BlockId, ConstId, Flags, InstId, Opcode, Predicate, Type, TypeId, Value};

/// What a statement turned into, which an upgrade makes something other than one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    /// What the statement's name stands for.
    pub(super) result: Option<Typed>,
    /// What is printed with that name.
    pub(super) named: Option<InstId>,
    pub(super) attachments: Attach,
}

/// Where a statement's metadata goes.
#[derive(Clone, Copy, Default)]
pub(super) enum Attach {
    #[default]
    Nowhere,
    To(InstId),
    /// Only its debug location, to each instruction from this one on.
    LocationFrom(InstId),
    ToDebugRecord,
}

impl Parser<'_> {
    /// One line of a block, in a function that returns `returns`.
    pub(super) fn statement(&mut self, returns: TypeId) -> Result<()> {
        self.locals.line = self.lexer.line;
        let name = self.eat_kind(Kind::Local);
        if name.is_some() {
            self.expect(b'=')?;
        }
        let outcome = self.instruction(returns)?;
        match (outcome.result, name) {
            (Some(result), _) => {
                let printed = self.define_local(name, result)?;
                if let Some(id) = outcome.named {
                    self.module.instructions[id.index()].name = printed;
                }
            }
            (None, Some(name)) => {
                return fail(name.start, "this instruction has no result to name");
            }
            (None, None) => {}
        }
        self.instruction_attachments(outcome.attachments)
    }

    fn instruction(&mut self, returns: TypeId) -> Result<Outcome> {
        use Opcode::*;
        let offset = self.offset();
        let tail = self.tail_marker()?;
        let opcode = self.expect_keyword(Opcode::from_name, "an instruction")?;
        let flags = self.flags(opcode) | tail;
        let id = match opcode {
            Call | Invoke | CallBr => return self.call(opcode, flags, offset),
            Ret => self.ret(returns)?,
            Br => self.branch()?,
            Switch => self.switch()?,
            IndirectBr => self.indirect_branch()?,
            Unreachable => self.emit(opcode, flags, TypeId::VOID, &[], Detail::None),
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
            self.check_fast_math(flags, self.module.inst(id).ty(), offset)?;
        }
        Ok(self.plain_outcome(id))
    }

    pub(super) fn plain_outcome(&self, id: InstId) -> Outcome {
        let result = Some(self.result_of(id)).filter(|result| result.ty != TypeId::VOID);
        Outcome {
            result,
            named: Some(id),
            attachments: Attach::To(id),
        }
    }

    pub(super) fn result_of(&self, id: InstId) -> Typed {
        Typed {
            ty: self.module.inst(id).ty(),
            value: Value::Inst(id),
        }
    }

    /// Adds an instruction to the current block.
    #[inline]
    pub(super) fn emit(
        &mut self,
        opcode: Opcode,
        flags: Flags,
        ty: TypeId,
        operands: &[Value],
        detail: Detail,
    ) -> InstId {
        let module = &mut self.module;
        let start = module.operands.len();
        module.operands.extend_from_slice(operands);
        module.instructions.push(InstData {
            opcode,
            flags,
            ty,
            name: if ty == TypeId::VOID {
                LocalName::None
            } else {
                LocalName::Number(0)
            },
            block: BlockId(module.blocks.len() as u32 - 1),
            line: self.locals.line,
            operands: Span::new(start, module.operands.len()),
            attachments: Span::default(),
            detail,
        });
        InstId(module.instructions.len() as u32 - 1)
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

    pub(super) fn check_fast_math(&self, flags: Flags, ty: TypeId, offset: usize) -> Result<()> {
        if !flags.intersects(Flags::FAST) {
            return Ok(());
        }
        let mut inner = ty;
        if let Type::Struct { fields, .. } = self.module.ty(ty) {
            inner = fields.first().copied().unwrap_or(ty);
        }
        while let Type::Array { element, .. } = self.module.ty(inner) {
            inner = *element;
        }
        self.require(
            self.scalar(inner).is_float(),
            offset,
            "fast-math flags need a float result",
            ty,
        )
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
        self.check_arithmetic(opcode, ty, offset)?;
        Ok(self.emit(opcode, flags, ty, &operands, Detail::None))
    }

    fn unary(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let Typed { mut ty, value } = self.typed_value()?;
        match opcode {
            Opcode::FNeg => self.check_arithmetic(opcode, ty, offset)?,
            Opcode::VaArg => ty = self.expect(b',').and_then(|()| self.value_type())?,
            _ => {}
        }
        self.refuse_label(ty, offset)?;
        Ok(self.emit(opcode, flags, ty, &[value], Detail::None))
    }

    fn cast(&mut self, opcode: Opcode, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let operand = self.typed_value()?;
        self.expect_word("to")?;
        let ty = self.value_type()?;
        self.check_cast(opcode, operand.ty, ty, offset)?;
        Ok(self.emit(opcode, flags, ty, &[operand.value], Detail::None))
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
        let ty = self.compare_type(predicate, ty, offset)?;
        Ok(self.emit(opcode, flags, ty, &operands, Detail::Compare(predicate)))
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
        let ty = self.result_type(opcode, &operands.map(|operand| operand.ty)[..count], offset)?;
        self.refuse_label(ty, offset)?;
        Ok(self.emit(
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
                self.result_type(Opcode::ShuffleVector, &types, offset)?;
                lanes
            }
            None => {
                let mask = self.constant(mask_type)?;
                self.result_type(Opcode::ShuffleVector, &types, offset)?;
                self.mask_lanes(mask, first.ty, mask_offset)?
            }
        };
        Ok(self.emit_shuffle(first, second.value, &lanes))
    }

    /// Reads a well-formed mask in the usual spelling, without making a constant for each lane.
    fn plain_mask(&mut self, mask_type: TypeId, source: TypeId) -> Option<Vec<i32>> {
        let (Some((count, false)), Some((width, false))) =
            (self.shape(mask_type), self.shape(source))
        else {
            return None;
        };
        let mut lexer = self.at(b'<').then(|| self.lexer.clone())?;
        let lanes = lexer.plain_mask()?;
        let fits = self.module.scalar_type(mask_type) == TypeId::I32
            && lanes.len() == count as usize
            && lanes.iter().all(|&lane| lane < 2 * width as i32);
        fits.then(|| {
            self.lexer = lexer;
            self.advance();
            lanes
        })
    }

    pub(super) fn emit_shuffle(&mut self, first: Typed, second: Value, mask: &[i32]) -> InstId {
        let shape = self
            .shape(first.ty)
            .map(|(_, scalable)| (mask.len() as u32, scalable));
        let ty = self.shaped_type(self.module.scalar_type(first.ty), shape);
        let start = self.module.masks.len();
        self.module.masks.extend_from_slice(mask);
        let detail = Detail::Mask(Span::new(start, self.module.masks.len()));
        self.emit(
            Opcode::ShuffleVector,
            Flags::empty(),
            ty,
            &[first.value, second],
            detail,
        )
    }

    /// The mask of a shuffle of two vectors of type `source`, with -1 for an undefined lane.
    pub(super) fn mask_lanes(
        &mut self,
        mask: ConstId,
        source: TypeId,
        offset: usize,
    ) -> Result<Vec<i32>> {
        let (width, scalable) = self.shape(source).unwrap_or_default();
        let (count, _) = self
            .shape(self.module.constant(mask).ty())
            .unwrap_or_default();
        let limit = if scalable { 1 } else { 2 * u64::from(width) };
        self.spend_lanes(count)?;
        let lane = |index| match self.module.constant(mask).lane(index)? {
            lane if lane.is_undef_or_poison() => Some(-1),
            lane => lane
                .as_int()?
                .as_u64()
                .filter(|&lane| lane < limit)
                .map(|lane| lane as i32),
        };
        let lanes: Option<Vec<i32>> = (0..count).map(lane).collect();
        lanes.map_or_else(
            || {
                fail(
                    offset,
                    format!("each lane of this mask must be poison or a number below {limit}"),
                )
            },
            Ok,
        )
    }

    fn member_access(&mut self, opcode: Opcode) -> Result<InstId> {
        let offset = self.offset();
        let aggregate = self.typed_value()?;
        let inserted = if opcode == Opcode::InsertValue {
            Some(self.next_operand()?)
        } else {
            None
        };
        let (start, mut member) = (self.module.indices.len(), aggregate.ty);
        while self.eat_operand_comma() || self.module.indices.len() == start {
            let (offset, index) = (self.offset(), self.unsigned()?);
            member = self.member_at(member, index, offset)?;
            self.module.indices.push(index);
        }
        let detail = Detail::Indices(Span::new(start, self.module.indices.len()));
        let Some(inserted) = inserted else {
            return Ok(self.emit(opcode, Flags::empty(), member, &[aggregate.value], detail));
        };
        self.require_type(inserted.ty, member, offset)?;
        Ok(self.emit(
            opcode,
            Flags::empty(),
            aggregate.ty,
            &[aggregate.value, inserted.value],
            detail,
        ))
    }

    /// An instruction's result cannot be a block.
    pub(super) fn refuse_label(&self, ty: TypeId, offset: usize) -> Result<()> {
        self.require(
            ty != TypeId::LABEL,
            offset,
            "expected the type of a value",
            ty,
        )
    }

    fn phi(&mut self, flags: Flags) -> Result<InstId> {
        let offset = self.offset();
        let ty = self.value_type()?;
        self.refuse_label(ty, offset)?;
        let mut values = smallvec::SmallVec::<[Value; 8]>::new();
        let start = self.module.incoming_blocks.len();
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
            self.module.incoming_blocks.push(block);
            self.expect(b']')?;
        }
        let detail = Detail::Phi(Span::new(start, self.module.incoming_blocks.len()));
        // LLVM loses the fast-math flags of a phi that has attachments.
        let has_attachments = self.token.kind == Kind::MetadataName;
        let flags = if has_attachments {
            Flags::empty()
        } else {
            flags
        };
        Ok(self.emit(Opcode::Phi, flags, ty, &values, detail))
    }
}
