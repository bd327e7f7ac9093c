//! Traces the loops of optimized IR back to the loops of the source.
//!
//! `forest` finds the natural loops, `linear` writes their counters and addresses as sums, `trip`
//! reads from those how far one trip gets, and `families` groups the loops that a compiler made
//! from one. `set_up` tells the code that came with them from the program's own.

mod body;
mod dominators;
mod families;
mod forest;
mod induction;
mod linear;
mod nest;
mod set_up;
mod trip;

use costlit_ir::{DataLayout, Function};

use crate::report::Shape;
use forest::Forest;
use linear::Sums;
use nest::Nest;
use trip::Trip;

/// What holds of a function's loops on any machine.
pub(super) struct Loops {
    pub(super) forest: Forest,
    pub(super) shapes: Vec<Shape>,
    /// For each instruction, whether it only serves the loops that are inside its own.
    pub(super) is_set_up: Vec<bool>,
}

impl Loops {
    pub(super) fn new(function: Function, layout: &DataLayout) -> Self {
        let nest = Nest::new(function);
        let count = nest.forest.headers.len();
        let (shapes, is_set_up) = if count == 0 {
            (Vec::new(), vec![false; function.instructions().len()])
        } else {
            let sums = Sums::new(&nest, layout);
            let trips: Vec<_> = (0..count)
                .map(|index| Trip::new(&nest, &sums, index))
                .collect();
            let families = families::group(&nest, &sums, &trips);
            let is_set_up = set_up::mark(&nest, &sums, &trips, &families);
            (families.shapes, is_set_up)
        };
        Self {
            forest: nest.forest,
            shapes,
            is_set_up,
        }
    }
}
