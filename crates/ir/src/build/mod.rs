//! Makes a module from what a reader finds in text or in bitcode. The builder checks types,
//! interns and folds. Whatever takes an `offset` blames that place in the input for an error.

pub(crate) mod attributes;
pub(crate) mod call;
mod constants;
mod finish;
mod fold;
pub(crate) mod function;
pub(crate) mod globals;
pub(crate) mod instruction;
mod intern;
mod intrinsic_calls;
mod metadata;
mod metadata_join;
pub(crate) mod operation;
pub(crate) mod room;
pub(crate) mod types;
mod typing;

use costlit_release::Behaviour;

use crate::input::Helpers;
use crate::{DataLayout, Dialect, Module, TypeId, Value, upgrade};

/// An error, and the offset in the input of what caused it.
pub(crate) struct Failure {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Box<Failure>>;

#[cold]
pub(crate) fn fail<T>(offset: usize, message: impl Into<String>) -> Result<T> {
    Err(Box::new(Failure {
        offset,
        message: message.into(),
    }))
}

/// A value with its type, which a forward reference cannot be asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed {
    pub(crate) ty: TypeId,
    pub(crate) value: Value,
}

pub(crate) struct Builder {
    pub(crate) module: Module,
    /// The file's own, which says what address space functions and variables are in.
    pub(crate) layout: DataLayout,
    /// Of the instruction or function being read.
    pub(crate) line: u32,
    pub(crate) upgrades: upgrade::Upgrades,
    symbols: globals::Symbols,
    interned: intern::Interned,
    body: function::Body,
    lists: metadata::Lists,
    recent_nodes: metadata::RecentNodes,
}

impl Builder {
    /// `text_bytes` is about how long the module is as text.
    pub(crate) fn new(dialect: Dialect, text_bytes: usize) -> Self {
        let mut builder = Builder {
            module: Module::default(),
            layout: DataLayout::default(),
            line: 0,
            symbols: Default::default(),
            upgrades: Default::default(),
            interned: Default::default(),
            body: Default::default(),
            lists: Default::default(),
            recent_nodes: Default::default(),
        };
        builder.module.dialect = dialect;
        builder.make_room(text_bytes);
        builder.intern_common();
        builder
    }

    #[inline]
    pub(crate) fn has(&self, behaviour: Behaviour) -> bool {
        self.module.dialect.has(behaviour)
    }

    /// The last triple counts, but only the first is passed on.
    pub(crate) fn set_triple(&mut self, triple: String, helpers: Option<Helpers>) {
        if let (None, Some(helpers)) = (&self.module.triple, helpers) {
            (helpers.on_triple)(&triple);
        }
        self.module.triple = Some(triple);
    }

    pub(crate) fn set_data_layout(&mut self, text: String, offset: usize) -> Result<()> {
        self.layout = DataLayout::parse(&text).or_else(|error| fail(offset, error.to_string()))?;
        self.module.data_layout = Some(text);
        Ok(())
    }
}
