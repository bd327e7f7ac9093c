//! Loads and stores.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::WebAssembly;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::Memory;

/// A vector that one instruction loads, whole or as one wide lane, has a cost of its own.
const PRICES_VECTOR_LOADS: Behaviour = Behaviour::since(Release::Llvm21);
const PRICES_VECTOR_STORES: Behaviour = Behaviour::since(Release::Llvm22);

pub(super) fn in_one_instruction(cx: &Context, wasm: &WebAssembly, query: &Memory) -> Option<Cost> {
    let (behaviour, limit) = match query.is_load() {
        true => (PRICES_VECTOR_LOADS, "narrowest-vector-load"),
        false => (PRICES_VECTOR_STORES, "narrowest-vector-store"),
    };
    if !wasm.simd || !query.ty.is_fixed() || !cx.has(behaviour) {
        return None;
    }
    let narrowest = cx.quantity(limit)?;
    let bits = query.ty.bits();
    let fits = bits.is_power_of_two() && (narrowest..=128).contains(&i64::try_from(bits).ok()?);
    fits.then(|| cx.number("vector-access"))
}

/// A load fills a SIMD register only from half a register, by doubling each lane.
pub(super) fn converts(wasm: &WebAssembly, op: Op, wide: Ty, narrow: Ty) -> bool {
    if wasm.is_simd_shape(wide) {
        let is_half = narrow.shape() == wide.shape() && narrow.bits() * 2 == wide.bits();
        return is_half && narrow.is_int() && narrow.lane_bits() >= 8;
    }
    generic::memory::converts_unless_told(wasm.release, op, wide, narrow)
}
