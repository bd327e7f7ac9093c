//! Constants.

use super::ids::{ConstId, GlobalId, TypeId};
use super::int::Int;
use super::module::Module;
use super::opcode::{Flags, Opcode, Predicate};
use super::types::Type;

/// A constant in its one canonical form: a vector of zeros is `Zero`, never `Splat` or `Aggregate`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Int(Int),
    /// The bits in the type's own format.
    Float(u128),
    /// A null pointer, `none`, or the `zeroinitializer` of a vector or aggregate.
    Zero,
    Undef,
    Poison,
    /// A vector, fixed or scalable, whose lanes all hold this.
    Splat(ConstId),
    /// The members of any other vector, array or struct.
    Aggregate(Box<[ConstId]>),
    /// An array of `i8`.
    Bytes(Box<[u8]>),
    /// A global inside another constant. As an operand it is a `Value::Global`.
    Global(GlobalId),
    Expr(Box<ConstantExpr>),
    /// `block` is the label as printed after its `%`.
    BlockAddress {
        function: GlobalId,
        block: Box<str>,
    },
    DsoLocalEquivalent(GlobalId),
    NoCfi(GlobalId),
    PtrAuth(Box<[ConstId]>),
}

/// An operation on constants that does not fold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstantExpr {
    pub opcode: Opcode,
    pub flags: Flags,
    /// A shuffle's mask is its third operand.
    pub operands: Box<[ConstId]>,
    pub predicate: Option<Predicate>,
    /// Of a `getelementptr`.
    pub source_type: Option<TypeId>,
    /// The bounds of `inrange`. With typed pointers, the first is the operand that it marks.
    pub(crate) in_range: Option<(i64, i64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct ConstantData {
    pub(crate) ty: TypeId,
    pub(crate) kind: Constant,
    /// What every lane holds, for a uniform vector.
    pub(crate) splat: Option<ConstId>,
}

/// A view of one constant.
#[derive(Clone, Copy)]
pub struct Const<'m> {
    pub(crate) module: &'m Module,
    pub(crate) id: ConstId,
}

impl<'m> Const<'m> {
    fn data(self) -> &'m ConstantData {
        &self.module.constants[self.id.index()]
    }

    pub fn id(self) -> ConstId {
        self.id
    }

    pub fn ty(self) -> TypeId {
        self.data().ty
    }

    pub fn kind(self) -> &'m Constant {
        &self.data().kind
    }

    /// A scalar integer. For a uniform vector too, go through [`Const::scalar_or_splat`].
    pub fn as_int(self) -> Option<&'m Int> {
        match self.kind() {
            Constant::Int(int) => Some(int),
            _ => None,
        }
    }

    /// A scalar float. The formats wider than `double` give a value only if it is exact.
    pub fn as_f64(self) -> Option<f64> {
        match (self.kind(), self.module.ty(self.ty())) {
            (&Constant::Float(bits), &Type::Float(kind)) => {
                crate::float::to_double(kind, bits).map(f64::from_bits)
            }
            _ => None,
        }
    }

    /// Whether every bit is zero, in a constant of any type.
    pub fn is_zero(self) -> bool {
        match self.kind() {
            Constant::Int(int) => int.is_zero(),
            kind => matches!(kind, Constant::Zero | Constant::Float(0)),
        }
    }

    pub fn is_poison(self) -> bool {
        matches!(self.kind(), Constant::Poison)
    }

    pub fn is_undef_or_poison(self) -> bool {
        matches!(self.kind(), Constant::Undef | Constant::Poison)
    }

    /// What every lane of a vector holds, if that is one thing: zero, undef and poison count.
    pub fn splat(self) -> Option<Const<'m>> {
        self.data().splat.map(|id| self.module.constant(id))
    }

    /// A scalar itself, or what every lane of a vector holds.
    pub fn scalar_or_splat(self) -> Option<Const<'m>> {
        if self.module.ty(self.ty()).is_vector() {
            self.splat()
        } else {
            Some(self)
        }
    }

    /// One lane of a vector. `None` past the end, or for an expression.
    pub fn lane(self, index: u32) -> Option<Const<'m>> {
        let (lanes, _) = self.module.ty(self.ty()).shape()?;
        match self.kind() {
            _ if index >= lanes => None,
            Constant::Aggregate(members) => Some(self.module.constant(members[index as usize])),
            _ => self.splat(),
        }
    }

    /// Every lane of a vector. Empty for a scalar or an expression.
    pub fn lanes(self) -> impl Iterator<Item = Const<'m>> + Clone {
        (0..u32::MAX).map_while(move |index| self.lane(index))
    }
}
