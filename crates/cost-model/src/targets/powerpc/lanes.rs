//! Moving a lane into or out of a vector.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::PowerPc;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Lane;

/// Power9 extracts any lane with one instruction, and Power10 inserts one, at any index.
const VARIABLE_LANE_INSTRUCTIONS: Behaviour = Behaviour::since(Release::Llvm19);
/// An extracted `i1` takes one more instruction, unless a flag says otherwise.
pub(super) const MASKS_EXTRACTED_BITS: Behaviour = Behaviour::after(Release::Llvm14);

impl PowerPc {
    pub(super) fn price_lane(&self, cx: &Context, query: &Lane) -> Cost {
        let Lane { op, ty, index, .. } = *query;
        let units = self.units_of(cx, op, "", ty);
        let moves = generic::lanes::scalar_registers(cx, ty) * units;
        if self.vsx && ty.element() == Ty::F64 {
            let is_in_place = op == Op::ExtractElement && index == Some(self.little_endian.into());
            return match is_in_place {
                true => cx.free("the scalar register is that lane"),
                false => moves,
            };
        }
        let direct = match op {
            _ if !ty.is_int() => None,
            Op::InsertElement => self.direct_insertion(cx, query, units),
            _ => self.direct_extraction(cx, query, units),
        };
        direct.unwrap_or_else(|| {
            let stall = cx.number(match op {
                Op::InsertElement => "insert-through-memory",
                _ => "extract-through-memory",
            });
            moves + stall
        })
    }

    fn direct_insertion(&self, cx: &Context, query: &Lane, units: u32) -> Option<Cost> {
        let instruction = cx.number("lane-instruction") * units;
        match query.index {
            _ if self.power9_altivec && self.power10 && cx.has(VARIABLE_LANE_INSTRUCTIONS) => {
                Some(instruction + masking_index(query))
            }
            Some(_) if self.power9_altivec => Some(instruction * 2),
            Some(_) if self.direct_moves => Some(cx.number("permute-and-move")),
            _ => None,
        }
    }

    fn direct_extraction(&self, cx: &Context, query: &Lane, units: u32) -> Option<Cost> {
        let masks_bit = cx.has(MASKS_EXTRACTED_BITS)
            && cx.settings.flags.get("ppc-vec-mask-cost") != Some("false");
        let masking_bit = u32::from(query.ty.is_bool() && masks_bit);
        let instruction = cx.number("lane-instruction");
        let word_in_place = 1 + u32::from(self.little_endian);
        let moves_doubleword =
            |index| cx.has(VARIABLE_LANE_INSTRUCTIONS) || index == u32::from(self.little_endian);
        match (query.ty.lane_bits(), query.index) {
            (_, None) if !cx.has(VARIABLE_LANE_INSTRUCTIONS) => None,
            (64, Some(index)) if self.power9_altivec && moves_doubleword(index) => {
                Some(instruction)
            }
            (32, Some(index)) if self.power9_altivec && index == word_in_place => Some(instruction),
            _ if self.power9_altivec => {
                Some(instruction * units + masking_bit + masking_index(query))
            }
            (_, Some(_)) if self.direct_moves => Some(cx.number("permute-and-move") + masking_bit),
            _ => None,
        }
    }
}

/// A variable index is brought into range first.
fn masking_index(query: &Lane) -> u32 {
    query.index.is_none().into()
}
