//! The parsed module: arenas, and the views that read them.

pub(crate) mod attributes;
pub(crate) mod call;
pub(crate) mod constant;
pub(crate) mod equal_nodes;
pub(crate) mod function;
pub(crate) mod global;
pub(crate) mod ids;
pub(crate) mod instruction;
pub(crate) mod int;
pub(crate) mod metadata;
pub(crate) mod metadata_table;
pub(crate) mod module;
pub(crate) mod opcode;
pub(crate) mod types;
pub(crate) mod users;
