//! Runs lit tests in parallel and judges them. It prints nothing: [`run`] emits [`Event`]s.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod attempt;
mod context;
mod diagnostic;
mod explain;
mod extension;
mod external;
mod formats;
mod github;
mod helpers;
mod judge;
mod log;
mod options;
mod recorder;
mod render;
mod result;
mod runner;
mod script;
pub mod standalone;
mod stopwatch;
mod temporaries;
mod tools;

pub use diagnostic::{Diagnostic, Severity};
pub use extension::{Extension, FailedLine, Subject};
pub use formats::call_test_updaters;
pub use github::{is_github_actions, without_workflow_commands};
pub use log::{Log, ScriptLog, StepLog};
pub use options::{Options, TestList, Tool, ToolSet};
pub use recorder::{Input, RecordError, Recorder, Recording};
pub use render::from_here;
pub use result::{Code, CustomCode, Metric, TestResult};
pub use runner::{Event, StopReason, run, thread_pool};
pub use stopwatch::{Stopwatch, Times};
pub use tools::release_by_number;
