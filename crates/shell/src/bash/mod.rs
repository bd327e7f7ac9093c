//! RUN lines as bash reads them.
//!
//! Each command is of one of three kinds. One made of plain words runs natively. One that needs
//! expanding, but cannot change the shell, is handed to a bash of its own, while its neighbours
//! still run natively. For any other, [`parse_bash`] refuses the line.

mod lexer;

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

pub(crate) use lexer::is_name;
use lexer::{Token, is_own_variable, tokenize};

use crate::builtins::is_plain_echo;
use crate::platform::NULL_DEVICE;
use crate::{Command, Connector, Environment, List, Pipeline, Redirect, Word, for_bash};

/// bash's own commands that leave the shell as it was.
const HARMLESS: &str = ": [ echo false printf pwd test true";
/// The rest of its commands, but for `cd` and `export`, and its reserved words.
const STATEFUL: &str = "\
    . alias bg bind break builtin caller command compgen complete compopt continue declare dirs \
    disown enable eval exec exit fc fg getopts hash help history jobs kill let local logout mapfile \
    popd pushd read readarray readonly return set shift shopt source suspend times trap type typeset \
    ulimit umask unalias unset wait \
    ! [[ ]] { } case coproc do done elif else esac fi for function if in select then time until while";
/// Variables that change what bash does with a line, or that it keeps for itself.
const SPECIAL_VARIABLES: &str = "\
    CDPATH EUID EXECIGNORE GLOBIGNORE GROUPS IFS OLDPWD OPTIND POSIXLY_CORRECT PWD UID";
/// Variables that change how bash starts.
const SETTINGS: &str = "BASH_COMPAT BASH_ENV BASHOPTS EXECIGNORE POSIXLY_CORRECT SHELLOPTS";

/// The bash that a [`Shell`](crate::Shell) stands in for.
#[derive(Clone, Debug)]
pub struct Bash {
    pub program: PathBuf,
    /// Definitions that go before each command that is handed to it.
    pub prelude: String,
}

/// A command as bash is to be given it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    pub(crate) text: String,
    /// Whether only bash can run it.
    pub(crate) needs_bash: bool,
}

/// Whether `environment` makes bash read `line` otherwise than [`parse_bash`] does.
pub fn alters_bash(environment: &Environment, line: &str) -> bool {
    let alters = |name: &str| match name.strip_prefix("BASH_FUNC_") {
        Some(function) => line.contains(function.trim_end_matches(['%', '(', ')'])),
        None if name == "CDPATH" => line.contains("cd"),
        None => is_among(SETTINGS, name),
    };
    let mut names = environment.iter().filter_map(|(name, _)| name.to_str());
    names.any(alters)
}

/// Parses a line for [`Shell::like_bash`](crate::Shell::like_bash), unless it has to run in one
/// bash with all the lines after it.
pub fn parse_bash(line: &str) -> Option<List> {
    let line = for_bash(line);
    let tokens = tokenize(&line)?;
    let mut list = List::default();
    if tokens.is_empty() {
        return Some(list);
    }
    let mut connector = Connector::Always;
    let mut members = Vec::new();
    for piece in tokens.split_inclusive(|(token, _)| matches!(token, Token::Control(_))) {
        let (tokens, next) = match piece {
            [tokens @ .., (Token::Control("|"), _)] => {
                members.push(tokens);
                continue;
            }
            [tokens @ .., (Token::Control("&&"), _)] => (tokens, Connector::OnSuccess),
            [tokens @ .., (Token::Control("||"), _)] => (tokens, Connector::OnFailure),
            [tokens @ .., (Token::Control(_), _)] => (tokens, Connector::Always),
            tokens => (tokens, Connector::Always),
        };
        members.push(tokens);
        list.pipelines.push((connector, pipeline(&members, &line)?));
        members.clear();
        connector = next;
    }
    (members.is_empty() && connector == Connector::Always).then_some(list)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

type Tokens<'a> = &'a [(Token, Range<usize>)];

fn pipeline(members: &[Tokens], line: &str) -> Option<Pipeline> {
    let mut commands = Vec::new();
    for tokens in members {
        let mut command = command(tokens, line)?;
        let words: Vec<String> = command.words.iter().map(|it| it.text.clone()).collect();
        let start = words
            .iter()
            .position(|word| assigned_name(word).is_none())?;
        let (name, args) = (words[start].as_str(), &words[start + 1..]);
        let source = command.source.as_mut()?;
        source.needs_bash |= start > 0;
        let is_alone = members.len() == 1 && !source.needs_bash && command.redirects.is_empty();
        source.needs_bash |= match name {
            "cd" if is_alone && is_plain_cd(args) => false,
            "export" if is_alone && is_plain_export(args) => false,
            "cd" | "export" => return None,
            "printf" if may_assign(args) => return None,
            "echo" => !commands.is_empty() || !is_plain_echo(args),
            ":" | "true" | "false" => members.len() > 1,
            _ if is_among(STATEFUL, name) || name.starts_with('%') => return None,
            _ => is_among(HARMLESS, name),
        };
        commands.push(command);
    }
    Some(Pipeline { commands })
}

fn command(tokens: Tokens, line: &str) -> Option<Command> {
    let text = &line[tokens.first()?.1.start..tokens.last()?.1.end];
    let mut command = Command::default();
    let mut needs_bash = false;
    let mut has_name = false;
    let mut rest = tokens.iter();
    while let Some((token, place)) = rest.next() {
        let spelling = &line[place.clone()];
        let is_in_subshell = matches!(tokens[0].0, Token::Subshell);
        match token {
            Token::Subshell if place.start == tokens[0].1.start => {
                needs_bash = true;
                command.words.push(Word::literal(spelling));
            }
            Token::Word(word) if !is_in_subshell => {
                let is_assignment = assigned_name(spelling).is_some();
                // A name that is not spelled out could turn out to be one of bash's own.
                let is_unsure = word.is_expanded || word.text.contains('=');
                if !has_name && !is_assignment && is_unsure {
                    return None;
                }
                has_name |= !is_assignment;
                needs_bash |= word.is_expanded;
                command.words.push(Word::literal(&word.text));
            }
            Token::Redirect(stream, operator) => {
                let (Token::Word(file), _) = rest.next()? else {
                    return None;
                };
                let added = command.add_redirect(*stream, operator, Word::literal(&file.text));
                needs_bash |= file.is_expanded
                    || added.is_err()
                    || *operator == ">&" && !matches!(&*file.text, "1" | "2");
            }
            _ => return None,
        }
    }
    command.source = Some(Source {
        text: text.to_owned(),
        needs_bash: needs_bash || !command.redirects.iter().all(is_plain_redirect),
    });
    Some(command)
}

pub(crate) fn assigned_name(word: &str) -> Option<&str> {
    Some(word.split_once('=')?.0).filter(|name| is_name(name))
}

/// Files under `/dev` and `/proc` may mean one thing to bash and another to this process.
fn is_plain_redirect(redirect: &Redirect) -> bool {
    let is_plain_file = |file: &Word| {
        let is_special = file.text.starts_with("/dev/") || file.text.starts_with("/proc/");
        file.text == NULL_DEVICE || !is_special && !file.text.is_empty()
    };
    match redirect {
        Redirect::Read(file) => is_plain_file(file),
        Redirect::Write { stream, file, .. } => matches!(stream, 1 | 2) && is_plain_file(file),
        Redirect::Duplicate { stream, .. } => matches!(stream, 1 | 2),
    }
}

/// What `..` means to bash depends on the links that led to the folder.
fn is_plain_cd(args: &[String]) -> bool {
    let goes_up = |path: &str| {
        Path::new(path)
            .components()
            .any(|it| it == Component::ParentDir)
    };
    matches!(args, [path] if !path.is_empty()
        && !path.starts_with('-')
        && !path.starts_with("//")
        && !goes_up(path))
}

fn is_plain_export(args: &[String]) -> bool {
    let is_plain = |name: &str| !is_own_variable(name) && !is_among(SPECIAL_VARIABLES, name);
    matches!(args, [assignment] if assigned_name(assignment).is_some_and(is_plain))
}

/// `printf -v` and `%n` set variables.
fn may_assign(args: &[String]) -> bool {
    args.first().is_some_and(|format| {
        format.starts_with('-') || format.contains(['$', '`']) || format.contains("%n")
    })
}
