//! LLVM's FileCheck as a library: check text and input in, verdict and diagnostics out.
//!
//! ```
//! use costlit_filecheck::{Options, Verdict, check};
//!
//! let checks = "
//!     CHECK:      [[SUM:%[a-z]+]] = add i[[#BITS:]]
//!     CHECK-NEXT: ret i[[#BITS]] [[SUM]]
//! ";
//! let options = Options::default();
//!
//! let report = check(checks, "%x = add i8 1, 2\nret i8 %x\n", &options);
//! assert!(report.passed(), "{report}");
//!
//! let report = check(checks, "%x = add i8 1, 2\nret i8 %y\n", &options);
//! assert_eq!(report.verdict, Verdict::Fail);
//! let error = &report.diagnostics[0];
//! assert_eq!(error.message, "CHECK-NEXT: expected string not found in input");
//! assert_eq!(error.location.map(|location| location.line), Some(3));
//! ```
//!
//! [`command`] is the same behind FileCheck's command line. Nothing here does I/O.

mod canonical;
mod check_file;
pub mod command;
mod directive;
mod line_matcher;
mod matching;
mod numeric;
mod options;
mod parse;
mod pattern;
mod report;
mod scan;
mod session;
mod variables;

use internal::{CheckFile, Directive, Kind};
pub use options::Options;
pub use report::{Diagnostic, Location, Origin, Report, Severity, Verdict};

/// For costlit's own crates, which read and rewrite check lines. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::check_file::CheckFile;
    pub use crate::command::arguments::Invocation;
    pub use crate::command::flags::flag_names;
    pub use crate::directive::{Directive, Kind, directives};
    pub use crate::line_matcher::LineMatcher;
}

/// Checks `input` against the directives in `check_text`.
pub fn check(check_text: impl AsRef<[u8]>, input: impl AsRef<[u8]>, options: &Options) -> Report {
    session::report(check_text.as_ref(), input.as_ref(), options)
}
