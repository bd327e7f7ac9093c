//! The table of types.

use rustc_hash::FxHashMap;

use super::{Block, Reader, Record, Result, damaged};
use crate::build::types::lane_count;
use crate::dialect::{MMX_TYPE, TYPED_POINTERS};
use crate::{FloatKind, Type, TypeId, escape};

const COUNT: u64 = 1;
const VOID: u64 = 2;
const FLOAT: u64 = 3;
const DOUBLE: u64 = 4;
const LABEL: u64 = 5;
const OPAQUE_STRUCT: u64 = 6;
const INTEGER: u64 = 7;
const TYPED_POINTER: u64 = 8;
const HALF: u64 = 10;
const ARRAY: u64 = 11;
const VECTOR: u64 = 12;
const X86_FP80: u64 = 13;
const FP128: u64 = 14;
const PPC_FP128: u64 = 15;
const METADATA: u64 = 16;
const X86_MMX: u64 = 17;
const LITERAL_STRUCT: u64 = 18;
const NAME: u64 = 19;
const NAMED_STRUCT: u64 = 20;
const FUNCTION: u64 = 21;
const TOKEN: u64 = 22;
const BFLOAT: u64 = 23;
const X86_AMX: u64 = 24;
const POINTER: u64 = 25;
const TARGET: u64 = 26;

#[derive(Default)]
pub(super) struct Types {
    ids: Vec<TypeId>,
    /// Structs that a typed pointer names before they are defined, by index.
    forward: FxHashMap<u64, TypeId>,
    /// Of the next struct or target type.
    name: Vec<u8>,
    /// Each named struct, with its offset.
    structs: Vec<(TypeId, usize)>,
    /// What each typed pointer points to, by its index.
    pointees: FxHashMap<u64, TypeId>,
    /// The same for parameters, by the index of their function type and their position.
    parameter_pointees: FxHashMap<(u64, usize), TypeId>,
}

impl Types {
    pub(super) fn parameter_pointee(&self, function_type: u64, position: usize) -> Option<TypeId> {
        self.parameter_pointees
            .get(&(function_type, position))
            .copied()
    }
}

impl Reader<'_> {
    #[inline]
    pub(super) fn any_type(&self, record: &mut Record<'_>) -> Result<TypeId> {
        record.entry(&self.types.ids, "type").copied()
    }

    /// A type that a constant or an instruction's result can have.
    #[inline]
    pub(super) fn value_type(&self, record: &mut Record<'_>) -> Result<TypeId> {
        let ty = self.any_type(record)?;
        self.builder.check_value_type(ty, record.offset)?;
        let is_value = !matches!(ty, TypeId::LABEL | TypeId::METADATA);
        self.builder
            .require(is_value, record.offset, "expected the type of a value", ty)?;
        Ok(ty)
    }

    /// With the type of its result.
    pub(super) fn function_type(&self, record: &mut Record<'_>) -> Result<(TypeId, TypeId)> {
        let ty = self.any_type(record)?;
        match *self.builder.module.ty(ty) {
            Type::Function { result, .. } => Ok((ty, result)),
            _ => record.damaged("expected the type of a function"),
        }
    }

    pub(super) fn pointer_to(
        &mut self,
        pointee: TypeId,
        address_space: u64,
        record: &Record<'_>,
    ) -> Result<TypeId> {
        match address_space {
            0..0x100_0000 => Ok(self.builder.pointer_type(pointee, address_space as u32)),
            _ => record.fail("an address space must fit in 24 bits"),
        }
    }

    pub(super) fn type_table(&mut self, block: Block) -> Result<()> {
        self.records(block, |reader, record| {
            match record.code {
                COUNT => {}
                NAME => reader.types.name = record.text(),
                _ => {
                    let ty = reader.type_record(record)?;
                    reader.builder.check_extent(ty, record.offset)?;
                    reader.types.ids.push(ty);
                }
            }
            Ok(())
        })?;
        if !self.types.forward.is_empty() {
            return damaged(self.stream.offset(), "a type is used and never defined");
        }
        self.builder
            .check_structs(std::mem::take(&mut self.types.structs))
    }

    fn type_record(&mut self, record: &mut Record<'_>) -> Result<TypeId> {
        let ty = match record.code {
            VOID => Type::Void,
            LABEL => Type::Label,
            METADATA => Type::Metadata,
            TOKEN => Type::Token,
            HALF => Type::Float(FloatKind::Half),
            BFLOAT => Type::Float(FloatKind::BFloat),
            FLOAT => Type::Float(FloatKind::Float),
            DOUBLE => Type::Float(FloatKind::Double),
            X86_FP80 => Type::Float(FloatKind::X86Fp80),
            FP128 => Type::Float(FloatKind::Fp128),
            PPC_FP128 => Type::Float(FloatKind::PpcFp128),
            X86_AMX => Type::X86Amx,
            X86_MMX if !self.builder.has(MMX_TYPE) => {
                return Ok(self.builder.shaped_type(TypeId::I64, Some((1, false))));
            }
            X86_MMX => Type::X86Mmx,
            INTEGER => return self.builder.int_type(record.next()?, record.offset),
            POINTER if !self.builder.has(TYPED_POINTERS) => {
                return self.pointer_to(TypeId::VOID, record.next()?, record);
            }
            POINTER => return record.fail("this release of LLVM has typed pointers, and no 'ptr'"),
            TYPED_POINTER => return self.typed_pointer(record),
            ARRAY => Type::Array {
                length: record.next()?,
                element: self.member_type(record)?,
            },
            VECTOR => self.vector_type(record)?,
            LITERAL_STRUCT => self.struct_type(None, record)?,
            NAMED_STRUCT | OPAQUE_STRUCT => return self.named_struct(record),
            FUNCTION => self.signature(record)?,
            TARGET => self.target_type(record)?,
            code => return record.unknown(format_args!("kind of type {code}")),
        };
        Ok(self.builder.intern_type(ty))
    }

    /// A type inside another. Only a struct can be defined later.
    fn part_type(&mut self, record: &mut Record<'_>) -> Result<TypeId> {
        let index = record.next()?;
        Ok(match self.types.ids.get(index as usize) {
            Some(&known) => known,
            None => {
                *(self.types.forward.entry(index)).or_insert_with(|| self.builder.add_struct(""))
            }
        })
    }

    fn member_type(&mut self, record: &mut Record<'_>) -> Result<TypeId> {
        let ty = self.part_type(record)?;
        self.builder
            .check_member_type(ty, record.offset)
            .map(|()| ty)
    }

    fn typed_pointer(&mut self, record: &mut Record<'_>) -> Result<TypeId> {
        let pointee = self.part_type(record)?;
        self.types
            .pointees
            .insert(self.types.ids.len() as u64, pointee);
        self.pointer_to(pointee, record.optional().unwrap_or(0), record)
    }

    fn vector_type(&mut self, record: &mut Record<'_>) -> Result<Type> {
        let lanes = lane_count(record.next()?, record.offset)?;
        let element = self.any_type(record)?;
        self.builder.check_lane_type(element, record.offset)?;
        let scalable = record.optional().is_some_and(|flag| flag != 0);
        Ok(Type::Vector {
            element,
            lanes,
            scalable,
        })
    }

    fn struct_type(&mut self, name: Option<Box<str>>, record: &mut Record<'_>) -> Result<Type> {
        let (packed, mut fields) = (record.flag()?, Vec::new());
        while record.has_more() {
            fields.push(self.member_type(record)?);
        }
        let opaque = record.code == OPAQUE_STRUCT;
        Ok(Type::Struct {
            name,
            fields: fields.into(),
            packed,
            opaque,
        })
    }

    fn named_struct(&mut self, record: &mut Record<'_>) -> Result<TypeId> {
        let index = self.types.ids.len() as u64;
        let name = match &std::mem::take(&mut self.types.name)[..] {
            [] => index.to_string(),
            name => escape::printed_name(name),
        };
        let ty = self.struct_type(Some(name.into()), record)?;
        let id = (self.types.forward.remove(&index)).unwrap_or_else(|| self.builder.add_struct(""));
        self.builder.module.types[id.index()] = ty;
        self.types.structs.push((id, record.offset));
        Ok(id)
    }

    fn signature(&mut self, record: &mut Record<'_>) -> Result<Type> {
        let (variadic, result) = (record.flag()?, self.part_type(record)?);
        self.builder.check_result_type(result, record.offset)?;
        let mut parameters = Vec::new();
        while let Some(index) = record.peek() {
            if let Some(&pointee) = self.types.pointees.get(&index) {
                let parameter = (self.types.ids.len() as u64, parameters.len());
                self.types.parameter_pointees.insert(parameter, pointee);
            }
            let ty = self.part_type(record)?;
            self.builder.check_value_type(ty, record.offset)?;
            parameters.push(ty);
        }
        Ok(Type::Function {
            result,
            parameters: parameters.into(),
            variadic,
        })
    }

    fn target_type(&mut self, record: &mut Record<'_>) -> Result<Type> {
        let name = String::from_utf8_lossy(&std::mem::take(&mut self.types.name)).into();
        let types = (0..record.next()?)
            .map(|_| self.any_type(record))
            .collect::<Result<_>>()?;
        let integers = record.rest().iter().map(|&field| field as u32).collect();
        Ok(Type::Target {
            name,
            types,
            integers,
        })
    }
}
