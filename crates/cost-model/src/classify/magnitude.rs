//! How many of a value's low bits can be set.

use costlit_ir::Opcode;

use super::Node;

/// How many instructions deep LLVM looks for known bits.
const DEPTH: u32 = 6;

impl Node<'_> {
    /// The bits of each lane below those that are known to be zero.
    pub(crate) fn unsigned_bits(self) -> u32 {
        self.unsigned_bits_within(DEPTH)
    }

    fn unsigned_bits_within(self, depth: u32) -> u32 {
        let width = self.ty().map_or(u32::MAX, |ty| ty.lane_bits());
        let known = match depth.checked_sub(1) {
            _ if self.is_constant() => self.constant_bits(),
            Some(depth) => self.computed_bits(depth),
            None => None,
        };
        known.map_or(width, |bits| bits.min(width))
    }

    fn constant_bits(self) -> Option<u32> {
        let constant = self.constant()?;
        if let Some(uniform) = constant.scalar_or_splat() {
            return Some(uniform.as_int()?.active_bits());
        }
        let mut lanes = constant.lanes().filter(|lane| !lane.is_poison()).peekable();
        lanes.peek()?;
        lanes.try_fold(0, |most, lane| Some(lane.as_int()?.active_bits().max(most)))
    }

    fn computed_bits(self, depth: u32) -> Option<u32> {
        use Opcode::*;
        let of = |index| self.operand(index).unsigned_bits_within(depth);
        let right = || u32::try_from(self.operand(1).uniform_integer()?).ok();
        let positive_left = || Some(of(0)).filter(|&bits| self.operand(0).is_wider_than(bits));
        Some(match self.opcode()? {
            ZExt | Trunc | ExtractElement => of(0),
            SExt => positive_left()?,
            And | URem => of(0).min(of(1)),
            Or | Xor => of(0).max(of(1)),
            Add => of(0).max(of(1)).saturating_add(1),
            Mul => of(0).saturating_add(of(1)),
            Shl => of(0).saturating_add(right()?),
            LShr => of(0).saturating_sub(right().unwrap_or(0)),
            AShr => positive_left()?.saturating_sub(right().unwrap_or(0)),
            UDiv => of(0).saturating_sub(right().and_then(u32::checked_ilog2).unwrap_or(0)),
            Select => of(1).max(of(2)),
            InsertElement if self.operand(0).is_undefined() => return None,
            InsertElement => of(0).max(of(1)),
            ShuffleVector => self.shuffled_bits(depth)?,
            Call => match self.intrinsic()? {
                "umin" => of(0).min(of(1)),
                "umax" => of(0).max(of(1)),
                "ctpop" | "ctlz" | "cttz" => self.ty()?.lane_bits().ilog2() + 1,
                _ => return None,
            },
            _ => return None,
        })
    }

    fn shuffled_bits(self, depth: u32) -> Option<u32> {
        if let Some(scalar) = self.splatted_scalar() {
            return Some(scalar.unsigned_bits_within(depth));
        }
        let mask = self.mask()?;
        let is_read = |source: usize| {
            mask.moves()
                .any(|(_, from)| (from / mask.width) as usize == source)
        };
        (0..2)
            .filter(|&source| is_read(source) && mask.lanes.iter().all(|&lane| lane >= 0))
            .map(|source| self.operand(source).unsigned_bits_within(depth))
            .max()
    }

    fn is_wider_than(self, bits: u32) -> bool {
        self.ty().is_some_and(|ty| ty.lane_bits() > bits)
    }
}
