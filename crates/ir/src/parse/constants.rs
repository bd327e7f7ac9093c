//! Constants and constant expressions.

use super::lexer::Kind;
use super::{Parser, Result, Typed, fail, literals};
use crate::{ConstId, Constant, ConstantExpr, Flags, Int, Opcode, Type, TypeId, limits};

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
        let kind = match (self.token.kind, self.module.ty(ty)) {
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
        Ok(self.intern_constant(ty, kind))
    }

    fn expected_value<T>(&self, ty: TypeId) -> Result<T> {
        self.expected(format_args!(
            "a value of type '{}'",
            self.module.type_name(ty)
        ))
    }

    fn keyword_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let kind = match (self.word(), self.module.ty(ty)) {
            (b"undef", _) => Constant::Undef,
            (b"poison", _) => Constant::Poison,
            (b"zeroinitializer", _) => {
                self.advance();
                return Ok(self.zero(ty));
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
                    .require_type(self.module.constant(id).ty(), ty, offset)
                    .map(|()| id);
            }
        };
        self.advance();
        Ok(self.intern_constant(ty, kind))
    }

    /// A constant that starts with a keyword and has operands. Only an alias omits the type.
    pub(super) fn compound_constant(&mut self, ty: Option<TypeId>) -> Result<ConstId> {
        let offset = self.offset();
        if let Some(opcode) = self.eat_keyword(Opcode::from_name) {
            return self.expression(opcode, offset);
        }
        let Some(ty) = ty else {
            return self.expected("a constant expression");
        };
        let is_pointer = self.module.ty(ty).is_pointer();
        let kind = if self.module.ty(ty).is_vector() && self.modern() && self.eat_word("splat") {
            let lane = self.parenthesized(Self::typed_constant)?;
            self.require_type(
                self.module.constant(lane).ty(),
                self.module.scalar_type(ty),
                offset,
            )?;
            return Ok(self.splat(ty, lane));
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
        Ok(self.intern_constant(ty, kind))
    }

    fn string_constant(&mut self) -> Result<ConstId> {
        let bytes = self.string()?;
        let ty = self.intern_type(Type::Array {
            element: TypeId::I8,
            length: bytes.len() as u64,
        });
        let kind = if bytes.iter().all(|&byte| byte == 0) {
            Constant::Zero
        } else {
            Constant::Bytes(bytes.into())
        };
        Ok(self.intern_constant(ty, kind))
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
        const REQUIRED: usize = 2;
        self.expect(b'(')?;
        let mut operands = self.constant_list(b')')?;
        while operands[REQUIRED.min(operands.len())..]
            .last()
            .is_some_and(|&last| self.module.constant(last).is_zero())
        {
            operands.pop();
        }
        Ok(Constant::PtrAuth(operands.into()))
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
        let (open, close, count): (&[u8], &[u8], u64) = match self.module.ty(ty) {
            Type::Vector {
                lanes,
                scalable: false,
                ..
            } => (b"<", b">", (*lanes).into()),
            Type::Array { length, .. } => (b"[", b"]", *length),
            Type::Struct {
                fields,
                packed: false,
                ..
            } => (b"{", b"}", fields.len() as u64),
            Type::Struct { fields, .. } => (b"<{", b"}>", fields.len() as u64),
            _ => return self.expected_value(ty),
        };
        open.iter().try_for_each(|&mark| self.expect(mark))?;
        let members = self.constant_list(close[0])?;
        close[1..].iter().try_for_each(|&mark| self.expect(mark))?;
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
        if count == 0 && matches!(self.module.ty(ty), Type::Array { .. }) {
            let empty = if self.modern() {
                Constant::Poison
            } else {
                Constant::Undef
            };
            return Ok(self.intern_constant(ty, empty));
        }
        Ok(self.aggregate(ty, members))
    }

    fn expression(&mut self, opcode: Opcode, offset: usize) -> Result<ConstId> {
        if !self.has_expression(opcode) {
            return fail(
                offset,
                format!(
                    "'{}' is not read as a constant expression in this release of LLVM",
                    opcode.name()
                ),
            );
        }
        let flags = self.flags(opcode);
        let mut expression = ConstantExpr {
            opcode,
            flags,
            operands: Box::default(),
            predicate: None,
            source_type: None,
            in_range: None,
        };
        if matches!(opcode, Opcode::ICmp | Opcode::FCmp) {
            expression.predicate = Some(self.predicate(opcode)?);
        }
        if opcode == Opcode::GetElementPtr && self.eat_word("inrange") {
            expression.in_range = Some(self.parenthesized(Self::bounds)?);
        }
        self.expect(b'(')?;
        let ty = match opcode {
            Opcode::GetElementPtr => self.gep_operands(&mut expression, offset)?,
            _ if opcode.is_cast() => self.cast_operand(&mut expression, offset)?,
            _ => self.plain_operands(&mut expression, offset)?,
        };
        self.fold(ty, expression)
    }

    fn has_expression(&self, opcode: Opcode) -> bool {
        use Opcode::*;
        match opcode {
            GetElementPtr | Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast => {
                true
            }
            Add | Sub | Xor | ExtractElement | InsertElement | ShuffleVector => true,
            _ => {
                !self.modern()
                    && (opcode.is_binary()
                        || opcode.is_cast()
                        || matches!(opcode, FNeg | ICmp | FCmp | Select))
            }
        }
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

    fn gep_operands(&mut self, expression: &mut ConstantExpr, offset: usize) -> Result<TypeId> {
        let source = self.value_type()?;
        let mut operands = Vec::new();
        while operands.is_empty() || !self.eat(b')') {
            self.expect(b',')?;
            if !self.modern() && self.eat_word("inrange") {
                expression.in_range = Some((operands.len() as i64, 0));
            }
            operands.push(self.typed_constant()?);
        }
        let typed: Vec<Typed> = operands
            .iter()
            .map(|&operand| self.operand_of(operand))
            .collect();
        (expression.source_type, expression.operands) = (Some(source), operands.into());
        self.gep_type(source, &typed, offset)
    }

    fn cast_operand(&mut self, expression: &mut ConstantExpr, offset: usize) -> Result<TypeId> {
        let operand = self.typed_constant()?;
        self.expect_word("to")?;
        let ty = self.value_type()?;
        self.expect(b')')?;
        expression.operands = [operand].into();
        self.check_cast(
            expression.opcode,
            self.module.constant(operand).ty(),
            ty,
            offset,
        )
        .map(|()| ty)
    }

    fn plain_operands(&mut self, expression: &mut ConstantExpr, offset: usize) -> Result<TypeId> {
        expression.operands = self.constant_list(b')')?.into();
        let types: Vec<TypeId> = expression
            .operands
            .iter()
            .map(|&operand| self.module.constant(operand).ty())
            .collect();
        let opcode = expression.opcode;
        match (&types[..], expression.predicate) {
            (&[ty], _) if opcode == Opcode::FNeg => {
                self.check_arithmetic(opcode, ty, offset).map(|()| ty)
            }
            (&[ty, second], None) if opcode.is_binary() => {
                self.require_type(second, ty, offset)?;
                self.check_arithmetic(opcode, ty, offset).map(|()| ty)
            }
            (&[ty, second], Some(predicate)) => {
                self.require_type(second, ty, offset)?;
                self.compare_type(predicate, ty, offset)
            }
            _ => self.result_type(opcode, &types, offset),
        }
    }

    /// The modifiers that may follow `opcode`.
    pub(super) fn flags(&mut self, opcode: Opcode) -> Flags {
        use Opcode::*;
        let allowed = match opcode {
            Add | Sub | Mul | Shl | Trunc => Flags::NUW | Flags::NSW,
            UDiv | SDiv | LShr | AShr => Flags::EXACT,
            Or => Flags::DISJOINT,
            ZExt | UiToFp => Flags::NNEG,
            ICmp => Flags::SAMESIGN,
            GetElementPtr => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp | FpTrunc | FpExt | Phi | Select
            | Call => Flags::FAST,
            _ => return Flags::empty(),
        };
        let mut flags = Flags::empty();
        while let Some(flag) = flag_named(self.word()).filter(|&flag| allowed.contains(flag)) {
            flags |= flag;
            self.advance();
        }
        flags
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
