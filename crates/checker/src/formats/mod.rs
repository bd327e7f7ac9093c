//! Runs a test in the way of its format.

mod google_test;
mod python;

use costlit_shell::{Environment, Host};
use costlit_suite::{Format, Part};

use crate::judge::Judge;
use crate::tools::Toolbox;
use crate::{Code, TestResult};
pub use python::call_test_updaters;

pub(crate) fn run(judge: &Judge) -> TestResult {
    let (test, options) = (judge.test, &judge.context.options);
    let is_marked = options.unsupported.contains(test) && !options.unsupported_not.contains(test);
    let result = match (&test.config.format, &test.part) {
        (Format::ShTest, _) => Ok(judge.verdict()),
        (Format::None, _) => Err("the test's config sets no test_format".into()),
        _ if is_marked => Ok(TestResult::new(
            Code::Unsupported,
            "Test is marked as unsupported on the command line",
        )),
        (_, Part::Unlisted(why)) => Ok(TestResult::new(Code::Fail, why.as_str())),
        (Format::GoogleTest(format), Part::Cases(shard)) => google_test::run(judge, format, *shard),
        _ => python::run(judge),
    };
    result.unwrap_or_else(|why| TestResult::new(Code::Unresolved, why))
}

impl Judge<'_> {
    fn toolbox(&self) -> Toolbox<'_> {
        Toolbox {
            context: self.context,
            test: self.test,
            cache: None,
        }
    }

    /// The variables that the test's programs get.
    fn outside_environment(&self) -> Result<Environment, String> {
        let mut environment = self.test.config.environment.clone();
        let prepared = self.toolbox().prepare_outside(&mut environment);
        prepared.map_err(|error| error.to_string())?;
        Ok(environment)
    }
}
