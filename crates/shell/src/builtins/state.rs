//! Commands that change or show the shell's state.

use std::path::PathBuf;
use std::{fs, mem};

use crate::platform::Resource;
use crate::{Call, Environment, LineError, Output, Shell};

fn only_argument<'a>(command: &str, args: &'a [String]) -> Result<&'a str, LineError> {
    match args {
        [argument] => Ok(argument),
        _ => Err(LineError::Usage(format!(
            "'{command}' supports only one argument"
        ))),
    }
}

pub(super) fn cd(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    let name = only_argument("cd", args)?;
    Ok(match fs::canonicalize(shell.directory.join(name)) {
        Ok(directory) if directory.is_dir() => {
            // An absolute path is kept as it is written, so that it still equals `%t`.
            shell.directory = if name.starts_with('/') {
                name.into()
            } else {
                directory
            };
            Output::default()
        }
        Ok(_) => Output::failure(1, format!("cd: {name}: Not a directory")),
        Err(error) => Output::failure(1, format!("cd: {name}: {error}")),
    })
}

/// Keeps the links in the path, and tells programs of the change.
pub(super) fn cd_as_bash(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    let name = only_argument("cd", args)?;
    let directory: PathBuf = shell.directory.join(name).components().collect();
    if let Err(error) = fs::metadata(directory.join(".")) {
        return Ok(Output::failure(1, format!("cd: {name}: {error}")));
    }
    shell.environment.set("OLDPWD", &shell.directory);
    shell.environment.set("PWD", &directory);
    shell.directory = directory;
    Ok(Output::default())
}

pub(super) fn pushd(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    only_argument("pushd", args)?;
    let previous = shell.directory.clone();
    let output = cd(shell, args)?;
    if output.status == 0 {
        shell.pushed_directories.push(previous);
    }
    Ok(output)
}

pub(super) fn popd(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    if !args.is_empty() {
        return Err(LineError::Usage("'popd' does not support arguments".into()));
    }
    let previous = shell.pushed_directories.pop();
    shell.directory = previous.ok_or(LineError::Usage("popd: directory stack empty".into()))?;
    Ok(Output::default())
}

pub(super) fn export(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    only_argument("export", args)?;
    apply_env(args, &mut shell.environment);
    Ok(Output::default())
}

/// Applies the leading `NAME=VALUE`, `-u NAME` and `-i` arguments, and says how many there were.
pub(crate) fn apply_env(args: &[String], environment: &mut Environment) -> usize {
    let mut rest = args;
    loop {
        rest = match rest {
            [flag, name, rest @ ..] if flag == "-u" => {
                environment.remove(name);
                rest
            }
            [flag, rest @ ..] if flag == "-i" => {
                environment.clear();
                rest
            }
            [flag] if flag == "-u" => &[],
            [assignment, rest @ ..] if let Some((name, value)) = assignment.split_once('=') => {
                environment.set(name, value);
                rest
            }
            _ => return args.len() - rest.len(),
        };
    }
}

pub(crate) fn print_environment(call: &Call) -> Output {
    let mut variables: Vec<_> = call.environment.iter().collect();
    variables.sort();
    let lines = variables
        .iter()
        .map(|(name, value)| format!("{}={}\n", name.display(), value.display()));
    Output::success(lines.collect::<String>())
}

pub(super) fn umask(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    let text = only_argument("umask", args)?;
    let mask = u32::from_str_radix(text.trim_start_matches("0o"), 8)
        .map_err(|_| LineError::Usage(format!("'umask' needs an octal number, not '{text}'")))?;
    shell.limits.umask = Some(mask);
    Ok(Output::default())
}

pub(super) fn ulimit(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    let usage =
        || LineError::Usage("'ulimit' takes -v, -n, -s or -f, and a number or 'unlimited'".into());
    let [flag, amount] = args else {
        return Err(usage());
    };
    let (resource, unit) = match flag.as_str() {
        "-v" => (Resource::AddressSpace, 1024),
        "-n" => (Resource::OpenFiles, 1),
        "-s" => (Resource::Stack, 1024),
        "-f" => (Resource::FileSize, 1),
        _ => return Err(usage()),
    };
    let amount = match amount.as_str() {
        "unlimited" => None,
        number => Some(
            number
                .parse::<u64>()
                .map_err(|_| usage())?
                .saturating_mul(unit),
        ),
    };
    let resources = &mut shell.limits.resources;
    resources.retain(|(other, _)| mem::discriminant(other) != mem::discriminant(&resource));
    resources.push((resource, amount));
    Ok(Output::default())
}
