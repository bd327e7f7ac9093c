//! The grammar of a RUN line.

use std::mem;
use std::path::Path;

use crate::bash::Source;
use crate::lexer::{Token, tokenize};
use crate::platform::NULL_DEVICE;

/// Pipelines joined by `;`, `&&` and `||`, which all bind alike, from the left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub pipelines: Vec<(Connector, Pipeline)>,
}

/// When a pipeline runs, given the status of what came before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connector {
    Always,
    OnSuccess,
    OnFailure,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pipeline {
    pub commands: Vec<Command>,
}

/// A program's name and arguments, never empty, and its redirects in the order written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Command {
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    /// Only a command that was parsed as bash would has it.
    pub(crate) source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// The word without its quotes.
    pub text: String,
    /// The word as a glob, if it has an unquoted `*` or `?`.
    pub(crate) pattern: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Redirect {
    /// `< file`
    Read(Word),
    /// `stream> file` or `stream>> file`
    Write {
        stream: u32,
        file: Word,
        append: bool,
    },
    /// `stream>&target`
    Duplicate { stream: u32, target: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    #[error("a {0} quote is never closed")]
    UnclosedQuote(char),
    #[error("a command is missing next to '{0}'")]
    MissingCommand(&'static str),
    #[error("a file name is missing after '{0}'")]
    MissingFile(&'static str),
    #[error("the internal shell does not support '{0}'")]
    Unsupported(&'static str),
}

/// Parses one line. A blank line is an empty list.
pub fn parse(line: &str) -> Result<List, ParseError> {
    let mut tokens = tokenize(line)?.into_iter();
    let mut list = List::default();
    let mut connector = Connector::Always;
    let mut pipeline = Pipeline::default();
    let mut command = Command::default();
    let mut last_operator = None;
    while let Some(token) = tokens.next() {
        match token {
            Token::Word(word) => command.words.push(word),
            Token::Redirect(stream, operator) => {
                let Some(Token::Word(file)) = tokens.next() else {
                    return Err(ParseError::MissingFile(operator));
                };
                if command.words.is_empty() {
                    return Err(ParseError::MissingCommand(operator));
                }
                command.add_redirect(stream, operator, file)?;
            }
            Token::Control(operator) if command.words.is_empty() => {
                return Err(ParseError::MissingCommand(operator));
            }
            Token::Control(operator) => {
                last_operator = Some(operator);
                pipeline.commands.push(mem::take(&mut command));
                let next = match operator {
                    "|" => continue,
                    ";" => Connector::Always,
                    "&&" => Connector::OnSuccess,
                    "||" => Connector::OnFailure,
                    _ => return Err(ParseError::Unsupported(operator)),
                };
                list.pipelines
                    .push((mem::replace(&mut connector, next), mem::take(&mut pipeline)));
            }
        }
    }
    if command.words.is_empty() {
        return last_operator.map_or(Ok(list), |operator| {
            Err(ParseError::MissingCommand(operator))
        });
    }
    pipeline.commands.push(command);
    list.pipelines.push((connector, pipeline));
    Ok(list)
}

impl List {
    /// Every command, in the order written.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.pipelines
            .iter()
            .flat_map(|(_, pipeline)| &pipeline.commands)
    }
}

impl Command {
    /// Whether a redirect changes a file.
    pub fn writes_files(&self) -> bool {
        self.redirects.iter().any(
            |redirect| matches!(redirect, Redirect::Write { file, .. } if file.text != NULL_DEVICE),
        )
    }

    /// Whether bash runs it, so that its words and redirects may not be what they seem.
    pub fn needs_bash(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.needs_bash)
    }

    pub(crate) fn add_redirect(
        &mut self,
        stream: Option<u32>,
        operator: &'static str,
        file: Word,
    ) -> Result<(), ParseError> {
        let append = operator.ends_with(">>");
        let output = stream.unwrap_or(1);
        match (operator, file.text.parse()) {
            ("<", _) if stream.unwrap_or(0) == 0 => self.redirects.push(Redirect::Read(file)),
            (">" | ">>" | ">|", _) => {
                self.redirects.push(Redirect::Write {
                    stream: output,
                    file,
                    append,
                });
            }
            (">&", Ok(target)) => {
                self.redirects.push(Redirect::Duplicate {
                    stream: output,
                    target,
                });
            }
            ("&>" | "&>>" | ">&", _) if stream.is_none() => self.redirects.extend([
                Redirect::Write {
                    stream: 1,
                    file,
                    append,
                },
                Redirect::Duplicate {
                    stream: 2,
                    target: 1,
                },
            ]),
            _ => return Err(ParseError::Unsupported(operator)),
        }
        Ok(())
    }
}

impl Word {
    pub(crate) fn literal(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            pattern: None,
        }
    }

    /// Adds the files that the word matches, as sorted absolute paths, or else the word itself.
    pub(crate) fn expand_into(&self, words: &mut Vec<String>, directory: &Path) {
        let paths = (self.pattern.as_deref()).map(|pattern| matching_paths(pattern, directory));
        match paths.filter(|paths| !paths.is_empty()) {
            Some(paths) => words.extend(paths),
            None => words.push(self.text.clone()),
        }
    }
}

fn matching_paths(pattern: &str, directory: &Path) -> Vec<String> {
    let absolute = Path::new(&glob::Pattern::escape(&directory.to_string_lossy())).join(pattern);
    let Ok(pattern) = glob::Pattern::new(&absolute.to_string_lossy()) else {
        return Vec::new();
    };
    // The option that hides dot files from `*` would hide them from `.*` too.
    let shows_dot_files = pattern
        .as_str()
        .rsplit('/')
        .next()
        .is_some_and(|name| name.starts_with('.'));
    let options = glob::MatchOptions {
        require_literal_leading_dot: !shows_dot_files,
        ..glob::MatchOptions::new()
    };
    let mut paths: Vec<String> = glob::glob_with(pattern.as_str(), options)
        .into_iter()
        .flatten()
        .flatten()
        .map(|path| path.to_string_lossy().into_owned())
        .filter(|path| !path.ends_with("/.") && !path.ends_with("/.."))
        .collect();
    paths.sort();
    paths
}
