//! `memcpy`, as a few loads and stores or as a call.

use super::Arm;
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;

/// The bytes in a core register.
const WORD: u64 = 4;

impl Arm {
    pub(super) fn price_copy(&self, cx: &Context, call: Node) -> Cost {
        match self.inline_pieces(cx, call) {
            Some(pieces) => cx.rule(
                "a load and a store for each piece",
                cx.number("memory-access") * 2 * pieces,
            ),
            None => cx.number("memcpy"),
        }
    }

    /// How many pieces a copy is moved in, unless it is left to the library.
    fn inline_pieces(&self, cx: &Context, call: Node) -> Option<u32> {
        let mut left = u64::try_from(call.operand(2).integer()?).ok()?;
        let arguments = call.inst()?.as_call()?;
        let [align, source_align] =
            [0, 1].map(|index| arguments.argument_attributes(index).align().unwrap_or(1));
        let for_size = cx.scope.function.has_attr("minsize");
        let most = cx.quantity(if for_size {
            "memcpy-pieces-for-size"
        } else {
            "memcpy-pieces"
        })?;
        if source_align < align {
            return None;
        }
        let (mut width, mut pieces) = (self.widest_piece(cx, left, align), 0);
        while left > 0 && i64::from(pieces) < most {
            // The last piece may overlap the one before it, in place of several narrower ones.
            while width > left && !(pieces > 0 && width / 2 < left && self.is_fast_unaligned(width))
            {
                width /= 2;
            }
            left = left.saturating_sub(width);
            pieces += 1;
        }
        (left == 0).then_some(pieces)
    }

    fn widest_piece(&self, cx: &Context, length: u64, align: u64) -> u64 {
        let uses_neon = self.neon && !cx.scope.function.has_attr("noimplicitfloat");
        let suits = |&width: &u64| {
            uses_neon && length >= width && (align >= width || self.is_fast_unaligned(width))
        };
        let in_core_register = if self.unaligned {
            WORD
        } else {
            align.min(WORD)
        };
        [16, 8].into_iter().find(suits).unwrap_or(in_core_register)
    }

    fn is_fast_unaligned(&self, width: u64) -> bool {
        if width > WORD {
            self.unaligned || !self.big_endian
        } else {
            self.fast_unaligned
        }
    }
}
