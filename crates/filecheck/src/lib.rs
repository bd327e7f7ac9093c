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

// Every item is named, so that nothing new in the engine becomes a promise by accident.
pub use costlit_check_engine::{
    Diagnostic, Location, Options, Origin, Report, Severity, Verdict, check,
};

/// FileCheck's command line: flags, files and streams in, exit status and output out.
pub mod command {
    pub use costlit_check_engine::command::{Host, Outcome, run};
}
