//! Expected values come from the real LLVM.

mod catalogs;
mod subtargets;
mod triples;
