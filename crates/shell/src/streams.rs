//! Where a command's three streams lead once its redirects are applied.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;
use std::rc::Rc;

use crate::platform::NULL_DEVICE;
use crate::{Host, LineError, Output, Record, Redirect, Shell, Word};

pub(crate) struct Streams {
    /// The file that replaces standard input.
    pub(crate) input: Option<PathBuf>,
    pub(crate) stdout: Sink,
    pub(crate) stderr: Sink,
}

#[derive(Clone)]
pub(crate) enum Sink {
    /// The next command of the pipeline, or else the test's log.
    Onward,
    /// The test's log of errors.
    Errors,
    Nowhere,
    File(Rc<File>),
}

impl Streams {
    pub(crate) fn open(
        redirects: &[Redirect],
        shell: &Shell,
        host: &dyn Host,
    ) -> Result<Self, LineError> {
        let mut streams = Self {
            input: None,
            stdout: Sink::Onward,
            stderr: Sink::Errors,
        };
        for redirect in redirects {
            match redirect {
                Redirect::Read(file) => {
                    let path = path_of(file, shell)?;
                    if !host.holds_file(&path) {
                        fs::metadata(&path)
                            .map_err(|error| LineError::Redirect(file.text.clone(), error))?;
                    }
                    streams.input = Some(path);
                }
                Redirect::Duplicate { stream, target } => {
                    *streams.sink(*stream)? = streams.sink(*target)?.clone();
                }
                Redirect::Write {
                    stream,
                    file,
                    append,
                } => {
                    streams.sink(*stream)?;
                    *streams.sink(*stream)? = match file.text.as_str() {
                        NULL_DEVICE => Sink::Nowhere,
                        "/dev/stdout" => streams.stdout.clone(),
                        "/dev/stderr" => streams.stderr.clone(),
                        _ => create(path_of(file, shell)?, *append, shell)
                            .map_err(|error| LineError::Redirect(file.text.clone(), error))?,
                    };
                }
            }
        }
        Ok(streams)
    }

    /// Sends what an in-process command printed to where it belongs.
    pub(crate) fn deliver(&self, output: Output, record: &mut Record) -> io::Result<()> {
        for (sink, bytes) in [(&self.stderr, output.stderr), (&self.stdout, output.stdout)] {
            match sink {
                Sink::Onward => append(&mut record.stdout, bytes),
                Sink::Errors => append(&mut record.stderr, bytes),
                Sink::Nowhere => {}
                Sink::File(file) => file.as_ref().write_all(&bytes)?,
            }
        }
        Ok(())
    }

    fn sink(&mut self, stream: u32) -> Result<&mut Sink, LineError> {
        match stream {
            1 => Ok(&mut self.stdout),
            2 => Ok(&mut self.stderr),
            _ => Err(LineError::Usage(format!(
                "stream {stream} cannot be redirected; only 1 and 2 can"
            ))),
        }
    }
}

fn append(buffer: &mut Vec<u8>, mut bytes: Vec<u8>) {
    if buffer.is_empty() {
        *buffer = bytes;
    } else {
        buffer.append(&mut bytes);
    }
}

fn path_of(file: &Word, shell: &Shell) -> Result<PathBuf, LineError> {
    let mut names = Vec::new();
    file.expand_into(&mut names, &shell.directory);
    match names.as_slice() {
        [name] => Ok(shell.directory.join(name)),
        _ => Err(LineError::Usage(format!(
            "'{}' in a redirect matches several files",
            file.text
        ))),
    }
}

fn create(path: PathBuf, append: bool, shell: &Shell) -> io::Result<Sink> {
    let needs_mask = shell.limits.umask.is_some() && !path.exists();
    let file = OpenOptions::new()
        .create(true)
        .write(true)
        .append(append)
        .truncate(!append)
        .open(&path)?;
    if needs_mask {
        shell.limits.mask_new_file(&path)?;
    }
    Ok(Sink::File(Rc::new(file)))
}
