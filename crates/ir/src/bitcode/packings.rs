//! The abbreviations that LLVM 22 gives the records of debug information that are most common.
//! Such a record is read by code of its own. One that is packed otherwise is read like any other.

use super::bits::Scalar::{self, Fixed, Literal, Variable};
use super::{debug_nodes, function};

/// A location, a variable, an expression and a value.
pub(super) const DEBUG_VALUE: [Scalar; 5] = [
    Literal(function::DEBUG_PLAIN_VALUE),
    Variable(7),
    Variable(7),
    Variable(7),
    Variable(6),
];

/// The [`debug_nodes::LocationFields`].
pub(super) const INSTRUCTION_LOCATION: [Scalar; 8] = [
    Literal(function::LOCATION),
    Variable(6),
    Variable(8),
    Variable(6),
    Variable(6),
    Fixed(1),
    Variable(6),
    Variable(3),
];

/// Whether it is distinct, and then the same.
pub(super) const LOCATION: [Scalar; 9] = [
    Literal(debug_nodes::LOCATION),
    Fixed(1),
    Variable(6),
    Variable(8),
    Variable(6),
    Variable(6),
    Fixed(1),
    Variable(6),
    Fixed(3),
];

/// No two have the same length.
pub(super) const ALL: [&[Scalar]; 3] = [&DEBUG_VALUE, &INSTRUCTION_LOCATION, &LOCATION];
