//! A folder of files to run costlit in.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) const PYTHON_CONFIG: &str = "\
import lit.formats
config.name = 'py'
config.suffixes = ['.test']
config.test_format = lit.formats.ShTest()
";

/// Whether Python configs can run. Where they cannot, what needs them is left out, and says so.
pub(crate) fn has_python() -> bool {
    let version = Command::new("python3").arg("--version").output();
    let is_there = version.is_ok_and(|output| output.status.success());
    if !is_there {
        eprintln!("python3 is missing, so Python configs are not tested");
    }
    is_there
}

/// An empty config of each kind that can run.
pub(crate) fn both_configs() -> impl Iterator<Item = (&'static str, &'static str)> {
    let python = has_python().then_some(("lit.cfg.py", PYTHON_CONFIG));
    python.into_iter().chain([("lit.toml", "")])
}

pub(crate) struct Sandbox(TempDir);

pub(crate) struct Run {
    status: Option<i32>,
    /// Standard output, then standard error.
    pub(crate) text: String,
}

impl Sandbox {
    /// The files go into a folder called `suite`, where commands run.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("")).unwrap();
        files
            .iter()
            .for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("suite").join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub(crate) fn write_script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        self.set_mode(name, 0o755);
    }

    /// `args` is split as a shell would.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_costlit"));
        command
            .args(shlex::split(args).unwrap())
            .current_dir(self.path(""));
        command
            .env("XDG_CACHE_HOME", self.path("../cache"))
            .env_remove("GITHUB_ACTIONS")
            .env_remove("CLICOLOR_FORCE");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Run {
        self.command(args).output().unwrap().into()
    }

    pub(crate) fn lit(&self, args: &str) -> Run {
        self.run(&format!("lit {args}"))
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Self {
            status: output.status.code(),
            text,
        }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        self
    }

    #[track_caller]
    pub(crate) fn says(&self, expected: &str) -> &Self {
        assert!(
            self.text.contains(expected),
            "no {expected:?} in:\n{}",
            self.text
        );
        self
    }

    /// Compares the result lines, each shortened to `CODE path`.
    #[track_caller]
    pub(crate) fn gives(&self, expected: &[&str]) -> &Self {
        let shorten = |line: &str| {
            let (code, rest) = line.split_once(": ")?;
            let (path, _) = rest.split_once(" :: ")?.1.rsplit_once(" (")?;
            code.bytes()
                .all(|letter| letter.is_ascii_uppercase())
                .then(|| format!("{code} {path}"))
        };
        assert_eq!(
            self.text.lines().filter_map(shorten).collect::<Vec<_>>(),
            expected,
            "{}",
            self.text
        );
        self
    }
}
