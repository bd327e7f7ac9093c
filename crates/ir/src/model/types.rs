//! Types.

use super::ids::TypeId;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    /// Only in the old dialects: LLVM 22 has no such type.
    X86Mmx,
    /// An integer of this many bits.
    Int(u32),
    Float(FloatKind),
    /// `pointee` is present only in the dialects with typed pointers.
    Ptr {
        address_space: u32,
        pointee: Option<TypeId>,
    },
    /// For a scalable vector, `lanes` is the count when `vscale` is 1.
    Vector {
        element: TypeId,
        lanes: u32,
        scalable: bool,
    },
    Array {
        element: TypeId,
        length: u64,
    },
    /// `name` is printed after a `%`, and is absent from a literal struct. An opaque struct has no fields.
    Struct {
        name: Option<Box<str>>,
        fields: Box<[TypeId]>,
        packed: bool,
        opaque: bool,
    },
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
        variadic: bool,
    },
    /// A target extension type, such as `target("aarch64.svcount")`.
    Target {
        name: Box<str>,
        types: Box<[TypeId]>,
        integers: Box<[u32]>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    Half,
    BFloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            FloatKind::Half | FloatKind::BFloat => 16,
            FloatKind::Float => 32,
            FloatKind::Double => 64,
            FloatKind::X86Fp80 => 80,
            FloatKind::Fp128 | FloatKind::PpcFp128 => 128,
        }
    }

    /// The keyword in IR.
    pub fn name(self) -> &'static str {
        match self {
            FloatKind::Half => "half",
            FloatKind::BFloat => "bfloat",
            FloatKind::Float => "float",
            FloatKind::Double => "double",
            FloatKind::X86Fp80 => "x86_fp80",
            FloatKind::Fp128 => "fp128",
            FloatKind::PpcFp128 => "ppc_fp128",
        }
    }
}

impl Type {
    pub fn is_int(&self) -> bool {
        matches!(self, Type::Int(_))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Type::Float(_))
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self, Type::Ptr { .. })
    }

    pub fn is_vector(&self) -> bool {
        matches!(self, Type::Vector { .. })
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Type::Array { .. } | Type::Struct { .. })
    }

    /// The lane count of a vector, and whether it is scalable.
    pub fn shape(&self) -> Option<(u32, bool)> {
        match *self {
            Type::Vector {
                lanes, scalable, ..
            } => Some((lanes, scalable)),
            _ => None,
        }
    }

    /// The types that this one is written with.
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (Option<TypeId>, &[TypeId]) = match self {
            Type::Ptr { pointee, .. } => (*pointee, &[]),
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(*element), &[]),
            Type::Struct { fields: types, .. } | Type::Target { types, .. } => (None, types),
            Type::Function {
                result, parameters, ..
            } => (Some(*result), parameters),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The type of one member of a struct, array or vector. Only a struct checks the index.
    pub fn member(&self, index: u64) -> Option<TypeId> {
        match self {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(*element),
            Type::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}

/// Every module interns these first, in this order.
pub(crate) const COMMON_TYPES: [Type; 15] = [
    Type::Void,
    Type::Label,
    Type::Metadata,
    Type::Token,
    Type::Int(1),
    Type::Int(8),
    Type::Int(16),
    Type::Int(32),
    Type::Int(64),
    Type::Int(128),
    Type::Float(FloatKind::Half),
    Type::Float(FloatKind::BFloat),
    Type::Float(FloatKind::Float),
    Type::Float(FloatKind::Double),
    Type::Ptr {
        address_space: 0,
        pointee: None,
    },
];

impl TypeId {
    pub(crate) const VOID: TypeId = TypeId(0);
    pub const LABEL: TypeId = TypeId(1);
    pub(crate) const METADATA: TypeId = TypeId(2);
    pub(crate) const TOKEN: TypeId = TypeId(3);
    pub const I1: TypeId = TypeId(4);
    pub const I8: TypeId = TypeId(5);
    pub const I16: TypeId = TypeId(6);
    pub const I32: TypeId = TypeId(7);
    pub const I64: TypeId = TypeId(8);
    pub(crate) const I128: TypeId = TypeId(9);
    pub(crate) const HALF: TypeId = TypeId(10);
    pub(crate) const BFLOAT: TypeId = TypeId(11);
    pub(crate) const FLOAT: TypeId = TypeId(12);
    pub(crate) const DOUBLE: TypeId = TypeId(13);
    /// The opaque pointer of address space 0.
    pub const PTR: TypeId = TypeId(14);
}
