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
pub(crate) const ATTACHMENT_KINDS: usize = 1024;
/// Of one record in bitcode, such as the bytes of a string.
pub(crate) const RECORD_FIELDS: u64 = 1 << 26;
/// The fields, arguments, blocks and bytes of names that bitcode may describe: this many, and more
/// for each byte of the file. An abbreviation or a shared type makes some of them take no bits.
pub(crate) const BITCODE_ITEMS: usize = 1 << 20;
pub(crate) const BITCODE_ITEMS_PER_BYTE: usize = 16;
/// The same for the text that the instructions of bitcode print as.
pub(crate) const PRINTED_BYTES: u64 = 1 << 26;
pub(crate) const PRINTED_BYTES_PER_BYTE: u64 = 256;
