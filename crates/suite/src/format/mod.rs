//! Test formats: what counts as a test in a folder. `costlit-checker` runs each kind.

use std::ffi::OsStr;

use crate::Config;

#[derive(Clone, Debug, Default)]
pub enum Format {
    /// Files with RUN lines.
    #[default]
    ShTest,
    /// An object of the Python class with this name.
    Python(String),
}

impl Config {
    /// Whether a file of this name is a test, in a format whose tests are files.
    pub(crate) fn takes_file(&self, name: &OsStr) -> bool {
        let name = name.to_string_lossy();
        let has_suffix = |suffix: &String| match suffix.as_str() {
            "" => !name.contains('.'),
            suffix => name.ends_with(suffix),
        };
        self.suffixes.iter().any(has_suffix) && !name.starts_with('.')
    }
}
