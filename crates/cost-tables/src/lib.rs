//! Measured facts about LLVM's targets, and typed lookups over them.
//!
//! The facts are plain text files under `data/`, built into the binary and parsed on first use.
//! This crate knows no IR. `docs/cost-files.md` describes the formats.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod builtin;
mod condition;
#[cfg(feature = "live")]
mod data_folder;
mod facts;
mod files;
mod four_lanes;
mod kind;
mod op;
mod row;
mod table;
mod text;
mod ty;
mod user;

pub use builtin::{Tables, target_name, targets};
pub use condition::{Condition, FeatureNames};
pub use facts::{Facts, Number};
pub use four_lanes::FourLaneShuffles;
pub use kind::CostKind;
pub use op::{Family, Op};
pub use row::{Cell, Key, MAX_CELL, Scope};
pub use table::{Found, Rows, Table};
pub use text::{DataError, Place};
pub use ty::{Scalar, Shape, Ty};
pub use user::UserRows;
