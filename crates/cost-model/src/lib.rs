//! LLVM's instruction cost model, without LLVM.
