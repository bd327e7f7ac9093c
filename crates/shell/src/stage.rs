//! Works out what one command of a pipeline runs: expands its words and peels off `env` and `not`.

use std::path::{Path, PathBuf};

use crate::builtins::{self, Builtin, Negation};
use crate::{Command, Environment, Host, LineError, Program, Record, Redirect, Shell};

pub(crate) struct Stage<'a> {
    /// All the words, wrappers included.
    words: Vec<String>,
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
    Outside(PathBuf),
}

impl<'a> Stage<'a> {
    pub(crate) fn new(
        command: &'a Command,
        shell: &Shell,
        host: &dyn Host,
    ) -> Result<Self, LineError> {
        let mut words = Vec::with_capacity(command.words.len());
        for word in &command.words {
            word.expand_into(&mut words, &shell.directory);
        }
        let mut stage = Self {
            words: words
                .into_iter()
                .map(|word| insert_files(word, &shell.directory))
                .collect::<Result<_, _>>()?,
            start: 0,
            negations: Vec::new(),
            environment: shell.environment.clone(),
            redirects: &command.redirects,
            action: Action::Tool,
        };
        stage.action = stage.resolve(shell, host)?;
        Ok(stage)
    }

    pub(crate) fn name(&self) -> &str {
        &self.words[self.start]
    }

    pub(crate) fn args(&self) -> &[String] {
        &self.words[self.start + 1..]
    }

    /// A record with no output yet, for a program that ended with `status`.
    pub(crate) fn record(&self, status: i32) -> Record {
        // Without `--crash`, no number of `not`s makes a signal a success.
        let is_unexpected_signal = status < 0 && !self.negations.contains(&Negation::Crash);
        let negations = self
            .negations
            .iter()
            .rev()
            .filter(|_| !is_unexpected_signal);
        let status = negations.fold(status, |status, not| not.apply(status));
        Record {
            args: self.words.clone(),
            status,
            ..Record::default()
        }
    }

    fn resolve(&mut self, shell: &Shell, host: &dyn Host) -> Result<Action, LineError> {
        let mut under_env = false;
        loop {
            if self.name() == "env" {
                under_env = true;
                let used =
                    builtins::apply_env(&self.words[self.start + 1..], &mut self.environment);
                if used == self.args().len() {
                    return Ok(Action::Builtin(Builtin::Filter(
                        builtins::print_environment,
                    )));
                }
                self.start += 1 + used;
                continue;
            }
            if let Some(builtin) = builtins::find(self.name()) {
                if under_env && !matches!(self.name(), "cat" | "diff") {
                    return Err(LineError::Usage(format!(
                        "'env' cannot call '{}'",
                        self.name()
                    )));
                }
                return Ok(Action::Builtin(builtin));
            }
            let program = match self.name() {
                "!" => Program::InProcess,
                name => host.program(name, self.args()),
            };
            match program {
                Program::InProcess if self.is_negation() => self.peel_negation()?,
                Program::InProcess => return Ok(Action::Tool),
                Program::Outside(name) => {
                    let path = self.environment.find_program(&name, &shell.directory);
                    return path.map(Action::Outside).ok_or(LineError::NotFound(name));
                }
            }
        }
    }

    fn is_negation(&self) -> bool {
        matches!(self.name().rsplit('/').next(), Some("not" | "!"))
    }

    fn peel_negation(&mut self) -> Result<(), LineError> {
        let (negation, command) = Negation::parse(self.args());
        if command.is_empty() {
            return Err(LineError::Usage("'not' requires a subcommand".into()));
        }
        self.start = self.words.len() - command.len();
        for (name, value) in negation.variables() {
            self.environment.set(name, value);
        }
        self.negations.push(negation);
        Ok(())
    }
}

/// Replaces each `%{readfile:NAME}`. That waits until now because an earlier line writes the file.
fn insert_files(word: String, directory: &Path) -> Result<String, LineError> {
    const OPENING: &str = "%{readfile:";
    if !word.contains('{') || !word.contains(OPENING) {
        return Ok(word);
    }
    let mut expanded = String::new();
    let mut rest = word.as_str();
    while let Some((before, inside)) = rest.split_once(OPENING)
        && let Some((name, after)) = inside.split_once('}')
    {
        let contents = crate::read_file(&directory.join(name)).map_err(|error| {
            LineError::Usage(format!("%{{readfile}} cannot read '{name}': {error}"))
        })?;
        expanded.extend([before, &String::from_utf8_lossy(&contents)]);
        rest = after;
    }
    Ok(expanded + rest)
}
