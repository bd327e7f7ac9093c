//! The questions for X86.

use costlit_cost_model::Release;
use costlit_cost_tables::Family;

use super::grid::Grid;
use super::{common, x86_vectors};
use crate::questions::Questions;

pub(super) fn plan(questions: &mut Questions, _release: Release, family: Family) {
    match family {
        Family::Lanes | Family::Shuffles | Family::Memory | Family::Reductions => {
            x86_vectors::plan(questions, family)
        }
        _ => common::plan(questions, &Grid::up_to(1024), family),
    }
}
