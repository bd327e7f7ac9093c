//! After the run, the cases of GoogleTest programs take the place of their shards.

use costlit_checker::{Code, TestResult};
use costlit_suite::{Part, Test};

use super::Outcome;

/// Takes each case out of its shard's result, and drops the shards that have nothing more to say.
/// A failure that is no case's, such as a leak found at exit, keeps its shard.
pub(super) fn take_out(outcomes: &mut Vec<Outcome>) -> (Vec<Test>, Vec<TestResult>) {
    let mut all = (Vec::new(), Vec::new());
    outcomes.retain_mut(|Outcome { test, result }| {
        let Some(cases) = result.cases.take() else {
            return result.code != Code::Excluded || !matches!(test.part, Part::Cases(_));
        };
        let is_explained = cases.iter().any(|(_, case)| case.code.is_failure());
        all.extend(cases.into_iter().map(|(path_in_suite, result)| {
            let mut case = test.clone();
            case.path_in_suite = path_in_suite;
            (case, result)
        }));
        result.code.is_failure() && !is_explained
    });
    all
}
