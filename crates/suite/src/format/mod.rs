//! Test formats: what counts as a test in a folder. `costlit-checker` runs each kind.

pub(crate) mod google_test;
mod python;

use std::ffi::OsStr;
use std::path::Path;

use serde::Deserialize;

use crate::config::DEFAULT_SUFFIXES;
use crate::discovery::Folder;
use crate::{Config, DiscoveryOptions, Test};
pub use google_test::{GoogleTest, Shard};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Files with RUN lines.
    #[default]
    ShTest,
    GoogleTest(GoogleTest),
    /// An object that only Python can ask.
    Python,
    /// The folder has no tests, though its subfolders may.
    None,
}

impl Folder {
    /// The tests in this folder itself, which has files with these `names`.
    pub(crate) fn tests(
        &self,
        names: &[&Path],
        options: &DiscoveryOptions,
    ) -> Result<Vec<Test>, String> {
        match &self.config.format {
            Format::None => Ok(Vec::new()),
            Format::GoogleTest(_) if options.wants_files => Ok(Vec::new()),
            Format::GoogleTest(google_test) => Ok(google_test.programs_in(self)),
            // A format's own discovery may run programs.
            Format::Python if !options.wants_files => python::find(self, None),
            Format::ShTest | Format::Python => Ok(names
                .iter()
                .filter(|name| self.config.takes_file(name.as_os_str()))
                .map(|name| self.test(name))
                .collect()),
        }
    }

    /// The tests in a file that the user has named.
    pub(crate) fn tests_in_file(
        &self,
        name: &Path,
        options: &DiscoveryOptions,
    ) -> Result<Vec<Test>, String> {
        let config = &self.config;
        let takes_any_name =
            config.is_standalone || options.wants_files || !self.suite.policy.searches_like_lit;
        Ok(match &config.format {
            Format::GoogleTest(_) if options.wants_files => Vec::new(),
            Format::GoogleTest(google_test) => Vec::from_iter(google_test.program(self, name)),
            _ if takes_any_name => vec![self.test(name)],
            Format::Python => python::find(self, Some(name))?,
            Format::ShTest if !config.takes_file(name.as_os_str()) => Vec::new(),
            Format::ShTest | Format::None => vec![self.test(name)],
        })
    }
}

impl Config {
    /// Whether a file of this name is a test, in a format whose tests are files.
    fn takes_file(&self, name: &OsStr) -> bool {
        let text = name.to_string_lossy();
        let has_suffix = match self.format {
            // It knows its files by rules of its own.
            Format::Python if self.suffixes.is_empty() => {
                DEFAULT_SUFFIXES.iter().any(|suffix| text.ends_with(suffix))
            }
            _ => self.suffixes.iter().any(|suffix| text.ends_with(suffix)),
        };
        has_suffix && !text.starts_with('.') && !self.is_excluded(name)
    }

    pub(crate) fn is_excluded(&self, name: &OsStr) -> bool {
        self.excludes.iter().any(|excluded| **excluded == *name)
    }
}
