//! Functions, variables and aliases, by name.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Builder, Result, fail};
use crate::model::global::Place;
use crate::model::ids::{AttributesId, Span};
use crate::{Global, GlobalId, GlobalKind, Linkage, TypeId, Visibility};

/// The globals that have a name, by its hash.
pub(super) type Symbols = HashTable<GlobalId>;

impl Builder {
    /// Finds a global, or reserves one that is still to be defined. Each without a name is new.
    pub(crate) fn symbol(&mut self, name: &[u8], offset: usize) -> GlobalId {
        let hash = FxBuildHasher.hash_one(name);
        let is_named = |&id: &GlobalId| self.module.global(id).name_bytes() == name;
        if let Some(&id) = self.symbols.find(hash, is_named) {
            return id;
        }
        let id = GlobalId(self.module.globals.len() as u32);
        self.module.globals.push(Global {
            name: name.into(),
            ..blank_global()
        });
        self.module.global_places.push(Place::Used(offset));
        if !name.is_empty() {
            let rehash =
                |&id: &GlobalId| FxBuildHasher.hash_one(self.module.global(id).name_bytes());
            self.symbols.insert_unique(hash, id, rehash);
        }
        id
    }

    /// Holds a global to the type that it is first given.
    pub(crate) fn type_global(&mut self, id: GlobalId, ty: TypeId, offset: usize) -> Result<()> {
        let global = &mut self.module.globals[id.index()];
        match global.ty {
            TypeId::VOID => global.ty = ty,
            known if known != ty => {
                let name = global.printed_name();
                return self.type_conflict(offset, format_args!("@{name}"), known, ty);
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn define_global(
        &mut self,
        id: GlobalId,
        global: Global,
        offset: usize,
    ) -> Result<()> {
        self.type_global(id, global.ty, offset)?;
        let slot = &mut self.module.globals[id.index()];
        if !matches!(self.module.global_places[id.index()], Place::Used(_)) {
            return fail(
                offset,
                format!("'@{}' is defined twice", slot.printed_name()),
            );
        }
        self.module.global_places[id.index()] = Place::Defined(offset);
        let is_hidden =
            global.visibility != Visibility::Default && global.linkage != Linkage::ExternWeak;
        *slot = Global {
            name: std::mem::take(&mut slot.name),
            number: slot.number,
            dso_local: global.dso_local || global.linkage.is_local() || is_hidden,
            ..global
        };
        Ok(())
    }
}

pub(crate) fn blank_global() -> Global {
    Global {
        kind: GlobalKind::Variable,
        linkage: Linkage::External,
        visibility: Visibility::Default,
        dso_local: false,
        dll_import: false,
        thread_local: false,
        is_declaration: true,
        is_constant: false,
        ty: TypeId::VOID,
        value_type: TypeId::VOID,
        align: None,
        initializer: None,
        name: Box::default(),
        number: 0,
        function: None,
        attributes: AttributesId::EMPTY,
        attachments: Span::default(),
    }
}
