//! LLVM's instruction cost model, without LLVM.
//!
//! ```
//! use costlit_cost_model::{CostKind, Model, Price, Settings};
//! use costlit_ir::Module;
//!
//! let mut settings = Settings::default();
//! settings.triple = Some("x86_64-linux-gnu".to_owned());
//! let ir = "define <8 x i32> @f(<8 x i32> %a) {
//!             %sum = add <8 x i32> %a, %a
//!             ret <8 x i32> %sum
//!           }";
//! let module = Module::parse(ir.as_bytes(), settings.release)?;
//! let model = Model::new(&module, &settings)?;
//! let function = module.definitions().next().unwrap();
//! let add = function.instructions().next().unwrap();
//! let price = model.function(function)?.cost(add.id(), CostKind::Throughput)?;
//! assert_eq!(price, Price::Valid(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An instruction is classified (`instruction`, `classify`) into a question (`query`), its types
//! are fitted to registers (`legalize`), and the target's rules (`targets`) answer from rows
//! (`lookup`) or leave it to the `generic` ones.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod classify;
mod context;
mod cost;
mod error;
mod function;
mod generic;
mod instruction;
mod kind;
mod legalize;
mod lookup;
mod lowering;
mod machine_types;
mod memo;
mod model;
mod price;
mod query;
mod rules;
mod settings;
mod target_machine;
mod targets;
mod trail;

pub use costlit_cost_tables::{CostKind, DataError, UserRows};
pub use costlit_release::Release;
pub use error::Error;
pub use function::FunctionModel;
pub use model::{Model, load_common_rows};
pub use price::{AllCosts, Explanation, Price, Step};
pub use settings::{Flag, Flags, IntrinsicStrategy, Settings, Takes};
pub use target_machine::{coverage, layout_of};
pub use targets::target_flags;
