//! Measured facts about LLVM's targets, and typed lookups over them.
