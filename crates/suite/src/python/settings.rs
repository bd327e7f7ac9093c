//! A Python config, as the helper describes it.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;

use super::{OsText, PythonConfig};
use crate::{Config, Format, Substitution};

#[derive(Deserialize)]
pub(crate) struct Settings {
    name: String,
    format: Format,
    suffixes: Vec<String>,
    excludes: Vec<String>,
    features: BTreeSet<String>,
    limit_to_features: BTreeSet<String>,
    substitutions: Vec<(String, String, bool)>,
    recursion_limit: Option<usize>,
    preamble: Vec<String>,
    environment: Vec<(OsText, OsText)>,
    external_shell: bool,
    pipefail: bool,
    unsupported: bool,
    standalone: bool,
    timeout: f64,
    retries: Option<u32>,
    parallelism_group: Option<(String, usize)>,
    chooses_groups: bool,
    skips_execution: bool,
    profiles_each_line: bool,
    has_test_updaters: bool,
    valgrind: Vec<String>,
    defect: Option<String>,
}

impl Settings {
    pub(crate) fn into_config(self, python: PythonConfig) -> Config {
        let substitution = |(pattern, replacement, uses_groups)| {
            Substitution::python(pattern, replacement, uses_groups)
        };
        let mut config = Config {
            name: self.name,
            format: self.format,
            suffixes: self.suffixes,
            excludes: self.excludes,
            features: self.features,
            limit_to_features: self.limit_to_features,
            substitutions: self.substitutions.into_iter().map(substitution).collect(),
            recursion_limit: self.recursion_limit,
            preamble: self.preamble,
            environment: self.environment.into_iter().collect(),
            uses_external_shell: self.external_shell,
            pipefail: self.pipefail,
            is_unsupported: self.unsupported,
            is_standalone: self.standalone,
            timeout: Duration::try_from_secs_f64(self.timeout)
                .ok()
                .filter(|timeout| !timeout.is_zero()),
            retries: self.retries,
            parallelism_group: self.parallelism_group,
            chooses_groups: self.chooses_groups,
            skips_execution: self.skips_execution,
            profiles_each_line: self.profiles_each_line,
            has_test_updaters: self.has_test_updaters,
            defect: self.defect,
            python: Some(python),
            ..Config::default()
        };
        if let Format::GoogleTest(google_test) = &mut config.format {
            google_test.wrapper.splice(..0, self.valgrind);
            // Under lit, only ShTest heeds these two.
            (config.is_unsupported, config.retries) = (false, Some(0));
        }
        config
    }
}
