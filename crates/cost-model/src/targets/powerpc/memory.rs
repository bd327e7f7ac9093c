//! Loads and stores at any alignment, and addressing modes.

use costlit_cost_tables::Ty;
use costlit_release::{Behaviour, Release};

use super::PowerPc;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::legalize::Legal;
use crate::query::{Address, Memory};

/// VSX stores a word or a doubleword of a vector as cheaply as it loads one.
const STORES_PART_OF_A_VECTOR: Behaviour = Behaviour::after(Release::Llvm14);
/// Power7 loads a word and spreads it, unless the whole register is aligned.
const SPLATS_LOADED_WORDS: Behaviour = Behaviour::since(Release::Llvm20);

impl PowerPc {
    pub(super) fn price_access(&self, cx: &Context, query: &Memory) -> Cost {
        let Memory { op, ty, align, .. } = *query;
        if !cx.is_throughput() {
            return generic::memory::plain(cx, query);
        }
        let legal = cx.legalize(ty);
        let is_aligned = align >= legal.ty.bits().div_ceil(8);
        let in_altivec =
            self.altivec && legal.ty.is_vector() && matches!(legal.ty.lane_bits(), 8..=32);
        if self.vsx && in_altivec && (query.is_load() || cx.has(STORES_PART_OF_A_VECTOR)) {
            match ty.bits() {
                _ if ty.is_pointer() => {}
                64 => return cx.number("memory-access"),
                32 if self.power8 => return cx.number("memory-access"),
                32 if query.is_load() && !is_aligned && cx.has(SPLATS_LOADED_WORDS) => {
                    return cx.number("word-load-and-splat");
                }
                _ => {}
            }
        }
        let aligned = generic::memory::plain(cx, query) * self.units_of(cx, op, "", ty);
        let has_aligned_lanes = align >= u64::from(legal.ty.lane_bits() / 8);
        if is_aligned {
            aligned
        } else if query.is_load() && in_altivec && !self.power8 && has_aligned_lanes {
            aligned + cx.per_register(&legal, cx.number("permute"))
        } else if self.allows_misaligned(cx, legal.ty) {
            aligned
        } else {
            aligned + in_pieces(cx, query, &legal)
        }
    }

    fn allows_misaligned(&self, cx: &Context, register: Ty) -> bool {
        if register.is_vector() {
            return self.vsx && register.lanes() > 1 && !register.is_bool();
        }
        !cx.settings.flags.is_on("disable-ppc-unaligned")
            && (!register.is_float() || self.unaligned_floats)
    }

    /// A register and a displacement, or two registers.
    pub(super) fn has_addressing_mode(&self, cx: &Context, address: &Address) -> bool {
        let is_indexed_only = !self.power9 && address.access.is_some_and(Ty::is_vector);
        let is_displacement = |offset: i64| {
            (cx.quantity("displacements"))
                .is_some_and(|count| -count < offset && offset < count - 1)
        };
        address.global.is_none()
            && match (address.offset, address.scale) {
                (0, 0 | 1) => true,
                (offset, 0) => !is_indexed_only && is_displacement(offset),
                _ => false,
            }
    }
}

/// The further accesses that a misaligned one takes, each as wide as the alignment.
fn in_pieces(cx: &Context, query: &Memory, legal: &Legal) -> Cost {
    let pieces = (legal.ty.bits().div_ceil(8) / query.align) as u32;
    let mut cost = cx.per_register(legal, cx.number("memory-access") * (pieces - 1));
    if !query.is_load() {
        cost += cx.take_apart(query.ty);
    }
    cx.rule("in aligned pieces", cost)
}
