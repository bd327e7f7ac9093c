//! costlit's own layout, for the tools that LLVM has no script for.

mod literal;
mod mlir;

use std::hash::{Hash, Hasher};
use std::path::Path;

use bstr::ByteSlice;
use costlit_cost_test::{CheckCall, lines};

use super::layout::{blank_line, joined, tail};
use crate::Error;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Run, Section, Source, Style};
use literal::Literals;
use mlir::Functions;

pub(crate) struct Own;

/// Marks that start a comment which lasts to the end of the line. The longest comes first.
const MARKS: [&str; 14] = [
    "///", "//", "##", "#", ";;", ";", "--", "!", "%", "@", "'", "*", "REM", "C",
];

type Body<'a> = Vec<Check<'a>>;

#[derive(Clone)]
struct Check<'a> {
    suffix: &'static str,
    pattern: Vec<u8>,
    printed: &'a [u8],
}

impl Style for Own {
    fn script(&self) -> &'static str {
        "costlit update"
    }

    fn new_note(&self) -> String {
        self.script().to_owned()
    }

    /// That of the first RUN line.
    fn comment(&self, _path: &Path, text: &[u8]) -> &'static str {
        let before = lines(text)
            .find_map(|line| line.text.split_once_str("RUN:"))
            .map(|(before, _)| before.trim_ascii());
        match before.unwrap_or_default() {
            [] => "",
            b"*" | b"/*" => "//",
            before => MARKS
                .into_iter()
                .find(|mark| before.starts_with_str(mark))
                .unwrap_or("#"),
        }
    }

    fn needs_rerun(&self) -> bool {
        true
    }

    fn serves(&self, _call: &CheckCall) -> bool {
        true
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let is_mlir = source
            .path
            .extension()
            .is_some_and(|extension| extension == "mlir");
        let functions = Functions::of(if is_mlir { source.text } else { b"" });
        let literals = Literals::new(source);
        let tail = tail(
            source,
            functions.sites.last().map_or(0, |last| last.span.end),
        );
        let mut sites = functions.sites.clone();
        sites.push(tail);

        let mut bodies = vec![Vec::new(); sites.len()];
        for run in source.runs {
            let own = match functions.bodies(&run.output, &literals) {
                Some(by_function) => [by_function, vec![None]].concat(),
                None => [
                    vec![None; functions.sites.len()],
                    vec![whole_output(run, source, &literals)?],
                ]
                .concat(),
            };
            bodies
                .iter_mut()
                .zip(own)
                .for_each(|(bodies, body)| bodies.push(body));
        }
        let shares = prefixes.share(&sites, &bodies);
        let mark = self.comment(source.path, source.text);
        let mut sections = Vec::new();
        for ((site, bodies), shares) in sites.into_iter().zip(&bodies).zip(shares) {
            let below = &source.text[site.place..];
            let indent = below
                .iter()
                .take_while(|&&byte| byte == b' ' && site.is_labelled)
                .count();
            let comment = format!("{:indent$}{mark}", "");
            let block = |Share { prefix, run }: &Share| {
                let options = &source.runs[*run].call.options;
                let is_exact = options.strict_whitespace && options.match_full_lines;
                let width = prefix.len()
                    + if site.is_labelled {
                        "-LABEL: "
                    } else {
                        "-NEXT: "
                    }
                    .len();
                let line = |check: &Check<'a>| {
                    let word = format!("{prefix}{}:", check.suffix);
                    let width = if is_exact || check.pattern.is_empty() {
                        0
                    } else {
                        width
                    };
                    let space = if mark.is_empty() { "" } else { " " };
                    NewLine::check(format!("{comment}{space}{word:width$}"), &check.pattern)
                        .printed(check.printed)
                };
                bodies[*run].iter().flatten().map(line).collect::<Vec<_>>()
            };
            let blocks = shares.iter().map(block);
            let lines = match site.is_labelled {
                true => joined(blocks.map(|block| (block, NewLine::separator(&comment)))),
                false => blocks
                    .flat_map(|block| [blank_line()].into_iter().chain(block))
                    .collect(),
            };
            sections.push(Section { site, lines });
        }
        Ok(sections)
    }
}

/// A check for each line, from the first to the last that is not blank.
fn whole_output<'a>(
    run: &'a Run,
    source: &Source,
    literals: &Literals,
) -> Result<Option<Body<'a>>, Error> {
    let options = &run.call.options;
    let is_blank = |line: &&[u8]| line.trim_ascii().is_empty();
    let mut lines: Vec<&[u8]> = run.output.lines().skip_while(is_blank).collect();
    lines.truncate(
        lines
            .iter()
            .rposition(|line| !is_blank(line))
            .map_or(0, |last| last + 1),
    );
    if lines.is_empty() {
        return Err(Error::at(
            run.call.line,
            "this RUN line gives FileCheck nothing to check; is `2>&1` missing?",
        ));
    }
    source.note.filter(&mut lines);
    let mut body = Vec::new();
    let mut is_next = false;
    for line in lines {
        let kept = if options.strict_whitespace && options.match_full_lines {
            line
        } else {
            line.trim_ascii_end()
        };
        match line {
            [] if is_next => body.push(Check::new("-EMPTY", Vec::new(), line)),
            _ if is_blank(&line) => is_next = false,
            _ => {
                body.push(Check::new(
                    if is_next { "-NEXT" } else { "" },
                    literals.pattern(kept),
                    line,
                ));
                is_next = !source.note.is_filtered();
            }
        }
    }
    Ok(Some(body))
}

impl<'a> Check<'a> {
    fn new(suffix: &'static str, pattern: Vec<u8>, printed: &'a [u8]) -> Self {
        Self {
            suffix,
            pattern,
            printed,
        }
    }
}

/// Runs can share a check whatever names they printed.
impl PartialEq for Check<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.suffix, &self.pattern) == (other.suffix, &other.pattern)
    }
}

impl Eq for Check<'_> {}

impl Hash for Check<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pattern.hash(state);
    }
}
