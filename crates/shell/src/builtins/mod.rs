//! The commands that the shell runs itself.

mod diff;
mod files;
mod not;
mod split_file;
mod state;
mod text;

pub(crate) use not::Negation;
pub use not::not;
pub use split_file::split_file;
pub(crate) use state::{apply_env, print_environment};
pub use text::count;
pub(crate) use text::is_plain_echo;

use crate::{Call, LineError, Output, Shell};

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    /// May change the shell, and so cannot be part of a pipeline.
    Alone(fn(&mut Shell, &[String]) -> Result<Output, LineError>),
    Filter(fn(&Call) -> Output),
}

pub(crate) fn find(name: &str) -> Option<Builtin> {
    Some(match name {
        ":" => Builtin::Alone(|_, _| Ok(Output::default())),
        "cd" => Builtin::Alone(state::cd),
        "export" => Builtin::Alone(state::export),
        "mkdir" => Builtin::Alone(files::mkdir),
        "popd" => Builtin::Alone(state::popd),
        "pushd" => Builtin::Alone(state::pushd),
        "rm" => Builtin::Alone(files::rm),
        "ulimit" => Builtin::Alone(state::ulimit),
        "umask" => Builtin::Alone(state::umask),
        "cat" => Builtin::Filter(text::cat),
        "diff" => Builtin::Filter(diff::diff),
        "echo" | "@echo" => Builtin::Filter(text::echo),
        _ => return None,
    })
}

/// The commands of bash that [`parse_bash`](crate::parse_bash) lets run natively.
pub(crate) fn find_in_bash(name: &str) -> Option<Builtin> {
    Some(match name {
        ":" | "true" => Builtin::Filter(|_| Output::default()),
        "false" => Builtin::Filter(|_| Output {
            status: 1,
            ..Output::default()
        }),
        "cd" => Builtin::Alone(state::cd_as_bash),
        "export" => Builtin::Alone(state::export),
        "echo" => Builtin::Filter(text::echo),
        _ => return None,
    })
}

/// Whether `arg` spells the long option `name`, or the start of it, as Python's `getopt` allows.
fn abbreviates(arg: &str, name: &str) -> bool {
    arg.len() > 2 && name.starts_with(arg)
}

/// Splits arguments into one-letter flags and operands. Fails on a flag that is not in `known`.
fn split_flags<'a>(
    command: &str,
    args: &'a [String],
    known: &str,
) -> Result<(String, Vec<&'a str>), String> {
    let mut flags = String::new();
    let mut operands = Vec::new();
    let mut args = args.iter().map(String::as_str);
    while let Some(arg) = args.next() {
        match arg.strip_prefix('-') {
            Some("-") => operands.extend(args.by_ref()),
            Some("") | None => operands.push(arg),
            Some(_) if command == "cat" && abbreviates(arg, "--show-nonprinting") => {
                flags.push('v')
            }
            Some(letters) if letters.chars().all(|letter| known.contains(letter)) => {
                flags.push_str(letters)
            }
            Some(_) => {
                return Err(format!(
                    "Unsupported: '{command}': option {arg} not recognized"
                ));
            }
        }
    }
    Ok((flags, operands))
}
