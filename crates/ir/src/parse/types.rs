//! Types and their definitions.

use rustc_hash::FxHashMap;

use super::cursor::Name;
use super::lexer::{Kind, decimal};
use super::{Parser, Result, fail};
use crate::build::types::lane_count;
use crate::dialect::{MMX_TYPE, TARGET_TYPES, TYPED_POINTERS};
use crate::{FloatKind, Type, TypeId};

#[derive(Default)]
pub(super) struct NamedTypes<'s> {
    pub(super) by_name: FxHashMap<Name<'s>, NamedType>,

    /// Vector types that have been read, by their text between the angles.
    vectors: FxHashMap<&'s [u8], TypeId>,
}

#[derive(Clone, Copy)]
pub(super) struct NamedType {
    pub(super) id: TypeId,
    pub(super) defined: bool,
    /// Of the definition, or else of the first use.
    pub(super) offset: usize,
}

impl<'s> Parser<'s> {
    /// `%name = type ...`
    pub(super) fn type_definition(&mut self) -> Result<()> {
        let token = self.advance();
        let (name, offset) = (token.name()?, token.start);
        self.expect(b'=')?;
        self.expect_word("type")?;
        if self
            .named_types
            .by_name
            .get(&name)
            .is_some_and(|known| known.defined)
        {
            return fail(offset, format!("the type '%{name}' is defined twice"));
        }
        let is_struct =
            self.at(b'{') || self.at(b'<') && self.lexer.clone().next().kind == Kind::Mark(b'{');
        let id = if self.eat_word("opaque") {
            self.named_type(name.clone(), offset)
        } else if is_struct {
            let id = self.named_type(name.clone(), offset);
            let packed = self.eat(b'<');
            let fields = self.struct_fields(packed)?.into();
            self.builder.module.types[id.index()] = Type::Struct {
                name: Some(name.to_string().into()),
                fields,
                packed,
                opaque: false,
            };
            id
        } else {
            let aliased = self.any_type()?;
            self.builder.check_alias(aliased, offset)?;
            if self.named_types.by_name.contains_key(&name) {
                return fail(
                    offset,
                    format!("'%{name}' is used before its definition, which only a struct may be"),
                );
            }
            aliased
        };
        self.named_types.by_name.insert(
            name,
            NamedType {
                id,
                defined: true,
                offset,
            },
        );
        Ok(())
    }

    /// Any type but `void`, and no bare function type.
    #[inline]
    pub(super) fn value_type(&mut self) -> Result<TypeId> {
        let offset = self.offset();
        let ty = self.any_type()?;
        self.builder.check_value_type(ty, offset).map(|()| ty)
    }

    pub(super) fn any_type(&mut self) -> Result<TypeId> {
        let offset = self.offset();
        let mut ty = match self.token.kind {
            Kind::Word => self.keyword_type()?,
            Kind::Local => {
                let name = self.advance().name()?;
                self.named_type(name, offset)
            }
            Kind::Mark(b'<') if let Some(text) = self.lexer.plain_vector() => {
                self.plain_vector_type(text)?
            }
            Kind::Mark(b'<' | b'[' | b'{') => self.nested(Self::bracketed_type)?,
            _ => return self.expected("a type"),
        };
        loop {
            ty = match self.token.kind {
                Kind::Mark(b'*') => self.typed_pointer(ty, 0)?,
                Kind::Mark(b'(') => self.nested(|parser| parser.function_type(ty))?,
                Kind::Word if self.word() == b"addrspace" => {
                    let address_space = self.address_space(0)?;
                    self.typed_pointer(ty, address_space)?
                }
                _ => return self.builder.check_extent(ty, offset),
            };
            self.builder.check_extent(ty, offset)?;
        }
    }

    /// An optional `addrspace(N)`.
    pub(super) fn address_space(&mut self, default: u32) -> Result<u32> {
        if !self.eat_word("addrspace") {
            return Ok(default);
        }
        self.parenthesized(|parser| {
            let offset = parser.offset();
            match parser.eat_kind(Kind::String).map(|token| token.text) {
                Some(b"A") => Ok(parser.builder.layout.alloca_address_space()),
                Some(b"G") => Ok(parser.builder.layout.globals_address_space()),
                Some(b"P") => Ok(parser.builder.layout.program_address_space()),
                Some(_) => fail(offset, r#"an address space is a number, "A", "G" or "P""#),
                None => match parser.unsigned()? {
                    number @ 0..0x100_0000 => Ok(number),
                    _ => fail(offset, "an address space must fit in 24 bits"),
                },
            }
        })
    }

    fn keyword_type(&mut self) -> Result<TypeId> {
        let ty = match self.word() {
            b"i1" => TypeId::I1,
            b"i8" => TypeId::I8,
            b"i16" => TypeId::I16,
            b"i32" => TypeId::I32,
            b"i64" => TypeId::I64,
            b"i128" => TypeId::I128,
            b"void" => TypeId::VOID,
            b"label" => TypeId::LABEL,
            b"metadata" => TypeId::METADATA,
            b"token" => TypeId::TOKEN,
            b"half" => TypeId::HALF,
            b"bfloat" => TypeId::BFLOAT,
            b"float" => TypeId::FLOAT,
            b"double" => TypeId::DOUBLE,
            b"x86_fp80" => self.builder.intern_type(Type::Float(FloatKind::X86Fp80)),
            b"fp128" => self.builder.intern_type(Type::Float(FloatKind::Fp128)),
            b"ppc_fp128" => self.builder.intern_type(Type::Float(FloatKind::PpcFp128)),
            b"x86_amx" => self.builder.intern_type(Type::X86Amx),
            b"x86_mmx" if self.builder.has(MMX_TYPE) => self.builder.intern_type(Type::X86Mmx),
            b"ptr" => return self.opaque_pointer(),
            b"target" => return self.nested(Self::target_type),
            word => match word.strip_prefix(b"i").and_then(decimal) {
                Some(width) => self.builder.int_type(width, self.offset())?,
                None => return self.expected("a type"),
            },
        };
        self.advance();
        Ok(ty)
    }

    fn opaque_pointer(&mut self) -> Result<TypeId> {
        if self.builder.has(TYPED_POINTERS) {
            return fail(
                self.offset(),
                "this release of LLVM has typed pointers, such as 'i8*', and no 'ptr'",
            );
        }
        self.advance();
        let address_space = self.address_space(0)?;
        if self.at(b'*') {
            return fail(self.offset(), "'ptr*' is no type: write 'ptr'");
        }
        Ok(self.builder.pointer_type(TypeId::VOID, address_space))
    }

    fn typed_pointer(&mut self, pointee: TypeId, address_space: u32) -> Result<TypeId> {
        if matches!(
            pointee,
            TypeId::VOID | TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN
        ) {
            return fail(
                self.offset(),
                format!(
                    "nothing can point to '{}'",
                    self.builder.module.type_name(pointee)
                ),
            );
        }
        self.expect(b'*')?;
        Ok(self.builder.pointer_type(pointee, address_space))
    }

    fn named_type(&mut self, name: Name<'s>, offset: usize) -> TypeId {
        if let Some(known) = self.named_types.by_name.get(&name) {
            return known.id;
        }

        let id = self.builder.add_struct(&name.to_string());
        self.named_types.by_name.insert(
            name,
            NamedType {
                id,
                defined: false,
                offset,
            },
        );
        id
    }

    /// A file spells the same few vector types again and again, so each text is parsed once.
    fn plain_vector_type(&mut self, text: &'s [u8]) -> Result<TypeId> {
        if let Some(&known) = self.named_types.vectors.get(text) {
            self.lexer.position += text.len() + 1;
            self.advance();
            return Ok(known);
        }
        let ty = self.nested(Self::bracketed_type)?;
        self.named_types.vectors.insert(text, ty);
        Ok(ty)
    }

    fn bracketed_type(&mut self) -> Result<TypeId> {
        if self.eat(b'[') {
            let length = self.unsigned()?;
            self.expect_word("x")?;
            let element = self.member_type()?;
            self.expect(b']')?;
            return Ok(self.builder.intern_type(Type::Array { element, length }));
        }
        let angled = self.eat(b'<');
        if !self.at(b'{') {
            return self.vector_type();
        }
        let fields = self.struct_fields(angled)?;
        Ok(self.builder.literal_struct(&fields, angled))
    }

    /// After the `<`.
    fn vector_type(&mut self) -> Result<TypeId> {
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let offset = self.offset();
        let lanes = lane_count(self.unsigned()?, offset)?;
        self.expect_word("x")?;
        let offset = self.offset();
        let element = self.any_type()?;
        self.builder.check_lane_type(element, offset)?;
        self.expect(b'>')?;
        Ok(self.builder.intern_type(Type::Vector {
            element,
            lanes,
            scalable,
        }))
    }

    /// From the `{`, through the `>` of a packed struct.
    fn struct_fields(&mut self, packed: bool) -> Result<Vec<TypeId>> {
        let mut fields = Vec::new();
        self.expect(b'{')?;
        self.list(b'}', |parser| {
            parser.member_type().map(|field| fields.push(field))
        })?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(fields)
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let offset = self.offset();
        let ty = self.any_type()?;
        self.builder.check_member_type(ty, offset).map(|()| ty)
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let (mut parameters, mut variadic) = (Vec::new(), false);
        self.expect(b'(')?;
        self.list(b')', |parser| {
            if variadic {
                return parser.expected("')' after '...'");
            }
            variadic = parser.eat_kind(Kind::Ellipsis).is_some();
            if !variadic {
                parameters.push(parser.value_type()?);
            }
            Ok(())
        })?;
        Ok(self.builder.intern_type(Type::Function {
            result,
            parameters: parameters.into(),
            variadic,
        }))
    }

    fn target_type(&mut self) -> Result<TypeId> {
        if !self.builder.has(TARGET_TYPES) {
            return fail(self.offset(), "this release of LLVM has no 'target' types");
        }
        self.advance();
        self.expect(b'(')?;
        let name = self.text_string()?.into();
        let (mut types, mut integers) = (Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.token.kind == Kind::Integer || !integers.is_empty() {
                integers.push(self.unsigned()?);
            } else {
                types.push(self.any_type()?);
            }
        }
        self.expect(b')')?;
        Ok(self.builder.intern_type(Type::Target {
            name,
            types: types.into(),
            integers: integers.into(),
        }))
    }
}
