//! Prices a `getelementptr` by whether a load or a store could compute its address.

use costlit_ir::{Constant, Opcode, TypeId, Value};
use costlit_release::{Behaviour, Release};

use crate::classify::Node;
use crate::context::Context;
use crate::cost::Cost;
use crate::query::Address;

/// A GEP's address is taken to access a pointer, and not the type that its last index selects.
const GEP_ACCESSES_POINTER: Behaviour = Behaviour::until(Release::Llvm4);
/// It is taken to access what its only user does.
const GEP_ACCESSES_AS_ITS_USER: Behaviour = Behaviour::after(Release::Llvm14);

pub(super) fn price(cx: &Context, gep: Node) -> Option<Cost> {
    let base = gep.operand(0);
    let global = global_behind(base);
    if gep.operands().len() == 1 && global.is_none() {
        return Some(cx.free("it is its base"));
    }
    let Some(sum) = sum_of_indices(gep).filter(|_| gep.operands().len() > 1) else {
        return Some(cx.number("address-arithmetic"));
    };
    let user = gep.sole_user().filter(|_| cx.has(GEP_ACCESSES_AS_ITS_USER));
    let access = match cx.has(GEP_ACCESSES_POINTER) {
        true => TypeId::PTR,
        false => user.and_then(accessed_type).unwrap_or(sum.indexed),
    };
    let address = Address {
        global,
        offset: sum.offset,
        scale: sum.scale,
        address_space: base.address_space(),
        access: cx.scope.ty(access),
        is_scalable: cx.scope.is_scalable(access),
        access_bits: cx.scope.layout.size_in_bits(cx.scope.module, access),
    };
    Some(if cx.rules().folds_address(cx, &address) {
        cx.free("an addressing mode computes it")
    } else {
        cx.number("address-arithmetic")
    })
}

struct IndexSum {
    offset: i64,
    scale: i64,
    indexed: TypeId,
}

/// `None` if the indices come to more than a constant and one scaled register.
fn sum_of_indices(gep: Node) -> Option<IndexSum> {
    let (module, layout) = (gep.scope.module, gep.scope.layout);
    let mut sum = IndexSum {
        offset: 0,
        scale: 0,
        indexed: gep.inst()?.source_type()?,
    };
    for (position, index) in gep.operands().skip(1).enumerate() {
        let constant = module
            .as_uniform_int(index.splatted_scalar().unwrap_or(index).value)
            .map(|int| int.as_i128().unwrap_or(0) as i64);
        if position > 0 {
            let (outer, member) = (sum.indexed, constant.unwrap_or(0));
            sum.indexed = module.ty(outer).member(member as u64)?;
            if let Some(offset) = layout.field_offset(module, outer, member as usize) {
                sum.offset = sum.offset.wrapping_add(offset as i64);
                continue;
            }
        }
        if gep.scope.is_scalable(sum.indexed) {
            return None;
        }
        let stride = layout.alloc_size(module, sum.indexed) as i64;
        match constant {
            Some(count) => sum.offset = sum.offset.wrapping_add(count.wrapping_mul(stride)),
            None if sum.scale == 0 => sum.scale = stride,
            None => return None,
        }
    }
    let unused_bits = 64u32
        .saturating_sub(layout.pointer_bits(gep.address_space()))
        .min(63);
    sum.offset = sum.offset << unused_bits >> unused_bits;
    Some(sum)
}

/// The global that a pointer is, behind casts and GEPs that add nothing.
fn global_behind(mut pointer: Node) -> Option<Node> {
    // Code that cannot be reached may define a pointer by itself.
    for _ in 0..pointer.scope.module.instruction_count() + 1 {
        let module = pointer.scope.module;
        pointer = match (pointer.value, pointer.opcode()) {
            (Value::Global(_), _) => return Some(pointer),
            (_, Some(Opcode::BitCast | Opcode::AddrSpaceCast)) => pointer.operand(0),
            (_, Some(Opcode::GetElementPtr))
                if pointer.operands().skip(1).all(|i| i.integer() == Some(0)) =>
            {
                pointer.operand(0)
            }
            _ => pointer.scope.node(match pointer.constant()?.kind() {
                Constant::Global(global) => Value::Global(*global),
                Constant::Expr(expr) if adds_nothing(expr, module) => {
                    Value::Const(expr.operands[0])
                }
                _ => return None,
            }),
        };
    }
    None
}

fn adds_nothing(expr: &costlit_ir::ConstantExpr, module: &costlit_ir::Module) -> bool {
    matches!(
        expr.opcode,
        Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr
    ) && expr.operands[1..]
        .iter()
        .all(|&index| module.constant(index).is_zero())
}

fn accessed_type(user: Node) -> Option<TypeId> {
    match user.intrinsic() {
        Some(
            "masked.load"
            | "masked.gather"
            | "masked.expandload"
            | "vp.load"
            | "vp.gather"
            | "experimental.vp.strided.load",
        ) => Some(user.type_id()),
        Some(
            "masked.store"
            | "masked.scatter"
            | "masked.compressstore"
            | "vp.store"
            | "vp.scatter"
            | "experimental.vp.strided.store",
        ) => Some(user.operand(0).type_id()),
        _ => user.inst()?.accessed_type(),
    }
}
