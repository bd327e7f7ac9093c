//! Functions, variables and aliases, by name.

use rustc_hash::FxHashMap;

use super::{Builder, Result, fail};
use crate::model::ids::{AttributesId, Span};
use crate::{Global, GlobalId, GlobalKind, Linkage, TypeId, Visibility};

#[derive(Default)]
pub(crate) struct Symbols {
    by_name: FxHashMap<Box<[u8]>, GlobalId>,
    /// For each global.
    pub(crate) places: Vec<Place>,
}

/// Where a global stands in LLVM's lists, which the order of attribute groups follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// At this offset.
    Defined(usize),
    /// An intrinsic that is called and never declared.
    Implied,
    /// An intrinsic that replaces an older one, first named at this offset.
    Upgraded(usize),
    /// So far only used, first at this offset.
    Used(usize),
}

impl Builder {
    pub(crate) fn is_defined(&self, name: &[u8]) -> bool {
        let id = self.symbols.by_name.get(name);
        id.is_some_and(|id| !matches!(self.symbols.places[id.index()], Place::Used(_)))
    }

    /// Finds a global, or reserves one that is still to be defined. Each without a name is new.
    pub(crate) fn symbol(&mut self, name: &[u8], offset: usize) -> GlobalId {
        if let Some(&id) = self.symbols.by_name.get(name) {
            return id;
        }
        let id = GlobalId(self.module.globals.len() as u32);
        self.module.globals.push(Global {
            name: name.into(),
            ..blank_global()
        });
        self.symbols.places.push(Place::Used(offset));
        if !name.is_empty() {
            self.symbols.by_name.insert(name.into(), id);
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
        if !matches!(self.symbols.places[id.index()], Place::Used(_)) {
            return fail(
                offset,
                format!("'@{}' is defined twice", slot.printed_name()),
            );
        }
        self.symbols.places[id.index()] = Place::Defined(offset);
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
