//! Machine IR, in the layout of `update_mir_test_checks.py`.

mod documents;
mod registers;

use std::collections::HashMap;
use std::path::Path;

use costlit_cost_test::CheckCall;
use costlit_cost_test::pattern::escape;

use super::functions::defined;
use super::layout::{joined, under_comments};
use crate::Error;
use crate::note::Note;
use crate::prefixes::{Prefixes, Share};
use crate::style::{NewLine, Section, Source, Style};
use documents::{Document, Place, documents, indent};
use registers::Registers;

pub(crate) struct MachineIr;

/// The options that ask for a field to be checked before the body.
const FIELDS: [(&str, &str); 2] = [
    ("--print-fixed-stack", "fixedStack:"),
    ("--print-stack", "stack:"),
];

/// The checks of one function, each with its suffix. The lines that they match do not count.
#[derive(Clone, Default, Hash, PartialEq, Eq)]
struct Body(Vec<(&'static str, Vec<u8>)>);

impl Style for MachineIr {
    fn script(&self) -> &'static str {
        "update_mir_test_checks.py"
    }

    fn options(&self) -> &'static [&'static str] {
        &["--print-fixed-stack", "--print-stack", "--llc-binary="]
    }

    fn comment(&self, path: &Path, _text: &[u8]) -> &'static str {
        if is_mir_file(path) { "#" } else { ";" }
    }

    fn serves(&self, call: &CheckCall) -> bool {
        call.tools().last() == Some("llc") && prints_machine_ir(call)
    }

    fn recognises(&self, call: &CheckCall, _path: &Path) -> bool {
        self.serves(call) && !call.expects_failure()
    }

    fn sections<'a>(
        &self,
        source: &Source<'a>,
        prefixes: &mut Prefixes,
    ) -> Result<Vec<Section<'a>>, Error> {
        let places: Vec<Place> = match is_mir_file(source.path) {
            true => documents(source.text)
                .iter()
                .filter_map(Document::place)
                .collect(),
            false => (under_comments(defined(source.text), source).into_iter())
                .map(|site| Place {
                    site,
                    indent: 2,
                    is_inside_block: false,
                })
                .collect(),
        };
        let indices: HashMap<&[u8], usize> = places
            .iter()
            .enumerate()
            .map(|(index, place)| (&place.site.name[..], index))
            .collect();
        let mut bodies = vec![vec![None; source.runs.len()]; places.len()];
        let mut printed = vec![vec![Vec::new(); source.runs.len()]; places.len()];
        for (position, run) in source.runs.iter().enumerate() {
            for document in documents(&run.output) {
                if let Some(&index) = indices.get(document.bare_name()) {
                    let note = source.note.at(places[index].site.place);
                    let (body, lines) = checks(&document, &places[index], note);
                    (bodies[index][position], printed[index][position]) = (Some(body), lines);
                }
            }
        }
        let sites: Vec<_> = places.iter().map(|place| place.site.clone()).collect();
        let shares = prefixes.share(&sites, &bodies);
        let section = |(index, place): (usize, Place)| {
            let comment = format!("{:1$};", "", place.indent);
            let block = |Share { prefix, run }: &Share| {
                let checks = bodies[index][*run]
                    .iter()
                    .flat_map(|body| &body.0)
                    .zip(&printed[index][*run]);
                let line = |((suffix, pattern), &printed): (&(&str, Vec<u8>), &&'a [u8])| {
                    NewLine::check(format!("{comment} {prefix}{suffix}: "), pattern)
                        .printed(printed)
                };
                (checks.map(line).collect(), NewLine::separator(&comment))
            };
            Section {
                lines: joined(shares[index].iter().map(block)),
                site: place.site,
            }
        };
        Ok(places.into_iter().enumerate().map(section).collect())
    }
}

pub(super) fn is_mir_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mir")
}

/// Whether the last command stops before it has assembly.
pub(super) fn prints_machine_ir(call: &CheckCall) -> bool {
    let words = call
        .producer
        .last()
        .into_iter()
        .flat_map(|command| &command.words);
    let mut flags = words.filter_map(|word| {
        word.text
            .strip_prefix('-')?
            .trim_start_matches('-')
            .split('=')
            .next()
    });
    flags.any(|flag| {
        matches!(
            flag,
            "run-pass" | "stop-after" | "stop-before" | "passes" | "p"
        )
    })
}

/// The checks of a function, and the line that each matches.
fn checks<'a>(function: &Document<'a>, place: &Place, note: &Note) -> (Body, Vec<&'a [u8]>) {
    let mut body = Body(vec![(
        "-LABEL",
        [b"name: ", &escape(function.name)[..]].concat(),
    )]);
    let mut printed = vec![function.name];
    let mut add = |is_first: bool, pattern: Vec<u8>, line: &'a [u8]| {
        body.0.push((if is_first { "" } else { "-NEXT" }, pattern));
        printed.push(line);
    };
    for (_, key) in FIELDS.iter().filter(|(option, _)| note.has(option)) {
        if let Some((line, entries)) = function.field(key) {
            add(true, key.as_bytes().to_vec(), line.text);
            entries
                .iter()
                .for_each(|entry| add(false, escape(entry.text.trim_ascii_end()), entry.text));
        }
    }

    let lines = function.field("body:").map_or(&[][..], |(_, lines)| lines);
    let is_filled = |line: &&[u8]| !line.trim_ascii().is_empty();
    let lines = lines
        .iter()
        .map(|line| line.text)
        .skip(place.is_inside_block.into());
    let mut lines: Vec<&[u8]> = lines.skip_while(|line| !is_filled(line)).collect();
    lines.truncate(lines.iter().rposition(is_filled).map_or(0, |last| last + 1));
    let margin = lines.first().map_or(0, |first| indent(first));
    note.filter(&mut lines);
    let mut registers = Registers::default();
    for (index, line) in lines.into_iter().enumerate() {
        let pattern = match is_filled(&line) {
            // The margin of one block cuts into the labels of any others.
            true => registers.capture(&escape(line.get(margin..).unwrap_or(line).trim_ascii_end())),
            false if note.is_filtered() => continue,
            false => b"{{  $}}".to_vec(),
        };
        add(index == 0 || note.is_filtered(), pattern, line);
    }
    (body, printed)
}
