//! The rules for moving lanes that LLVM has since replaced as a whole.

use costlit_release::{Behaviour, Release};

pub(super) mod building;
pub(super) mod lanes;
pub(super) mod memory;
pub(super) mod reductions;

/// A lane costs the same whatever it is inserted into, and a boolean no less than any other.
pub(super) const LANES_BY_ROW: Behaviour = Behaviour::until(Release::Llvm14);
/// A vector of any other length than a power of two is accessed lane by lane.
pub(super) const SCALARIZES_ODD_ACCESSES: Behaviour = Behaviour::until(Release::Llvm12);
/// A gather or a scatter that goes lane by lane is not charged for taking its addresses apart.
pub(super) const LEAVES_ADDRESSES_PACKED: Behaviour = Behaviour::until(Release::Llvm12);
/// Outside throughput, even one that is too short to be worthwhile is one instruction.
pub(super) const SIZES_ANY_GATHER_AS_ONE: Behaviour = Behaviour::until(Release::Llvm12);
/// A reduction of part of a register has a row of its own.
pub(super) const REDUCTIONS_BY_ROW: Behaviour = Behaviour::until(Release::Llvm14);
