//! RUN lines for the external shell. They run natively up to the first that needs one bash for
//! itself and all that follow; those go into a [script](crate::script).

use std::collections::BTreeSet;
use std::path::Path;

use costlit_shell::{Bash, List, alters_bash, parse_bash, quote, reveal};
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

/// Functions by which bash runs the [`stand_in`] of each word of `lines` that has one.
fn stand_ins(lines: &[RunLine], toolbox: &Toolbox) -> String {
    let words = plain_words(lines).into_iter();
    let link = |word| Some((word, quote(&stand_in(word, toolbox)?).into_owned()));
    let mut links: Vec<(&str, String)> = words.filter_map(link).collect();
    let swap = |(path, link): &(&str, String)| format!("{path}) shift; set -- {link} \"$@\";; ");
    let swaps: String = links.iter().map(swap).collect();
    if !links.is_empty() {
        links.push(("not", "not".into()));
    }
    let function = |(name, link): (&str, String)| match base_name(name) {
        "not" => format!("{name}() {{ case ${{1-}} in {swaps}esac; command {link} \"$@\"; }}; "),
        _ => format!("{name}() {{ command {link} \"$@\"; }}; "),
    };
    links.into_iter().map(function).collect()
}

/// What runs in place of `word`: the program that `--opt` names, or the link to a tool that is to
/// be built in though `word` is a path.
pub(crate) fn stand_in(word: &str, toolbox: &Toolbox) -> Option<String> {
    if let ("opt", Some(program)) = (word, &toolbox.context.options.opt) {
        return Some(program.to_string_lossy().into_owned());
    }
    let tool = base_name(word);
    if tool == word || !TOOLS.contains(&tool) || !toolbox.is_built_in(word, &[]) {
        return None;
    }
    // Without the folder no program can start, which is reported then.
    let links = &toolbox.context.outside_folders().ok()?.links;
    Some(links.join(tool).to_string_lossy().into_owned())
}

/// The words of `lines` that could be the names of functions.
pub(crate) fn plain_words(lines: &[RunLine]) -> BTreeSet<&str> {
    let ends_word =
        |character: char| character.is_whitespace() || "|&;<>()`'\"".contains(character);
    let is_plain =
        |word: &&str| !word.contains(['=', '%']) && quote(word) == *word && reveal(word) == *word;
    let words = lines.iter().flat_map(|run| run.text.split(ends_word));
    words.filter(is_plain).collect()
}
