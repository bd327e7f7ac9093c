//! Encodings, disassembly and errors, in the layout of `update_mc_test_checks.py`.

mod answers;
mod statements;

use std::path::Path;

use bstr::ByteSlice;
use costlit_cost_test::CheckCall;
use costlit_cost_test::pattern::escape;

use crate::Error;
use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Run, Section, Site, Source, Style};
use crate::unused::list_start;
use answers::{Answer, by_statement};
use statements::statements;

pub(crate) struct MachineCode;

type Body<'a> = Vec<Answer<'a>>;

impl Style for MachineCode {
    fn script(&self) -> &'static str {
        "update_mc_test_checks.py"
    }

    fn options(&self) -> &'static [&'static str] {
        &[
            "--unique",
            "--sort",
            "--llvm-mc-binary=",
            "--tool=",
            "--default-march=",
        ]
    }

    fn comment(&self, path: &Path, _text: &[u8]) -> &'static str {
        if path.extension().is_some_and(|extension| extension == "txt") {
            "#"
        } else {
            "//"
        }
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.tools().last() == Some("llvm-mc") && call.reads_test()
    }

    /// A macro or an included file may not be where the output says.
    fn needs_rerun(&self) -> bool {
        true
    }

    fn arranged(&self, text: &[u8], note: &Note) -> Option<Vec<u8>> {
        statements::arranged(text, note)
    }

    fn moved_run(&self, run: &Run, old: &[u8], new: &[u8]) -> Option<Run> {
        Some(answers::moved(run, &statements(old), &statements(new)))
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let statements = statements(source.text);
        let ends = statements
            .iter()
            .skip(1)
            .map(|next| next.start)
            .chain([list_start(source.text)]);
        let sites: Vec<Site> = (statements.iter().zip(ends))
            .map(|(line, end)| Site {
                name: line.text.trim_ascii().to_vec(),
                span: line.start..end,
                place: line.end,
                separators: &[],
                is_labelled: false,
            })
            .collect();
        let mut bodies = vec![Vec::new(); sites.len()];
        for run in source.runs {
            for (bodies, answers) in bodies.iter_mut().zip(by_statement(run, &statements)) {
                bodies.push((!answers.is_empty()).then_some(answers));
            }
        }
        let shares = prefixes.share(&sites, &bodies);
        let comment = self.comment(source.path, source.text);
        let section = |((site, bodies), shares): ((Site, Vec<Option<Body<'a>>>), Vec<Share>)| {
            let mut lines = Vec::new();
            for Share { prefix, run } in shares {
                let is_strict = |&run: &usize| source.runs[run].call.options.strict_whitespace;
                let keeps_tabs = prefixes.runs_of(prefix.as_bytes()).iter().any(is_strict);
                for &answer in bodies[run].iter().flatten() {
                    lines.push(check(
                        &format!("{comment} {prefix}"),
                        answer,
                        lines.len() + 1,
                        keeps_tabs,
                    ));
                }
            }
            Section { site, lines }
        };
        Ok(sites
            .into_iter()
            .zip(bodies)
            .zip(shares)
            .map(section)
            .collect())
    }
}

/// The check that stands `distance` lines under its statement.
fn check<'a>(lead: &str, answer: Answer<'a>, distance: usize, keeps_tabs: bool) -> NewLine<'a> {
    let pattern = |line: &[u8]| escape(&line.replace("\t", if keeps_tabs { "\t" } else { " " }));
    match answer {
        Answer::Code(line) => NewLine::check(format!("{lead}: "), pattern(line)).printed(line),
        Answer::Detail(line) => {
            NewLine::check(format!("{lead}-NEXT: "), pattern(line)).printed(line)
        }
        Answer::Diagnostic(rest) => NewLine::check(
            format!("{lead}: "),
            [format!(":[[@LINE-{distance}]]").into_bytes(), pattern(rest)].concat(),
        ),
    }
}
