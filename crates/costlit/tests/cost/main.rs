//! `costlit cost`, driven from a shell in a copy of the tutorial's folder.

mod command;
mod gate;
mod real_opt;
mod recipe;
mod tutorial;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, iter};

use tempfile::TempDir;

struct Shell(TempDir);

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")
}

impl Shell {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for file in fs::read_dir(docs().join("tutorial"))
            .unwrap()
            .map(Result::unwrap)
        {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        Self(folder)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The exit status, and both streams as a terminal would show them.
    fn run(&self, line: &str) -> (i32, String) {
        let binaries = Path::new(env!("CARGO_BIN_EXE_costlit")).parent().unwrap();
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(iter::once(binaries.to_owned()).chain(env::split_paths(&path)));
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {line}")])
            .current_dir(self.0.path())
            .env("PATH", path.unwrap())
            .env("XDG_CACHE_HOME", self.0.path().join(".cache"))
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
        )
    }

    #[track_caller]
    fn expect(&self, line: &str, status: i32, expected: &str) {
        let (actual, text) = self.run(line);
        assert!(
            actual == status && text.contains(expected),
            "status {actual}, wanted {expected:?} in:\n{text}"
        );
    }
}
