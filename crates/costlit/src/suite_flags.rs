//! The flags with which every command finds its tests.

use std::env;
use std::ffi::OsString;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use costlit_suite::{Discovery, DiscoveryOptions, discover};

use crate::test_files::complain;

#[derive(Clone, Args)]
pub(crate) struct SuiteFlags {
    /// The build whose site configs, parameters and lit package to use [default: the only one nearby]
    #[arg(long, value_name = "DIR")]
    build: Option<PathBuf>,
    /// Ignore Python configs, as in a checkout that is not built
    #[arg(long)]
    no_config: bool,
    /// What the names of Python configs start with
    #[arg(long, value_name = "NAME", default_value = "lit")]
    pub(crate) config_prefix: String,
    /// Pass a parameter to the configs
    #[arg(short = 'D', long = "param", value_name = "NAME=VALUE")]
    parameters: Vec<String>,
    /// The interpreter of Python configs [default: the build's, or python3]
    #[arg(long, value_name = "PROGRAM", env = "COSTLIT_PYTHON")]
    python: Option<OsString>,
}

impl SuiteFlags {
    pub(crate) fn options(&self) -> Result<DiscoveryOptions> {
        let mut options = DiscoveryOptions::default();
        for parameter in &self.parameters {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
            options.parameters.insert(name.into(), value.into());
        }
        if let Some(build) = &self.build {
            ensure!(
                build.is_dir(),
                "--build: {} is not a folder",
                build.display()
            );
        }
        options.build = self.build().map(path::absolute).transpose()?;
        options.ignores_python_configs = self.no_config;
        options.config_prefix = self.config_prefix.clone();
        options.python = self.python.clone();
        Ok(options)
    }

    fn build(&self) -> Option<PathBuf> {
        let inherited = env::var_os("COSTLIT_BUILD").filter(|folder| !folder.is_empty());
        self.build.clone().or(inherited.map(PathBuf::from))
    }

    /// The words that repeat these flags.
    pub(crate) fn words(&self) -> Vec<String> {
        let parameters = (self.parameters.iter()).map(|pair| ("--param", Some(pair.clone())));
        let others = [
            ("--build", self.build().map(|it| it.display().to_string())),
            (
                "--python",
                self.python.as_ref().map(|it| it.display().to_string()),
            ),
            (
                "--config-prefix",
                Some(self.config_prefix.clone()).filter(|it| it != "lit"),
            ),
        ];
        (parameters.chain(others))
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .chain(self.no_config.then(|| "--no-config".into()))
            .collect()
    }
}

/// The paths that were named, or else the default one.
pub(crate) fn paths_or_default(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if !named.is_empty() {
        return Ok(named.to_vec());
    }
    let path = env::var_os("COSTLIT_DEFAULT_PATH");
    Ok(vec![
        path.context("name a test or a folder of tests; see --help")?
            .into(),
    ])
}

/// Prints what went wrong on the way. The caller decides what errors mean for the status.
pub(crate) fn find_tests(paths: &[PathBuf], options: &DiscoveryOptions) -> Result<Discovery> {
    let discovery = discover(paths, options)?;
    let hidden = match options.diagnostic_level.as_str() {
        "error" => 2,
        "warning" => 1,
        _ => 0,
    };
    let kinds = [
        ("note", &discovery.notes),
        ("warning", &discovery.warnings),
        ("error", &discovery.errors),
    ];
    for (kind, messages) in &kinds[hidden..] {
        for message in *messages {
            complain(&format!("{kind}: {message}\n"));
        }
    }
    ensure!(
        !discovery.tests.is_empty(),
        "did not discover any tests for provided path(s)"
    );
    Ok(discovery)
}
