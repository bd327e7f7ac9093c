//! RUN lines for the external shell. They run natively up to the first that needs one bash for
//! itself and all that follow; those go into a script.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use costlit_shell::{Bash, List, alters_bash, for_bash, parse_bash, protect, quote};
use costlit_suite::RunLine;

use crate::standalone::TOOLS;
use crate::tools::{Toolbox, base_name};

/// The leading lines that run natively.
pub(crate) fn native_lines(lines: &[RunLine], toolbox: &Toolbox) -> Vec<List> {
    let environment = &toolbox.test.config.environment;
    let lines = lines.iter().map(|run| run.text.as_str());
    lines
        .take_while(|line| !alters_bash(environment, line))
        .map_while(parse_bash)
        .collect()
}

pub(crate) fn bash(lines: &[RunLine], toolbox: &Toolbox) -> Bash {
    let environment = &toolbox.test.config.environment;
    let found = environment.find_program("bash", Path::new("/"));
    Bash {
        program: found.unwrap_or_else(|| "/bin/bash".into()),
        prelude: stand_ins(lines, toolbox),
    }
}

/// Functions by which bash runs the built-in tools where `lines` name them by a path.
fn stand_ins(lines: &[RunLine], toolbox: &Toolbox) -> String {
    let is_built_in = |word: &&str| {
        word.contains('/') && TOOLS.contains(&base_name(word)) && toolbox.is_built_in(word, &[])
    };
    let paths: BTreeSet<&str> = plain_words(lines).filter(is_built_in).collect();
    let folders = (!paths.is_empty()).then(|| toolbox.context.outside_folders());
    // Without the folder no program can start, which is reported then.
    let Some(Ok(folders)) = folders else {
        return String::new();
    };
    let link =
        |path: &str| quote(&folders.links.join(base_name(path)).to_string_lossy()).into_owned();
    let swaps: String = paths
        .iter()
        .map(|path| format!("{path}) shift; set -- {} \"$@\";; ", link(path)))
        .collect();
    let function = |path: &str| match base_name(path) {
        "not" => format!(
            "{path}() {{ case ${{1-}} in {swaps}esac; {} \"$@\"; }}; ",
            link(path)
        ),
        _ => format!("{path}() {{ {} \"$@\"; }}; ", link(path)),
    };
    let bare_not = toolbox.is_built_in("not", &[]).then_some("not");
    paths
        .iter()
        .copied()
        .chain(bare_not)
        .map(function)
        .collect()
}

/// The words of `lines` that could be the names of functions.
fn plain_words(lines: &[RunLine]) -> impl Iterator<Item = &str> {
    let ends_word =
        |character: char| character.is_whitespace() || "|&;<>()`'\"".contains(character);
    let is_plain = |word: &&str| word.is_ascii() && !word.contains('=') && quote(word) == *word;
    let words = lines.iter().flat_map(move |run| run.text.split(ends_word));
    words.filter(is_plain)
}

/// Writes `lines` to `path` as one script, and returns the command that runs it.
pub(crate) fn script(
    lines: &[RunLine],
    bash: &Bash,
    pipefail: bool,
    path: &Path,
) -> Result<List, String> {
    let options = if pipefail { "set -o pipefail\n" } else { "" };
    let mut script = format!("{options}{}\n", bash.prelude);
    for run in lines.iter().filter(|run| !run.text.trim().is_empty()) {
        let command = for_bash(&run.text);
        let announcement = format!("{} # RUN: at line {}", command.trim_start(), run.line);
        script += &format!(
            "printf '%s\\n' {} >&2\n{{ {command}\n}} || exit\n",
            quote(&announcement)
        );
    }
    fs::write(path, script).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    let [bash, path] = [&bash.program, path].map(|path| protect(&path.to_string_lossy()));
    parse_bash(&format!("'{bash}' '{path}'")).ok_or_else(|| format!("cannot start {bash}"))
}
