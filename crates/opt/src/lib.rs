//! The cost printer of LLVM's opt: its flags and its text. It does no I/O.
//!
//! ```
//! use costlit_opt::{Call, Source};
//!
//! let args = ["-passes=print<cost-model>", "-disable-output", "-mtriple=x86_64"];
//! let source = Source::new("empty.ll", b"define void @f() { ret void }");
//! let output = Call::parse(&args, None)?.run(&source);
//! assert!(output.stderr.ends_with(b"cost of 0 for instruction:   ret void\n"));
//! # Ok::<(), costlit_opt::FlagError>(())
//! ```
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod attributes;
mod call;
mod flags;
mod pieces;
mod report;
mod source;
mod style;
mod words;

pub use call::{Call, prints_only_costs};
pub use costlit_cost_model::Release;
pub use flags::{FlagError, flag_names};
pub use report::Output;
pub use source::Source;
