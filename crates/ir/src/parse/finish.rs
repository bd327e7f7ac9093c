//! The checks that need the whole text.

use super::{Parser, Result, fail};
use crate::build::Builder;
use crate::model::global::Place;
use crate::model::metadata_table::MetadataData;

impl Parser<'_> {
    pub(super) fn finish(mut self) -> Result<Builder> {
        self.check_types()?;
        self.builder.declare_unknown_intrinsics()?;
        self.check_globals()?;
        self.check_metadata()?;
        self.join_scanned()?;
        self.resolve_attribute_groups();
        Ok(self.builder)
    }

    fn check_types(&self) -> Result<()> {
        let mut named: Vec<_> = self.named_types.by_name.iter().collect();
        named.sort_by_key(|(_, ty)| ty.offset);
        if let Some((name, ty)) = named.iter().find(|(_, ty)| !ty.defined) {
            return fail(ty.offset, format!("the type '%{name}' is not defined"));
        }
        self.builder
            .check_structs(named.iter().map(|(_, ty)| (ty.id, ty.offset)))
    }

    fn check_globals(&self) -> Result<()> {
        let places = self
            .builder
            .module
            .global_places
            .iter()
            .zip(&self.builder.module.globals);
        let undefined = places.filter_map(|(place, global)| match *place {
            Place::Used(offset) => Some((offset, global)),
            _ => None,
        });
        let Some((offset, global)) = undefined.min_by_key(|(offset, _)| *offset) else {
            return self.builder.check_declarations();
        };
        fail(
            offset,
            format!("'@{}' is not defined", global.printed_name()),
        )
    }

    fn check_metadata(&self) -> Result<()> {
        let undefined = self
            .builder
            .module
            .metadata
            .items
            .iter()
            .find_map(|data| match data {
                MetadataData::Undefined { offset } => Some(*offset as usize),
                _ => None,
            });
        undefined.map_or(Ok(()), |offset| {
            fail(offset, "this metadata is not defined")
        })
    }
}
