//! The questions for SystemZ. As on PowerPC, its rows say only which operations each register has.

use costlit_cost_model::Release;
use costlit_cost_tables::Family;

use super::powerpc;
use crate::questions::Questions;

pub(super) fn plan(questions: &mut Questions, _: Release, family: Family) {
    powerpc::operations(questions, &powerpc::grid(), family);
}
