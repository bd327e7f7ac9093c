//! Constants and constant expressions.

use super::lexer::Kind;
use super::{Parser, Result, fail, literals};
use crate::build::operation::Operation;
use crate::dialect::{EMPTY_IS_POISON, INRANGE_BOUNDS, READS_SPLAT_KEYWORD};
use crate::{ConstId, Constant, Flags, Int, Opcode, Type, TypeId, limits};

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.value_type()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let offset = self.offset();
        if self.token.text.len() > limits::INTEGER_DIGITS
            && matches!(self.token.kind, Kind::Integer | Kind::Word)
        {
            return fail(
                offset,
                format!(
                    "an integer has more than {} digits, which is the limit",
                    limits::INTEGER_DIGITS
                ),
            );
        }
        let kind = match (self.token.kind, self.builder.module.ty(ty)) {
            (_, Type::Label | Type::Metadata) => return self.expected_value(ty),
            (Kind::Integer, &Type::Int(width)) => {
                Constant::Int(literals::integer(self.advance().text, width))
            }
            (Kind::Float, &Type::Float(kind)) => match literals::float(self.advance().text, kind) {
                Some(bits) => Constant::Float(bits),
                None => {
                    return fail(
                        offset,
                        format!("'{}' cannot hold this constant exactly", kind.name()),
                    );
                }
            },
            (Kind::Global, _) => Constant::Global(self.global_reference(ty)?),
            (Kind::Mark(b'<' | b'[' | b'{'), _) => {
                return self.nested(|parser| parser.aggregate_constant(ty));
            }
            (Kind::Word, _) => return self.keyword_constant(ty),
            _ => return self.expected_value(ty),
        };
        Ok(self.builder.intern_constant(ty, kind))
    }

    fn expected_value<T>(&self, ty: TypeId) -> Result<T> {
        self.expected(format_args!(
            "a value of type '{}'",
            self.builder.module.type_name(ty)
        ))
    }

    fn keyword_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let kind = match (self.word(), self.builder.module.ty(ty)) {
            (word @ (b"undef" | b"poison"), _) => {
                self.advance();
                return Ok(self.builder.undefined(ty, word == b"poison"));
            }
            (b"zeroinitializer", _) => {
                self.advance();
                return Ok(self.builder.zero(ty));
            }
            (b"null", Type::Ptr { .. }) | (b"none", Type::Token) => Constant::Zero,
            (b"true", Type::Int(1)) => Constant::Int(Int::new(1, 1)),
            (b"false", Type::Int(1)) => Constant::Int(Int::new(1, 0)),
            (word, &Type::Int(width))
                if let Some(int) = literals::hexadecimal_integer(word, width) =>
            {
                Constant::Int(int)
            }
            _ => {
                let offset = self.offset();
                let id = self.nested(|parser| parser.compound_constant(Some(ty)))?;
                return self
                    .builder
                    .require_type(self.builder.module.constant(id).ty(), ty, offset)
                    .map(|()| id);
            }
        };
        self.advance();
        Ok(self.builder.intern_constant(ty, kind))
    }

    /// A constant that starts with a keyword and has operands. Only an alias omits the type.
    pub(super) fn compound_constant(&mut self, ty: Option<TypeId>) -> Result<ConstId> {
        let offset = self.offset();
        self.refuse_newer_keyword()?;
        if let Some(opcode) = self.eat_keyword(Opcode::from_name) {
            return self.expression(opcode, offset);
        }
        let Some(ty) = ty else {
            return self.expected("a constant expression");
        };
        let is_pointer = self.builder.module.ty(ty).is_pointer();
        let kind = if self.builder.module.ty(ty).is_vector()
            && self.builder.has(READS_SPLAT_KEYWORD)
            && self.eat_word("splat")
        {
            let lane = self.parenthesized(Self::typed_constant)?;
            self.builder.require_type(
                self.builder.module.constant(lane).ty(),
                self.builder.module.scalar_type(ty),
                offset,
            )?;
            return Ok(self.builder.splat(ty, lane));
        } else if self.eat_word("c") {
            return self.string_constant();
        } else if is_pointer && self.eat_word("blockaddress") {
            self.parenthesized(Self::block_address)?
        } else if is_pointer && self.eat_word("dso_local_equivalent") {
            Constant::DsoLocalEquivalent(self.global_reference(ty)?)
        } else if is_pointer && self.eat_word("no_cfi") {
            Constant::NoCfi(self.global_reference(ty)?)
        } else if is_pointer && self.eat_word("ptrauth") {
            self.signed_pointer()?
        } else {
            return self.expected_value(ty);
        };
        Ok(self.builder.intern_constant(ty, kind))
    }

    fn string_constant(&mut self) -> Result<ConstId> {
        let bytes = self.string()?;
        Ok(self.builder.byte_array(&bytes))
    }

    fn block_address(&mut self) -> Result<Constant> {
        let token = self.expect_kind(Kind::Global, "a function")?;
        let function = self.mention_global(token.name()?, None, token.start)?;
        self.expect(b',')?;
        let block = self
            .expect_kind(Kind::Local, "a block")?
            .name()?
            .to_string()
            .into();
        Ok(Constant::BlockAddress { function, block })
    }

    fn signed_pointer(&mut self) -> Result<Constant> {
        self.expect(b'(')?;
        let operands = self.constant_list(b')')?;
        Ok(self.builder.pointer_with_signature(operands))
    }

    fn constant_list(&mut self, close: u8) -> Result<Vec<ConstId>> {
        let mut members = Vec::new();
        self.list(close, |parser| {
            parser.typed_constant().map(|member| members.push(member))
        })?;
        Ok(members)
    }

    fn aggregate_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let offset = self.offset();
        let (open, close): (&[u8], &[u8]) = match self.builder.module.ty(ty) {
            Type::Vector {
                scalable: false, ..
            } => (b"<", b">"),
            Type::Array { .. } => (b"[", b"]"),
            Type::Struct { packed: false, .. } => (b"{", b"}"),
            Type::Struct { .. } => (b"<{", b"}>"),
            _ => return self.expected_value(ty),
        };
        open.iter().try_for_each(|&mark| self.expect(mark))?;
        let members = self.constant_list(close[0])?;
        close[1..].iter().try_for_each(|&mark| self.expect(mark))?;
        self.builder.check_members(ty, &members, offset)?;
        if members.is_empty() && matches!(self.builder.module.ty(ty), Type::Array { .. }) {
            let empty = if self.builder.has(EMPTY_IS_POISON) {
                Constant::Poison
            } else {
                Constant::Undef
            };
            return Ok(self.builder.intern_constant(ty, empty));
        }
        Ok(self.builder.aggregate(ty, members))
    }

    fn expression(&mut self, opcode: Opcode, offset: usize) -> Result<ConstId> {
        if !self.builder.has_expression(opcode) {
            return fail(
                offset,
                format!(
                    "'{}' is not read as a constant expression in this release of LLVM",
                    opcode.name()
                ),
            );
        }
        let mut operation = Operation {
            flags: self.flags(opcode)?,
            ..Operation::new(opcode)
        };
        if matches!(opcode, Opcode::ICmp | Opcode::FCmp) {
            operation.predicate = Some(self.predicate(opcode)?);
        }
        if opcode == Opcode::GetElementPtr
            && self.builder.has(INRANGE_BOUNDS)
            && self.eat_word("inrange")
        {
            operation.in_range = Some(self.parenthesized(Self::bounds)?);
        }
        self.expect(b'(')?;
        let operands = match opcode {
            Opcode::GetElementPtr => self.gep_operands(&mut operation)?,
            _ if opcode.is_cast() => {
                let operand = self.typed_constant()?;
                self.expect_word("to")?;
                operation.ty = Some(self.value_type()?);
                self.expect(b')').map(|()| vec![operand])?
            }
            _ => self.constant_list(b')')?,
        };
        self.builder.constant_operation(operation, operands, offset)
    }

    /// Two signed numbers with a comma between.
    pub(super) fn bounds(&mut self) -> Result<(i64, i64)> {
        let bound = |parser: &mut Self| {
            let digits = parser.expect_kind(Kind::Integer, "a number")?.text;
            Ok(
                literals::integer(&digits[..digits.len().min(limits::INTEGER_DIGITS)], 64)
                    .as_i64()
                    .unwrap_or(0),
            )
        };
        let low: Result<i64> = bound(self);
        Ok((low?, self.expect(b',').and_then(|()| bound(self))?))
    }

    fn gep_operands(&mut self, operation: &mut Operation) -> Result<Vec<ConstId>> {
        operation.ty = Some(self.value_type()?);
        let mut operands = Vec::new();
        while operands.is_empty() || !self.eat(b')') {
            self.expect(b',')?;
            if !self.builder.has(INRANGE_BOUNDS) && self.eat_word("inrange") {
                operation.in_range = Some((operands.len() as i64, 0));
            }
            operands.push(self.typed_constant()?);
        }
        Ok(operands)
    }

    /// The modifiers that may follow `opcode`.
    pub(super) fn flags(&mut self, opcode: Opcode) -> Result<Flags> {
        let (allowed, mut flags) = (Flags::allowed_on(opcode), Flags::empty());
        while let Some(flag) = flag_named(self.word()).filter(|&flag| allowed.contains(flag)) {
            self.refuse_newer_keyword()?;
            if let Some(release) =
                (self.builder.module.dialect).later_release_with_flag(opcode, flag)
            {
                let (word, opcode) = (self.word().escape_ascii(), opcode.name());
                return fail(
                    self.offset(),
                    format!("'{word}' on '{opcode}' is new in {release}"),
                );
            }
            flags |= flag;
            self.advance();
        }
        Ok(flags)
    }
}

fn flag_named(word: &[u8]) -> Option<Flags> {
    Some(match word {
        b"nuw" => Flags::NUW,
        b"nsw" => Flags::NSW,
        b"exact" => Flags::EXACT,
        b"disjoint" => Flags::DISJOINT,
        b"nneg" => Flags::NNEG,
        b"samesign" => Flags::SAMESIGN,
        b"inbounds" => Flags::INBOUNDS | Flags::NUSW,
        b"nusw" => Flags::NUSW,
        b"reassoc" => Flags::REASSOC,
        b"nnan" => Flags::NNAN,
        b"ninf" => Flags::NINF,
        b"nsz" => Flags::NSZ,
        b"arcp" => Flags::ARCP,
        b"contract" => Flags::CONTRACT,
        b"afn" => Flags::AFN,
        b"fast" => Flags::FAST,
        _ => return None,
    })
}
