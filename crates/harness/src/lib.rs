//! Runs a lit suite under `cargo test` and cargo-nextest, one test for each file.
//!
//! Give a test target `harness = false` in `Cargo.toml`, and this `main`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     costlit_harness::Harness::new("tests/lit").run()
//! }
//! ```
//!
//! A failed FileCheck is shown as a diff. With `COSTLIT_UPDATE=generated` in the environment, the
//! generated checks of failing tests are written again; with `COSTLIT_UPDATE=hand-written`,
//! hand-written ones are repaired too.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use costlit_check_lines::CheckLines;
use costlit_checker::{Code, Event, Options, standalone, without_workflow_commands};
use costlit_suite::{DiscoveryOptions, Test, discover};
use costlit_update::{HandWritten, Updater};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

pub use costlit_shell::{Call, Output};

pub struct Harness {
    path: PathBuf,
    discovery: DiscoveryOptions,
    options: Options,
}

impl Harness {
    /// The suite at `path`. Cargo runs tests from the folder of their package.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            discovery: DiscoveryOptions::default(),
            options: Options::default(),
        }
    }

    /// Makes `name` in a RUN line call `tool` in process.
    pub fn tool(
        mut self,
        name: &str,
        tool: impl Fn(&Call) -> Output + Send + Sync + 'static,
    ) -> Self {
        self.options.tools.insert(name.into(), Arc::new(tool));
        self
    }

    /// Lets RUN lines find a program, such as `env!("CARGO_BIN_EXE_name")`, by its name.
    pub fn program(mut self, path: impl AsRef<Path>) -> Self {
        let path = path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        self.discovery
            .search_path
            .extend(path.parent().map(Path::to_owned));
        self
    }

    /// Sets a parameter, as `--param` does.
    pub fn parameter(mut self, name: &str, value: &str) -> Self {
        self.discovery.parameters.insert(name.into(), value.into());
        self
    }

    /// Fails each test in which `costlit lint` finds a check that checks nothing.
    pub fn deny_warnings(mut self) -> Self {
        self.options.denies_warnings = true;
        self
    }

    /// Runs the tests that the command line selects. Call it first thing in `main`: programs that
    /// tests start run this executable as their `FileCheck`, `not`, `count` and `split-file`.
    pub fn run(self) -> ExitCode {
        if let Some(status) = act_as_tool() {
            return status;
        }
        costlit_shell::supervise(|| self.run_suite())
            .unwrap_or_else(|error| refuse(&error.to_string()))
    }

    fn run_suite(self) -> ExitCode {
        let arguments = Arguments::from_args();
        let options = match self.run_options(&env::var_os("COSTLIT_UPDATE").unwrap_or_default()) {
            Ok(options) => options,
            Err(message) => return refuse(message),
        };
        let discovery = match discover(std::slice::from_ref(&self.path), &self.discovery) {
            Ok(found) if !found.errors.is_empty() => return refuse(&found.errors.join("\n")),
            Ok(found) if found.tests.is_empty() => {
                return refuse(&format!("{} has no tests", self.path.display()));
            }
            Ok(found) => found,
            Err(error) => return refuse(&error.to_string()),
        };
        costlit_shell::platform::catch_interrupts();
        let trial = |test: &Test| {
            let (test, options) = (test.clone(), options.clone());
            Trial::ignorable_test(test.path_in_suite.clone(), move || run_one(test, options))
        };
        libtest_mimic::run(&arguments, discovery.tests.iter().map(trial).collect()).exit_code()
    }

    fn run_options(&self, update: &OsStr) -> Result<Options, &'static str> {
        let mut options = self.options.clone();
        let mut updater = Updater::new(options.clone());
        match update.as_encoded_bytes() {
            b"" | b"0" => {}
            b"generated" | b"1" => options.updates_tests = true,
            b"hand-written" => {
                options.updates_tests = true;
                updater.hand_written = HandWritten::Repair;
            }
            _ => return Err("COSTLIT_UPDATE must be `generated` or `hand-written`"),
        }
        options.extension = Some(Arc::new(CheckLines {
            updater,
            how_to_update: "COSTLIT_UPDATE=generated",
            how_to_repair: "COSTLIT_UPDATE=hand-written",
        }));
        Ok(options)
    }
}

fn act_as_tool() -> Option<ExitCode> {
    let args: Vec<OsString> = env::args_os().collect();
    let (program, args) = args.split_first()?;
    standalone::run(Path::new(program).file_name()?.to_str()?, args)
}

fn refuse(message: &str) -> ExitCode {
    eprintln!("error: {message}");
    ExitCode::from(2)
}

fn run_one(test: Test, options: Options) -> Result<Completion, Failed> {
    let mut verdict = None;
    if !costlit_shell::platform::is_interrupted() {
        costlit_checker::run(vec![test.clone()], options, &mut |event| {
            if let Event::Finished { result, .. } = event {
                verdict = Some(result);
            }
        })?;
    }
    let result = verdict.ok_or("interrupted")?;
    let log = result.log.render(&test);
    let warnings = result
        .warnings
        .iter()
        .map(|warning| warning.render(&test) + "\n");
    let warnings: String = warnings.collect();
    match result.code {
        Code::Unsupported => Ok(Completion::ignored_with(log)),
        code if code.is_failure() => {
            Err(for_stdout(&format!("{}\n{log}{warnings}", code.name())).into())
        }
        Code::Fixed => {
            eprint!("{}", without_workflow_commands(&warnings));
            Ok(Completion::Completed)
        }
        _ => Ok(Completion::Completed),
    }
}

/// libtest prints a failure's message as it is.
fn for_stdout(text: &str) -> String {
    let text = without_workflow_commands(text);
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(&text).to_string(),
        _ => text.into_owned(),
    }
}

#[cfg(test)]
mod tests;
