//! The records of constants.

use std::rc::Rc;

use smallvec::SmallVec;

use super::instruction::{self, CASTS};
use super::record::signed;
use super::values::Slot;
use super::{Block, Reader, Record, Result};
use crate::build::operation::Operation;
use crate::dialect::INRANGE_BOUNDS;
use crate::{ConstId, Constant, FloatKind, Int, Opcode, Type, TypeId, limits};

const SET_TYPE: u64 = 1;
const ZERO: u64 = 2;
const UNDEF: u64 = 3;
const INTEGER: u64 = 4;
const WIDE_INTEGER: u64 = 5;
const FLOAT: u64 = 6;
const AGGREGATE: u64 = 7;
const STRING: u64 = 8;
const C_STRING: u64 = 9;
const BINARY: u64 = 10;
const CAST: u64 = 11;
const PLAIN_GEP: u64 = 12;
const SELECT: u64 = 13;
const EXTRACT_ELEMENT: u64 = 14;
const INSERT_ELEMENT: u64 = 15;
const SHUFFLE: u64 = 16;
const COMPARE: u64 = 17;
const RESIZING_SHUFFLE: u64 = 19;
const INBOUNDS_GEP: u64 = 20;
const BLOCK_ADDRESS: u64 = 21;
const DATA: u64 = 22;
const GEP_WITH_MARKED_INDEX: u64 = 24;
const UNARY: u64 = 25;
const POISON: u64 = 26;
const DSO_LOCAL_EQUIVALENT: u64 = 27;
const NO_CFI: u64 = 29;
const ASSEMBLY: u64 = 30;
const GEP_WITH_RANGE: u64 = 31;
const GEP: u64 = 32;
const PTRAUTH: u64 = 33;
const PTRAUTH_WITH_SYMBOL: u64 = 34;

/// A constant that is made of other values.
pub(super) struct Compound {
    pub(super) ty: TypeId,
    pub(super) form: Form,
    /// By their numbers.
    pub(super) operands: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Aggregate,
    Expression(Operation),
    /// With the number of the block.
    BlockAddress(u64),
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
}

impl<'s> Reader<'s> {
    pub(super) fn constants(&mut self, block: Block) -> Result<()> {
        let mut ty = TypeId::I32;
        self.records(block, |reader, record| {
            if record.code == SET_TYPE {
                ty = reader.value_type(record)?;
            } else {
                let slot = reader.constant(ty, record)?;
                reader.values.slots.push(slot);
            }
            Ok(())
        })
    }

    fn constant(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<Slot<'s>> {
        let id = match record.code {
            ZERO => self.builder.zero(ty),
            UNDEF => self.builder.intern_constant(ty, Constant::Undef),
            POISON => self.builder.intern_constant(ty, Constant::Poison),
            INTEGER | WIDE_INTEGER | FLOAT => self.number(ty, record)?,
            DATA => self.data(ty, record)?,
            STRING | C_STRING => {
                let mut bytes = record.text();
                bytes.extend((record.code == C_STRING).then_some(0));
                self.builder.byte_array(&bytes)
            }
            ASSEMBLY => return Ok(Slot::Assembly(Rc::new(self.assembly(record)?))),
            _ => {
                let (form, operands) = self.compound(ty, record)?;
                return Ok(Slot::Compound(Rc::new(Compound { ty, form, operands })));
            }
        };
        let constant = self.builder.operand_of(id);
        self.builder.require_type(constant.ty, ty, record.offset)?;
        Ok(Slot::Value(constant))
    }

    /// An integer or a float, or a vector with one in every lane.
    fn number(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<ConstId> {
        let kind = match (record.code, self.builder.scalar(ty)) {
            (INTEGER, &Type::Int(width)) => Constant::Int(Int::new(width, record.signed()?.into())),
            (WIDE_INTEGER, &Type::Int(width)) => {
                Constant::Int(wide_integer(width, record.remaining(), record)?)
            }
            (FLOAT, &Type::Float(kind)) => {
                let [first, second] = record.padded().map(u128::from);
                match kind {
                    FloatKind::X86Fp80 => Constant::Float(first << 16 | second & 0xffff),
                    _ => float(kind, second << 64 | first),
                }
            }
            _ => return record.damaged("a number does not fit its type"),
        };
        let scalar = self.builder.module.scalar_type(ty);
        let lane = self.builder.intern_constant(scalar, kind);
        Ok(if scalar == ty {
            lane
        } else {
            self.builder.splat(ty, lane)
        })
    }

    /// An array or a vector with the bits of one number in each field.
    fn data(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<ConstId> {
        let element = self.builder.module.ty(ty).member(0).unwrap_or(ty);
        let mut members = Vec::with_capacity(record.remaining());
        while let Some(bits) = record.optional() {
            let kind = match *self.builder.module.ty(element) {
                Type::Int(width) => Constant::Int(Int::new(width, bits.into())),
                Type::Float(kind) => float(kind, bits.into()),
                _ => return record.damaged("a number does not fit its type"),
            };
            members.push(self.builder.intern_constant(element, kind));
        }
        self.builder.check_members(ty, &members, record.offset)?;
        Ok(self.builder.aggregate(ty, members))
    }

    fn compound(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<(Form, Vec<u64>)> {
        Ok(match record.code {
            AGGREGATE => (Form::Aggregate, record.rest().to_vec()),
            PTRAUTH | PTRAUTH_WITH_SYMBOL => (Form::PtrAuth, record.rest().to_vec()),
            DSO_LOCAL_EQUIVALENT => (Form::DsoLocalEquivalent, vec![after_type(record)?]),
            NO_CFI => (Form::NoCfi, vec![after_type(record)?]),
            BLOCK_ADDRESS => {
                let function = after_type(record)?;
                (Form::BlockAddress(record.next()?), vec![function])
            }
            _ => {
                let (operation, operands) = self.expression(ty, record)?;
                self.values.has_old_expressions |= !self.builder.has_expression(operation.opcode);
                (Form::Expression(operation), operands)
            }
        })
    }

    fn expression(&mut self, ty: TypeId, record: &mut Record<'_>) -> Result<(Operation, Vec<u64>)> {
        let (opcode, operands) = match record.code {
            UNARY => (
                record.choice(&[Opcode::FNeg], "unary operation")?,
                vec![record.next()?],
            ),
            BINARY => {
                let opcode = self.binary_opcode(ty, record)?;
                let operands = record.several(2)?.to_vec();
                return Ok((instruction::with_flags(opcode, record), operands));
            }
            CAST => {
                let cast = Operation {
                    ty: Some(ty),
                    ..Operation::new(record.choice(&CASTS, "cast")?)
                };
                return Ok((cast, vec![after_type(record)?]));
            }
            COMPARE => {
                let operands = vec![after_type(record)?, record.next()?];
                return Ok((instruction::comparison(record)?, operands));
            }
            SELECT => (Opcode::Select, record.several(3)?.to_vec()),
            EXTRACT_ELEMENT => (
                Opcode::ExtractElement,
                vec![after_type(record)?, after_type(record)?],
            ),
            INSERT_ELEMENT => (
                Opcode::InsertElement,
                vec![record.next()?, record.next()?, after_type(record)?],
            ),
            SHUFFLE => (Opcode::ShuffleVector, record.several(3)?.to_vec()),
            RESIZING_SHUFFLE => (
                Opcode::ShuffleVector,
                vec![after_type(record)?, record.next()?, record.next()?],
            ),
            PLAIN_GEP | INBOUNDS_GEP | GEP_WITH_MARKED_INDEX | GEP_WITH_RANGE | GEP => {
                return self.constant_gep(record);
            }
            code => return record.unknown(format_args!("kind of constant {code}")),
        };
        Ok((Operation::new(opcode), operands))
    }

    fn constant_gep(&mut self, record: &mut Record<'_>) -> Result<(Operation, Vec<u64>)> {
        let source = self.any_type(record)?;
        let (flags, in_range) = match record.code {
            PLAIN_GEP => (0, None),
            INBOUNDS_GEP => (1, None),
            // A release with ranges in bytes drops the mark.
            GEP_WITH_MARKED_INDEX => {
                let field = record.next()?;
                let operand = i64::from((field >> 1) as u32) + 1;
                (
                    field & 1,
                    (!self.builder.has(INRANGE_BOUNDS)).then_some((operand, 0)),
                )
            }
            GEP_WITH_RANGE => {
                let (flags, width) = (record.next()?, record.next()?);
                let [start, end] = self.range(width, record)?;
                (flags, start.as_i64().zip(end.as_i64()))
            }
            _ => (record.next()?, None),
        };
        let mut operands = Vec::new();
        while record.has_more() {
            operands.push(after_type(record)?);
        }
        Ok((
            Operation {
                in_range,
                ..instruction::gep(source, flags)
            },
            operands,
        ))
    }
}

/// The number of an operand. The type before it is known once the operand is.
fn after_type(record: &mut Record<'_>) -> Result<u64> {
    record.next().and_then(|_| record.next())
}

fn float(kind: FloatKind, bits: u128) -> Constant {
    Constant::Float(bits & u128::MAX >> (128 - kind.bits()))
}

/// From the next `count` fields, which leave out the words of zeros at the top.
pub(super) fn wide_integer(width: u32, count: usize, record: &mut Record<'_>) -> Result<Int> {
    const DIGITS_IN_A_WORD: usize = 19;
    if count > limits::INTEGER_DIGITS / DIGITS_IN_A_WORD {
        let limit = limits::INTEGER_DIGITS;
        return record.fail(format!(
            "an integer has more than {limit} digits, which is the limit"
        ));
    }
    let words = record
        .several(count)?
        .iter()
        .map(|&field| signed(field) as u64);
    Ok(Int::from_words(
        width,
        SmallVec::from_iter(words.chain([0])),
    ))
}
