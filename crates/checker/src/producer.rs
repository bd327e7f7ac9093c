//! Runs the commands in front of FileCheck, for tools that write checks instead of judging them.

use std::path::PathBuf;

use costlit_shell::{Job, List, Shell};
use costlit_suite::Test;
use rayon::prelude::*;

use crate::Options;
use crate::context::Context;
use crate::tools::{Cache, Toolbox};

/// Chooses programs and releases just as a run with the same [`Options`] does.
pub struct Producer(Context);

impl Producer {
    pub fn new(options: Options) -> Self {
        Self(Context::new(options))
    }

    /// A test's `%t` without its `.tmp`, in a folder that lasts as long as the producer.
    pub fn temp_base(&self, index: usize) -> Result<PathBuf, String> {
        let folder = self.0.temporary_folder(&index.to_string());
        folder
            .map(|folder| folder.join("test"))
            .map_err(|error| format!("cannot make a temporary folder: {error}"))
    }

    /// What each list prints on standard output, or why it failed. They run side by side.
    pub fn outputs(
        &self,
        test: &Test,
        text: &[u8],
        lists: &[&List],
    ) -> Vec<Result<Vec<u8>, String>> {
        let shown_path = test.path.to_string_lossy();
        let cache = Cache::new(test, &shown_path, text, &[]);
        let toolbox = Toolbox {
            context: &self.0,
            test,
            cache: Some(&cache),
        };
        let directory = test.path.parent().unwrap_or(&test.path);
        let output = |list: &&List| {
            let mut shell = Shell::new(directory.to_owned(), test.config.environment.clone(), true);
            let mut transcript = shell.run(list, &toolbox, &Job::default());
            if let Some(error) = transcript.error {
                return Err(error.to_string());
            }
            let Some(failed) = transcript
                .commands
                .iter()
                .find(|command| command.status != 0)
            else {
                return Ok(transcript
                    .commands
                    .pop()
                    .map(|last| last.stdout)
                    .unwrap_or_default());
            };
            let printed = [&failed.stdout[..], &failed.stderr[..]].concat();
            let printed = String::from_utf8_lossy(&printed);
            Err(format!(
                "'{}' ended with exit status {}\n{}",
                failed.args[0],
                failed.status,
                printed.trim_end()
            ))
        };
        lists.par_iter().with_max_len(1).map(output).collect()
    }
}
