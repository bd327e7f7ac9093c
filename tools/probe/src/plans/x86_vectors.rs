//! The questions about X86's lanes, shuffles, memory and reductions.

use costlit_cost_tables::Family;

use super::common;
use super::grid::Grid;
use crate::questions::Questions;

pub(super) fn plan(questions: &mut Questions, family: Family) {
    common::plan(questions, &Grid::up_to(1024), family);
}
