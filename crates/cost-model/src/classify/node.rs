//! A value in its function: the handle that rules match neighbours with.

use std::fmt;

use costlit_cost_tables::{Scalar, Shape, Ty};
use costlit_ir::{
    Const, DataLayout, Flags, FloatKind, Function, Inst, Module, Opcode, Predicate, Type, TypeId,
    Value,
};
use costlit_release::Release;

use super::Mask;

/// The intrinsics whose names start with `experimental.` in some release, and not in the newest.
const NO_LONGER_EXPERIMENTAL: [&str; 8] = [
    "stepvector",
    "vector.deinterleave2",
    "vector.extract",
    "vector.insert",
    "vector.interleave2",
    "vector.partial.reduce.add",
    "vector.reverse",
    "vector.splice",
];

/// The width in a register of a pointer into an address space, unless the data layout gives it.
pub(crate) type PointerBits = fn(u32) -> Option<u32>;

/// The function that is being priced.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) module: &'a Module,
    pub(crate) layout: &'a DataLayout,
    pub(crate) function: Function<'a>,
    pub(crate) pointer_bits: PointerBits,
    pub(crate) release: Release,
}

impl<'a> Scope<'a> {
    pub(crate) fn node(&'a self, value: Value) -> Node<'a> {
        Node { scope: self, value }
    }

    /// A scalar or vector type as the tables know it. `None` for any other type.
    pub(crate) fn ty(&self, id: TypeId) -> Option<Ty> {
        let (lane, shape) = match *self.module.ty(id) {
            Type::Vector {
                element,
                lanes,
                scalable: false,
            } => (element, Shape::Fixed(lanes)),
            Type::Vector { element, lanes, .. } => (element, Shape::Scalable(lanes)),
            _ => (id, Shape::Scalar),
        };
        let element = match *self.module.ty(lane) {
            Type::Int(bits) => Ty::int(bits),
            Type::Float(kind) => float(kind),
            Type::Ptr { address_space, .. } => return self.pointers(address_space, shape),
            _ => return None,
        };
        Some(element.with_shape(shape))
    }

    /// Apart, so that other types need no call.
    #[inline(never)]
    fn pointers(&self, address_space: u32, shape: Shape) -> Option<Ty> {
        Some(self.pointer(address_space).with_shape(shape))
    }

    /// Whether a type's size is a multiple of `vscale`.
    pub(crate) fn is_scalable(&self, id: TypeId) -> bool {
        match self.module.ty(id) {
            Type::Vector { scalable, .. } => *scalable,
            Type::Array { element, .. } => self.is_scalable(*element),
            // A struct has a size only if its fields are all scalable, or none is.
            Type::Struct { fields, .. } => {
                fields.first().is_some_and(|&field| self.is_scalable(field))
            }
            Type::Target { name, .. } => {
                matches!(&**name, "aarch64.svcount" | "riscv.vector.tuple")
            }
            _ => false,
        }
    }

    /// Whether the code generator has no value type for a type, and so takes it as it takes a struct.
    pub(crate) fn is_opaque_to_codegen(&self, id: TypeId) -> bool {
        match self.module.ty(id) {
            Type::Target { name, .. } => !self.is_scalable(id) && !name.starts_with("spirv."),
            ty => ty.is_aggregate(),
        }
    }

    /// A pointer as it is in a register, where it may be wider than in memory.
    pub(crate) fn pointer(&self, address_space: u32) -> Ty {
        let in_register = (self.pointer_bits)(address_space);
        Ty::of(Scalar::Ptr(
            in_register.unwrap_or_else(|| self.layout.pointer_bits(address_space)),
        ))
    }

    pub(crate) fn is_native_integer(&self, bits: u64) -> bool {
        self.layout
            .native_integer_bits()
            .iter()
            .any(|&native| u64::from(native) == bits)
    }

    pub(crate) fn optimizes_for_size(&self) -> bool {
        self.function.has_attr("optsize") || self.function.has_attr("minsize")
    }
}

fn float(kind: FloatKind) -> Ty {
    match kind {
        FloatKind::Half => Ty::F16,
        FloatKind::BFloat => Ty::BF16,
        FloatKind::Float => Ty::F32,
        FloatKind::Double => Ty::F64,
        FloatKind::X86Fp80 => Ty::of(Scalar::F80),
        FloatKind::Fp128 => Ty::of(Scalar::F128),
        FloatKind::PpcFp128 => Ty::of(Scalar::PpcF128),
    }
}

/// An instruction, an argument, a constant or a global.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) value: Value,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// Types.
impl Node<'_> {
    #[inline]
    pub(crate) fn type_id(self) -> TypeId {
        self.scope.module.type_of(self.value)
    }

    pub(crate) fn ty(self) -> Option<Ty> {
        self.scope.ty(self.type_id())
    }

    /// The type of a field, for a value that is a struct.
    pub(crate) fn field_ty(self, index: u64) -> Option<Ty> {
        let ty = self.scope.module.ty(self.type_id());
        self.scope
            .ty(ty.member(index).filter(|_| ty.is_aggregate())?)
    }

    /// Of a pointer or a vector of pointers. Zero for any other value.
    pub(crate) fn address_space(self) -> u32 {
        self.scope.module.address_space(self.type_id()).unwrap_or(0)
    }
}

/// Instructions and their neighbours.
impl<'a> Node<'a> {
    pub(crate) fn inst(self) -> Option<Inst<'a>> {
        self.scope.module.as_inst(self.value)
    }

    pub(crate) fn opcode(self) -> Option<Opcode> {
        Some(self.inst()?.opcode())
    }

    pub(crate) fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// This value, if it is such an instruction.
    pub(crate) fn being(self, opcode: Opcode) -> Option<Self> {
        self.is(opcode).then_some(self)
    }

    /// The intrinsic that this instruction calls, such as `masked.load`, by its newest name.
    pub(crate) fn intrinsic(self) -> Option<&'static str> {
        let name = self.inst()?.intrinsic()?;
        let settled = name.strip_prefix("experimental.");
        Some(
            settled
                .filter(|name| NO_LONGER_EXPERIMENTAL.contains(name))
                .unwrap_or(name),
        )
    }

    pub(crate) fn flags(self) -> Flags {
        self.inst().map_or(Flags::empty(), Inst::flags)
    }

    pub(crate) fn predicate(self) -> Option<Predicate> {
        self.inst()?.predicate()
    }

    pub(crate) fn mask(self) -> Option<Mask<'a>> {
        let lanes = self.being(Opcode::ShuffleVector)?.inst()?.shuffle_mask();
        Some(Mask {
            lanes,
            width: self.operand(0).ty()?.lanes(),
        })
    }

    fn operand_values(self) -> &'a [Value] {
        let of = |inst: Inst<'a>| {
            inst.as_call()
                .map_or(inst.operands(), |call| call.arguments())
        };
        self.inst().map_or(&[], of)
    }

    /// An instruction's operands, or a call's arguments.
    pub(crate) fn operands(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.operand_values()
            .iter()
            .map(move |&value| self.scope.node(value))
    }

    /// One of [`Self::operands`]. The parser has checked that an instruction has all of its own.
    #[inline]
    pub(crate) fn operand(self, index: usize) -> Self {
        let operands = self.inst().map_or(&[][..], Inst::operands);
        debug_assert!(index < self.operand_values().len());
        self.scope.node(operands[index])
    }

    /// One entry for each use.
    pub(crate) fn users(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        let users = self.scope.module.users(self.value);
        users
            .iter()
            .map(move |&user| self.scope.node(Value::Inst(user)))
    }

    /// The user, if there is exactly one use.
    pub(crate) fn sole_use(self) -> Option<Self> {
        self.users().next().filter(|_| self.users().len() == 1)
    }

    /// The user, if there is exactly one, however many of its operands this value is.
    pub(crate) fn sole_user(self) -> Option<Self> {
        self.users()
            .next()
            .filter(|&first| self.users().all(|user| user == first))
    }
}

/// Constants.
impl<'a> Node<'a> {
    pub(crate) fn constant(self) -> Option<Const<'a>> {
        self.scope.module.as_constant(self.value)
    }

    /// Globals, `undef` and `poison` count.
    pub(crate) fn is_constant(self) -> bool {
        matches!(self.value, Value::Const(_) | Value::Global(_))
    }

    pub(crate) fn is_undefined(self) -> bool {
        self.constant().is_some_and(Const::is_undef_or_poison)
    }

    pub(crate) fn is_zero(self) -> bool {
        self.constant().is_some_and(Const::is_zero)
    }

    pub(crate) fn is_all_ones(self) -> bool {
        self.uniform_integer() == Some(-1)
    }

    /// The signed value of a scalar integer constant.
    pub(crate) fn integer(self) -> Option<i64> {
        self.scope.module.as_int(self.value)?.as_i64()
    }

    /// The signed value of an integer constant, or of every lane of a vector.
    pub(crate) fn uniform_integer(self) -> Option<i64> {
        self.scope.module.as_uniform_int(self.value)?.as_i64()
    }

    /// The unsigned value of a constant lane index.
    pub(crate) fn index(self) -> Option<u32> {
        u32::try_from(self.scope.module.as_int(self.value)?.as_u64()?).ok()
    }
}

/// Names an instruction in an explanation.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(inst) = self.inst() else {
            return f.write_str("an operand");
        };
        let what = inst.intrinsic().unwrap_or(inst.opcode().name());
        match inst.name() {
            name if name.is_empty() => write!(f, "the {what} on line {}", inst.line()),
            name => write!(f, "the {what} %{name} on line {}", inst.line()),
        }
    }
}
