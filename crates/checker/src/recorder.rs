//! Runs RUN lines to learn what FileCheck is given, for tools that write checks.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::{fs, io};

use costlit_cost_test::CheckCall;
use costlit_shell::platform::ForkServers;
use costlit_shell::{
    Call, Environment, Host, Job, LineError, List, Output, ParseError, Program, Shell, TimedJob,
    Transcript, parse,
};
use costlit_suite::{RunLine, Test};
use rayon::prelude::*;

use crate::context::{Context, lock};
use crate::script::Script;
use crate::tools::{Cache, Toolbox};
use crate::{Options, external};

/// The commands whose effect a later RUN line may need without naming a file.
const STATEFUL: [&str; 7] = ["cd", "pushd", "popd", "export", "unset", "ulimit", "umask"];

/// Chooses programs and releases just as a run with the same [`Options`] does.
pub struct Recorder {
    context: Context,
    folders: AtomicUsize,
}

/// One test's RUN lines and their temporary files.
pub struct Recording<'a> {
    recorder: &'a Recorder,
    test: &'a Test,
    text: &'a [u8],
    folder: OnceLock<Result<PathBuf, String>>,
}

/// What a FileCheck call was given.
pub struct Input {
    pub text: Vec<u8>,
    /// What its RUN line printed to standard error instead.
    pub errors: Vec<u8>,
}

pub enum RecordError {
    /// A RUN line names this program.
    NotFound(String),
    Failed {
        line: usize,
        message: String,
    },
}

impl Recorder {
    pub fn new(options: Options) -> Self {
        Self {
            context: Context::new(options),
            folders: AtomicUsize::new(0),
        }
    }

    pub fn start<'a>(&'a self, test: &'a Test, text: &'a [u8]) -> Recording<'a> {
        Recording {
            recorder: self,
            test,
            text,
            folder: OnceLock::new(),
        }
    }
}

impl Recording<'_> {
    /// `%t` without its `.tmp`, in a folder that lasts as long as the recording.
    pub fn temp_base(&self) -> Result<PathBuf, String> {
        let make = || {
            let number = self.recorder.folders.fetch_add(1, Ordering::Relaxed);
            let folder = self.recorder.context.temporary_folder(&number.to_string());
            folder.map_err(|error| format!("cannot make a temporary folder: {error}"))
        };
        let name = self.test.path.file_name().unwrap_or_default();
        Ok(self.folder.get_or_init(make).clone()?.join(name))
    }

    /// What each of `calls` was given, if it was reached. None of them judges it, so a stale check
    /// stops nothing. Only the lines that the wanted calls need are run.
    pub fn inputs(
        &self,
        lines: &[RunLine],
        calls: &[CheckCall],
        is_wanted: &dyn Fn(&CheckCall) -> bool,
    ) -> Result<Vec<Option<Input>>, RecordError> {
        let (test, context) = (self.test, &self.recorder.context);
        let inputs: Vec<Mutex<Option<Input>>> = calls.iter().map(|_| Mutex::default()).collect();
        let toolbox = Toolbox {
            context,
            test,
            cache: None,
        };
        let bash = (test.config.uses_external_shell).then(|| external::bash(lines, &toolbox));
        let native = match bash {
            Some(_) => external::native_lines(lines, &toolbox)
                .into_iter()
                .map(Ok)
                .collect(),
            None => Vec::from_iter(lines.iter().map(|run| parse(&run.text))),
        };
        let mut native = native
            .into_iter()
            .take_while(|list| list.iter().all(can_be_tapped))
            .fuse();
        let mut steps = Vec::new();
        let mut tapped = calls.iter().zip(&inputs).peekable();
        for run in lines {
            let own = std::iter::from_fn(|| tapped.next_if(|(call, _)| call.line == run.line));
            steps.push(Step {
                run,
                list: native.next(),
                calls: own.collect(),
            });
        }
        let is_needed = |step: &Step| step.calls.iter().any(|(call, _)| is_wanted(call));
        steps.truncate(steps.iter().rposition(is_needed).map_or(0, |last| last + 1));
        let are_independent = steps.iter().all(|step| match is_needed(step) {
            true => self.stands_alone(step),
            false => !step.changes_shell(),
        });
        steps.retain(|step| !are_independent || is_needed(step));

        let _turn = context.take_turn(test);
        let mut shell = match bash {
            Some(bash) => self.shell().like_bash(bash),
            None => self.shell(),
        };
        let job = TimedJob::new(context.options.timeout.or(test.config.timeout));
        // A parallelism group is there to keep programs from running at once.
        if are_independent && test.config.parallelism_group.is_none() {
            let shown_path = test.path.to_string_lossy();
            let cache = Cache::new(test, &shown_path, self.text, &[]);
            let toolbox = Toolbox {
                cache: Some(&cache),
                ..toolbox
            };
            let run = |step: &Step| step.run(&mut shell.clone(), &toolbox, &job);
            let results: Vec<_> = steps.par_iter().with_max_len(1).map(run).collect();
            results.into_iter().collect::<Result<(), _>>()?;
        } else {
            steps
                .iter()
                .try_for_each(|step| step.run(&mut shell, &toolbox, &job))?;
            if let Some(first) = steps.iter().position(|step| step.list.is_none()) {
                let rest = &lines[first..steps.len()];
                record_script(rest, calls, &inputs, &mut shell, &toolbox, &job)?;
            }
        }
        Ok(inputs.iter().map(|input| lock(input).take()).collect())
    }

    /// The folder of `%t`, if a line has named it.
    pub fn temporaries(&self) -> Option<&Path> {
        self.folder.get()?.as_deref().ok()
    }

    /// Runs the lines in order as a test would, for as long as `goes_on` says so. It is shown what
    /// each line did.
    pub fn replay(
        &self,
        lines: &[RunLine],
        mut goes_on: impl FnMut(&RunLine, &Transcript) -> bool,
    ) -> Result<(), RecordError> {
        let (test, context) = (self.test, &self.recorder.context);
        let _turn = context.take_turn(test);
        let mut shell = self.shell();
        let toolbox = Toolbox {
            context,
            test,
            cache: None,
        };
        let job = TimedJob::new(context.options.timeout.or(test.config.timeout));
        let mut native = Vec::new().into_iter();
        if test.config.uses_external_shell
            && let lists = external::native_lines(lines, &toolbox)
            && lists.len() == lines.len()
        {
            shell = shell.like_bash(external::bash(lines, &toolbox));
            native = lists.into_iter();
        }
        for run in lines {
            let list = native
                .next()
                .map_or_else(|| parse(&run.text), Ok)
                .map_err(|error| RecordError::Failed {
                    line: run.line,
                    message: error.to_string(),
                })?;
            let transcript = shell.run(&list, &toolbox, &job);
            if !goes_on(run, &transcript) {
                return outcome_of(run, &transcript);
            }
        }
        Ok(())
    }

    fn shell(&self) -> Shell {
        let test = self.test;
        let mut environment = test.config.environment.clone();
        environment.set("LIT_CURRENT_TESTCASE", test.name());
        let directory = test.exec_folder();
        // A folder that cannot be made shows when a program is started in it.
        let _ = fs::create_dir_all(&directory);
        Shell::new(directory, environment, test.config.pipefail)
    }

    /// Whether a line is one pipeline that reads the test, and has no temporary file.
    fn stands_alone(&self, step: &Step) -> bool {
        let text = costlit_shell::reveal(&step.run.text);
        let names = |path: &Path| text.matches(&*path.to_string_lossy()).count();
        let has_temporary = self
            .folder
            .get()
            .iter()
            .flat_map(|it| it.as_ref())
            .any(|folder| names(folder) > 0);
        let is_pipeline =
            |list: &List| list.pipelines.len() == 1 && !list.commands().any(|it| it.writes_files());
        // FileCheck names it once.
        names(&self.test.path) > 1 && !has_temporary && step.list.iter().flatten().any(is_pipeline)
    }
}

impl Drop for Recording<'_> {
    fn drop(&mut self) {
        if let Some(Ok(folder)) = self.folder.get() {
            // What is left goes with the recorder's own folder.
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// A RUN line, and the places for the inputs of its calls.
struct Step<'a> {
    run: &'a RunLine,
    /// None for the lines that only a script can run, which are the last.
    list: Option<Result<List, ParseError>>,
    calls: Vec<(&'a CheckCall, &'a Mutex<Option<Input>>)>,
}

impl Step<'_> {
    fn changes_shell(&self) -> bool {
        let mut commands = self.list.iter().flatten().flat_map(List::commands);
        self.list.is_none()
            || commands.any(|command| STATEFUL.contains(&command.words[0].text.as_str()))
    }

    fn run(&self, shell: &mut Shell, toolbox: &Toolbox, job: &Job) -> Result<(), RecordError> {
        let Some(list) = &self.list else {
            return Ok(());
        };
        let list = list.as_ref().map_err(|error| RecordError::Failed {
            line: self.run.line,
            message: error.to_string(),
        })?;
        let transcript = shell.run(
            list,
            &Tap {
                toolbox,
                step: self,
            },
            job,
        );
        for (_, input) in &self.calls {
            if let Some(input) = &mut *lock(input) {
                input.errors = transcript
                    .commands
                    .iter()
                    .flat_map(|command| &command.stderr)
                    .copied()
                    .collect();
            }
        }
        outcome_of(self.run, &transcript)
    }
}

/// A FileCheck that bash starts is seen only from a script.
fn can_be_tapped(list: &List) -> bool {
    let mut by_bash = list.commands().filter(|command| command.needs_bash());
    !by_bash.any(|command| command.words.iter().any(|it| it.text.contains("FileCheck")))
}

fn record_script(
    lines: &[RunLine],
    calls: &[CheckCall],
    inputs: &[Mutex<Option<Input>>],
    shell: &mut Shell,
    toolbox: &Toolbox,
    job: &Job,
) -> Result<(), RecordError> {
    let script = match Script::new(lines, toolbox) {
        Ok(script) => script,
        Err(error) => return outcome_of(&lines[0], &error.into()),
    };
    let transcript = script.record(calls, shell, job);
    for (index, input) in inputs.iter().enumerate() {
        if let Some(text) = script.input(index) {
            let errors = Vec::new();
            *lock(input) = Some(Input { text, errors });
        }
    }
    outcome_of(script.last_line().unwrap_or(&lines[0]), &transcript)
}

/// The program that bash has said it cannot find.
fn missing_program(transcript: &Transcript) -> Option<String> {
    let failed = transcript.commands.iter().find(|it| it.status == 127)?;
    let complaint = String::from_utf8_lossy(&failed.stderr);
    let before = [": command not found", ": No such file or directory"]
        .iter()
        .find_map(|ending| complaint.trim_end().strip_suffix(ending))?;
    let (start, program) = before.rsplit_once(": ")?;
    start.contains(": line ").then(|| program.to_owned())
}

fn outcome_of(run: &RunLine, transcript: &Transcript) -> Result<(), RecordError> {
    let message = match &transcript.error {
        Some(LineError::NotFound(program)) => return Err(RecordError::NotFound(program.clone())),
        Some(error) => error.to_string(),
        None if transcript.status == 0 => return Ok(()),
        None if let Some(program) = missing_program(transcript) => {
            return Err(RecordError::NotFound(program));
        }
        None => account_of(transcript),
    };
    Err(RecordError::Failed {
        line: run.line,
        message,
    })
}

fn account_of(transcript: &Transcript) -> String {
    const SHOWN_LINES: usize = 20;
    let Some(failed) = transcript
        .commands
        .iter()
        .find(|command| command.status != 0)
    else {
        return "this RUN line fails".into();
    };
    let printed = if failed.stderr.is_empty() {
        &failed.stdout
    } else {
        &failed.stderr
    };
    let heading = format!(
        "'{}' ended with exit status {}",
        failed.args[0], failed.status
    );
    let printed = String::from_utf8_lossy(printed);
    let lines: Vec<&str> = [&*heading]
        .into_iter()
        .chain(printed.lines().take(SHOWN_LINES))
        .collect();
    lines.join("\n")
}

/// The test's tools, with a FileCheck that only notes its input.
struct Tap<'a> {
    toolbox: &'a Toolbox<'a>,
    step: &'a Step<'a>,
}

impl Tap<'_> {
    fn awaiting(
        &self,
        name: &str,
        args: &[String],
    ) -> Option<&(&CheckCall, &Mutex<Option<Input>>)> {
        let mut calls = self.step.calls.iter();
        calls.find(|(call, input)| {
            call.program == name && call.args == args && lock(input).is_none()
        })
    }
}

impl Host for Tap<'_> {
    fn program(&self, name: &str, args: &[String]) -> Program {
        match self.awaiting(name, args) {
            Some(_) => Program::InProcess,
            None => self.toolbox.program(name, args),
        }
    }

    fn run(&self, name: &str, call: &Call) -> Output {
        let Some((check, input)) = self.awaiting(name, call.args()) else {
            return self.toolbox.run(name, call);
        };
        match call.read_file(check.input_file.as_deref().unwrap_or("-".as_ref())) {
            Ok(bytes) => {
                *lock(input) = Some(Input {
                    text: bytes.into_owned(),
                    errors: Vec::new(),
                })
            }
            Err(error) => return Output::failure(2, format!("cannot read the input: {error}")),
        }
        Output {
            status: check.is_negated.into(),
            ..Output::default()
        }
    }

    fn holds_file(&self, path: &Path) -> bool {
        self.toolbox.holds_file(path)
    }

    fn prepare_outside(&self, environment: &mut Environment) -> io::Result<()> {
        self.toolbox.prepare_outside(environment)
    }

    fn fork_servers(&self, program: &Path) -> Option<&ForkServers> {
        self.toolbox.fork_servers(program)
    }
}
