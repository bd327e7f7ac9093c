//! Which types there are.

use super::{Builder, Result, fail};
use crate::{Type, TypeId, limits};

pub(crate) fn lane_count(lanes: u64, offset: usize) -> Result<u32> {
    match lanes {
        1..=limits::VECTOR_LANES => Ok(lanes as u32),
        _ => fail(
            offset,
            format!("a vector has 1 to {} lanes", limits::VECTOR_LANES),
        ),
    }
}

impl Builder {
    pub(crate) fn int_type(&mut self, width: u64, offset: usize) -> Result<TypeId> {
        match width {
            1..=limits::INTEGER_BITS => Ok(self.intern_type(Type::Int(width as u32))),
            _ => fail(
                offset,
                format!("an integer has 1 to {} bits", limits::INTEGER_BITS),
            ),
        }
    }

    /// Any type but `void` and a bare function type.
    #[inline]
    pub(crate) fn check_value_type(&self, ty: TypeId, offset: usize) -> Result<()> {
        match self.module.ty(ty) {
            Type::Void | Type::Function { .. } => fail(
                offset,
                format!("no value has the type '{}'", self.module.type_name(ty)),
            ),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_member_type(&self, ty: TypeId, offset: usize) -> Result<()> {
        match ty {
            TypeId::LABEL | TypeId::METADATA | TypeId::TOKEN => fail(
                offset,
                format!("an aggregate cannot hold '{}'", self.module.type_name(ty)),
            ),
            _ => self.check_value_type(ty, offset),
        }
    }

    pub(crate) fn check_lane_type(&self, ty: TypeId, offset: usize) -> Result<()> {
        match self.module.ty(ty) {
            Type::Int(_) | Type::Float(_) | Type::Ptr { .. } | Type::Target { .. } => Ok(()),
            _ => fail(
                offset,
                "the lanes of a vector must be integers, floats or pointers",
            ),
        }
    }

    pub(crate) fn check_result_type(&self, ty: TypeId, offset: usize) -> Result<()> {
        let valid = !matches!(
            self.module.ty(ty),
            Type::Label | Type::Metadata | Type::Function { .. }
        );
        self.require(valid, offset, "a function returns a value or void", ty)
    }

    /// An instruction's result cannot be a block.
    pub(crate) fn refuse_label(&self, ty: TypeId, offset: usize) -> Result<()> {
        self.require(
            ty != TypeId::LABEL,
            offset,
            "expected the type of a value",
            ty,
        )
    }

    pub(crate) fn require_sized(&self, ty: TypeId, offset: usize) -> Result<()> {
        match self.module.ty(ty) {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function { .. } => {
                fail(
                    offset,
                    format!("'{}' has no size", self.module.type_name(ty)),
                )
            }
            _ => Ok(()),
        }
    }

    /// A named struct that is opaque until it is given its fields.
    pub(crate) fn add_struct(&mut self, name: &str) -> TypeId {
        self.add_type(Type::Struct {
            name: Some(name.into()),
            fields: Box::default(),
            packed: false,
            opaque: true,
        })
    }
}
