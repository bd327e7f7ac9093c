//! Reads LLVM IR, as text or as bitcode, and prints instructions as LLVM does.
//!
//! A [`Module`] owns everything. Ids are unique in the module, and turn into small `Copy` views
//! through [`Module::inst`], [`Module::block`], [`Module::function`] and [`Module::constant`].
//! Parsing does not depend on the target, so one module serves every [`DataLayout`].
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod bitcode;
mod build;
mod data;
mod debug_layout;
mod dialect;
mod errand;
mod error;
mod escape;
mod float;
mod input;
mod intrinsic_table;
mod layout;
mod limits;
mod model;
mod parse;
mod print;
mod sorted_lines;
mod target_check;
mod upgrade;

pub use dialect::Dialect;
pub use error::ParseError;
pub use layout::{DataLayout, LayoutError};
pub use model::attributes::{Attribute, AttributeValue, Attributes};
pub use model::call::Call;
pub use model::constant::{Const, Constant, ConstantExpr};
pub use model::function::{Block, Function};
pub use model::global::{Global, GlobalKind, Linkage, Visibility};
pub use model::ids::{
    ArgId, BlockId, ConstId, GlobalId, InlineAsmId, InstId, MetadataId, TypeId, Value,
};
pub use model::instruction::Inst;
pub use model::int::Int;
pub use model::metadata::{DebugLocation, Metadata};
pub use model::module::Module;
pub use model::opcode::{AtomicOperation, AtomicOrdering, Flags, Opcode, Predicate};
pub use model::types::{FloatKind, Type};
pub use print::{AttributeGroups, Printer};
