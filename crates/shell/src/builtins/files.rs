//! `mkdir` and `rm`.

use std::path::Path;
use std::{fs, io};

use super::split_flags;
use crate::{LineError, Output, Shell};

pub(super) fn mkdir(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    for_each_operand("mkdir", shell, args, "p", |flags, path| {
        // As in lit, a folder that is already there is no error, even without `-p`.
        if path.is_dir() {
            return Ok(());
        }
        if flags.contains('p') {
            fs::create_dir_all(path)
        } else {
            fs::create_dir(path)
        }?;
        shell.limits.mask_new_file(path)
    })
}

pub(super) fn rm(shell: &mut Shell, args: &[String]) -> Result<Output, LineError> {
    for_each_operand(
        "rm",
        shell,
        args,
        "frR",
        |flags, path| match fs::symlink_metadata(path) {
            Err(_) if flags.contains('f') => Ok(()),
            Err(error) => Err(error),
            Ok(file) if !file.is_dir() => fs::remove_file(path),
            Ok(_) if flags.contains(['r', 'R']) => fs::remove_dir_all(path),
            Ok(_) => Err(io::ErrorKind::IsADirectory.into()),
        },
    )
}

fn for_each_operand(
    command: &str,
    shell: &Shell,
    args: &[String],
    known_flags: &str,
    action: impl Fn(&str, &Path) -> io::Result<()>,
) -> Result<Output, LineError> {
    let (flags, operands) = split_flags(command, args, known_flags).map_err(LineError::Usage)?;
    if operands.is_empty() {
        return Err(LineError::Usage(format!(
            "'{command}' is missing an operand"
        )));
    }
    let mut output = Output::default();
    for operand in operands {
        // An empty name must not come to mean the working directory.
        let path = if operand.is_empty() {
            operand.into()
        } else {
            shell.directory.join(operand)
        };
        if let Err(error) = action(&flags, &path) {
            output.status = 1;
            output
                .stderr
                .extend(format!("Error: '{command}' command failed, {operand}: {error}\n").bytes());
        }
    }
    Ok(output)
}
