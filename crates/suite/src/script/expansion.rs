//! Applies a test's substitutions to its RUN lines.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use costlit_shell::protect;

use super::standard::Standard;
use super::substitution::check_length;
use super::{RunLine, Script, ScriptError, Step, Substitution, conditional};
use crate::{Config, Test};

/// The most passes over a line, whatever a config asks for.
const MAX_PASSES: usize = 1000;
/// lit puts a mark and a space in front of a command before it substitutes. So `^` never matches at
/// the command, and patterns such as ` clang `, with which `lit.llvm` guards against mistakes, do.
const LINE_MARK: &str = "\u{10FEFF}";

impl Script {
    /// The commands to run. `%t` becomes `temp_base` with `.tmp` after it.
    pub fn expand(&self, test: &Test, temp_base: &Path) -> Result<Vec<RunLine>, ScriptError> {
        self.expand_lazily(test, &|| Ok(temp_base.to_owned()))
    }

    /// Like [`Script::expand`], for a caller who makes a temporary folder only if it is needed.
    pub fn expand_lazily(
        &self,
        test: &Test,
        temp_base: &dyn Fn() -> Result<PathBuf, String>,
    ) -> Result<Vec<RunLine>, ScriptError> {
        if let Some(defect) = &test.config.defect {
            return Err(ScriptError {
                line: None,
                message: format!("the test's config {defect}"),
            });
        }
        let mut expander = Expander {
            config: &test.config,
            substitutions: Cow::Borrowed(&test.config.substitutions),
            standard: Standard {
                source: &test.path,
                temp_base,
            },
        };
        let preamble = test.config.preamble.iter().map(|text| RunLine {
            line: 0,
            last_line: 0,
            text: text.clone(),
        });
        let mut lines = preamble
            .map(|run| expander.expand(&run, ""))
            .collect::<Result<Vec<_>, _>>()?;
        for step in &self.steps {
            match step {
                Step::Run(run, indent) => lines.push(expander.expand(run, indent)?),
                Step::Define {
                    line,
                    name,
                    value,
                    is_new,
                } => {
                    expander
                        .define(name, value, *is_new)
                        .map_err(|message| ScriptError::at(*line, message))?;
                }
            }
        }
        if test.config.profiles_each_line {
            name_profiles(&mut lines, test);
        }
        Ok(lines)
    }
}

/// Has the programs of each line write their coverage to a file of its own.
fn name_profiles(lines: &mut [RunLine], test: &Test) {
    let name = test.path_in_suite.replace('/', "_");
    let commands = lines.iter_mut().filter(|run| !run.text.is_empty());
    for (index, run) in commands.enumerate() {
        let file = protect(&format!("{name}-%p-%m{index}.profraw"));
        run.text = format!("export LLVM_PROFILE_FILE={file}; {}", run.text);
    }
}

struct Expander<'a> {
    config: &'a Config,
    substitutions: Cow<'a, [Substitution]>,
    standard: Standard<'a>,
}

impl Expander<'_> {
    fn define(&mut self, name: &str, value: &str, is_new: bool) -> Result<(), String> {
        let substitutions = self.substitutions.to_mut();
        let clashes: Vec<usize> = (0..substitutions.len())
            .filter(|&index| substitutions[index].pattern().contains(name))
            .collect();
        let substitution = Substitution::literal(name, value);
        let is_standard = self.standard.lookup(&name[1..])?.is_some();
        match (is_new, &clashes[..]) {
            (_, []) if is_new != is_standard => substitutions.insert(0, substitution),
            (true, _) => {
                return Err(format!(
                    "a substitution with '{name}' is already defined; use REDEFINE:"
                ));
            }
            (false, []) => {
                return Err(format!(
                    "no substitution for '{name}' is defined; use DEFINE:"
                ));
            }
            (false, &[index]) if substitutions[index].pattern() == name => {
                substitutions[index] = substitution
            }
            (false, _) => {
                return Err(format!(
                    "'{name}' cannot be redefined: it is part of another pattern"
                ));
            }
        }
        Ok(())
    }

    fn expand(&self, run: &RunLine, indent: &str) -> Result<RunLine, ScriptError> {
        let text = self
            .expand_text(&[LINE_MARK, " ", indent, &run.text].concat())
            .map_err(|message| ScriptError::at(run.line, message))?;
        let text = text.replace(LINE_MARK, "").trim_start().to_owned();
        Ok(RunLine { text, ..*run })
    }

    fn expand_text(&self, text: &str) -> Result<String, String> {
        let mut line = self.pass(text)?;
        let Some(limit) = self
            .config
            .recursion_limit
            .map(|limit| limit.min(MAX_PASSES))
        else {
            return Ok(line);
        };
        for _ in 0..limit {
            let next = self.pass(&line)?;
            if next == line {
                return Ok(line);
            }
            line = next;
        }
        match line == text {
            true => Ok(line),
            false => Err(format!(
                "recursive substitution did not complete in the limit of {limit} passes"
            )),
        }
    }

    fn pass(&self, text: &str) -> Result<String, String> {
        let mut line = self.settle(text.to_owned())?;
        for substitution in self.substitutions.iter() {
            if let Some(changed) = substitution.apply(&line)? {
                line = self.settle(changed)?;
            }
        }
        self.standard.apply(&line)
    }

    /// Deals with `%%` and `%if`, which any substitution may bring in.
    fn settle(&self, mut line: String) -> Result<String, String> {
        check_length(line.len())?;
        if line.contains("%%") {
            line = line.replace("%%", &protect("%"));
        }
        if line.contains("%if ") {
            line = conditional::resolve(&line, &self.config.features)?;
        }
        Ok(line)
    }
}
