//! Loads and stores, the loads that their users fold, and addressing modes.

use costlit_cost_tables::{Scalar, Ty};
use costlit_ir::Opcode;
use costlit_release::{Behaviour, Release};

use super::{I128, KNOWS_QUADWORDS, SystemZ, each_register};
use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::{Address, Memory};

/// The address of a vector has a short displacement. Before, every address has a long one.
const SHORT_VECTOR_DISPLACEMENTS: Behaviour = Behaviour::after(Release::Llvm14);

/// A load on its way to its only user, perhaps through one extension or truncation.
struct MemoryOperand<'a> {
    /// What the user takes: the load, or its conversion.
    value: Node<'a>,
    user: Node<'a>,
    /// How many bits are read.
    bits: u64,
    /// The extension, and the width that it gives.
    extension: Option<(Opcode, u64)>,
}

impl<'a> MemoryOperand<'a> {
    fn of(load: Node<'a>) -> Option<Self> {
        let (first, loaded) = (load.sole_use()?, load.ty()?.lane_bits().into());
        let direct = Self {
            value: load,
            user: first,
            bits: loaded,
            extension: None,
        };
        let Some(user) = first.sole_use().filter(|_| is_resizing(first)) else {
            return Some(direct);
        };
        let resized = first.ty()?.lane_bits().into();
        Some(Self {
            value: first,
            user,
            bits: loaded.min(resized),
            extension: first
                .opcode()
                .zip(Some(resized))
                .filter(|_| resized > loaded),
        })
    }
}

fn is_resizing(node: Node) -> bool {
    matches!(
        node.opcode(),
        Some(Opcode::Trunc | Opcode::SExt | Opcode::ZExt)
    )
}

impl SystemZ {
    pub(super) fn price_access(&self, cx: &Context, query: &Memory) -> Cost {
        if !cx.is_throughput() {
            return cx.number("memory-access");
        }
        let ty = query.ty;
        let load = query.inst.filter(|_| query.is_load() && !ty.is_vector());
        if let Some(cost) = load.and_then(|load| self.as_operand(cx, load)) {
            return cost;
        }
        let legal = cx.legalize(ty);
        let reverses = self.vectors_2 || !ty.is_vector() && legal.parts == 1;
        if let Some(swap) = query.inst.filter(|_| reverses).and_then(byte_swap_beside) {
            return cx.through("folded into", swap, Cost::FREE);
        }
        let cost = match ty.is_vector() {
            true => each_register(cx, ty),
            false => cx.per_register(&legal, cx.number("memory-access")),
        };
        let is_in_pairs = match cx.has(KNOWS_QUADWORDS) {
            true => ty == Ty::of(Scalar::F128) && !self.vectors_1,
            false => ty.lane_bits() == 128,
        };
        cost * if is_in_pairs { 2 } else { 1 }
    }

    /// An instruction has one memory operand. Of two loads that could be it, the first is.
    fn as_operand(&self, cx: &Context, load: Node) -> Option<Cost> {
        let MemoryOperand { value, user, .. } = self.foldable(load)?;
        let first = user.operand(0);
        let rival = if is_resizing(first) {
            first.operand(0)
        } else {
            first
        };
        let is_taken = first != value && rival.is(Opcode::Load) && self.foldable(rival).is_some();
        Some(match is_taken {
            true => cx.number("memory-access"),
            false => cx.through("folded into", user, Cost::FREE),
        })
    }

    fn foldable<'a>(&self, load: Node<'a>) -> Option<MemoryOperand<'a>> {
        use Opcode::*;
        let operand = MemoryOperand::of(load)?;
        let (user, opcode) = (operand.user, operand.user.opcode()?);
        if matches!(opcode, Sub | SDiv | UDiv) && user.operand(1) != operand.value {
            return None;
        }
        let has_form = match (opcode, operand.bits, operand.extension) {
            (ICmp, ..) if is_halfword_constant(user.operand(1)) => true,
            (Add | Sub | Mul | SDiv | UDiv | And | Or | Xor | ICmp, 32 | 64, None) => true,
            (Add | Sub | ICmp, 32, Some((ZExt, 64))) => true,
            (Add | Sub | Mul | SDiv | ICmp, 32, Some((SExt, 64))) => true,
            (Add | Sub | Mul, 16, None | Some((SExt, 32))) => true,
            (Add | Sub | Mul, 16, Some((SExt, 64))) => self.miscellaneous_2,
            _ => false,
        };
        has_form.then_some(operand)
    }

    pub(super) fn has_addressing_mode(&self, cx: &Context, address: &Address) -> bool {
        let is_vector = |ty: Ty| ty.is_vector() || ty == I128;
        let is_short = self.vectors && address.access.is_some_and(is_vector);
        let offsets = match is_short && cx.has(SHORT_VECTOR_DISPLACEMENTS) {
            true => cx.quantity("short-displacements").map(|count| 0..count),
            false => cx.quantity("long-displacements").map(|count| -count..count),
        };
        address.global.is_none()
            && matches!(address.scale, 0 | 1)
            && offsets.is_some_and(|offsets| offsets.contains(&address.offset))
    }
}

fn is_halfword_constant(node: Node) -> bool {
    let int = node.scope.module.as_int(node.value);
    (int.and_then(|int| int.as_u64())).is_some_and(|value| value <= u16::MAX.into())
}

/// The `bswap` that only a store uses, or else that is a load's only user.
fn byte_swap_beside(access: Node) -> Option<Node> {
    let neighbour = match access.is(Opcode::Load) {
        true => (access.sole_use())
            .filter(|swap| !swap.sole_use().is_some_and(|it| it.is(Opcode::Store))),
        false => Some(access.operand(0)).filter(|value| value.sole_use().is_some()),
    };
    neighbour.filter(|it| it.intrinsic() == Some("bswap"))
}
