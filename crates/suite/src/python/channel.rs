//! A conversation with a Python process: a line of JSON each way.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Write};
use std::mem;
use std::net::Shutdown;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug)]
pub(super) struct Channel {
    socket: BufReader<UnixStream>,
    /// What had arrived when the last read timed out.
    partial: Vec<u8>,
}

impl Channel {
    pub(super) fn new(socket: UnixStream) -> Self {
        Self {
            socket: BufReader::new(socket),
            partial: Vec::new(),
        }
    }

    pub(super) fn send(&mut self, message: &Value) -> io::Result<()> {
        let line = format!("{message}\n");
        self.socket.get_mut().write_all(line.as_bytes())
    }

    pub(super) fn receive<Message: DeserializeOwned>(&mut self) -> io::Result<Message> {
        self.socket.read_until(b'\n', &mut self.partial)?;
        let line = mem::take(&mut self.partial);
        if !line.ends_with(b"\n") {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        // By way of a value, so that an error names no column of a line that nobody has seen.
        Ok(serde_json::from_value(serde_json::from_slice(&line)?)?)
    }

    /// Tells the other side to end.
    pub(super) fn close(&self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Write);
    }
}

/// A path or a variable on its way to or from Python. It need not be UTF-8, so each of its bytes
/// travels as one character.
#[derive(Debug, Deserialize, Serialize)]
pub struct OsText(String);

impl OsText {
    pub fn of(text: impl AsRef<OsStr>) -> Self {
        let bytes = text.as_ref().as_bytes();
        Self(bytes.iter().copied().map(char::from).collect())
    }
}

impl From<OsText> for OsString {
    fn from(text: OsText) -> Self {
        Self::from_vec(text.0.chars().map(|byte| byte as u8).collect())
    }
}

impl From<OsText> for PathBuf {
    fn from(text: OsText) -> Self {
        OsString::from(text).into()
    }
}
