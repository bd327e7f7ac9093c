//! Adding instructions.

use super::{Builder, Result, Typed, fail};
use crate::model::ids::{LocalName, Span};
use crate::model::instruction::{Detail, InstData};
use crate::{BlockId, ConstId, Flags, InstId, Opcode, TypeId, Value};

/// What a statement turned into, which an upgrade makes something other than one instruction.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    /// What the statement's name stands for.
    pub(crate) result: Option<Typed>,
    /// What is printed with that name.
    pub(crate) named: Option<InstId>,
    pub(crate) attachments: Attach,
}

/// Where a statement's metadata goes.
#[derive(Clone, Copy, Default)]
pub(crate) enum Attach {
    #[default]
    Nowhere,
    To(InstId),
    /// Only its debug location, to each of these instructions.
    Location(Span),
    ToDebugRecord,
}

impl Flags {
    /// The modifiers that an instruction or constant expression may have.
    pub(crate) fn allowed_on(opcode: Opcode) -> Flags {
        use Opcode::*;
        match opcode {
            Add | Sub | Mul | Shl | Trunc => Flags::NUW | Flags::NSW,
            UDiv | SDiv | LShr | AShr => Flags::EXACT,
            Or => Flags::DISJOINT,
            ZExt | UiToFp => Flags::NNEG,
            ICmp => Flags::SAMESIGN,
            GetElementPtr => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            FNeg | FAdd | FSub | FMul | FDiv | FRem | FCmp | FpTrunc | FpExt | Phi | Select
            | Call => Flags::FAST,
            _ => Flags::empty(),
        }
    }
}

impl Builder {
    pub(crate) fn plain_outcome(&self, id: InstId) -> Outcome {
        let result = Some(self.result_of(id)).filter(|result| result.ty != TypeId::VOID);
        Outcome {
            result,
            named: Some(id),
            attachments: Attach::To(id),
        }
    }

    pub(crate) fn result_of(&self, id: InstId) -> Typed {
        Typed {
            ty: self.module.inst(id).ty(),
            value: Value::Inst(id),
        }
    }

    /// Adds an instruction to the current block.
    #[inline]
    pub(crate) fn emit(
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
            line: self.line,
            operands: Span::new(start, module.operands.len()),
            attachments: Span::default(),
            detail,
        });
        InstId(module.instructions.len() as u32 - 1)
    }

    pub(crate) fn emit_shuffle(&mut self, first: Typed, second: Value, mask: &[i32]) -> InstId {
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
    pub(crate) fn mask_lanes(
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
        self.spend_lanes(count, offset)?;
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

    pub(crate) fn emit_void(&mut self, opcode: Opcode, operands: &[Value]) -> InstId {
        self.emit(opcode, Flags::empty(), TypeId::VOID, operands, Detail::None)
    }
}
