//! What rules need to know of the IR: operand classes, shuffle shapes and neighbours.

mod magnitude;
mod mask;
mod node;
mod operand;
mod registers;
mod shape;

pub(crate) use mask::Mask;
pub(crate) use node::{Node, PointerBits, Scope};
pub(crate) use operand::{Operand, Power};
pub(crate) use registers::{RegisterStep, register_steps};
pub(crate) use shape::ShuffleShape;
