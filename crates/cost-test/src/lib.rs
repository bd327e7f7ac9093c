//! The parts of a cost test, as `update`, `lint` and the cost diff all read them. It does no I/O.
//!
//! [`CheckCall`] is a FileCheck command of a RUN line, [`Outline`] finds a file's functions and
//! generated checks, and [`printed_functions`] and [`CostLine`] take apart what `opt` prints.
//!
//! This crate is internal to costlit. Its interface may change in any release.

mod align;
mod call;
mod edit;
mod outline;
pub mod pattern;
mod printed;
mod text;

pub use align::{align, gaps};
pub use call::{CheckCall, is_filecheck};
pub use edit::Edit;
pub use outline::{Block, Check, Function, Outline, cost_note, function_name, generated_note};
pub use printed::{CostLine, PrintedFunction, cost_changes, printed_functions};
pub use text::{Line, is_word_byte, lines, same_words};
