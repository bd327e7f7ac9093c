//! The ways in which suites differ, whatever their tests say.

/// How a suite is searched, run and reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Policy {
    /// Whether `%t` and the tests' times are kept under the suite's exec root. If not, nothing is
    /// written there.
    pub keeps_files: bool,
    /// Whether outside programs get the run's own `TMPDIR`.
    pub replaces_tmpdir: bool,
    /// Whether the built-in `opt` answers for a bare `opt`.
    pub prefers_built_in_opt: bool,
    /// Whether logs show every command and are printed only on request.
    pub logs_like_lit: bool,
    /// Whether a pipeline passes whenever `env` has no command in it, as it does under lit.
    pub forgives_env: bool,
    /// Whether discovery keeps to lit's rules where they surprise: it enters hidden folders, and
    /// passes over a named file that has the wrong suffix.
    pub(crate) searches_like_lit: bool,
}

impl Policy {
    /// For a suite with a Python config, whose tests may count on all that lit does. It is probably
    /// testing a real `opt`, which must not be answered for silently.
    pub(crate) const LIT: Self = Self {
        keeps_files: true,
        replaces_tmpdir: true,
        prefers_built_in_opt: false,
        logs_like_lit: true,
        forgives_env: true,
        searches_like_lit: true,
    };

    /// For a suite with a `lit.toml`, or with no config.
    pub(crate) const NATIVE: Self = Self {
        keeps_files: false,
        replaces_tmpdir: false,
        prefers_built_in_opt: true,
        logs_like_lit: false,
        forgives_env: false,
        searches_like_lit: false,
    };
}
