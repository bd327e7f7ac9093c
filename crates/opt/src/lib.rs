//! The cost printer of LLVM's opt: its flags and its text.
