//! Check files and inputs for comparing costlit's FileCheck with the real one, in verdict and
//! in speed.

mod case;
mod generate;
mod slow;

pub use case::{CHECK_FILE, Case};
pub use generate::generate;
pub use slow::{SlowShape, slow_shapes};
