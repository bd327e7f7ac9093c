//! The floor under a suite's time: its programs, started directly, with nothing to check what they print.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use costlit_shell::{Redirect, parse_bash};
use costlit_suite::{Script, Test, read_test};

use crate::measure::Measurement;

/// What costlit does in process is no tool of the suite.
const BUILT_IN: [&str; 3] = ["FileCheck", "count", "echo"];

pub(crate) struct ToolsAlone<'a> {
    tests: Vec<(&'a Test, Vec<Vec<Program>>)>,
    folder: PathBuf,
}

struct Program {
    words: Vec<String>,
    redirects: Vec<Redirect>,
}

impl<'a> ToolsAlone<'a> {
    pub(crate) fn new(tests: &'a [Test], scratch: &Path) -> Result<Self> {
        let mut supported = Vec::new();
        for (index, test) in tests.iter().enumerate() {
            let script = Script::parse(&read_test(&test.path)?)?;
            let holds = |it: &costlit_suite::Condition| it.holds(&test.config.features);
            if !script.requires.iter().all(holds) || script.unsupported.iter().any(holds) {
                continue;
            }
            let mut pipelines = Vec::new();
            for run in script.expand(test, &scratch.join(index.to_string()))? {
                let list = parse_bash(&run.text).context("a RUN line needs a script")?;
                for (_, pipeline) in list.pipelines {
                    pipelines.push(pipeline.commands.into_iter().filter_map(program).collect());
                }
            }
            supported.push((test, pipelines));
        }
        Ok(Self {
            tests: supported,
            folder: scratch.to_owned(),
        })
    }

    pub(crate) fn run(&self, threads: usize) -> Measurement {
        let waiting = Mutex::new(self.tests.iter());
        let next = || waiting.lock().ok()?.next();
        let work = || {
            while let Some((test, pipelines)) = next() {
                // What cannot start takes no time, as it takes none under a runner.
                pipelines
                    .iter()
                    .for_each(|it| drop(self.run_pipeline(test, it)));
            }
        };
        let started = Instant::now();
        thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
        Measurement::since(started)
    }

    fn run_pipeline(&self, test: &Test, programs: &[Program]) -> io::Result<()> {
        let mut children: Vec<Child> = Vec::new();
        for program in programs {
            let upstream = children.last_mut().and_then(|child| child.stdout.take());
            let mut command = Command::new(&program.words[0]);
            command
                .args(&program.words[1..])
                .current_dir(&self.folder)
                .env_clear()
                .envs(test.config.environment.iter())
                .stdin(upstream.map_or_else(Stdio::null, Stdio::from))
                .stdout(Stdio::piped())
                .stderr(Stdio::null());
            for redirect in &program.redirects {
                match redirect {
                    Redirect::Read(file) => command.stdin(File::open(&file.text)?),
                    Redirect::Write {
                        stream: 1, file, ..
                    } => command.stdout(File::create(self.folder.join(&file.text))?),
                    _ => continue,
                };
            }
            children.push(command.spawn()?);
        }
        if let Some(mut output) = children.last_mut().and_then(|child| child.stdout.take()) {
            io::copy(&mut output, &mut io::sink())?;
        }
        children
            .iter_mut()
            .try_for_each(|child| child.wait().map(drop))
    }
}

fn program(command: costlit_shell::Command) -> Option<Program> {
    let is_built_in = |word: &String| BUILT_IN.iter().any(|name| Path::new(word).ends_with(name));
    let is_negation = |word: &String| Path::new(word).ends_with("not") || word == "--crash";
    let words = command.words.into_iter().map(|word| word.text);
    let words: Vec<String> = words.skip_while(is_negation).collect();
    (!is_built_in(words.first()?)).then_some(Program {
        words,
        redirects: command.redirects,
    })
}
