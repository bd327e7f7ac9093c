//! Asks a real `opt` for the costs.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, bail, ensure};
use costlit_cost_report::{Opt, Question};

use super::sources::Source;

pub(super) struct RealOpt {
    program: PathBuf,
    pub(super) description: Opt,
}

impl RealOpt {
    pub(super) fn find(path: &Path) -> Result<Self> {
        let (name, program) = (path.display().to_string(), crate::lit::program(path)?);
        let version = run(&program, &["--version".to_owned()], b"")?;
        let description = Opt::new(&name, &String::from_utf8_lossy(&version.stdout))
            .with_context(|| format!("--opt: {name} --version names no LLVM version"))?;
        Ok(Self {
            program,
            description,
        })
    }

    pub(super) fn price(&self, source: &mut Source, question: &Question) -> Result<()> {
        let failed = || format!("{}: {} failed", source.name, self.program.display());
        // Its own text for bitcode serves any release, and lets flags replace attributes.
        if source.text.contains(&0) {
            let text = run(&self.program, &["-S".to_owned()], &source.text);
            source.text = text.with_context(failed)?.stdout;
        }
        for call in self.description.calls(question, &source.text) {
            let output = run(&self.program, &call.args, &call.input).with_context(failed)?;
            let printed =
                String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
            // It goes on with some other machine, whose costs would mislead.
            let is_doubt = |line: &&str| {
                !line.starts_with("Cost Model")
                    && (line.contains("is not a recognized") || line.contains("WARNING: "))
            };
            if let Some(doubt) = printed.lines().find(is_doubt) {
                bail!("{}: {} says: {doubt}", source.name, self.program.display());
            }
            source.printed.push(printed);
        }
        Ok(())
    }
}

fn run(program: &Path, args: &[String], input: &[u8]) -> Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    let output = Command::new(program).args(args).stdin(file).output();
    let output = output.with_context(|| format!("--opt: cannot run {}", program.display()))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    let complaints = errors.lines().filter(|line| !line.contains("Cost Model"));
    let mut first_lines: Vec<_> = complaints.take(5).collect();
    first_lines.dedup();
    ensure!(
        output.status.success(),
        "{}\n{}",
        output.status,
        first_lines.join("\n")
    );
    Ok(output)
}
