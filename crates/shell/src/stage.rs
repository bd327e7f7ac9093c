//! Works out what one command of a pipeline runs: expands its words and peels off `env` and `not`.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::builtins::{self, Builtin, Negation};
use crate::literal::find_readfile;
use crate::{
    Bash, Command, Environment, Host, LineError, Program, Record, Redirect, Shell, bash, platform,
};

pub(crate) struct Stage<'a> {
    command: &'a Command,
    /// All the words, wrappers included. The record shares them.
    words: Arc<Vec<String>>,
    /// Where the program's own name stands in `words`.
    start: usize,
    /// Outermost first.
    negations: Vec<Negation>,
    pub(crate) environment: Environment,
    pub(crate) redirects: &'a [Redirect],
    pub(crate) action: Action,
}

pub(crate) enum Action {
    Builtin(Builtin),
    Tool,
    Outside(Launch),
}

/// An outside program, and its arguments from its own name on.
pub(crate) struct Launch {
    pub(crate) path: PathBuf,
    pub(crate) words: Vec<String>,
}

impl<'a> Stage<'a> {
    /// `has_neighbours` tells whether the pipeline has other commands.
    pub(crate) fn new(
        command: &'a Command,
        has_neighbours: bool,
        shell: &Shell,
        host: &dyn Host,
    ) -> Result<Self, LineError> {
        let mut words = Vec::with_capacity(command.words.len());
        for word in &command.words {
            word.expand_into(&mut words, &shell.directory);
        }
        if shell.bash.is_none() {
            (words.iter_mut()).try_for_each(|word| insert_files(word, &shell.directory))?;
        }
        let mut stage = Self {
            command,
            words: words.into(),
            start: 0,
            negations: Vec::new(),
            environment: shell.environment.clone(),
            redirects: &command.redirects,
            action: Action::Tool,
        };
        match &shell.bash {
            None => stage.action = stage.resolve_as_lit(has_neighbours, shell, host)?,
            Some(bash) => match stage.resolve_as_bash(shell, host) {
                Some(action) => stage.action = action,
                None => stage.hand_to(bash, shell),
            },
        }
        Ok(stage)
    }

    pub(crate) fn name(&self) -> &str {
        &self.words[self.start]
    }

    pub(crate) fn args(&self) -> &[String] {
        &self.words[self.start + 1..]
    }

    /// An outside `not` may stand in front of the program that the host cares about.
    pub(crate) fn wants_input_kept(&self, host: &dyn Host) -> bool {
        let mut words = self.words[self.start..].iter();
        let program = words.find(|word| word.rsplit('/').next() != Some("not"));
        program.is_some_and(|program| host.keeps_input(program))
    }

    /// Leaves the whole command to bash: that is also how it gets bash's own errors and statuses.
    pub(crate) fn hand_to(&mut self, bash: &Bash, shell: &Shell) {
        let text = self.command.source.as_ref().map_or("", |it| &it.text);
        let options = if shell.pipefail { "-o" } else { "+o" };
        let script = format!("{}{text}", bash.prelude);
        self.action = Action::Outside(Launch {
            path: bash.program.clone(),
            words: ["bash", options, "pipefail", "-c", "--", &script]
                .map(String::from)
                .into(),
        });
        self.start = 0;
        self.negations.clear();
        self.environment = shell.environment.clone();
        self.redirects = &[];
    }

    /// A record with no output yet, for a program that ended with `status`.
    pub(crate) fn record(&self, status: i32, shell: &Shell) -> Record {
        let (status, complaint) = Negation::apply_all(&self.negations, status);
        Record {
            args: self.words.clone(),
            status,
            stderr: complaint.into_bytes(),
            directory: shell.directory.clone(),
            ..Record::default()
        }
    }

    fn resolve_as_lit(
        &mut self,
        has_neighbours: bool,
        shell: &Shell,
        host: &dyn Host,
    ) -> Result<Action, LineError> {
        let mut is_under_env = false;
        loop {
            if self.name() == "env" {
                is_under_env = true;
                if !self.peel_env() {
                    return Ok(Action::Builtin(Builtin::Filter(
                        builtins::print_environment,
                    )));
                }
                continue;
            }
            // In a pipeline, lit runs the system's `echo`, which has other flags and escapes.
            let is_systems_echo = self.name() == "echo"
                && has_neighbours
                && (is_under_env || !builtins::is_plain_echo(self.args()));
            let is_under_program = self.negations.last().is_some_and(|it| it.is_program());
            if let Some(builtin) = builtins::find(self.name()).filter(|_| !is_systems_echo) {
                if !matches!(self.name(), "cat" | "diff") {
                    if is_under_env || self.negations.contains(&Negation::Crash) {
                        let wrapper = if is_under_env { "env" } else { "not --crash" };
                        let message = format!("'{wrapper}' cannot call '{}'", self.name());
                        return Err(LineError::Usage(message));
                    } else if is_under_program {
                        return self.launch(self.name().to_owned(), shell);
                    }
                }
                return Ok(Action::Builtin(builtin));
            }
            let program = match self.name() {
                "!" => Program::InProcess,
                name => host.program(name, self.args()),
            };
            match program {
                Program::InProcess if self.is_negation() => self.peel_negation(shell)?,
                Program::InProcess => return Ok(Action::Tool),
                Program::Outside(name) => return self.launch(name, shell),
            }
        }
    }

    /// Nothing, if only bash can say what the command does.
    fn resolve_as_bash(&mut self, shell: &Shell, host: &dyn Host) -> Option<Action> {
        if self.command.needs_bash() || self.opens_named_pipe(shell) {
            return None;
        }
        if let Some(builtin) = builtins::find_in_bash(self.name()) {
            return Some(Action::Builtin(builtin));
        }
        loop {
            if self.name() == "env" && self.has_plain_env() {
                self.peel_env();
                continue;
            }
            match host.program(self.name(), self.args()) {
                Program::InProcess if self.is_negation() => self.peel_negation(shell).ok()?,
                Program::InProcess => return Some(Action::Tool),
                Program::Outside(name) => return self.launch(name, shell).ok(),
            }
        }
    }

    /// Opening one waits for its other end, which may be the pipeline's next command.
    fn opens_named_pipe(&self, shell: &Shell) -> bool {
        self.redirects.iter().any(|redirect| match redirect {
            Redirect::Read(file) | Redirect::Write { file, .. } => {
                platform::is_named_pipe(&shell.directory.join(&file.text))
            }
            Redirect::Duplicate { .. } => false,
        })
    }

    fn launch(&mut self, name: String, shell: &Shell) -> Result<Action, LineError> {
        let path = self.find_program(&name, shell);
        // A program that stands in for the name, as `--opt` arranges, is told its own.
        let mut words = self.words[self.start..].to_vec();
        words[0].clone_from(&name);
        if self.negations.last() == Some(&Negation::Crash) {
            // As a process of its own, `not` keeps the crash from dumping core.
            self.negations.pop();
            let path = env::current_exe().map_err(|error| LineError::Start("not".into(), error))?;
            words.splice(..0, ["not".into(), "--crash".into()]);
            return Ok(Action::Outside(Launch { path, words }));
        }
        let path = path.ok_or(LineError::NotFound(name))?;
        Ok(Action::Outside(Launch { path, words }))
    }

    fn find_program(&self, name: &str, shell: &Shell) -> Option<PathBuf> {
        let has_path = |it: &&Environment| it.get("PATH").is_some_and(|path| !path.is_empty());
        // lit finds a program even after `env -i`.
        let fallback = Some(&shell.environment).filter(|_| shell.bash.is_none());
        let environment = [&self.environment]
            .into_iter()
            .chain(fallback)
            .find(has_path);
        let environment = environment.unwrap_or(&self.environment);
        environment.find_program(name, &shell.directory)
    }

    /// Whether `env` is given only `-u NAME`, then assignments, then a program to run.
    fn has_plain_env(&self) -> bool {
        let mut rest = self.args();
        while let [flag, name, after @ ..] = rest
            && flag == "-u"
            && bash::is_name(name)
        {
            rest = after;
        }
        let mut rest = rest
            .iter()
            .skip_while(|it| bash::assigned_name(it).is_some());
        rest.next()
            .is_some_and(|program| !program.starts_with('-') && !program.contains('='))
    }

    /// Says whether a command follows.
    fn peel_env(&mut self) -> bool {
        let used = builtins::apply_env(&self.words[self.start + 1..], &mut self.environment);
        let has_command = used < self.args().len();
        if has_command {
            self.start += 1 + used;
        }
        has_command
    }

    fn is_negation(&self) -> bool {
        matches!(self.name().rsplit('/').next(), Some("not" | "!"))
    }

    fn peel_negation(&mut self, shell: &Shell) -> Result<(), LineError> {
        let (negation, command) = match (self.name(), Negation::parse(self.args())) {
            ("!", _) => (Negation::Bang, self.args()),
            ("not", (Negation::Failure, command)) if shell.bash.is_none() => {
                (Negation::InShell, command)
            }
            (_, parsed) => parsed,
        };
        if command.is_empty() {
            let message = format!("'{}' requires a subcommand", self.name());
            return Err(LineError::Usage(message));
        }
        self.start = self.words.len() - command.len();
        self.negations.push(negation);
        Ok(())
    }
}

/// Replaces each `%{readfile:NAME}`. That waits until now because an earlier line writes the file.
fn insert_files(word: &mut String, directory: &Path) -> Result<(), LineError> {
    let mut done = 0;
    while let Some((place, name)) = find_readfile(word, done) {
        let contents = crate::read_file(&directory.join(name)).map_err(|error| {
            LineError::Usage(format!("%{{readfile}} cannot read '{name}': {error}"))
        })?;
        let contents = String::from_utf8_lossy(&contents);
        done = place.start + contents.len();
        word.replace_range(place, &contents);
    }
    Ok(())
}
