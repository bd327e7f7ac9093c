//! Which record is which instruction, and the instructions that compute.

use smallvec::{SmallVec, smallvec};

use super::{Reader, Record, Result, Typed};
use crate::build::instruction::Outcome;
use crate::build::operation::Operation;
use crate::model::instruction::Detail;
use crate::{Flags, InstId, Opcode, Predicate, TypeId};

pub(super) const CASTS: [Opcode; 14] = {
    use Opcode::*;
    [
        Trunc,
        ZExt,
        SExt,
        FpToUi,
        FpToSi,
        UiToFp,
        SiToFp,
        FpTrunc,
        FpExt,
        PtrToInt,
        IntToPtr,
        BitCast,
        AddrSpaceCast,
        PtrToAddr,
    ]
};
pub(super) const PHI: u64 = 16;

impl<'s> Reader<'s> {
    pub(super) fn instruction(&mut self, record: &mut Record<'s>) -> Result<Outcome> {
        use Opcode::*;
        let id = match record.code {
            2 => self.binary(record)?,
            3 => self.cast(record)?,
            6 => self.lane_operation(ExtractElement, record)?,
            7 => self.lane_operation(InsertElement, record)?,
            8 => self.lane_operation(ShuffleVector, record)?,
            10 => self.ret(record)?,
            11 => self.branch(record)?,
            12 => self.switch(record)?,
            13 => return self.invoke(record),
            15 => self.builder.emit_void(Unreachable, &[]),
            PHI => self.phi(record)?,
            19 => self.alloca(record)?,
            20 => self.load_or_store(Load, Flags::empty(), record)?,
            23 => self.next_argument(record)?,
            26 => self.member_access(ExtractValue, record)?,
            27 => self.member_access(InsertValue, record)?,
            28 => self.compare(record)?,
            29 => self.select(record)?,
            31 => self.indirect_branch(record)?,
            34 => return self.call(record),
            36 => self.fence(record)?,
            39 => self.resume(record)?,
            41 => self.load_or_store(Load, Flags::ATOMIC, record)?,
            43 => self.address(record)?,
            44 => self.load_or_store(Store, Flags::empty(), record)?,
            45 => self.load_or_store(Store, Flags::ATOMIC, record)?,
            46 => self.compare_exchange(record)?,
            47 => self.landing_pad(record)?,
            48 => self.funclet_return(CleanupRet, record)?,
            49 => self.funclet_return(CatchRet, record)?,
            50 => self.funclet_pad(CatchPad, record)?,
            51 => self.funclet_pad(CleanupPad, record)?,
            52 => self.catch_switch(record)?,
            56 => self.negation(record)?,
            57 => return self.branching_call(record),
            58 => self.freeze(record)?,
            59 => self.read_modify_write(record)?,
            code => return record.unknown(format_args!("kind of instruction {code}")),
        };
        Ok(self.builder.plain_outcome(id))
    }

    /// Integers and floats share their numbers.
    pub(super) fn binary_opcode(&self, ty: TypeId, record: &mut Record<'_>) -> Result<Opcode> {
        use Opcode::*;
        let opcodes = [
            Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
        ];
        let opcode = record.choice(&opcodes, "binary operation")?;
        Ok(match opcode {
            _ if !self.builder.scalar(ty).is_float() => opcode,
            Add => FAdd,
            Sub => FSub,
            Mul => FMul,
            SDiv => FDiv,
            SRem => FRem,
            _ => opcode,
        })
    }

    /// Two operands of one type.
    fn pair(&mut self, record: &mut Record<'_>) -> Result<[Typed; 2]> {
        let first = self.operand(record)?;
        Ok([first, self.operand_of_type(first.ty, record)?])
    }

    fn binary(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let operands = self.pair(record)?;
        let operation = with_flags(self.binary_opcode(operands[0].ty, record)?, record);
        self.builder
            .emit_operation(operation, &operands, record.offset)
    }

    fn negation(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let operand = self.operand(record)?;
        let operation = with_flags(record.choice(&[Opcode::FNeg], "unary operation")?, record);
        self.builder
            .emit_operation(operation, &[operand], record.offset)
    }

    fn cast(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let (operand, ty) = (self.operand(record)?, self.value_type(record)?);
        let operation = Operation {
            ty: Some(ty),
            ..with_flags(record.choice(&CASTS, "cast")?, record)
        };
        self.builder
            .emit_operation(operation, &[operand], record.offset)
    }

    fn compare(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let operands = self.pair(record)?;
        self.builder
            .emit_operation(comparison(record)?, &operands, record.offset)
    }

    fn select(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let ([first, second], condition) = (self.pair(record)?, self.operand(record)?);
        let operation = with_flags(Opcode::Select, record);
        self.builder
            .emit_operation(operation, &[condition, first, second], record.offset)
    }

    fn lane_operation(&mut self, opcode: Opcode, record: &mut Record<'_>) -> Result<InstId> {
        let vector = self.operand(record)?;
        let mut operands: SmallVec<[Typed; 3]> = smallvec![vector];
        match opcode {
            Opcode::ShuffleVector => operands.push(self.operand_of_type(vector.ty, record)?),
            Opcode::InsertElement => {
                let lane = self.builder.module.scalar_type(vector.ty);
                operands.push(self.operand_of_type(lane, record)?);
            }
            _ => {}
        }
        operands.push(self.operand(record)?);
        self.builder
            .emit_operation(Operation::new(opcode), &operands, record.offset)
    }

    fn address(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let (flags, source) = (record.next()?, self.any_type(record)?);
        let mut operands = SmallVec::<[Typed; 4]>::new();
        while record.has_more() {
            operands.push(self.operand(record)?);
        }
        self.builder
            .emit_operation(gep(source, flags), &operands, record.offset)
    }

    fn member_access(&mut self, opcode: Opcode, record: &mut Record<'_>) -> Result<InstId> {
        let aggregate = self.operand(record)?;
        let inserted = match opcode {
            Opcode::InsertValue => Some(self.operand(record)?),
            _ => None,
        };
        let mut indices = SmallVec::<[u32; 4]>::new();
        while indices.is_empty() || record.has_more() {
            indices.push(record.narrow()?);
        }
        self.builder
            .emit_member_access(aggregate, inserted, &indices, record.offset)
    }

    fn freeze(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let Typed { ty, value } = self.operand(record)?;
        Ok(self
            .builder
            .emit(Opcode::Freeze, Flags::empty(), ty, &[value], Detail::None))
    }

    fn next_argument(&mut self, record: &mut Record<'_>) -> Result<InstId> {
        let list_type = self.value_type(record)?;
        let (list, ty) = (
            self.operand_of_type(list_type, record)?,
            self.value_type(record)?,
        );
        Ok(self.builder.emit(
            Opcode::VaArg,
            Flags::empty(),
            ty,
            &[list.value],
            Detail::None,
        ))
    }
}

/// Takes the last field, which a record has only if some flag is set.
pub(super) fn with_flags(opcode: Opcode, record: &mut Record<'_>) -> Operation {
    Operation {
        flags: flags(opcode, record.optional().unwrap_or(0)),
        ..Operation::new(opcode)
    }
}

pub(super) fn flags(opcode: Opcode, bits: u64) -> Flags {
    const FAST_MATH: [Flags; 8] = [
        Flags::FAST,
        Flags::NNAN,
        Flags::NINF,
        Flags::NSZ,
        Flags::ARCP,
        Flags::CONTRACT,
        Flags::AFN,
        Flags::REASSOC,
    ];
    const WRAPPING: [Flags; 2] = [Flags::NUW, Flags::NSW];
    const GEP: [Flags; 3] = [Flags::INBOUNDS.union(Flags::NUSW), Flags::NUSW, Flags::NUW];
    let allowed = Flags::allowed_on(opcode);
    let by_bit: &[Flags] = match allowed {
        _ if bits == 0 => return Flags::empty(),
        Flags::FAST => &FAST_MATH,
        _ if allowed.contains(Flags::NSW) => &WRAPPING,
        _ if allowed.contains(Flags::INBOUNDS) => &GEP,
        _ => &[allowed],
    };
    let set = by_bit
        .iter()
        .enumerate()
        .filter(|(bit, _)| bits >> bit & 1 == 1);
    set.map(|(_, &flag)| flag).collect()
}

pub(super) fn comparison(record: &mut Record<'_>) -> Result<Operation> {
    let (of_integers, of_floats) = Predicate::ALL.split_at(Predicate::False as usize);
    let (opcode, predicate) = match record.next()? {
        number @ 0..16 => (Opcode::FCmp, of_floats[number as usize]),
        number @ 32..42 => (Opcode::ICmp, of_integers[number as usize - 32]),
        number => return record.unknown(format_args!("predicate {number}")),
    };
    Ok(Operation {
        predicate: Some(predicate),
        ..with_flags(opcode, record)
    })
}

pub(super) fn gep(source: TypeId, bits: u64) -> Operation {
    let opcode = Opcode::GetElementPtr;
    Operation {
        ty: Some(source),
        flags: flags(opcode, bits),
        ..Operation::new(opcode)
    }
}
