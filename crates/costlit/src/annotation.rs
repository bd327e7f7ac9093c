//! The workflow commands by which GitHub Actions shows a message on a line of a file.

use std::env;
use std::io::{self, Write};
use std::path::Path;

use costlit_checker::is_github_actions;

/// GitHub shows no more than this many errors for a step, and as many warnings.
const SHOWN_PER_LEVEL: usize = 10;

/// The command for one message.
pub(crate) struct Annotation(String);

impl Annotation {
    pub(crate) fn error(path: &Path, line: usize, title: &str, message: &str) -> Self {
        Self::new("error", path, line, title, message)
    }

    pub(crate) fn warning(path: &Path, line: usize, title: &str, message: &str) -> Self {
        Self::new("warning", path, line, title, message)
    }

    fn new(level: &str, path: &Path, line: usize, title: &str, message: &str) -> Self {
        let root = env::var_os("GITHUB_WORKSPACE")
            .map(Into::into)
            .or_else(|| env::current_dir().ok());
        let file = root
            .and_then(|root| path.strip_prefix(root).ok())
            .unwrap_or(path);
        let (file, title) = (property(&file.to_string_lossy()), property(title));
        let message = data(anstream::adapter::strip_str(message).to_string().trim_end());
        Self(format!(
            "::{level} file={file},line={line},title={title}::{message}\n"
        ))
    }
}

/// Under GitHub Actions, prints each test's first annotation, and then others by turns while there is
/// room. They are all of one level.
pub(crate) fn annotate(by_test: impl IntoIterator<Item = Vec<Annotation>>) {
    if !is_github_actions() {
        return;
    }
    let numbered = by_test
        .into_iter()
        .flat_map(|of_test| of_test.into_iter().enumerate());
    let mut all: Vec<(usize, Annotation)> = numbered.collect();
    all.sort_by_key(|(turn, _)| *turn);
    all.truncate(
        all.partition_point(|(turn, _)| *turn == 0)
            .max(SHOWN_PER_LEVEL),
    );
    let commands: String = all
        .into_iter()
        .map(|(_, Annotation(command))| command)
        .collect();
    // Not through `say`, which defuses them. A reader that has gone away has seen enough.
    let _ = io::stdout().write_all(commands.as_bytes());
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
