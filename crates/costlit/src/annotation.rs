//! The workflow commands by which GitHub Actions shows a message on a line of a file.

use std::env;
use std::path::Path;

/// The command for one message, or nothing outside GitHub Actions. `level` is `error` or `warning`.
pub(crate) fn annotation(
    level: &str,
    path: &Path,
    line: usize,
    title: &str,
    message: &str,
) -> String {
    if !is_wanted() {
        return String::new();
    }
    let root = env::var_os("GITHUB_WORKSPACE")
        .map(Into::into)
        .or_else(|| env::current_dir().ok());
    let file = root
        .and_then(|root| path.strip_prefix(root).ok())
        .unwrap_or(path);
    let (file, title) = (property(&file.to_string_lossy()), property(title));
    let message = data(anstream::adapter::strip_str(message).to_string().trim_end());
    format!("::{level} file={file},line={line},title={title}::{message}\n")
}

pub(crate) fn is_wanted() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
