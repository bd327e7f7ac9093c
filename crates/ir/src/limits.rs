//! What the parser refuses, so that no input overflows the stack or fills memory.

/// Offsets and ids are 32 bits wide, and their top bit marks a forward reference.
pub(crate) const SOURCE_BYTES: usize = 1 << 30;
/// Of types, constants and metadata written inside each other, and of named types.
pub(crate) const NESTING: u32 = 128;
pub(crate) const VECTOR_LANES: u64 = 1 << 16;
/// LLVM's own limit.
pub(crate) const INTEGER_BITS: u64 = 1 << 23;
pub(crate) const INTEGER_DIGITS: usize = 20_000;
/// The parts of one type once its aliases are expanded.
pub(crate) const TYPE_PARTS: u32 = 1 << 20;
/// A name for a type that is no struct is printed in full at each use.
pub(crate) const ALIAS_PARTS: u32 = 1 << 10;
/// The lanes that masks and folded constants may expand to, in one module.
pub(crate) const EXPANDED_LANES: usize = 1 << 25;
/// Of a debug node that has other nodes written inside it.
pub(crate) const DEBUG_FIELDS: usize = 256;
pub(crate) const ATTACHMENT_KINDS: usize = 1024;
