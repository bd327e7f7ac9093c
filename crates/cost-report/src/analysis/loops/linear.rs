//! Integers and addresses as sums of multiples of other values. Overflow in the IR is ignored, as
//! a loop whose counter wraps still moves by its step.

use costlit_ir::{DataLayout, Inst, Opcode, Type, Value};

use super::nest::Nest;

/// A longer sum is no counter or address worth following, and would make the work quadratic.
const MOST_TERMS: usize = 8;

/// `fixed + scalable * vscale`, plus a multiple of each term's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    pub(super) fixed: i64,
    pub(super) scalable: i64,
    pub(super) terms: Vec<(Value, i64)>,
}

impl Sum {
    fn constant(count: i64, is_scalable: bool) -> Self {
        let (fixed, scalable) = if is_scalable { (0, count) } else { (count, 0) };
        Self {
            fixed,
            scalable,
            terms: Vec::new(),
        }
    }

    pub(super) fn opaque(value: Value) -> Self {
        Self {
            terms: vec![(value, 1)],
            ..Self::default()
        }
    }

    pub(super) fn as_fixed(&self) -> Option<i64> {
        (self.scalable == 0 && self.terms.is_empty()).then_some(self.fixed)
    }

    /// `self + factor * other`.
    pub(super) fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        let add = |sum: i64, term: i64| sum.checked_add(term.checked_mul(factor)?);
        self.fixed = add(self.fixed, other.fixed)?;
        self.scalable = add(self.scalable, other.scalable)?;
        for &(value, count) in &other.terms {
            match self.terms.iter_mut().find(|(known, _)| *known == value) {
                Some((_, known)) => *known = add(*known, count)?,
                None => self.terms.push((value, add(0, count)?)),
            }
        }
        self.terms.retain(|&(_, count)| count != 0);
        (self.terms.len() <= MOST_TERMS).then_some(self)
    }

    fn times(&self, factor: i64) -> Option<Self> {
        Self::default().plus(factor, self)
    }
}

/// The sum that each value of a function is, and the array that each pointer points into.
pub(super) struct Sums<'a> {
    nest: &'a Nest<'a>,
    layout: &'a DataLayout,
    sums: Vec<Option<Sum>>,
    arrays: Vec<Option<Value>>,
}

impl<'a> Sums<'a> {
    pub(super) fn new(nest: &'a Nest<'a>, layout: &'a DataLayout) -> Self {
        let count = nest.function.instructions().len();
        let mut this = Self {
            nest,
            layout,
            sums: vec![None; count],
            arrays: vec![None; count],
        };
        for &block in &nest.order {
            for inst in nest.blocks[block].instructions() {
                let position = nest.position(inst.id());
                let ty = nest.module.ty(inst.ty());
                let is_carried = inst.opcode() == Opcode::Phi && nest.headed_by(block).is_some();
                if (ty.is_int() || ty.is_pointer()) && !is_carried {
                    this.sums[position] = this.derive(inst);
                }
                this.arrays[position] = Some(this.derive_array(inst).unwrap_or(inst.value()));
            }
        }
        this
    }

    pub(super) fn of(&self, value: Value) -> Sum {
        let known = match value {
            Value::Inst(id) => self.sums[self.nest.position(id)].clone(),
            _ => (self.nest.module.as_int(value))
                .and_then(|int| Some(Sum::constant(int.as_i64()?, false))),
        };
        known.unwrap_or_else(|| Sum::opaque(value))
    }

    pub(super) fn layout(&self) -> &DataLayout {
        self.layout
    }

    /// The argument, global or other value that a pointer was first derived from.
    pub(super) fn array(&self, pointer: Value) -> Option<Value> {
        match pointer {
            Value::Inst(id) => self.arrays[self.nest.position(id)],
            _ => Some(pointer),
        }
    }

    fn derive_array(&self, inst: Inst) -> Option<Value> {
        let origins = match inst.opcode() {
            Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast => {
                &inst.operands()[..1]
            }
            Opcode::Select => &inst.operands()[1..],
            Opcode::Phi => inst.operands(),
            _ => return None,
        };
        origins.iter().find_map(|&origin| self.array(origin))
    }

    fn derive(&self, inst: Inst) -> Option<Sum> {
        use Opcode::*;
        let operand = |index| self.of(inst.operand(index));
        let fixed = |index| operand(index).as_fixed();
        match inst.opcode() {
            Add => operand(0).plus(1, &operand(1)),
            Sub => operand(0).plus(-1, &operand(1)),
            Mul => match fixed(1) {
                Some(factor) => operand(0).times(factor),
                None => operand(1).times(fixed(0)?),
            },
            Shl => operand(0).times(2_i64.checked_pow(fixed(1)?.try_into().ok()?)?),
            // An addition to bits that are known to be clear.
            Or => operand(0).plus(fixed(1).filter(|&bits| bits > 0)?, &Sum::constant(1, false)),
            Xor if fixed(1)? == -1 => Sum::constant(-1, false).plus(-1, &operand(0)),
            And if fixed(1)? == i64::from(u32::MAX) => Some(operand(0)),
            Trunc | ZExt | SExt | PtrToInt | IntToPtr | BitCast | Freeze => Some(operand(0)),
            GetElementPtr => self.address(inst),
            Phi => {
                let mut incoming = inst.operands().iter().map(|&value| self.of(value));
                let first = incoming.next()?;
                incoming.all(|other| other == first).then_some(first)
            }
            Call => match inst.intrinsic()? {
                "vscale" => Some(Sum::constant(1, true)),
                // Every trip but the last ones gets the whole vector.
                "experimental.get.vector.length" => Some(Sum::constant(fixed(1)?, fixed(2)? != 0)),
                _ => None,
            },
            _ => None,
        }
    }

    fn address(&self, gep: Inst) -> Option<Sum> {
        let module = self.nest.module;
        let (mut sum, mut ty) = (self.of(gep.operand(0)), gep.source_type()?);
        for (depth, &index) in gep.operands()[1..].iter().enumerate() {
            let index = self.of(index);
            if depth > 0 && matches!(module.ty(ty), Type::Struct { .. }) {
                let field = usize::try_from(index.as_fixed()?).ok()?;
                let offset = self.layout.field_offset(module, ty, field)?;
                sum = sum.plus(offset.try_into().ok()?, &Sum::constant(1, false))?;
                ty = module.ty(ty).member(field as u64)?;
                continue;
            }
            if depth > 0 {
                ty = module.ty(ty).member(0)?;
            }
            let size = self.layout.alloc_size(module, ty).try_into().ok()?;
            sum = match module.ty(ty).shape() {
                Some((_, true)) => sum.plus(size, &Sum::constant(index.as_fixed()?, true))?,
                _ => sum.plus(size, &index)?,
            };
        }
        Some(sum)
    }
}
