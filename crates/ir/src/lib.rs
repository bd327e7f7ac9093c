//! Reads textual LLVM IR and prints instructions as LLVM does.
