//! Costs for people: totals, comparisons, explanations and budgets. It does no I/O.
//!
//! ```
//! use costlit_cost_report::{Input, Question, Report};
//!
//! let ir = b"define <8 x i32> @double(<8 x i32> %a) {
//!              %sum = add <8 x i32> %a, %a
//!              ret <8 x i32> %sum
//!            }";
//! let mut question = Question::default();
//! question.targets = vec!["x86_64".to_owned()];
//! question.cpus = vec!["nehalem".to_owned(), "haswell".to_owned()];
//! let report = Report::new(&[Input::new("double.ll", ir)], &question)?;
//! assert!(report.to_json().contains(r#""costs":[2,1]"#));
//! # Ok::<(), costlit_cost_report::Error>(())
//! ```
//!
//! `analysis` turns IR into the values of `report`, `baseline` and `comparison` set them against
//! earlier ones, and `render` shows them.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod analysis;
mod baseline;
mod comparison;
mod error;
mod machines;
mod names;
mod opt;
mod question;
mod region;
mod remarks;
mod render;
mod report;
mod source_text;
mod total;

pub use baseline::Baseline;
pub use comparison::{Limits, Tolerance};
pub use error::Error;
pub use opt::{Opt, OptCall};
pub use question::{Input, Instructions, Question};
pub use remarks::Remarks;
pub use render::{Detail, Listing, TextOptions};
pub use report::Report;
pub use source_text::SourceFile;
