//! LLVM's FileCheck as a library.

mod check_file;
pub mod command;

pub use check_file::CheckFile;
