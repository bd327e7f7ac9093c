//! Where the programs and the tests are.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

#[derive(clap::Args)]
pub(crate) struct Setup {
    /// The costlit to time [default: build this checkout's, in the release profile]
    #[arg(long, value_name = "PATH")]
    costlit: Option<PathBuf>,
    /// The folder of LLVM 22's opt, llc and llvm-mc
    #[arg(long, value_name = "FOLDER")]
    llvm: Option<PathBuf>,
    /// The folder of an earlier release's opt, llc, llvm-mc and llvm-mca
    #[arg(long, value_name = "FOLDER")]
    older_llvm: Option<PathBuf>,
    /// The folder of LLVM 21's opt
    #[arg(long, value_name = "FOLDER")]
    llvm_21: Option<PathBuf>,
    /// The folder of LLVM 14's opt
    #[arg(long, value_name = "FOLDER")]
    llvm_14: Option<PathBuf>,
    /// The folder of FileCheck, not, count and split-file [default: that of --llvm]
    #[arg(long, value_name = "FOLDER")]
    tools: Option<PathBuf>,
    /// The real lit
    #[arg(long, value_name = "PATH")]
    lit: Option<PathBuf>,
    /// The folder that holds the suites: cost-22, targets-22, cost-21, cost-14, general and generated
    #[arg(long, value_name = "FOLDER")]
    corpus: Option<PathBuf>,
    /// How many threads each runner gets
    #[arg(short = 'j', long, value_name = "N", default_value_t = cores())]
    pub(crate) threads: usize,
    /// How often a command is timed, though a slow one at most five times. The median counts
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) rounds: u16,
    #[arg(skip)]
    built: OnceLock<PathBuf>,
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn required(path: Option<&PathBuf>, flag: &str) -> Result<PathBuf> {
    let path = path.with_context(|| format!("this workload needs {flag}"))?;
    ensure!(path.exists(), "{flag}: {} does not exist", path.display());
    Ok(path::absolute(path)?)
}

impl Setup {
    pub(crate) fn costlit(&self, subcommand: &str) -> Result<Command> {
        let program = match (&self.costlit, self.built.get()) {
            (Some(given), _) => required(Some(given), "--costlit")?,
            (None, Some(built)) => built.clone(),
            (None, None) => {
                let built = build_costlit()?;
                self.built.get_or_init(|| built).clone()
            }
        };
        let mut command = Command::new(program);
        command.arg(subcommand);
        Ok(command)
    }

    /// `costlit lit`, which reads a Python config with [`Self::python`].
    pub(crate) fn costlit_with_lits_python(&self) -> Result<Command> {
        let mut command = self.costlit("lit")?;
        command.arg("--python").arg(self.python()?);
        Ok(command)
    }

    pub(crate) fn opt(&self) -> Result<PathBuf> {
        Ok(self.llvm()?.join("opt"))
    }

    pub(crate) fn filecheck(&self) -> Result<PathBuf> {
        Ok(self.tools()?.join("FileCheck"))
    }

    pub(crate) fn suite(&self, name: &str) -> Result<PathBuf> {
        Ok(required(self.corpus.as_ref(), "--corpus")?.join(name))
    }

    /// The real lit, which looks for programs in `first` and then among the real tools.
    pub(crate) fn real_lit(&self, first: Option<&Path>) -> Result<Command> {
        let mut folders: Vec<PathBuf> = first.into_iter().map(Path::to_owned).collect();
        folders.extend([self.tools()?, self.llvm()?]);
        let mut command = Command::new(required(self.lit.as_ref(), "--lit")?);
        command.env("PATH", Self::search_path(folders)?);
        Ok(command)
    }

    /// A `PATH` on which `first` comes before this program's own.
    pub(crate) fn search_path(first: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
        let own = env::var_os("PATH").unwrap_or_default();
        Ok(env::join_paths(
            first.into_iter().chain(env::split_paths(&own)),
        )?)
    }

    pub(crate) fn llvm_21(&self) -> Result<PathBuf> {
        required(self.llvm_21.as_ref(), "--llvm-21")
    }

    pub(crate) fn llvm_14(&self) -> Result<PathBuf> {
        required(self.llvm_14.as_ref(), "--llvm-14")
    }

    /// For a round that takes many seconds.
    pub(crate) fn long_rounds(&self) -> u16 {
        self.rounds.min(5)
    }

    pub(crate) fn older_llvm(&self) -> Result<PathBuf> {
        required(self.older_llvm.as_ref(), "--older-llvm")
    }

    /// The Python beside the real lit, which has its package.
    pub(crate) fn python(&self) -> Result<PathBuf> {
        let beside = required(self.lit.as_ref(), "--lit")?.with_file_name("python3");
        Ok(if beside.exists() {
            beside
        } else {
            "python3".into()
        })
    }

    pub(crate) fn llvm(&self) -> Result<PathBuf> {
        required(self.llvm.as_ref(), "--llvm")
    }

    pub(crate) fn tools(&self) -> Result<PathBuf> {
        required(self.tools.as_ref().or(self.llvm.as_ref()), "--tools")
    }
}

fn build_costlit() -> Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| OsString::from("cargo")))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--release", "--package", "costlit"])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "costlit does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .find_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .context("cargo named no program")
}
