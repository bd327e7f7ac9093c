//! The questions that each target's rows are measured with.

mod common;
mod grid;
mod intrinsics;

use costlit_cost_model::Release;
use costlit_cost_tables::Family;
use costlit_subtarget::Target;

use crate::questions::Questions;

macro_rules! declare {
    ($($target:ident $module:ident)*) => {
        $(mod $module;)*

        fn plan_of(target: Target) -> fn(&mut Questions, Release, Family) {
            match target { $(Target::$target => $module::plan),* }
        }
    };
}

costlit_subtarget::with_targets!(declare);

pub(crate) fn questions(target: Target, release: Release, family: Family) -> Questions {
    let mut questions = Questions::new(release);
    plan_of(target)(&mut questions, release, family);
    questions
}
