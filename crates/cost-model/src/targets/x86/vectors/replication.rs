//! Shuffles that repeat each lane.

use costlit_cost_tables::{Op, Ty};
use costlit_release::{Behaviour, Release};

use super::Vectors;
use crate::classify::ShuffleShape;
use crate::context::Context;
use crate::cost::Cost;
use crate::generic;
use crate::query::{Cast, Replication, Shuffle};

/// AVX-512 widens a mask to 32-bit lanes by itself. Before, that needs `avx512dq`.
const WIDENS_ANY_MASK: Behaviour = Behaviour::after(Release::Llvm14);

impl Vectors {
    pub(in super::super) fn replication(&self, cx: &Context, query: &Replication) -> Cost {
        let from = query.from.as_int();
        let query = &Replication { from, ..*query };
        self.by_permuting(cx, query)
            .unwrap_or_else(|| generic::shuffles::replication(cx, query))
    }

    /// One permutation for each register of the result that is used.
    fn by_permuting(&self, cx: &Context, query: &Replication) -> Option<Cost> {
        let from = query.from;
        let to = from.with_lanes(query.used.len() as u32);
        let wide = from.with_int(self.permutable_bits(cx, from.lane_bits())?);
        let types = [from, to, wide, to.with_element(wide)];
        if !types.iter().all(|&ty| cx.legalize(ty).ty.is_vector()) {
            return None;
        }
        if wide != from {
            let cost = cx.cast(&Cast::new(Op::SExt, wide, from))
                + cx.replication(&Replication {
                    from: wide,
                    ..*query
                })
                + cx.cast(&Cast::new(Op::Trunc, to, to.with_element(wide)));
            return Some(cx.rule("with wider lanes", cost));
        }
        let register: Ty = cx.legalize(to).ty;
        let registers = query.used.chunks(register.lanes() as usize);
        let used = registers.filter(|lanes| lanes.contains(&true)).count();
        Some(cx.shuffle(&Shuffle::new(ShuffleShape::OneSource, register)) * used as u32)
    }

    /// The width at which AVX-512 permutes lanes of so many bits across a whole register.
    fn permutable_bits(&self, cx: &Context, bits: u32) -> Option<u32> {
        let x86 = &self.x86;
        match bits {
            _ if !x86.avx512f => None,
            1 | 8 if x86.avx512vbmi => Some(8),
            1 | 16 if x86.avx512bw => Some(16),
            1 if !x86.avx512dq && !cx.has(WIDENS_ANY_MASK) => None,
            1 | 8 | 16 | 32 => Some(32),
            64 => Some(64),
            _ => None,
        }
    }
}
