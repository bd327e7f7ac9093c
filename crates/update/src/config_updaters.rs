//! Hands a failing test to the `test_updaters` that its Python config has added.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use costlit_checker::{Recorder, call_test_updaters};
use costlit_shell::cleanup::TempFolder;
use costlit_shell::{Job, Record, for_posix_shell};
use costlit_suite::{Script, Test};

use crate::{Error, Outcome, Proposal, Remark};

pub(crate) struct ConfigUpdaters<'a> {
    pub(crate) test: &'a Test,
    pub(crate) recorder: &'a Recorder,
    /// They write files themselves. If they may not, they get a copy of the test.
    pub(crate) may_write: bool,
}

impl ConfigUpdaters<'_> {
    /// What they changed, unless the test passes or they have nothing to say.
    pub(crate) fn call(&self, text: &[u8], script: &Script) -> Result<Option<Outcome>, Error> {
        let test = self.test;
        let recording = self.recorder.start(test, text);
        let lines = script.expand_lazily(test, &|| recording.temp_base())?;
        let mut failure: Option<(usize, Record)> = None;
        // A line that cannot start has no command to show them.
        let _ = recording.replay(&lines, |run, transcript| {
            let failed = transcript
                .commands
                .iter()
                .rfind(|command| transcript.status != 0 && command.status != 0);
            failure = failed.map(|command| (run.line, command.clone()));
            transcript.status == 0
        });
        let Some((line, mut failed)) = failure else {
            return Ok(None);
        };
        let mut commands: Vec<String> =
            lines.iter().map(|run| for_posix_shell(&run.text)).collect();

        let root = &test.suite.source_root;
        let trouble = |error: io::Error| {
            Error::at(
                line,
                format!("cannot follow the config's test updaters: {error}"),
            )
        };
        let watched = watched_files(test, &commands).map_err(trouble)?;
        let stage = (!self.may_write)
            .then(TempFolder::new)
            .transpose()
            .map_err(trouble)?;
        let stage = stage.as_ref().map(TempFolder::path);
        let staged = |path: &Path| {
            stage
                .zip(path.strip_prefix(root).ok())
                .map_or(path.to_owned(), |(stage, below)| stage.join(below))
        };
        if let Some(stage) = stage {
            for (path, _) in &watched {
                let copy = staged(path);
                copy.parent()
                    .map_or(Ok(()), fs::create_dir_all)
                    .and_then(|()| fs::copy(path, copy))
                    .map_err(trouble)?;
            }
            for word in commands.iter_mut().chain(Arc::make_mut(&mut failed.args)) {
                *word = word.replace(
                    &format!("{}/", root.display()),
                    &format!("{}/", stage.display()),
                );
            }
        }
        let said = call_test_updaters(test, stage, &failed, &commands, &Job::default());
        let said = said.map_err(|message| Error {
            is_from_config: true,
            ..Error::at(line, message)
        })?;

        let mut proposals = Vec::new();
        for (path, old) in watched {
            let new = fs::read(staged(&path)).map_err(trouble)?;
            proposals.extend((new != old).then(|| Proposal::of_file(path, old, new)));
        }
        let remarks = said.iter().map(|said| Remark {
            line,
            message: format!("the config's test updater says: {said}"),
        });
        match proposals.first_mut() {
            Some(first) => first.remarks.extend(remarks),
            None if said.is_empty() => return Ok(None),
            None => {
                return Err(Error::at(
                    line,
                    format!(
                        "this RUN line fails, and the config's test updater says: {}",
                        said.join("\n")
                    ),
                ));
            }
        }
        Ok(Some(Outcome::Stale(proposals)))
    }
}

/// The test, the files beside it that start with its name, and those of the suite that it names.
fn watched_files(test: &Test, commands: &[String]) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut paths = BTreeSet::new();
    for entry in fs::read_dir(test.path.parent().unwrap_or(&test.path))? {
        paths.extend(
            Some(entry?.path()).filter(|path| path.file_prefix() == test.path.file_prefix()),
        );
    }
    let words = commands
        .iter()
        .flat_map(|command| command.split([' ', '=', '\'', '"', '<', '>']));
    paths.extend(
        words
            .map(PathBuf::from)
            .filter(|path| path.starts_with(&test.suite.source_root)),
    );
    paths.retain(|path| {
        path.is_file() && !path.components().any(|part| part == Component::ParentDir)
    });
    paths
        .into_iter()
        .map(|path| fs::read(&path).map(|text| (path, text)))
        .collect()
}
