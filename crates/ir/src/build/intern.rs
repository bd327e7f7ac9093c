//! Making types, constants and attribute sets, so that equal ones share an id.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Builder, Result, Typed, fail};
use crate::dialect::TYPED_POINTERS;
use crate::model::constant::ConstantData;
use crate::model::ids::{AttributesId, LocalName, Span};
use crate::model::types::COMMON_TYPES;
use crate::{
    Attributes, ConstId, Constant, Int, Module, Type, TypeId, Value, data, escape, limits,
};

#[derive(Default)]
pub(super) struct Interned {
    types: HashTable<TypeId>,
    /// For each type, how large it is when written out.
    extents: Vec<Extent>,
    constants: HashTable<ConstId>,
    /// For each type, its last `undef` or `poison`. These are most of the operands in a test.
    undefined: Vec<Option<ConstId>>,
    attributes: HashTable<AttributesId>,
    /// By their text.
    pub(super) builtin_attributes: FxHashMap<&'static str, AttributesId>,
    expanded_lanes: usize,
}

#[derive(Clone, Copy)]
struct Extent {
    depth: u32,
    parts: u32,
}

impl Interned {
    /// For so many types, and as many constants and sets of attributes.
    pub(super) fn with_capacity(count: usize) -> Self {
        Self {
            types: HashTable::with_capacity(count),
            extents: Vec::with_capacity(count),
            undefined: Vec::with_capacity(count),
            constants: HashTable::with_capacity(count),
            attributes: HashTable::with_capacity(count),
            ..Self::default()
        }
    }
}

impl Builder {
    pub(super) fn intern_common(&mut self) {
        for ty in COMMON_TYPES {
            self.intern_type(ty);
        }
        self.intern_attributes(&Attributes::default());
        self.module.attachment_kinds =
            Vec::from_iter(data::attachment_kinds().iter().map(|&it| it.into()));
    }

    pub(crate) fn intern_type(&mut self, ty: Type) -> TypeId {
        let hash = type_hash(&ty);
        if let Some(&id) = (self.interned.types).find(hash, |&id| *self.module.ty(id) == ty) {
            return id;
        }
        let id = self.add_type(ty);
        let rehash = |&id: &TypeId| type_hash(self.module.ty(id));
        self.interned.types.insert_unique(hash, id, rehash);
        id
    }

    /// One that is not variadic. Most calls have a known type, which is found without making one.
    pub(crate) fn function_type(&mut self, result: TypeId, parameters: &[TypeId]) -> TypeId {
        let is_same = |&id: &TypeId| match self.module.ty(id) {
            Type::Function {
                result: its_result,
                parameters: its_parameters,
                variadic: false,
            } => (*its_result, &**its_parameters) == (result, parameters),
            _ => false,
        };
        let hash = signature_hash(result, parameters);
        match self.interned.types.find(hash, is_same) {
            Some(&known) => known,
            None => self.intern_type(Type::Function {
                result,
                parameters: parameters.into(),
                variadic: false,
            }),
        }
    }

    /// A type that equals no other.
    pub(crate) fn add_type(&mut self, ty: Type) -> TypeId {
        let extent = ty
            .parts()
            .fold(Extent { depth: 1, parts: 1 }, |whole, part| {
                let part = self.interned.extents[part.index()];
                Extent {
                    depth: whole.depth.max(part.depth + 1),
                    parts: whole.parts.saturating_add(part.parts),
                }
            });
        self.interned.extents.push(extent);
        self.interned.undefined.push(None);
        self.module.types.push(ty);
        TypeId(self.module.types.len() as u32 - 1)
    }

    pub(crate) fn check_extent(&self, ty: TypeId, offset: usize) -> Result<TypeId> {
        let Extent { depth, parts } = self.interned.extents[ty.index()];
        if depth > limits::NESTING || parts > limits::TYPE_PARTS {
            return fail(
                offset,
                format!(
                    "this type is past the limit of {} levels or {} parts",
                    limits::NESTING,
                    limits::TYPE_PARTS
                ),
            );
        }
        Ok(ty)
    }

    pub(crate) fn check_alias(&self, ty: TypeId, offset: usize) -> Result<()> {
        if self.interned.extents[ty.index()].parts > limits::ALIAS_PARTS {
            let limit = limits::ALIAS_PARTS;
            return fail(
                offset,
                format!("this alias is past the limit of {limit} parts"),
            );
        }
        Ok(())
    }

    pub(crate) fn pointer_type(&mut self, pointee: TypeId, address_space: u32) -> TypeId {
        match (self.has(TYPED_POINTERS), address_space) {
            (false, 0) => TypeId::PTR,
            (is_typed, _) => self.intern_type(Type::Ptr {
                address_space,
                pointee: is_typed.then_some(pointee),
            }),
        }
    }

    /// `element` itself without a shape, or else a vector of it.
    pub(crate) fn shaped_type(&mut self, element: TypeId, shape: Option<(u32, bool)>) -> TypeId {
        shape.map_or(element, |(lanes, scalable)| {
            self.intern_type(Type::Vector {
                element,
                lanes,
                scalable,
            })
        })
    }

    pub(crate) fn literal_struct(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        self.intern_type(Type::Struct {
            name: None,
            fields: fields.into(),
            packed,
            opaque: false,
        })
    }

    /// `undef` or `poison`.
    #[inline]
    pub(crate) fn undefined(&mut self, ty: TypeId, is_poison: bool) -> ConstId {
        let recent = self.interned.undefined[ty.index()];
        let is_same = |&id: &ConstId| self.module.constant(id).is_poison() == is_poison;
        recent.filter(is_same).unwrap_or_else(|| {
            let kind = if is_poison {
                Constant::Poison
            } else {
                Constant::Undef
            };
            let id = self.intern_constant(ty, kind);
            *self.interned.undefined[ty.index()].insert(id)
        })
    }

    pub(crate) fn intern_constant(&mut self, ty: TypeId, kind: Constant) -> ConstId {
        let hash = FxBuildHasher.hash_one((ty, &kind));
        let is_same = |&id: &ConstId| constant_key(&self.module, id) == (ty, &kind);
        if let Some(&id) = self.interned.constants.find(hash, is_same) {
            return id;
        }
        let splat = match (&kind, self.module.ty(ty)) {
            (&Constant::Splat(lane), _) => Some(lane),
            (Constant::Zero, &Type::Vector { element, .. }) => Some(self.zero(element)),
            (kind @ (Constant::Undef | Constant::Poison), &Type::Vector { element, .. }) => {
                Some(self.intern_constant(element, kind.clone()))
            }
            _ => None,
        };
        let id = ConstId(self.module.constants.len() as u32);
        self.module.constants.push(ConstantData { ty, kind, splat });
        let rehash = |&id: &ConstId| FxBuildHasher.hash_one(constant_key(&self.module, id));
        self.interned.constants.insert_unique(hash, id, rehash);
        id
    }

    pub(crate) fn zero(&mut self, ty: TypeId) -> ConstId {
        let kind = match *self.module.ty(ty) {
            Type::Int(width) => Constant::Int(Int::new(width, 0)),
            Type::Float(_) => Constant::Float(0),
            _ => Constant::Zero,
        };
        self.intern_constant(ty, kind)
    }

    pub(crate) fn int(&mut self, int: Int) -> ConstId {
        let ty = self.intern_type(Type::Int(int.width()));
        self.intern_constant(ty, Constant::Int(int))
    }

    pub(crate) fn int_operand(&mut self, width: u32, value: i128) -> Typed {
        let id = self.int(Int::new(width, value));
        self.operand_of(id)
    }

    /// A vector of type `ty` with `lane` everywhere.
    pub(crate) fn splat(&mut self, ty: TypeId, lane: ConstId) -> ConstId {
        let kind = self.collapsed(&[lane]).unwrap_or(Constant::Splat(lane));
        self.intern_constant(ty, kind)
    }

    /// A vector, array or struct, in its canonical form.
    pub(crate) fn aggregate(&mut self, ty: TypeId, members: Vec<ConstId>) -> ConstId {
        let byte = |&member| Some(self.module.constant(member).as_int()?.as_i64()? as u8);
        let kind = self
            .collapsed(&members)
            .or_else(|| match self.module.ty(ty) {
                Type::Vector { .. } if members.iter().all(|&lane| lane == members[0]) => {
                    Some(Constant::Splat(members[0]))
                }
                Type::Array {
                    element: TypeId::I8,
                    ..
                } => members
                    .iter()
                    .map(byte)
                    .collect::<Option<_>>()
                    .map(Constant::Bytes),
                _ => None,
            });
        self.intern_constant(
            ty,
            kind.unwrap_or_else(|| Constant::Aggregate(members.into())),
        )
    }

    fn collapsed(&self, members: &[ConstId]) -> Option<Constant> {
        let mut members = members.iter().map(|&member| self.module.constant(member));
        let all_are = |kind: &Constant| members.clone().all(|member| member.kind() == kind);
        let missing = [Constant::Undef, Constant::Poison]
            .into_iter()
            .find(all_are);
        if members.all(|member| member.is_zero()) {
            Some(Constant::Zero)
        } else {
            missing
        }
    }

    /// A constant as an operand, where a global is a value of its own.
    pub(crate) fn operand_of(&self, id: ConstId) -> Typed {
        let constant = self.module.constant(id);
        let value = match *constant.kind() {
            Constant::Global(global) => Value::Global(global),
            _ => Value::Const(id),
        };
        Typed {
            ty: constant.ty(),
            value,
        }
    }

    /// Accounts for lanes that a few bytes of text expand to.
    pub(crate) fn spend_lanes(&mut self, lanes: u32, offset: usize) -> Result<()> {
        self.interned.expanded_lanes += lanes as usize;
        if self.interned.expanded_lanes > limits::EXPANDED_LANES {
            return fail(
                offset,
                format!(
                    "masks and folded constants have more than {} lanes in all, which is the limit",
                    limits::EXPANDED_LANES
                ),
            );
        }
        Ok(())
    }

    pub(crate) fn intern_attributes(&mut self, attributes: &Attributes) -> AttributesId {
        let (sets, hash) = (
            &mut self.module.attribute_sets,
            FxBuildHasher.hash_one(attributes),
        );
        if let Some(&id) =
            (self.interned.attributes).find(hash, |id| sets[id.index()] == *attributes)
        {
            return id;
        }
        let id = AttributesId(sets.len() as u32);
        sets.push(attributes.clone());
        let rehash = |id: &AttributesId| FxBuildHasher.hash_one(&sets[id.index()]);
        self.interned.attributes.insert_unique(hash, id, rehash);
        id
    }

    /// Adds what `write` writes to the module's text pool.
    pub(crate) fn pool_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Span {
        let start = self.module.text.len();
        write(&mut self.module.text);
        Span::new(start, self.module.text.len())
    }

    pub(crate) fn pool_quoted(&mut self, text: &[u8]) -> Span {
        self.pool_text(|pool| escape::push_quoted(pool, text))
    }

    pub(crate) fn pool_name(&mut self, name: &[u8]) -> LocalName {
        LocalName::Text(self.pool_text(|pool| escape::push_name(pool, name)))
    }
}

fn type_hash(ty: &Type) -> u64 {
    match ty {
        Type::Function {
            result, parameters, ..
        } => signature_hash(*result, parameters),
        _ => FxBuildHasher.hash_one(ty),
    }
}

fn signature_hash(result: TypeId, parameters: &[TypeId]) -> u64 {
    FxBuildHasher.hash_one((result, parameters))
}

fn constant_key(module: &Module, id: ConstId) -> (TypeId, &Constant) {
    let constant = module.constant(id);
    (constant.ty(), constant.kind())
}
