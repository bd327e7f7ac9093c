//! The questions for X86.

use costlit_cost_model::Release;
use costlit_cost_tables::Family;

use super::common;
use super::grid::Grid;
use crate::questions::Questions;

pub(super) fn plan(questions: &mut Questions, _release: Release, family: Family) {
    common::plan(questions, &Grid::up_to(1024), family);
}
